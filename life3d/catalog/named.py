"""Lists and searches the named patterns. Their cells, figures and stories are in named.toml."""

import functools
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from life3d.analysis import CensusRow, Fate, ObjectTracker, describe_pace, describe_travel
from life3d.analysis.census.census import take_census
from life3d.analysis.census.naming import Named, name_by_shape
from life3d.analysis.needs import can_analyse
from life3d.engine import PLANE, Cell, Cells, Rule, World, make_world, parse_rule, unmarked
from life3d.errors import LifeError
from life3d.formats import About, Pattern
from life3d.formats.codecs.rle_decode import RunReader
from life3d.i18n import N_, Localized, _, translate
from life3d.jobs import Job, finish

KIND_NAMES = {
    "still": N_("Still life"),
    "oscillator": N_("Oscillator"),
    "spaceship": N_("Spaceship"),
    "gun": N_("Gun"),
    "puffer": N_("Puffer"),
    "breeder": N_("Breeder"),
    "reflector": N_("Reflector"),
    "methuselah": N_("Methuselah"),
}
CLASSICS = (
    *("glider", "block", "blinker", "beehive", "loaf", "boat", "toad", "beacon", "pulsar"),
    *("galaxy", "pentadecathlon", "lwss", "gosper-gun", "r-pentomino", "diehard", "acorn"),
)
_LARGEST_NAMED = 5000  # cells
_LONGEST_TRIED = 256  # period
_MACHINES = "breeder", "reflector"  # a census counts their parts
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class Entry:
    """A named pattern. Its figures hold on the infinite plane."""

    id: str
    kind: str
    name: Localized
    story: Localized
    rule: Rule
    rle: str
    period: int | None = None
    displacement: Cell | None = None
    lifespan: int | None = None
    final_population: int | None = None
    quadratic: int | None = None  # the population nears the generation squared, divided by this
    repeat_time: int | None = None  # the fewest generations between gliders that a reflector takes
    objects: int = 1  # more in a group that has a name, which a census counts apart
    also: str = ""  # other names to find it by

    @functools.cached_property
    def cells(self) -> Cells:
        cells = RunReader(self.rle, refused={}, has_planes=True).cells((0, 0, 0))
        cells.xyz.flags.writeable = cells.states.flags.writeable = False  # everyone shares them
        return cells

    @property
    def population(self) -> int:
        return len(self.cells)

    def repeats_under(self, rule: Rule) -> bool:
        """Whether it keeps to its cycle under another rule, as the glider does in HighLife."""
        if not self.period or not rule.dimensions == self.rule.dimensions == 2:
            return False
        if not (can_analyse(rule) and can_analyse(self.rule)) or self.period > _LONGEST_TRIED:
            return False
        ours, theirs = (make_world(self.cells, each, PLANE) for each in (self.rule, rule))
        return ours.step(self.period).same_cells(theirs.step(self.period))

    def pattern(self) -> Pattern:
        return Pattern(
            self.cells, self.rule, about=About(str(self.name), comments=(str(self.story),))
        )

    def summary(self, *, plainly: bool = False) -> str:
        """One line, such as "Oscillator · period 3"."""
        return _(" · ").join(filter(None, [_(KIND_NAMES[self.kind]), self._figure(plainly)]))

    def _figure(self, plainly: bool) -> str | None:
        if self.displacement and self.period:
            describe = describe_pace if plainly else describe_travel
            return describe(self.displacement, self.period)
        if self.kind == "gun":
            return _("a glider every {period} generations").format(period=self.period)
        if self.kind == "oscillator":
            return _("period {period}").format(period=self.period)
        if self.quadratic:
            return _("about t²/{divisor} cells at generation t").format(divisor=self.quadratic)
        if self.repeat_time:
            return _("ready again after {count} generations").format(count=self.repeat_time)
        if self.final_population:
            message = _("settles at generation {lifespan} with {cells} cells")
            return message.format(lifespan=self.lifespan, cells=self.final_population)
        if self.lifespan:
            return _("gone at generation {lifespan}").format(lifespan=self.lifespan)
        return None


@functools.cache
def entries() -> tuple[Entry, ...]:
    found = []
    for id, table in read_tables("named.toml").items():
        if "displacement" in table:
            table["displacement"] = tuple(table["displacement"])
        found.append(Entry(id, rule=parse_rule(table.pop("rule", "B3/S23")), **table))
    return tuple(found)


def entry(id: str) -> Entry:
    for candidate in entries():
        if candidate.id == id:
            return candidate
    raise LifeError(_("The catalog has no pattern called {id}.").format(id=id))


def count_objects(world: World) -> Job[list[CensusRow]]:
    """Count the objects of `world`, with the catalog's names. It tells how many it has found."""
    return take_census(world, named_patterns())


def census(world: World) -> list[CensusRow]:
    return finish(count_objects(world))


def name_of(world: World, fate: Fate) -> str | None:
    """The id of the entry that all of `world` is, turned or in another phase perhaps."""
    world = unmarked(world)
    if not can_analyse(world.rule) or not 0 < world.population <= _LARGEST_NAMED:
        return None
    name = name_by_shape(world.cells(), world.rule, named_patterns())
    is_cycle = fate.code and fate.since == world.generation
    rows = census(world) if is_cycle and not name else []
    return rows[0].name if rows and rows[0].code == fate.code else name


def object_tracker() -> ObjectTracker:
    """A tracker that knows the catalog's names and guns."""
    return ObjectTracker(named_patterns())


def named_patterns() -> list[Named]:
    whole = (e for e in entries() if e.objects == 1 and e.kind not in _MACHINES)
    return [Named(e.id, e.rule, e.cells, e.period, e.kind == "gun") for e in whole]


def search(query: str) -> tuple[Entry, ...]:
    """The entries that have every word of `query`, in either language; those named so first."""
    if not (words := searchable(query).split()):
        return entries()

    def has_words(*texts: str) -> bool:
        return all(word in searchable(" ".join(texts)) for word in words)

    exact, named, described = [], [], []
    for e in entries():
        names = (e.id, e.name.en, e.name.ja, e.also)
        kinds = (KIND_NAMES[e.kind], translate(KIND_NAMES[e.kind], "ja"))
        if words in [searchable(name).split() for name in names]:
            exact.append(e)
        elif has_words(*names):
            named.append(e)
        elif has_words(*names, *kinds, e.summary(), e.story.en, e.story.ja):
            described.append(e)
    return (*exact, *named, *described)


def searchable(text: str) -> str:
    """Take out the differences of case, width and kana, which a search should overlook."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_KATAKANA_TO_HIRAGANA)


def read_tables(file_name: str) -> dict[str, dict[str, Any]]:
    """The tables of a data file by id, each `{en, ja}` in them made a Localized."""
    with Path(__file__).with_name(file_name).open("rb") as file:
        tables = tomllib.load(file)
    return {
        id: {key: Localized(**v) if isinstance(v, dict) else v for key, v in table.items()}
        for id, table in tables.items()
    }


def name_of_code(code: str, id: str | None) -> str:
    """Name a row of a census. `id` is its name in the catalog."""
    if id:
        return str(entry(id).name)
    found = re.match(r"(?:x|zz_)([spqg])(\d+)", code)
    if not found:
        return _("(not settled)")
    if found[1] == "p":
        return _("Period {period} oscillator").format(period=found[2])
    if found[1] == "q":
        return _("Period {period} spaceship").format(period=found[2])
    return _(KIND_NAMES[{"s": "still", "g": "gun"}[found[1]]])
