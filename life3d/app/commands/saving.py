"""Saves the board as a pattern, a scene or a puzzle, or keeps it in My boards."""

from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.commands import opening
from life3d.catalog import Opened
from life3d.errors import LifeError
from life3d.formats import read_file, write_pattern
from life3d.formats.writing import UnreadPartError, check_destination, check_format
from life3d.game import Game, Snapshot
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.playback.camera_keys import follows_at
from life3d.playback.scene import Scene
from life3d.playback.scene_writer import keep_camera
from life3d.saves.save_file import Save
from life3d.storage import file_name_for
from life3d.views.viewer import Viewer


def ask_to_save(app: App) -> None:
    """Offer the name of the open file, with another ending if its own cannot be written."""
    formats = {".rle": "RLE", ".cells": _("Plaintext"), ".mc": "Macrocell"}
    file = app.game.timeline.file or Path(
        f"{file_name_for(app.game.timeline.about.name or 'pattern')}.rle"
    )
    ending = file.suffix.lower() if file.suffix.lower() in formats else ".rle"
    if app.game.is_volume:
        formats, ending = {".rle3": "RLE3"}, ".rle3"
    elif app.game.world.is_deep:
        ending = ".mc"
    if file.suffix.lower() != ending:
        file = (file.with_suffix("") if file.suffix == ".gz" else file).with_suffix(ending)
    filters = [f"{formats[each]} (*{each})" for each in dict.fromkeys([ending, *formats])]
    app.front.ask_for_file(_("Save"), filters, partial(_save, app), str(file))


def _save(app: App, path: Path) -> None:
    timeline = app.game.timeline
    world, about, run = timeline.present, timeline.about, timeline.run

    def write(is_partly_read: bool) -> None:
        if is_partly_read:
            refusal = UnreadPartError(path)
            label = _("Save as {file}").format(file=refusal.other.name)
            app.notices.show_error(str(refusal), (label, lambda: _save(app, refusal.other)))
        else:
            app.writer.write(path.name, in_one_go(lambda: write_pattern(world, path, about)), note)

    def note(_words: str) -> None:
        if app.game.timeline.run is run:
            opening.name_board_after(app, path)
        else:
            opening.add_recent_file(app, path)

    check_destination(path)
    check_format(world, path)
    was_opened = str(path.resolve()) in app.game.preferences.recent_files
    app.edits.add(in_one_go(lambda: was_opened and _has_unread_part(path)), write)


def _has_unread_part(path: Path) -> bool:
    try:
        return read_file(path).unread
    except LifeError:  # it has gone, or is no longer the file that was opened
        return False


def ask_to_save_scene(app: App) -> None:
    app.scenes.pause()

    def write(path: Path) -> None:
        scene, write_scene = app.scenes.scene, app.scenes.writer(path)
        saved = _("Saved {file}.").format(file=path.name)

        def then(words: str) -> None:
            opening.add_recent_file(app, path)
            _reload(app, scene, path, words)

        offer = None if scene else (_("Open it as a scene"), lambda: opening.open_path(app, path))
        job = in_one_go(lambda: f"{saved}\n{write_scene()}".strip())
        app.writer.write(path.name, job, then, offer)

    name = str(app.scenes.origin or "scene.toml")
    app.front.ask_for_file(_("Save as a scene"), [f"{_('Scene')} (*.toml)"], write, name)


def keep_camera_here(app: App) -> None:
    """Write the present camera into the open scene's file, at the moment on screen."""
    scene, moment, path = app.scenes.scene, app.scenes.moment, app.scenes.path
    if scene is None or moment is None:
        return
    pose = app.game.look.pose
    kept = _("Kept the camera at {seconds:.1f} seconds in {file}.")
    kept = kept.format(seconds=moment.seconds, file=path.name)
    if follows_at(scene.script.camera, moment.seconds):
        kept += "\n" + _("It still follows the cells, from this angle and this near.")

    def write() -> str:
        keep_camera(path, moment.seconds, pose, moment.look.pose, moment.size)
        return kept

    app.writer.write(path.name, in_one_go(write), partial(_reload, app, scene, path))


def _reload(app: App, scene: Scene | None, path: Path, message: str) -> None:
    """Show what `scene` has been saved as in its place, unless another is open by now."""
    if app.scenes.scene is scene:
        app.scenes.reload(path.absolute(), message)


def keep(app: App, save: Save) -> None:
    """Put a board in My boards."""

    def write() -> str:
        app.records.my_boards.pin(save)
        return _("Kept in My boards.")

    offer = _("Show"), lambda: app.navigation.show("patterns", "boards")
    app.writer.write(_("My boards"), in_one_go(write), offer=offer)


def keep_world(app: App, opened: Opened) -> None:
    """Keep one that is not on screen, with a camera that fits it."""
    game = Game(
        Snapshot.of(opened.world, opened.about), app.game.look.plain().changed(view="board")
    )
    game.reframe(game.angles, glide=False)
    Viewer(game, app.viewer.rig.width, app.viewer.rig.height).obey()
    keep(app, Save.of(game))


def export(app: App) -> None:
    app.game.pause()
    app.scenes.pause()
    app.front.show_export()
