"""The File page: the open scene's timeline, opening and saving, and the pattern's comments."""

import math
from pathlib import Path

from life3d.app.app import App
from life3d.app.buttons import action_button, action_row, section_opener
from life3d.app.commands import opening, saving
from life3d.app.controls import (
    Button,
    Control,
    Field,
    Item,
    Listing,
    Notes,
    Slider,
    Text,
    TextBox,
    heading,
    labelled,
)
from life3d.app.panel.show.scene_words import scene_words
from life3d.app.play.scene_player import NOTCHES, ScenePlayer
from life3d.formats import UNTITLED
from life3d.formats.about import printable
from life3d.game import commands
from life3d.i18n import _

_LONGEST_MISTAKE = 700  # letters


def file_page(app: App) -> list[Control]:
    recent = app.game.preferences.recent_files
    others = ["new", "open-clipboard", "save-work"]
    if not app.is_in_browser:
        others += ["save-scene", "export"]
    controls = [
        *_scene(app),
        heading(_("Pattern")),
        action_row(app, "open", "save", "copy", "paste", style="tile"),
        *(action_button(app, id, "item") for id in others),
    ]
    controls += _about(app)
    if recent and not app.is_in_browser:
        names = [Item(Path(file).name) for file in recent]
        title = _("Recent files")
        files = Listing(title, names, choose=lambda row: opening.open_path(app, Path(recent[row])))
        controls += [heading(title), files]
    return controls


def _about(app: App) -> list[Control]:
    game, title = app.game, _("About this pattern")
    about, opener = (
        game.timeline.about,
        section_opener(app, "about", _("Edit the name and comments")),
    )
    may_edit = not (app.is_in_browser or game.mode.why_fixed())
    if opener.checked and may_edit:
        name = Field(
            _("Name"), about.name, lambda text: commands.describe(game, name=printable(text))
        )
        author = Field(
            _("Author"), about.author, lambda text: commands.describe(game, author=printable(text))
        )
        name.enters_on_leaving = author.enters_on_leaving = True

        def comment(text: str) -> None:
            commands.describe(game, comments=tuple(map(printable, text.splitlines())))

        comments = TextBox(
            _("Comments"), "\n".join(about.comments), comment, _("Keep the comments"), 8
        )
        return [opener, labelled(name), labelled(author), comments]
    lines = [*filter(None, (about.name, about.author)), *about.readable_comments]
    shown = [heading(title), Notes(title, "\n".join(lines), lines=5)] if about != UNTITLED else []
    return [*shown, opener] if may_edit else [*shown]


def _scene(app: App) -> list[Control]:
    player = app.scenes
    if player.scene is None or player.moment is None:
        return []
    length = player.scene.script.length
    if player.is_behind:
        clock = _("Going to {seconds:.1f} of {length:g} seconds…")
    else:
        clock = _("{seconds:.1f} of {length:g} seconds")
    timeline = Slider(
        _("Scene timeline"),
        round(player.seconds * NOTCHES),
        math.ceil(length * NOTCHES),
        lambda notch: player.seek(notch / NOTCHES),
    )
    controls: list[Control] = [heading(_("Scene")), Text(player.path.name), timeline]
    controls.append(Text(clock.format(seconds=player.seconds, length=length), "muted"))
    if player.has_strayed:
        words = _("The board is at generation {board:,}, but the scene is at {scene:,}.")
        board, scene = app.game.world.generation, player.moment.snapshot.present.generation
        controls.append(Text(words.format(board=board, scene=scene), "bad"))
        controls.append(Button(_("Back to the scene"), lambda: player.seek(player.seconds), "undo"))
    keep = Button(
        _("Keep this camera here"),
        lambda: saving.keep_camera_here(app),
        "camera-plus-outline",
        why_disabled=_why_not_keep_camera(player),
    )
    leave = Button(_("Leave the scene"), player.leave, "close", "quiet")
    if app.is_in_browser:
        return [*controls, leave]
    opener = section_opener(app, "scene words", _("Edit the title and captions"))
    fields = scene_words(app, player.scene) if opener.checked else []
    return [*controls, Text(player.mistake[:_LONGEST_MISTAKE], "bad"), opener, *fields, keep, leave]


def _why_not_keep_camera(player: ScenePlayer) -> str | None:
    if player.mistake:
        return _("First mend the mistake in the scene's file.")
    if player.has_strayed:
        return _("First go back to the scene.")
    if player.playing or player.is_behind:
        return _("First pause the scene, and move the camera.")
    return None
