"""What a search has found so far, and the file that keeps it."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, ValidationError

from life3d.catalog.hashed_soup import soup_id
from life3d.errors import LifeError
from life3d.formats import read_bytes
from life3d.formats.toml.tables import Table
from life3d.i18n import _
from life3d.storage import write_atomically, writing_to

FILE = "search.json"
FIRST_SOUPS = 20  # by which a rule is judged
_MOST_LIVES = 20
_EXPLODING_SHARE = 0.6


class Subject(Table):
    rule: str
    seed: Annotated[str, Field(max_length=200)]
    symmetry: str = "C1"


class Sort(Table):
    name: str | None  # catalog id
    count: NonNegativeInt
    soup: NonNegativeInt  # the number of the first that makes it


class Tally(Table):
    version: Literal[1] = 1
    subject: Subject
    soups: NonNegativeInt = 0  # all from number 0 on
    sorts: dict[str, Sort] = Field(default_factory=dict)  # by code
    lives: list[tuple[int, int]] = Field(default_factory=list)  # the longest: lifespan and soup
    unsettled: list[int] = Field(default_factory=list)

    def plus(self, later: "Tally") -> "Tally":
        sorts = self.sorts | later.sorts
        for code in self.sorts.keys() & later.sorts.keys():
            first = self.sorts[code]
            sorts[code] = first.model_copy(update={"count": first.count + sorts[code].count})
        lives = sorted(self.lives + later.lives, key=lambda life: (-life[0], life[1]))
        joined = {"soups": self.soups + later.soups, "sorts": sorts, "lives": lives[:_MOST_LIVES]}
        return self.model_copy(update=joined | {"unsettled": self.unsettled + later.unsettled})

    @property
    def is_exploding(self) -> bool:
        among_first = sum(number < FIRST_SOUPS for number in self.unsettled[:FIRST_SOUPS])
        return self.soups >= 5 and among_first >= _EXPLODING_SHARE * min(self.soups, FIRST_SOUPS)

    @property
    def commonest_first(self) -> list[tuple[str, Sort]]:
        return sorted(self.sorts.items(), key=lambda row: (-row[1].count, len(row[0]), row[0]))

    def id_of(self, number: int) -> str:
        return soup_id(self.subject.seed, number, self.subject.symmetry)


def read_tally(folder: Path) -> Tally | None:
    if not (path := folder / FILE).exists():
        return None
    try:
        return Tally.model_validate_json(read_bytes(path))
    except ValidationError:
        words = _(
            "{path}: This search is damaged, or is from a newer life3d. Choose another folder."
        )
        raise LifeError(words.format(path=path)) from None


def write_tally(tally: Tally, folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / FILE, tally.model_dump_json().encode())
