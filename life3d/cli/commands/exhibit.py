"""`life3d exhibit`: the kiosk, under a supervisor that restarts it."""

import argparse
import logging
import secrets
import signal
import sys
from pathlib import Path

from life3d.cli.commands.doctor import require_window
from life3d.cli.outputs import check_output, files_of_scene
from life3d.cli.parsing import within
from life3d.errors import LifeError, UnwritableError
from life3d.exhibit.supervisor.messages import DisplaySettings
from life3d.exhibit.supervisor.supervisor import Supervisor
from life3d.i18n import _, language, set_language
from life3d.playback.files.keys import MAX_LENGTH
from life3d.playback.playlist import (
    DEFAULT_PLAYLIST,
    GARDEN,
    KioskSettings,
    Playlist,
    load_playlist,
    shows_garden,
)
from life3d.playback.scene import load_scene
from life3d.storage import home, log_file

_LOCKED = (
    "The playlist's PIN is unknown, so the keypad accepts none. "
    "To end the kiosk, press Ctrl+C in its terminal, or send it SIGTERM."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _("To end it, press Ctrl+Shift+Q, or hold the top left corner for 5 seconds.")
    add = parser.add_argument
    about = _("a scene or a playlist (default: the shipped playlist)")
    add("file", metavar="SCENE|PLAYLIST", nargs="?", default=DEFAULT_PLAYLIST, help=about)
    add("--windowed", action="store_true", help=_("in a window, not on the full screen"))
    add("--always-open", action="store_true", help=_("ignore the opening hours"))
    seconds = within(0, MAX_LENGTH)
    add("--at", type=seconds, default=0, metavar="S", help=_("seconds into the first scene"))
    add("--fallback", action="store_true", help=_("if the file is broken, show the shipped scenes"))
    add("--status-file", metavar="FILE", type=Path, help=_("keep the state there, as JSON"))


def run(arguments: argparse.Namespace) -> int:
    playlist = trouble = None
    try:
        playlist = load_playlist(arguments.file)
        _check_scenes(playlist, arguments.at)
    except LifeError as error:
        if not arguments.fallback:
            raise
        trouble = str(error) if playlist else f"{error}\n{_LOCKED}"
        playlist = _shipped_instead_of(playlist)
    if arguments.status_file:
        _check_status_file(arguments.status_file, Path(arguments.file), playlist)
    set_language(arguments.lang or playlist.kiosk.language or language())
    require_window()
    _start_logging()
    if trouble:
        logging.getLogger("life3d.exhibit").error("Showing the shipped scenes, since: %s", trouble)
    scenes = [path.absolute() for path in playlist.scenes]
    if playlist.kiosk.gallery and not any(map(shows_garden, scenes)):
        scenes.append(GARDEN)
    orders = DisplaySettings(
        scenes=tuple(scenes),
        kiosk=playlist.kiosk.changed(hours=None, closed=[])
        if arguments.always_open
        else playlist.kiosk,
        language=language(),
        windowed=arguments.windowed,
        at=0 if trouble else arguments.at,
        fallback=trouble is not None,
    )
    supervisor = Supervisor(orders, arguments.status_file)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda _number, _frame: supervisor.stop())
    supervisor.run()
    return 0


def _check_status_file(path: Path, playlist_file: Path, playlist: Playlist) -> None:
    inputs = [playlist_file, *(file for scene in playlist.scenes for file in files_of_scene(scene))]
    if playlist.kiosk.logo:
        inputs.append(Path(playlist.kiosk.logo))
    check_output(path, inputs)


def _check_scenes(playlist: Playlist, at: float) -> None:
    """One scene that works is enough: the display logs the others as it skips them."""
    errors = []
    for path in playlist.scenes:
        try:
            scene = load_scene(path)
        except LifeError as error:
            errors.append(str(error))
        else:
            scene.check_moment(at)
            return
    raise LifeError("\n".join(errors))


def _shipped_instead_of(broken: Playlist | None) -> Playlist:
    """Keep the settings of a playlist that could be read. Otherwise lock the kiosk."""
    shipped = load_playlist(DEFAULT_PLAYLIST)
    if broken:
        return Playlist(shipped.scenes, broken.kiosk)
    unknown_pin = f"{secrets.randbelow(10**12):012}"
    return Playlist(shipped.scenes, KioskSettings(pin=unknown_pin))


def _start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.raiseExceptions = False  # a full disk must not end the show
    logger = logging.getLogger("life3d.exhibit")
    logger.setLevel(logging.INFO)
    try:
        logger.addHandler(log_file(home() / "exhibit.log", 5))
    except UnwritableError as error:
        print(f"life3d: {error}", file=sys.stderr)
