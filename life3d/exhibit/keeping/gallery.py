"""Today's towers, which the garden shows. A file keeps them over a restart."""

import datetime
import logging
from pathlib import Path
from typing import Literal

from life3d.errors import LifeError
from life3d.formats.toml.tables import Table
from life3d.saves.visitor_towers import VisitorTower
from life3d.storage import write_atomically, writing_to

log = logging.getLogger(__name__)


class _Record(Table):
    version: Literal[1]
    day: datetime.date
    towers: tuple[VisitorTower, ...]  # the latest first


class Gallery:
    def __init__(self, file: Path, most: int) -> None:
        """With a `most` of 0, nothing is shown and nothing is written."""
        self._file, self._most = file, most
        self._record = _Record(version=1, day=datetime.date.min, towers=())
        try:
            if most and file.exists():
                self._record = _Record.model_validate_json(file.read_bytes())
        except (OSError, ValueError) as error:
            log.error("The garden begins anew, since %s cannot be read: %s", file, error)

    def towers_of(self, day: datetime.date) -> tuple[VisitorTower, ...]:
        return self._record.towers[: self._most] if day == self._record.day else ()

    def add(
        self, tower: VisitorTower, day: datetime.date, in_place_of: VisitorTower | None
    ) -> None:
        others = (each for each in self.towers_of(day) if each not in (tower, in_place_of))
        self._keep(day, (tower, *others))

    def remove(self, tower: VisitorTower) -> None:
        self._keep(self._record.day, tuple(each for each in self._record.towers if each != tower))

    def _keep(self, day: datetime.date, towers: tuple[VisitorTower, ...]) -> None:
        if not self._most:
            return
        self._record = _Record(version=1, day=day, towers=towers[: self._most])
        try:
            with writing_to(self._file):
                self._file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, self._record.model_dump_json().encode())
        except LifeError as error:  # a full disk must not spoil the visit
            log.error("The garden will not outlast a restart: %s", error)
