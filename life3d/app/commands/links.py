"""Makes a link to what is on screen, and opens what follows the `#` of a link."""

import html
import re
from collections.abc import Callable
from pathlib import Path
from typing import get_args
from urllib.parse import parse_qsl

from life3d import catalog
from life3d.app.app import App, Share
from life3d.app.commands import board, exercises, opening
from life3d.app.commands.keepsake import show_tower
from life3d.app.notices import Notice
from life3d.errors import LifeError, LimitError
from life3d.formats import read_pattern
from life3d.formats.about import printable
from life3d.formats.codecs import apgcode
from life3d.formats.link_text import MOST_LETTERS, DamagedLinkError, record_in
from life3d.formats.rule_files.finder import MODELS, shipped_model
from life3d.game import VIEWS, Snapshot, commands
from life3d.game.looks.view_table import view_called
from life3d.i18n import Language, _, set_language
from life3d.learn.course import LESSON
from life3d.playback.scene import load_scene, shipped_scene
from life3d.saves.links import LinkedBoard, read_link, write_link
from life3d.saves.visitor_towers import VisitorTower

SUBJECTS = "board", "drawing", "scene", "lesson", "source", "rle"  # the keys that say what to show
_ADDRESS = re.compile(r"https?://[^\s/#]+[^\s#]*")
_LINK = re.compile(rf"{_ADDRESS.pattern}#(\w+=\S*)")


def share(app: App) -> None:
    game, scenes, rig = app.game, app.scenes, app.viewer.rig
    game.pause()
    scenes.stop()
    rig.land()
    if scenes.scene and shipped_scene(scenes.path.stem) == scenes.path and not scenes.has_strayed:
        app.share = Share(f"scene={scenes.path.stem}", game.world)
    else:
        app.share = Share(f"board={write_link(game, rig.width / rig.height)}", game.world)


def set_page_address(app: App, typed: str) -> None:
    address = typed.strip().partition("#")[0]
    if not _ADDRESS.fullmatch(address):
        raise LifeError(_("An address begins with https:// or http://, and has no spaces."))
    app.game.prefer(page_address=address)


def iframe_for(link: str) -> str:
    size = 'width="640" height="480"'
    return f'<iframe src="{html.escape(link)}" {size} title="life3d"></iframe>'


def fragment_in(text: str) -> str | None:
    """Return what follows the `#`, if the text is a link and nothing else."""
    found = _LINK.fullmatch(text.strip())
    return found[1] if found else None


def keys_of(fragment: str) -> dict[str, str]:
    return dict(parse_qsl(fragment, keep_blank_values=True))


def open_link(app: App, fragment: str) -> None:
    """The board stays until the link has been read, and is then an Undo away."""
    if len(fragment) > MOST_LETTERS + 100:
        message = _("The link is longer than the limit of {limit:,} letters.")
        raise LimitError(message.format(limit=MOST_LETTERS))
    keys = keys_of(fragment)
    for language in get_args(Language):
        if keys.get("lang") == language:
            app.game.prefer(language=language)
            set_language(language)
    view = next(
        (each for each in VIEWS.values() if each.name == view_called(keys.get("view"))), None
    )
    if not keys.keys() & {*SUBJECTS, "view", "lang"} or ("view" in keys and view is None):
        raise DamagedLinkError

    def show_view() -> None:
        if view:
            board.show_view(app, view, glide=False)

    if "board" in keys:
        app.opening.replace(read_link(keys["board"]), lambda linked: _show_board(app, linked))
    elif "drawing" in keys:
        show_tower(app, record_in(keys["drawing"], VisitorTower))
    elif "lesson" in keys:
        _begin(app, keys["lesson"])
    elif "rle" in keys:
        opening.open_pattern(app, lambda: read_pattern(keys["rle"], _("the link")), show_view)
    elif "scene" in keys:
        _play_scene(app, keys["scene"])
    elif "source" in keys:
        _open_source(app, keys["source"], show_view)
    else:
        show_view()


def _show_board(app: App, linked: LinkedBoard) -> None:
    is_colour_blind = linked.look.colour_blind or app.game.look.colour_blind
    look = linked.look.changed(colour_blind=is_colour_blind)
    app.scenes.leave()
    commands.open_snapshot(app.game, linked.snapshot, look, linked.trail)
    rig = app.viewer.rig
    rig.hold(lambda: linked.pose_for(rig.width / rig.height), 0, may_zoom=True)
    app.clear()
    if app.game.world.rule.has_chance:
        app.navigation.show("models", "run")
    if not app.presentation.is_on:
        _introduce(app, linked.snapshot)


def _introduce(app: App, shared: Snapshot) -> None:
    game = app.game

    def replay() -> None:
        commands.rewind(game)
        game.play(shared.present.generation)

    words = _("This Game of Life was shared with you. Press Play to go on with it.")
    if game.view.stacks_time:
        words = _(
            "This tower was shared with you. It grew from its first drawing, a layer a generation."
        )
    offer = (_("Watch from the start"), replay) if shared.present is not shared.start else None
    app.notices.show(Notice(words, offer, lasting=True, world=game.world))


def _begin(app: App, name: str) -> None:
    for id in (LESSON + name, name):
        if id in app.course.units:
            exercises.begin(app, id)
            return
    opening.open_course_file(app, _teachers_file(app.course_files(), name))


def _play_scene(app: App, name: str) -> None:
    if (path := shipped_scene(name)) is None:
        raise _unknown(name)
    opening.show_scene(app, lambda: load_scene(path), app.scenes.play)


def _open_source(app: App, name: str, then: Callable[[], None]) -> None:
    """Unlike a SOURCE on the command line, this is never a path."""
    presets = {preset.id: preset for preset in catalog.presets()}
    if name in {entry.id for entry in catalog.entries()}:
        opening.open_pattern(app, catalog.entry(name).pattern, then)
    elif name in presets:
        commands.start_preset(app.game, presets[name])
        then()
    elif name in MODELS:
        opening.show_model(app, shipped_model(name))
        then()
    elif apgcode.SOURCE.fullmatch(name):
        opening.open_pattern(app, lambda: read_pattern(name, "apgcode"), then)
    elif shipped_scene(name):
        _play_scene(app, name)
    else:
        opening.open_path(app, _teachers_file(app.teachers_boards(), name), then)


def _teachers_file(files: list[Path], name: str) -> Path:
    for file in files:
        if name in (file.stem, file.name):
            return file
    raise _unknown(name)


def _unknown(name: str) -> LifeError:
    message = _("The link asks for “{name}”, which is not here. It may have been cut off.")
    return LifeError(message.format(name=printable(name)[:60]))
