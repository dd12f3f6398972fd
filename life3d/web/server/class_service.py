"""Answers the three requests of a pupil's page, from the class folder alone."""

import hmac
import math
import time
from collections import defaultdict, deque
from pathlib import Path

from life3d.errors import LifeError, LimitError
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom, Pupil
from life3d.learn.classroom.material import material_text
from life3d.learn.classroom.plan import digest_of
from life3d.learn.classroom.seats import SEEN, SeatTakenError, WrongCodeError
from life3d.saves.save_file import Save
from life3d.saves.work_file import work_in
from life3d.web.exchange import Reply, Request, changes_in, take_changes

MOST_WRONG_CODES = 5  # a minute, for one seat
MOST_BYTES = 8 * 2**20  # of one pupil's work
MOST_FILES = 2000
_BOARDS_SHARE = 0.8  # of both, so that there is always room for progress


class WrongLinkError(Exception):
    """The request does not hold the class's secret."""


class TooOftenError(Exception):
    pass


class RateLimit:
    def __init__(self, most: int) -> None:
        """Each key may be noted `most` times a minute."""
        self._most = most
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def check(self, key: str) -> None:
        times = self._times[key]
        if len(times) == self._most and times[0] > time.monotonic() - 60:
            raise TooOftenError

    def note(self, key: str) -> None:
        self._times[key].append(time.monotonic())


class ClassService:
    """Only one thread may call it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._wrong_codes = RateLimit(MOST_WRONG_CODES)
        self._material = "", material_text(Classroom(folder))  # its stamp and its text

    def describe_class(self, request: Request) -> Reply:
        classroom = self._classroom(request)
        if self._material[0] != classroom.stamp:
            try:
                self._material = classroom.stamp, material_text(classroom)
            except LifeError:  # the desk tells of it, and the class goes on with what it had
                self._material = classroom.stamp, self._material[1]
        return Reply(
            stamp=classroom.stamp, material=self._material[1], roster=classroom.plan.roster
        )

    def seat_pupil(self, request: Request) -> Reply:
        """Reply with the work that the pupil has done so far."""
        classroom = self._classroom(request)
        if request.may_take:
            self._take_seat(classroom, request)
        pupil = _seated(classroom, request)
        return Reply(
            stamp=classroom.stamp, name=pupil.name, files=changes_in(pupil.home, {}, math.inf)
        )

    def take_work(self, request: Request) -> Reply:
        classroom = self._classroom(request)
        home = _seated(classroom, request).home
        sizes = {name: path.stat().st_size for name, path in work_in(home).items()}
        taken = {}
        for name, file in request.files.items():
            data, is_board = file.contents or b"", name.startswith("boards/")
            share = _BOARDS_SHARE if is_board else 1
            others = sum(sizes.values()) - sizes.get(name, 0)
            has_room = others + len(data) <= MOST_BYTES * share and len(sizes) < MOST_FILES * share
            if not (has_room or is_board):
                raise LimitError(
                    _("There is no more room for your work on the teacher's computer.")
                )
            if not (data and is_board) or (has_room and _opens(data)):  # or it stays on the device
                taken[name], sizes[name] = file, len(data)
        take_changes(home, taken)
        (home.folder / SEEN).touch()
        return Reply(stamp=classroom.stamp)

    def _classroom(self, request: Request) -> Classroom:
        classroom = Classroom(self._folder)
        secret = classroom.plan.secret
        if not (secret and hmac.compare_digest(digest_of(request.secret), digest_of(secret))):
            raise WrongLinkError
        return classroom

    def _take_seat(self, classroom: Classroom, request: Request) -> None:
        id = classroom.pupil(request.name).id
        if request.code:
            self._wrong_codes.check(id)
        try:
            classroom.admit(request.name, request.device, request.code)
        except WrongCodeError:
            self._wrong_codes.note(id)
            raise


def _seated(classroom: Classroom, request: Request) -> Pupil:
    pupil = classroom.pupil(request.name)
    if digest_of(request.device) not in pupil.seat.devices:
        raise SeatTakenError
    return pupil


def _opens(board: bytes) -> bool:
    try:
        Save.decode(board)
    except LifeError:
        return False
    return True
