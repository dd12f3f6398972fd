"""The page on which a show is opened, its scenes are put in order, and it is tried."""

import os
import subprocess
import sys
from datetime import datetime
from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.commands import opening
from life3d.app.controls import Button, Control, Item, Listing, Menu, Row, Text, disabled
from life3d.i18n import _
from life3d.playback.hours import is_open
from life3d.playback.show_file import ShowFile, shipped_scenes, summary_of
from life3d.storage import home


class ShowPage:
    def __init__(self, app: App) -> None:
        self._app = app
        self._row = 0

    def controls(self) -> list[Control]:
        show = self._app.show
        files = Row(
            Button(_("New show…"), self._ask_for_new, "plus"),
            Button(_("Open a show…"), self._ask_to_open, "folder-open-outline"),
        )
        if show is None:
            words = _(
                "A show plays scenes on an exhibition screen, and lets visitors draw. "
                "A new one begins as a copy of the show that comes with life3d."
            )
            return [files, Text(words, "muted")]
        summaries = [summary_of(path) for path in show.playlist.scenes]
        self._row = min(self._row, len(summaries) - 1)
        total = sum(length for _title, length in summaries)
        items = [Item(f"{_clock(length)}  {title}") for title, length in summaries]
        run = Row(
            Button(_("Try it"), partial(self._run, show, is_trial=True), "play", "primary"),
            Button(_("Full screen"), partial(self._run, show, is_trial=False), "fullscreen"),
        )
        return [
            files,
            Text(f"{show.path.name} · {_clock(total)}", "key"),
            Listing(_("Scenes"), items, self._row, mark=self._mark, open=partial(self._edit, show)),
            self._changes(show),
            *self._additions(show),
            run,
            Text(_closed_now(show), "muted"),
        ]

    def _changes(self, show: ShowFile) -> Row:
        row, last = self._row, len(show.playlist.scenes) - 1

        def move(by: int) -> None:
            show.move(row, row + by)
            self._row += by

        def take_out() -> None:
            scene = show.playlist.scenes[row]
            show.remove(row)
            undo = _("Undo"), partial(self._insert, show, row, scene)
            self._app.notices.tell(_("The scene is removed from the show."), undo)

        up = Button(_("Earlier"), partial(move, -1), "arrow-up", "tile")
        down = Button(_("Later"), partial(move, 1), "arrow-down", "tile")
        remove = Button(_("Remove"), take_out, "close", "tile")
        return Row(
            *disabled([up], None if row else _("It is the first.")),
            *disabled([down], None if row < last else _("It is the last.")),
            Button(_("Edit"), partial(self._edit, show, row), "pencil", "tile"),
            *disabled([remove], None if last else _("A show needs a scene.")),
        )

    def _additions(self, show: ShowFile) -> list[Control]:
        shipped = shipped_scenes()

        def add(scene: Path) -> None:
            self._insert(show, self._row + 1, scene)

        def ask() -> None:
            self._app.front.ask_for_file(_("Add a scene"), [f"{_('Scene')} (*.toml)"], add)

        titles = [summary_of(path)[0] for path in shipped]
        return [
            Menu(_("Add a scene"), titles, None, lambda index: add(shipped[index])),
            Button(_("Add a scene of your own…"), ask, "file-plus-outline", "item"),
        ]

    def _insert(self, show: ShowFile, row: int, scene: Path) -> None:
        show.insert(row, scene)
        self._row = row

    def _mark(self, row: int) -> None:
        self._row = row

    def _edit(self, show: ShowFile, row: int) -> None:
        self._app.navigation.unfolded.add("scene words")
        opening.open_path(self._app, show.own_copy(row))

    def _ask_for_new(self) -> None:
        def begin(path: Path) -> None:
            self._app.show = ShowFile.new(path)

        self._app.front.ask_for_file(_("New show…"), [f"{_('Shows')} (*.toml)"], begin, "show.toml")

    def _ask_to_open(self) -> None:
        filters = [f"{_('Shows')} (*.toml)"]
        self._app.front.ask_for_file(
            _("Open a show…"), filters, partial(opening.open_path, self._app)
        )

    def _run(self, show: ShowFile, *, is_trial: bool) -> None:
        """A trial has a folder of its own, so that its towers stay out of the real garden."""
        options = ["--windowed", "--always-open"] if is_trial else []
        environment = os.environ | {"LIFE3D_HOME": str(home() / "trial" if is_trial else home())}
        command = [sys.executable, "-P", "-m", "life3d", "exhibit", *options, str(show.path)]
        subprocess.Popen(command, env=environment)
        words = _("To end it, press Ctrl+Shift+Q, or hold the top left corner for 5 seconds.")
        self._app.notices.tell(words)


def _closed_now(show: ShowFile) -> str:
    kiosk = show.playlist.kiosk
    if is_open(datetime.now(), kiosk.hours, kiosk.closed):
        return ""
    return _("Closed now, so the full screen stays black until opening time. A trial plays anyway.")


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
