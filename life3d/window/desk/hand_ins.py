"""Adds the files that pupils have handed in to the class folder. Twice the same counts once."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from life3d.app.commands import work_file
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.roster import likeliest
from life3d.learn.classroom.seats import add_device
from life3d.saves.work_file import WORK_ENDING, Work, add_work


@dataclass(eq=False)
class HandIn:
    path: Path
    work: Work
    name: str  # of the likeliest pupil
    doubt: str  # why the teacher must say whose it is, if they must


@dataclass
class Receipt:
    names: list[str] = field(default_factory=list)
    held: list[HandIn] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def take_in(classroom: Classroom, paths: Iterable[Path]) -> Job[Receipt]:
    files = [
        file
        for path in paths
        for file in (sorted(path.rglob(f"*{WORK_ENDING}*")) if path.is_dir() else [path])
    ]
    receipt = Receipt()
    for done, file in enumerate(files):
        yield Progress(done / len(files))
        try:
            hand_in = _read(classroom, file)
            if hand_in.doubt:
                receipt.held.append(hand_in)
            else:
                receipt.names.append(accept(classroom, hand_in, hand_in.name))
        except LifeError as error:
            receipt.troubles.append(str(error))
    return receipt


def accept(classroom: Classroom, hand_in: HandIn, name: str) -> str:
    """Add the work to that of the pupil with this name, and return how the class spells it."""
    pupil, signature = classroom.pupil(name), hand_in.work.signature
    add_work(pupil.home, hand_in.work)
    if signature:
        add_device(pupil.folder, pupil.name, signature.device)
    return pupil.name


def _read(classroom: Classroom, path: Path) -> HandIn:
    work = work_file.read(path)
    if (signature := work.signature) is None:
        return HandIn(path, work, path.stem, _("It bears no name."))
    pupil, doubt = classroom.pupil(signature.name), ""
    name, is_listed = pupil.name, pupil.name in classroom.plan.roster or not classroom.plan.roster
    if not is_listed:
        name = likeliest(pupil.name, classroom.plan.roster) or name
    devices = classroom.pupil(name).seat.devices
    if signature.device in devices:  # the teacher has settled this before
        doubt = ""
    elif signature.class_id != classroom.id:
        doubt = _("“{name}” made it with another class's link.")
    elif not is_listed:
        doubt = _("“{name}” is not on the roster.")
    elif devices:
        doubt = _("“{name}” has used another device or another link before.")
    return HandIn(path, work, name, doubt.format(name=pupil.name))
