"""Says what a puzzle asks for, and judges an answer by playing it on the infinite plane."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from life3d.analysis import Fate, find_fate
from life3d.catalog import census
from life3d.engine import Cell, World
from life3d.formats.toml.tables import Table
from life3d.i18n import N_, _, ngettext
from life3d.jobs import Job, finish
from life3d.learn.layout import Area
from life3d.learn.puzzles.spacetime import Hoop, first_hit

JUDGING_LIMIT = 6000
_LONGEST_SHOWING = 130

Generation = Annotated[int, Field(ge=0, le=5000)]

_FATES = {
    "extinct": N_("All the cells are gone at generation {since}."),
    "still": N_("The cells stop changing at generation {since}."),
    "oscillator": N_(
        "From generation {since}, the same shape comes back every {period} generations."
    ),
    "spaceship": N_(
        "From generation {since}, the same shape comes back every {period} generations, "
        "a little further on."
    ),
    "scattered": N_(
        "The cells keep changing until generation {since}. "
        "After that there are only quiet shapes, and ships that fly away."
    ),
    "unsettled": N_("The cells have not settled even at generation {since}."),
}
_WRONG_FATE = {
    "extinct": N_("The aim is for every cell to vanish."),
    "still": N_("The aim is a shape that stays just as it is."),
    "oscillator": N_("The aim is a shape that changes, then comes back in the same place."),
    "spaceship": N_("The aim is a shape that travels, and leaves nothing behind."),
}
_NOT_AT_ONCE = {
    "still": N_("They only become still. Try starting from a shape that is still already."),
    "oscillator": N_("They only begin to repeat later. The shape you place must itself come back."),
    "spaceship": N_("They only turn into a spaceship. The shape you place must itself travel."),
}


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str
    generations: int  # to play before the message, so that the player sees what it tells
    ships: tuple[Cell | None, ...] = ()  # the one nearest to each hoop


class Goal(Table):
    """What must all hold. `earliest` and `latest` bound the generation in which the fate begins."""

    fate: Literal["still", "oscillator", "spaceship", "extinct"] | None = None
    period: Annotated[int, Field(ge=2)] | None = None
    direction: Literal["straight", "diagonal"] | None = None
    earliest: Generation = 0
    latest: Generation | None = None
    one_object: bool = False
    hoops: Annotated[list[Hoop], Field(max_length=8)] = Field(default_factory=list)
    pillar: Area | None = None

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.period and self.fate not in ("oscillator", "spaceship"):
            raise ValueError(_('period needs fate = "oscillator" or "spaceship"'))
        if self.direction and self.fate != "spaceship":
            raise ValueError(_('direction needs fate = "spaceship"'))
        if self.one_object and self.fate in (None, "extinct"):
            raise ValueError(_('one_object needs fate = "still", "oscillator" or "spaceship"'))
        if self.latest is not None and self.latest < self.earliest:
            raise ValueError(_("latest is before earliest"))
        return self

    @property
    def asks_for_a_fate(self) -> bool:
        return bool(self.fate or self.earliest or self.latest is not None)

    def judge_in_tower(self, start: World, top: int) -> Verdict:
        """Judge the hoops, the pillar and the fate, in a tower up to generation `top`."""
        ships = tuple(hoop.nearest_ship(start.step(hoop.generation)) for hoop in self.hoops)
        misses = [
            hoop.miss(ship, hoop.nearest_ship(start))
            for hoop, ship in zip(self.hoops, ships, strict=True)
        ]
        # The tower stops at a missed hoop. Higher up, it could seem to pass through it.
        missed = (hoop.generation for hoop, miss in zip(self.hoops, misses, strict=True) if miss)
        shown = next(missed, top)
        misses += [self._pillar_miss(start, top), self._fate_miss(start)]
        message = next(filter(None, misses), _("Solved!"))
        return Verdict(not any(misses), message, shown, ships)

    def _pillar_miss(self, start: World, top: int) -> str | None:
        hit = first_hit(start, self.pillar.box, top) if self.pillar else None
        if hit is None:
            return None
        words = _("The pillar is hit at generation {hit}, {short} short of the top.")
        return words.format(hit=hit, short=top - hit + 1)

    def _fate_miss(self, start: World) -> str | None:
        verdict = finish(self.judging(start)) if self.asks_for_a_fate else None
        if verdict is None or verdict.passed:
            return None
        last = self.latest
        if self.fate != "extinct" or last is None or last < start.generation:
            return verdict.message
        left = start.step(last - start.generation).population
        words = ngettext(
            "{left} cell is still alive at generation {last}. The aim is none.",
            "{left} cells are still alive at generation {last}. The aim is none.",
            left,
        )
        return words.format(last=last, left=left) if left else verdict.message

    def judging(self, start: World) -> Job[Verdict]:
        fate = yield from find_fate(start, JUDGING_LIMIT)
        miss = self._wrong_fate(fate) or self._wrong_time(fate) or self._in_parts(start, fate)
        if miss:
            message = _("{story} {advice}").format(story=_story(fate), advice=miss)
        else:
            message = _("Solved! {story}").format(story=_story(fate))
        return Verdict(miss is None, message, showing(fate))

    def _wrong_fate(self, fate: Fate) -> str | None:
        if self.fate and fate.kind != self.fate:
            return _(_WRONG_FATE[self.fate])
        if self.period and fate.period != self.period:
            return _("The aim is a period of {period}.").format(period=self.period)
        if self.direction and fate.displacement:
            dx, dy, _dz = fate.displacement
            if self.direction == "straight" and dx and dy:
                return _("It flies at a slant. The aim is straight up, down, left or right.")
            if self.direction == "diagonal" and abs(dx) != abs(dy):
                return _("The aim is to fly along a diagonal.")
        return None

    def _wrong_time(self, fate: Fate) -> str | None:
        if fate.since < self.earliest:
            if self.fate is None and fate.kind == "spaceship":
                return _("A spaceship moves, but it only repeats itself, so it is not restless.")
            if self.fate is None:
                words = _("They must still be restless at generation {generation}.")
                return words.format(generation=self.earliest - 1)
            words = _("That is too soon. It should happen at generation {earliest} or later.")
            return words.format(earliest=self.earliest)
        if self.latest is None or fate.since <= self.latest:
            return None
        if self.latest == 0 and fate.kind in _NOT_AT_ONCE:
            return _(_NOT_AT_ONCE[fate.kind])
        words = _("That is too late. It should happen by generation {latest}.")
        return words.format(latest=self.latest)

    def _in_parts(self, start: World, fate: Fate) -> str | None:
        if not self.one_object:
            return None
        count = sum(row.count for row in census(start.step(fate.since - start.generation)))
        if count == 1:
            return None
        return _(
            "But these are {count} separate objects, and each would do the same alone. "
            "The aim is one object whose cells need each other."
        ).format(count=count)


def _story(fate: Fate) -> str:
    if fate.kind == "still" and fate.since == 0:
        return _("Nothing changes: every generation is the same as generation 0.")
    return _(_FATES[fate.kind]).format(since=fate.since, period=fate.period)


def showing(fate: Fate) -> int:
    """How many generations it takes to see the fate."""
    period = fate.period or 0
    afterwards = {"extinct": 0, "still": 3, "oscillator": max(6, period), "spaceship": 4 * period}
    return min(fate.since + afterwards.get(fate.kind, 20), _LONGEST_SHOWING)
