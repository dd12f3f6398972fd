"""The folder of visitors' towers, which the museum may publish. The kiosk only writes files."""

import contextlib
import datetime
import html
import io
import re
import secrets
from pathlib import Path

from PIL import Image

from life3d.catalog import place
from life3d.engine import World
from life3d.export.settings import Export
from life3d.export.solids.models import export_model
from life3d.formats import UNTITLED, read_file, write_pattern
from life3d.i18n import N_, _, language, translate
from life3d.jobs import finish
from life3d.playback.files.keys import SceneFile
from life3d.playback.scene import Scene
from life3d.storage import write_atomically, writing_to

_OURS = re.compile(r"[0-9a-f]{24}")  # 96 random bits
_ENDINGS = ".html", ".png", ".glb", ".rle"
_SHOWN_SECONDS = 8
_TITLE, _CAPTION = N_("Visitors' towers"), N_("A visitor drew this here, at {time}.")
_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<body style="margin:0;background:#0c1022;color:#e4ebff;font:1.2em sans-serif;text-align:center">
<img src="{name}.png" alt="{title}" style="max-width:100%">
{links}
"""


class Keepsakes:
    """Only files that are named as it names them are ever listed or deleted."""

    def __init__(self, folder: Path, megabytes: float) -> None:
        self.folder, self._most_bytes = folder, megabytes * 1e6

    def keep(
        self, drawing: World, height: int, picture: Image.Image, name: str | None = None
    ) -> str:
        """Returns its name, which is a new one unless it is given. It is whole or not there."""
        name, data = name or secrets.token_hex(12), io.BytesIO()
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        try:
            picture.convert("RGB").save(data, "PNG", compress_level=3)
            write_atomically(self._file(name, ".png"), data.getvalue())
            tower = _tower_of(drawing, height, self.folder)
            finish(export_model(tower, Export(self._file(name, ".glb"))))
            write_atomically(self._file(name, ".html"), _page_of(name).encode())
            write_pattern(drawing, self._file(name, ".rle"), UNTITLED)  # last: it marks the whole
        except BaseException:
            self.remove(name)
            raise
        self._prune()
        return name

    def latest(self, count: int) -> list[str]:
        return [name for name in self._names() if self._file(name, ".rle").exists()][:count]

    def scene_of(self, name: str, height: int) -> Scene:
        file = self._file(name, ".rle")
        when = datetime.datetime.fromtimestamp(file.stat().st_mtime)
        time = f"{when:%H:%M}" if when.date() == datetime.date.today() else f"{when:%Y-%m-%d %H:%M}"
        words = {"title": _both(_TITLE), "caption": [_both(_CAPTION, time=time)], "labels": True}
        return _tower_of(place(read_file(file)).world, height, file, **words)

    def remove(self, name: str) -> None:
        for ending in _ENDINGS:
            with contextlib.suppress(OSError):
                self._file(name, ending).unlink()

    def _file(self, name: str, ending: str) -> Path:
        return self.folder / f"{name}{ending}"

    def _files(self) -> list[tuple[float, str, int]]:
        """When each was written, its name and its size; the newest first."""
        found = []
        for path in self.folder.glob("*"):
            with contextlib.suppress(OSError):  # staff may be deleting it
                if _OURS.fullmatch(path.stem) and path.suffix in _ENDINGS:
                    found.append(((status := path.stat()).st_mtime, path.stem, status.st_size))
        return sorted(found, reverse=True)

    def _names(self) -> list[str]:
        return list(dict.fromkeys(name for _time, name, _size in self._files()))

    def _prune(self) -> None:
        spent, files = 0, self._files()
        for _time, name, size in files:
            spent += size
            if spent > self._most_bytes and name != files[0][1]:
                self.remove(name)


def _both(words: str, **facts: str) -> dict[str, str]:
    return {"en": words.format(**facts), "ja": translate(words, "ja").format(**facts)}


def _tower_of(drawing: World, height: int, path: Path, **keys: object) -> Scene:
    camera = {"azimuth": -20, "elevation": 24, "orbit": 5, "follow": "pattern"}
    tower = {
        "view": "tower",
        "layers": max(2, height + 1),
        "skip": height,
        "colour": "time",
        "camera": camera,
    }
    script = SceneFile.model_validate(
        {"version": 2, "speed": 0, "length": _SHOWN_SECONDS} | tower | keys
    )
    return Scene(path, script, drawing, UNTITLED, ())


def _page_of(name: str) -> str:
    files = {
        ".png": _("The picture"),
        ".glb": _("The 3D model"),
        ".rle": _("The drawing, for any Life program"),
    }
    links = (
        f'<p><a style="color:#5cc6fa" href="{name}{ending}" download>{html.escape(words)}</a>'
        for ending, words in files.items()
    )
    return _PAGE.format(
        language=language(), title=_("Your tower"), name=name, links="\n".join(links)
    )
