"""Changes a scene file's title, length and captions."""

from pathlib import Path
from typing import Any

from life3d.playback.files.document import Document
from life3d.playback.scene import scene_of


def set_title(path: Path, language: str, text: str) -> None:
    document = Document(path)
    title = document.data.get("title", {})
    title = {"en": title, "ja": title} if isinstance(title, str) else title
    _write(document, title=_with_text(title, language, text) or None)


def set_caption(path: Path, language: str = "", text: str = "", *, at: float) -> None:
    """Change or add the caption that begins then. With no `language`, remove it."""
    document = Document(path)
    captions = {each.get("at", 0): each for each in document.data.get("caption", [])}
    caption = _with_text(captions.pop(at, {"at": at}), language, text)
    if language and caption.keys() - {"at", "until"}:
        captions[at] = caption
    _write(document, caption=[captions[moment] for moment in sorted(captions)] or None)


def time_caption(path: Path, at: float, key: str, seconds: float) -> None:
    """Set the `at` or the `until` of the caption that begins then."""
    document = Document(path)
    captions = [
        each | {key: seconds} if each.get("at", 0) == at else each
        for each in document.data["caption"]
    ]
    _write(document, caption=sorted(captions, key=lambda each: each.get("at", 0)))


def set_length(path: Path, seconds: float) -> None:
    """All that happens in the scene keeps its share of the time."""
    document = Document(path)
    factor = seconds / scene_of(document.data, path).script.length

    def stretched(table: dict[str, Any], key: str) -> dict[str, Any]:
        times = [
            {
                name: min(round(item[name] * factor, 6), seconds)
                for name in ("at", "until")
                if name in item
            }
            for item in table.get(key, [])
        ]
        return (
            {key: [item | new for item, new in zip(table[key], times, strict=True)]}
            if times
            else {}
        )

    data = document.data
    document.set(stretched(data.get("camera", {}), "keyframe"), "camera")
    _write(document, length=seconds, **stretched(data, "caption"), **stretched(data, "change"))


def _with_text(texts: dict[str, Any], language: str, text: str) -> dict[str, Any]:
    return {key: value for key, value in (texts | {language: text.strip()}).items() if value != ""}


def _write(document: Document, **keys: object) -> None:
    document.set(keys)
    scene_of(document.data, document.path)
    document.write()
