"""A classroom is a shared folder with the teacher's files, and a folder for each pupil."""

import contextlib
import os
import secrets
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from pydantic import ValidationError

from life3d import storage
from life3d.errors import LifeError, UnwritableError
from life3d.formats import read_bytes
from life3d.home import Home, make_shared_folder, write_with_folders
from life3d.i18n import _
from life3d.learn.classroom.plan import ClassPlan, digest_of
from life3d.learn.classroom.roster import (
    MOST_PUPILS,
    clean_name,
    corrected,
    in_natural_order,
    key_of,
    on_roster,
)
from life3d.learn.classroom.seats import read_seat, take_seat
from life3d.learn.course import Course, shipped_course
from life3d.learn.journal import Journal
from life3d.storage import move_over, write_atomically, writing_to

BOARD_ENDINGS = (".life3d", ".rle", ".rle3", ".cells", ".lif", ".life", ".mc", ".mcl")


class PupilHome(Home):
    """A pupil's folder on a shared drive, with an outbox on this machine for when it is away."""

    def __init__(self, folder: Path, outbox: Path) -> None:
        super().__init__(folder)
        self._outbox = outbox
        self.folders.append(outbox)

    def store(self, write: Callable[[Path], None]) -> None:
        try:
            self._empty_outbox()  # or what waits there would hide what is written now
            write(self.folder)
        except UnwritableError:
            write(self._outbox)

    def send(self) -> bool:
        with contextlib.suppress(UnwritableError):
            self._empty_outbox()
        return not self._waiting()

    def _waiting(self) -> list[Path]:
        return [path for path in self._outbox.rglob("[!.]*") if path.is_file()]

    def _empty_outbox(self) -> None:
        with writing_to(self.folder):
            make_shared_folder(self.folder.parent)
            for path in self._waiting():
                _deliver(path, self.folder / path.relative_to(self._outbox))


def _deliver(path: Path, target: Path) -> None:
    """Move a file from the outbox. If it exists, both boards stay, or else the later file wins."""
    if target.parent.name == "boards" and target.exists():
        move_over(target, target.with_stem(secrets.token_hex(6)))
    is_shared = target.exists() and target.parent.name != "progress"  # a journal has one writer
    if not (is_shared and target.stat().st_mtime > path.stat().st_mtime):
        write_with_folders(target, path.read_bytes())
    path.unlink()


class Pupil(Journal):
    def __init__(self, classroom: "Classroom", id: str, name: str = "") -> None:
        self.classroom, self.id, self.folder = classroom, id, classroom.work / id
        super().__init__(PupilHome(self.folder, classroom.outbox / id), name)
        self.seat = read_seat(self.folder)
        # The pupil's own device wrote their journal, so its word for their name counts least.
        on_roster = (each for each in classroom.plan.roster if id_of(each) == id)
        self.name = next(on_roster, None) or self.seat.name or self.name

    def take_seat(self, device_key: str, code: str = "") -> None:
        right_code = self.classroom.plan.code_for(self.id)
        take_seat(self.folder, self.name, digest_of(device_key), code, right_code)


class Classroom:
    def __init__(self, folder: Path, *, may_be_away: bool = False) -> None:
        """If it `may_be_away`, a folder that this machine has used before need not be there."""
        self.folder, self.work = folder, folder / "pupils"
        self.outbox = storage.home() / "outbox" / digest_of(os.path.realpath(folder))
        self.unreadable: list[Path] = []  # journals that have been passed over
        if not (os.path.isdir(folder) or (may_be_away and os.path.isdir(self.outbox))):
            raise LifeError(_("{folder}: There is no such folder.").format(folder=folder))
        self.plan = self._read_plan()

    @property
    def id(self) -> str:
        """A name for the class that gives nothing away."""
        return digest_of(self.plan.secret)

    @property
    def stamp(self) -> str:
        """A value that changes with the plan, and with any of the teacher's files."""
        files = [(path.name, path.stat().st_mtime_ns) for path in (*self.files(), *self.boards())]
        return digest_of(repr((self.plan, files)))

    def _read_plan(self) -> ClassPlan:
        path = self.folder / "class.json"
        if not os.path.exists(path):
            return ClassPlan()
        try:
            return ClassPlan.model_validate_json(read_bytes(path))
        except ValidationError:
            message = _("{file} is damaged, or is from a newer life3d.")
            raise LifeError(message.format(file=path)) from None

    def replan(self, **changes: object) -> None:
        """Change the plan. The first change gives the class its secrets."""
        plan = self._read_plan().with_secrets().changed(**changes)
        write_atomically(self.folder / "class.json", plan.model_dump_json(indent=1).encode())
        self.plan = plan

    def set_roster(self, roster: list[str]) -> None:
        """A pupil whose number or name is corrected keeps their work."""
        before = self._read_plan().roster
        added = [name for name in roster if not os.path.isdir(self.work / id_of(name))]
        added = [name for name in added if name not in before]
        for old in (name for name in before if id_of(name) not in map(id_of, roster)):
            if (new := corrected(old, added)) and os.path.isdir(self.work / id_of(old)):
                added.remove(new)
                with writing_to(self.work):
                    (self.work / id_of(old)).rename(self.work / id_of(new))
        self.replan(roster=roster)

    def set_aside(self, path: Path) -> None:
        """Move a pupil's folder or a teacher's file out of the class. Nothing is deleted."""
        aside = self.folder / "removed" / time.strftime("%Y-%m-%d %H%M%S")
        with writing_to(aside):
            aside.mkdir(parents=True, exist_ok=True)
            path.rename(aside / path.name)

    def current_plan(self) -> ClassPlan:
        """Read the plan again, since the teacher may have changed it."""
        self.plan = self._read_plan() if os.path.isdir(self.folder) else self.plan
        return self.plan

    def course(self) -> Course:
        course = shipped_course().with_files(self.files(), self.work)
        return course.for_today(self.current_plan().today)

    def join(self) -> None:
        """Note that this machine is used by the class, and send what any pupil left on it."""
        with contextlib.suppress(OSError):
            self.outbox.mkdir(parents=True, exist_ok=True)
        for waiting in self.outbox.glob("*"):
            PupilHome(self.work / waiting.name, waiting).send()

    def files(self) -> list[Path]:
        return self._with_endings(".toml")

    def boards(self) -> list[Path]:
        return self._with_endings(*BOARD_ENDINGS)

    def _with_endings(self, *endings: str) -> list[Path]:
        found = self.folder.glob("[!.]*")
        return sorted(path for path in found if path.suffix.lower() in endings and path.is_file())

    def pupil_ids(self) -> list[str]:
        """Of those on the roster, and of any others who have come."""
        folders = (path for folder in (self.work, self.outbox) for path in folder.glob("*"))
        return sorted({*map(id_of, self.plan.roster), *(p.name for p in folders if p.is_dir())})

    def pupils(self) -> list[Pupil]:
        found = [Pupil(self, id) for id in self.pupil_ids()]
        self.unreadable = [path for pupil in found for path in pupil.unreadable]
        return in_order(found)

    def pupil(self, typed: str) -> Pupil:
        """Find or begin a pupil. A number or a name alone is enough for one on the roster."""
        name = clean_name(typed)
        if not os.path.isdir(self.work / id_of(name)):
            name = on_roster(name, self.plan.roster) or name
        return Pupil(self, id_of(name), name)

    def admit(self, typed: str, device_key: str, code: str = "") -> Pupil:
        """Seat a pupil. If there is a roster, only those on it can begin."""
        pupil, known = self.pupil(typed), self.pupil_ids()
        if pupil.id not in known and (self.plan.roster or len(known) >= MOST_PUPILS):
            raise UnknownNameError
        pupil.take_seat(device_key, code)
        return pupil


class UnknownNameError(LifeError):
    def __init__(self) -> None:
        super().__init__(_("That name is not on the roster. Pick yours, or ask your teacher."))


def in_order(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted((each for each in pupils if each.name), key=lambda p: in_natural_order(p.name))


def id_of(name: str) -> str:
    """A pupil's folder is named by a digest, so that no name becomes a path."""
    return digest_of(key_of(name))
