"""The class that is open at the desk. Its folder is the only store, and is read as it changes."""

import os
from pathlib import Path

from life3d import storage
from life3d.app.app import App
from life3d.app.event_loop import Timer
from life3d.app.job_queue import JobQueue
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.learn.classroom.classroom import Classroom, Pupil, in_order
from life3d.learn.classroom.material import material_text
from life3d.learn.classroom.report import Report
from life3d.learn.course import shipped_course
from life3d.storage import file_name_for, writing_to

_INTERVAL = 1.5  # seconds
_MOST_CLASSES = 30

_Reading = tuple[Classroom, str, Report, str]  # with the stamp of its files, and a warning


class OpenClass:
    def __init__(self, app: App) -> None:
        self._app = app
        self.jobs = JobQueue(app.loop)
        self._timer = Timer(app.loop, self._read)
        self._forget()

    def _forget(self) -> None:
        self.jobs.cancel()
        self.report, self.trouble = Report(shipped_course(), []), ""
        self.classroom: Classroom | None = None  # once it has been read
        self._course_stamp = self._warning = ""
        self._pupils: dict[str, tuple[object, Pupil]] = {}  # by id, each with its stamp

    @property
    def folders(self) -> list[Path]:
        """The teacher's classes, with the open one first."""
        return [Path(folder) for folder in self._app.game.preferences.class_folders]

    def needed(self) -> Classroom:
        """Return the class as it is on the disk. A teacher who has none gets one."""
        if not self.folders:
            self.create(_("My class"))
        return Classroom(self.folders[0])

    def create(self, name: str) -> None:
        if not name.strip():
            raise LifeError(_("First type the name of the class."))
        folder = storage.home() / "classes" / file_name_for(name)
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
        self.open(folder)

    def open(self, folder: Path) -> None:
        Classroom(folder := folder.absolute()).replan()
        others = [str(each) for each in self.folders if each != folder and os.path.isdir(each)]
        self._app.game.prefer(class_folders=(str(folder), *others)[:_MOST_CLASSES])
        self._forget()
        self.read_now()

    def replan(self, **changes: object) -> None:
        self.needed().replan(**changes)
        self.read_now()

    def watch(self) -> None:
        """Read the folder again soon. The desk calls this for as long as it is shown."""
        if self.folders and not (self._timer.is_active or self.jobs.is_busy):
            self._timer.start(_INTERVAL if self.classroom or self.trouble else 0)

    def read_now(self) -> None:
        self.jobs.cancel()
        self._read()
        self.jobs.wait(1)

    def _read(self) -> None:
        if self.folders and not self.jobs.is_busy:
            self.jobs.add(self._reading(self.folders[0]), self._take)

    def _reading(self, folder: Path) -> Job[_Reading | str]:
        """Only what has changed is read again, so that a busy class does not slow the window."""
        known = self._pupils
        try:
            classroom = Classroom(folder)
            stamp = classroom.stamp
            if stamp == self._course_stamp:
                course, warning = self.report.course, self._warning
            else:
                course, warning = classroom.course(), _why_not_hand_out(classroom)
            ids = classroom.pupil_ids()
            for id in ids:
                yield Progress()
                own = classroom.work / id
                its_stamp = stamp, [_changed(own / name) for name in ("progress", "seat.json")]
                if id not in known or known[id][0] != its_stamp:
                    known[id] = its_stamp, Pupil(classroom, id)
        except (LifeError, OSError) as error:
            return str(error)
        return classroom, stamp, Report(course, in_order(known[id][1] for id in ids)), warning

    def _take(self, outcome: _Reading | str) -> None:
        if isinstance(outcome, str):
            self.trouble = outcome
        else:
            self.classroom, self._course_stamp, self.report, self._warning = outcome
            self.trouble = self._warning
        self._app.front.refresh()


def _changed(path: Path) -> int:
    return path.stat().st_mtime_ns if os.path.exists(path) else 0


def _why_not_hand_out(classroom: Classroom) -> str:
    try:
        material_text(classroom)
    except LifeError as error:
        return str(error)
    return ""
