"""Each pupil's latest drawing as a small tower, and any one of them on the projector."""

import contextlib
from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.controls import Button, Control, Text, in_rows, shortened
from life3d.app.event_loop import Timer
from life3d.app.job_queue import JobQueue
from life3d.app.thumbnails import TowerPicture
from life3d.engine import World
from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.game import commands
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.learn.classroom.classroom import Pupil
from life3d.saves.save_file import read_save

_ACROSS = 6
_MOST_CELLS = 20_000
_PAUSE = 3  # seconds in which the class sees the drawing, before it grows
_LAYERS = 40  # on the projector

_Tower = tuple[World, TowerPicture]


class Wall:
    def __init__(self, app: App) -> None:
        self._app = app
        self.jobs = JobQueue(app.loop)
        self._pause = Timer(app.loop, self._grow)
        self.shows_names = False  # since it may be on the projector
        self._towers: dict[Path, tuple[object, _Tower | None]] = {}  # by the pupil's folder
        self._pupils: list[Pupil] | None = None  # whose towers those are

    def sheet(self, pupils: list[Pupil]) -> list[Control]:
        if pupils is not self._pupils and not self.jobs.is_busy:
            self._pupils = pupils
            self.jobs.add(self._reading(pupils), lambda _done: self._app.front.refresh())
        tiles = []
        for pupil in pupils:
            if tower := self._towers.get(pupil.folder, (None, None))[1]:
                name = printable(pupil.name)
                face = shortened(name, 9) if self.shows_names else " "
                effect = partial(self._project, tower[0])
                tiles.append(Button(name, effect, tower[1], "picture", face=face, id=pupil.id))
        words = _("Click a tower to show it on the whole screen, without the name. Esc comes back.")
        return [
            Text(words if tiles else _("Nobody has drawn a board yet."), "muted"),
            *in_rows(tiles, _ACROSS),
        ]

    def _reading(self, pupils: list[Pupil]) -> Job[None]:
        for pupil in pupils:
            yield Progress()
            with contextlib.suppress(OSError, LifeError):  # a file may be replaced meanwhile
                dated = ((path.stat().st_mtime, path) for path in pupil.folder.glob("boards/[!.]*"))
                latest = max(dated, default=None)
                if latest != self._towers.get(pupil.folder, (None, None))[0]:
                    self._towers[pupil.folder] = latest, latest and _tower_of(latest[1])

    def _project(self, start: World) -> None:
        app = self._app
        app.clear()
        commands.open_world(app.game, start, view="tower")
        app.game.set_look(colour="time")
        self._pause.start(_PAUSE)
        app.presentation.turn(True)

    def _grow(self) -> None:
        app = self._app
        if app.presentation.is_on:
            app.perform(lambda: app.game.play(app.game.timeline.start.generation + _LAYERS))


def _tower_of(path: Path) -> _Tower | None:
    start = read_save(path).start
    is_fit = 0 < start.population <= _MOST_CELLS and not start.is_far
    return (start, TowerPicture.of(start)) if is_fit else None
