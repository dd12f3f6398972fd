"""How many visits each day has had. Nothing else about them is kept."""

import datetime
import logging
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from life3d.errors import UnwritableError
from life3d.storage import write_atomically

log = logging.getLogger(__name__)


class _Days(BaseModel):
    version: Literal[1] = 1
    days: dict[datetime.date, int] = Field(default_factory=dict)


class VisitCounts:
    def __init__(self, path: Path) -> None:
        self._path: Path | None = path
        self._book = _Days()
        try:
            self._book = _Days.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):
            log.error("%s cannot be read. It is left as it is, so visits are not saved.", path)
            self._path = None

    @property
    def today(self) -> int:
        return self._book.days.get(datetime.date.today(), 0)

    def add(self, visits: int) -> None:
        self._book.days[datetime.date.today()] = self.today + visits
        try:
            if self._path:
                write_atomically(self._path, self._book.model_dump_json(indent=1).encode())
        except UnwritableError as error:
            log.error("Visits cannot be saved: %s", error.reason)
