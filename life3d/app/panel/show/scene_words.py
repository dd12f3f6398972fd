"""The fields for the open scene's title, length and captions."""

from functools import partial
from typing import Any

from life3d.app.app import App
from life3d.app.commands import saving
from life3d.app.controls import Button, Control, Field, Number, Row, Text, heading, labelled
from life3d.formats.toml.tables import localized
from life3d.i18n import LANGUAGE_NAMES, _
from life3d.playback.files.keys import MAX_LENGTH
from life3d.playback.scene import SHIPPED, Scene
from life3d.playback.scene_words import set_caption, set_length, set_title, time_caption


def scene_words(app: App, scene: Scene) -> list[Control]:
    script, path, now = scene.script, app.scenes.path, app.scenes.seconds
    if path.parent == SHIPPED:
        save = Button(_("Save a copy to edit…"), lambda: saving.ask_to_save_scene(app), "pencil")
        return [Text(_("This scene comes with life3d."), "muted"), save]

    def change(edit: Any, *arguments: Any, **keys: Any) -> None:
        edit(path, *arguments, **keys)
        app.scenes.reload(message=_("Saved {file}.").format(file=path.name))

    def fields(name: str, given: Any, edit: Any) -> list[Control]:
        texts = vars(localized(given)) if isinstance(given, str) else dict(given or {})
        return [
            labelled(
                Field(
                    label,
                    texts.get(code) or "",
                    partial(change, edit, code),
                    enters_on_leaving=True,
                    id=f"{name} {code}",
                )
            )
            for code, label in LANGUAGE_NAMES.items()
        ]

    length = Number(_("Seconds"), script.length, (1, MAX_LENGTH), partial(change, set_length), 5)
    controls = [heading(_("Title")), *fields("title", script.title, set_title), labelled(length)]
    moments = {caption.at: caption for caption in script.caption}
    for at in sorted({*moments} if app.scenes.playing else {*moments, now}):
        caption, end = moments.get(at), min((t for t in moments if t > at), default=script.length)
        if caption:
            start, until = (
                Number(
                    label,
                    value,
                    (0, script.length),
                    partial(change, time_caption, at, key),
                    id=f"{key} {at}",
                )
                for label, key, value in (
                    (_("From"), "at", at),
                    (_("Until"), "until", min(caption.until or end, end)),
                )
            )
            remove = Button(_("Remove"), partial(change, set_caption, at=at), "close", "icon")
            controls += [
                heading(_("Caption")),
                Row(start, Text("–"), until, remove, id=f"caption {at}"),
            ]
        else:
            words = _("New caption, from {start:g} to {end:g} seconds")
            controls.append(heading(words.format(start=at, end=end)))
        controls += fields(f"caption {at}", caption, partial(set_caption, at=at))
    return controls
