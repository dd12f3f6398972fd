"""`life3d exhibit`: the kiosk, under a supervisor that restarts it."""

import argparse
import logging
import os
import signal
import sys
from pathlib import Path

from life3d.cli.doctor import require_window
from life3d.cli.outputs import files_of_scene, spare_inputs
from life3d.errors import LifeError, UnwritableError
from life3d.exhibit.messages import Orders
from life3d.exhibit.supervisor import Supervisor
from life3d.i18n import _, language, set_language
from life3d.playback.playlist import DEFAULT_PLAYLIST, Playlist, load_playlist
from life3d.playback.scene import load_scene
from life3d.storage import check_writable, home, log_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _("To end it, press Ctrl+Shift+Q, or hold the top left corner for 5 seconds.")
    add = parser.add_argument
    about = _("a scene or a playlist (default: the shipped playlist)")
    add("file", metavar="SCENE|PLAYLIST", nargs="?", default=DEFAULT_PLAYLIST, help=about)
    add("--windowed", action="store_true", help=_("in a window, not on the full screen"))
    add("--status-file", metavar="FILE", type=Path, help=_("keep the state there, as JSON"))


def run(arguments: argparse.Namespace) -> int:
    playlist = load_playlist(arguments.file)
    _require_a_scene(playlist)
    if status := arguments.status_file:
        _check_status_file(status, Path(arguments.file), playlist)
    set_language(arguments.lang or playlist.kiosk.language or language())
    require_window()
    _start_logging()
    orders = Orders(
        scenes=tuple(path.absolute() for path in playlist.scenes),
        kiosk=playlist.kiosk,
        language=language(),
        windowed=arguments.windowed,
    )
    supervisor = Supervisor(orders, status)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda _number, _frame: supervisor.stop())
    supervisor.run()
    return 0


def _check_status_file(path: Path, playlist_file: Path, playlist: Playlist) -> None:
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise LifeError(_("{path}: The status file needs a folder that exists.").format(path=path))
    spare_inputs(path, [playlist_file])
    for scene in set(playlist.scenes):
        spare_inputs(path, files_of_scene(scene))
    check_writable(path)


def _require_a_scene(playlist: Playlist) -> None:
    """One that works is enough: the display logs the others as it skips them."""
    errors = []
    for path in playlist.scenes:
        try:
            load_scene(path)
            return
        except LifeError as error:
            errors.append(str(error))
    raise LifeError("\n".join(errors))


def _start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.raiseExceptions = False  # a full disk must not end the show
    logger = logging.getLogger("life3d.exhibit")
    logger.setLevel(logging.INFO)
    try:
        logger.addHandler(log_file(home() / "exhibit.log", 5))
    except UnwritableError as error:
        print(f"life3d: {error}", file=sys.stderr)
