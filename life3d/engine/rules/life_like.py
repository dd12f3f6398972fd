"""Life and its relatives, in which a cell's nearest neighbours decide birth and survival.

State 1 is alive. Under a rule with more states, a cell that does not survive goes through them all.
"""

import base64
import functools
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine.cells import Cell, Integers
from life3d.engine.rules.neighbourhoods import LETTER_OF, LETTERS, OFFSETS
from life3d.engine.rules.rule import Rule, State, aging_state, check_state_count
from life3d.errors import LifeError
from life3d.i18n import _

MAP_NEIGHBOURHOODS = {86: "", 22: "H", 6: "V"}  # by the number of base64 digits

# Pairs of a neighbour count and the letters of the arrangements that pass; none stands for all.
Conditions = frozenset[tuple[int, str]]


def any_arrangement(counts: Iterable[int]) -> Conditions:
    return frozenset((int(count), "") for count in counts)


@dataclass(frozen=True, repr=False)
class LifeLikeRule(Rule):
    """A rule of counts or arrangements, in 2D or 3D, with or without dying states."""

    reach = 1

    born_on: Conditions
    survives_on: Conditions
    states: int = 2
    dimensions: int = 2
    neighbourhood: str = ""
    # Only for a rule that counts and letters cannot spell: its table, a byte for each entry.
    # Its conditions then list the counts at which any arrangement passes.
    map: bytes = b""

    @classmethod
    def of_map(cls, digits: str, states: int | None) -> "LifeLikeRule":
        """The rule of a MAP's base64 digits, as an ordinary rule if it equals one."""
        neighbourhood = MAP_NEIGHBOURHOODS[len(digits)]
        bits = np.unpackbits(np.frombuffer(base64.b64decode(digits + "=="), np.uint8))
        lives = bits[_places_in_map(neighbourhood, states is not None)] == 1
        return cls.of_table(lives, 2 if states is None else states, neighbourhood)

    @classmethod
    def of_table(cls, lives: NDArray[np.bool_], states: int, neighbourhood: str) -> "LifeLikeRule":
        passing = [np.flatnonzero(side).tolist() for side in lives]
        born_on, survives_on = (any_arrangement(map(int.bit_count, side)) for side in passing)
        spellings = [cls(born_on, survives_on, states, 2, neighbourhood)]
        if not neighbourhood:
            spellings.append(cls(_lettered(passing[0]), _lettered(passing[1]), states))
        equal = (
            rule
            for rule in spellings
            if np.array_equal(rule.by_arrangement(rule._by_tally()), lives)
        )
        return next(equal, replace(spellings[0], map=lives.tobytes()))

    def __post_init__(self) -> None:
        check_state_count(self.states)
        for count in sorted(self.birth | self.survival):
            if not 0 <= count <= len(self.offsets):
                message = _("A cell has {limit} neighbours here, so it cannot count {count}.")
                raise LifeError(message.format(limit=len(self.offsets), count=count))
        if self.has_b0 and (self.states > 2 or self.dimensions == 3):
            raise LifeError(_("Birth on 0 neighbours works only in two-state 2D rules."))
        if self.neighbourhood not in LETTER_OF and not self.totalistic and not self.map:
            raise LifeError(_("Arrangement letters work only with eight neighbours or with six."))

    def state(self, number: int) -> State:
        return aging_state(number)

    def is_alive(self, states: ArrayLike) -> NDArray[np.bool_]:
        return np.equal(states, 1)

    @property
    def offsets(self) -> tuple[Cell, ...]:
        return OFFSETS[self.dimensions, self.neighbourhood]

    @property
    def is_hexagonal(self) -> bool:
        return (self.dimensions, self.neighbourhood) == (2, "H")

    @property
    def can_leap(self) -> bool:
        return self.states == 2

    @functools.cached_property
    def birth(self) -> frozenset[int]:
        return frozenset(count for count, _letters in self.born_on)

    @functools.cached_property
    def survival(self) -> frozenset[int]:
        return frozenset(count for count, _letters in self.survives_on)

    @functools.cached_property
    def totalistic(self) -> bool:
        conditions = self.born_on | self.survives_on
        return not self.map and not any(letters for _count, letters in conditions)

    @property
    def has_b0(self) -> bool:
        return 0 in self.birth

    @property
    def blinks(self) -> bool:
        return self.has_b0 and len(self.offsets) not in self.survival

    @property
    def weights(self) -> tuple[int, ...]:
        """What each live neighbour adds to a cell's tally: a count, or else an arrangement."""
        return tuple(1 if self.totalistic else 1 << i for i in range(len(self.offsets)))

    def table(self, generation: int) -> NDArray[np.bool_]:
        """Whether a cell lives in the step from `generation`, indexed by `[alive, tally]`.

        Under B0 a world holds the cells that differ from the background, as in Golly.
        """
        return self._tables[generation % 2]

    @functools.cached_property
    def _tables(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        lives = self._by_tally()
        of_negative = lives[::-1, ::-1]
        if self.blinks:
            return ~lives, of_negative
        return (~of_negative, ~of_negative) if self.has_b0 else (lives, lives)

    def _by_tally(self) -> NDArray[np.bool_]:
        if self.map:
            return np.frombuffer(self.map, np.bool_).reshape(2, -1)
        return np.array([self._passing(self.born_on), self._passing(self.survives_on)])

    def by_arrangement(self, lives: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Index a table by `[alive, arrangement]`, in place of the tally."""
        return lives[:, self._counts()] if self.totalistic else lives

    def _counts(self) -> NDArray[np.uint8]:
        """The number of live neighbours in each arrangement."""
        return np.bitwise_count(np.arange(2 ** len(self.offsets)))

    def _passing(self, conditions: Conditions) -> list[bool]:
        letters = dict(conditions)
        if self.totalistic:
            return [count in letters for count in range(len(self.offsets) + 1)]
        letter_of = LETTER_OF[self.neighbourhood]
        counts = (arrangement.bit_count() for arrangement in range(len(letter_of)))
        return [
            count in letters and (not letters[count] or letter in letters[count])
            for count, letter in zip(counts, letter_of, strict=True)
        ]

    def with_counts(self, birth: Iterable[int], survival: Iterable[int]) -> "LifeLikeRule":
        """The rule with other counts. A count that stays keeps its arrangements."""
        if self.map:
            counts = self._counts()
            wanted = np.array([np.isin(counts, list(side)) for side in (birth, survival)])
            had = np.array([np.isin(counts, list(side)) for side in (self.birth, self.survival)])
            lives = wanted & (self._by_tally() | ~had)
            return LifeLikeRule.of_table(lives, self.states, self.neighbourhood)

        def recounted(old: Conditions, counts: Iterable[int]) -> Conditions:
            return frozenset((count, dict(old).get(count, "")) for count in counts)

        return replace(
            self,
            born_on=recounted(self.born_on, birth),
            survives_on=recounted(self.survives_on, survival),
        )

    def __str__(self) -> str:
        if self.map:
            places = _places_in_map(self.neighbourhood, self.states > 2)
            bits = self._by_tally().ravel()[places.argsort(axis=None)]
            digits = base64.b64encode(np.packbits(bits).tobytes()).decode().rstrip("=")
            return f"MAP{digits}" + (f"/{self.states}" if self.states > 2 else "")
        if self.dimensions == 2:
            sides = self.born_on, self.survives_on
            birth, survival = (_digits(side, self.neighbourhood) for side in sides)
            if self.states == 2:
                return f"B{birth}/S{survival}{self.neighbourhood}"
            return f"{survival}/{birth}/{self.states}{self.neighbourhood}"
        if self.states == 2:
            return f"3D{_list(self.survival, '..')}/{_list(self.birth, '..')}{self.neighbourhood}"
        letter = {"": "M", "F": "N"}.get(self.neighbourhood, self.neighbourhood)
        return f"{_list(self.survival, '-')}/{_list(self.birth, '-')}/{self.states}/{letter}"


def life_like(rule: Rule) -> LifeLikeRule:
    """For the steps that serve only this family."""
    assert isinstance(rule, LifeLikeRule)
    return rule


def _places_in_map(neighbourhood: str, with_states: bool) -> Integers:
    """For `[alive, arrangement]`, its bit in a MAP: the cells read row by row as a number."""
    cells = [*OFFSETS[2, neighbourhood], (0, 0, 0)]
    # Golly's two-state engines read the rows of a hexagonal MAP from the bottom up.
    down = -1 if neighbourhood == "H" and not with_states else 1
    backwards = sorted(cells, key=lambda cell: (down * cell[1], cell[0]), reverse=True)
    values = [1 << backwards.index(cell) for cell in cells]
    entries = np.arange(2 ** len(cells)).reshape(2, -1, 1)
    places: Integers = (entries >> np.arange(len(cells)) & 1) @ values
    return places


def _lettered(arrangements: list[int]) -> Conditions:
    """The fewest letters that cover some arrangements of eight neighbours."""
    letters: dict[int, set[str]] = {}
    for arrangement in arrangements:
        letters.setdefault(arrangement.bit_count(), set()).update(LETTER_OF[""][arrangement])
    return frozenset(
        (count, "" if used == LETTERS[""][count] else "".join(sorted(used)))
        for count, used in letters.items()
    )


def _digits(conditions: Conditions, neighbourhood: str) -> str:
    def shortest(count: int, letters: str) -> str:
        if not letters:
            return ""
        others = "-" + "".join(sorted(LETTERS[neighbourhood][count] - set(letters)))
        return others if len(others) < len(letters) else letters

    return "".join(f"{count}{shortest(count, letters)}" for count, letters in sorted(conditions))


def _list(counts: frozenset[int], dash: str) -> str:
    items: list[str] = []
    for _gap, pairs in itertools.groupby(enumerate(sorted(counts)), lambda p: p[1] - p[0]):
        run = [str(count) for _place, count in pairs]
        items += [run[0] + dash + run[-1]] if len(run) > 2 else run
    return ",".join(items)


LIFE = LifeLikeRule(any_arrangement([3]), any_arrangement([2, 3]))
