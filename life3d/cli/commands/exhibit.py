"""`life3d exhibit`: the kiosk, under a supervisor that restarts it."""

import argparse
import logging
import os
import signal
import sys
from pathlib import Path

from life3d.cli.commands.doctor import require_window
from life3d.cli.outputs import check_output, files_of_scene
from life3d.cli.parsing import seconds
from life3d.errors import LifeError, UnwritableError
from life3d.exhibit.supervisor.messages import GALLERY, Orders
from life3d.exhibit.supervisor.supervisor import Supervisor
from life3d.i18n import _, language, set_language
from life3d.playback.playlist import DEFAULT_PLAYLIST, Playlist, load_playlist
from life3d.playback.salvage import salvaged
from life3d.playback.scene import load_scene
from life3d.storage import home, log_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _("To end it, press Ctrl+Shift+Q, or hold the top left corner for 5 seconds.")
    add = parser.add_argument
    about = _("a scene or a playlist (default: the shipped playlist)")
    add("file", metavar="SCENE|PLAYLIST", nargs="?", default=DEFAULT_PLAYLIST, help=about)
    add("--windowed", action="store_true", help=_("in a window, not on the full screen"))
    add("--at", type=seconds, default=0, metavar="S", help=_("seconds into the first scene"))
    add("--fallback", action="store_true", help=_("if the file is broken, show the shipped scenes"))
    add("--status-file", metavar="FILE", type=Path, help=_("keep the state there, as JSON"))


def run(arguments: argparse.Namespace) -> int:
    trouble = None
    try:
        playlist = _working_playlist(arguments.file, arguments.at)
    except LifeError as error:
        if not arguments.fallback:
            raise
        shipped = load_playlist(DEFAULT_PLAYLIST)
        settings, report = salvaged(Path(arguments.file), shipped.kiosk)
        playlist, trouble = Playlist(shipped.scenes, settings), f"{error}\n{report}"
    if status := arguments.status_file:
        _check_status_file(status, Path(arguments.file), playlist)
    set_language(arguments.lang or playlist.kiosk.language or language())
    require_window()
    _start_logging()
    if trouble:
        logging.getLogger("life3d.exhibit").error("Showing the shipped scenes, since: %s", trouble)
    orders = Orders(
        scenes=(
            *(path.absolute() for path in playlist.scenes),
            *[GALLERY][: playlist.kiosk.gallery],
        ),
        kiosk=playlist.kiosk,
        language=language(),
        windowed=arguments.windowed,
        at=0 if trouble else arguments.at,
        fallback=trouble is not None,
    )
    supervisor = Supervisor(orders, status)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda _number, _frame: supervisor.stop())
    supervisor.run()
    return 0


def _check_status_file(path: Path, playlist_file: Path, playlist: Playlist) -> None:
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise LifeError(_("{path}: The status file needs a folder that exists.").format(path=path))
    inputs = [playlist_file, *(file for scene in playlist.scenes for file in files_of_scene(scene))]
    if playlist.kiosk.logo:
        inputs.append(Path(playlist.kiosk.logo))
    check_output(path, inputs)


def _working_playlist(file: str | Path, at: float) -> Playlist:
    """One scene that works is enough: the display logs the others as it skips them."""
    playlist, errors = load_playlist(file), []
    for path in playlist.scenes:
        try:
            length = load_scene(path).script.length
        except LifeError as error:
            errors.append(str(error))
            continue
        if at > length:
            message = _("--at is past the end of the scene, whose length is {length:g} seconds.")
            raise LifeError(message.format(length=length))
        return playlist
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
