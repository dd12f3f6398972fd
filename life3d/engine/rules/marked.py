"""History, Super and Investigator: a Life-like rule with more states, which mark its cells."""

import functools
from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine.cells import ORIGIN, Cell, States
from life3d.engine.rules.life_like import LIFE, LifeLikeRule
from life3d.engine.rules.lookup import LookupRule, Tree
from life3d.engine.rules.rule import Mask, State
from life3d.errors import LifeError
from life3d.i18n import N_, _

WALL = 6
_MARK_SIZE = 0.85

Seen = frozenset[int]  # those states of a cell's neighbours that matter to it
# A cell's state, what the base rule says for each arrangement of the neighbours still to be read,
# and what has been seen among the others.
_Summary = tuple[int, bytes, Seen]


@dataclass(frozen=True, repr=False)
class MarkedRule(LookupRule):
    suffix: ClassVar[str]
    colours: ClassVar[list[str]]  # from state 1
    alive: ClassVar[frozenset[int]]

    base: LifeLikeRule

    def __post_init__(self) -> None:
        if (self.base.states, self.base.dimensions) != (2, 2) or self.base.blinks:
            message = _("{suffix} goes only with two-state 2D rules that do not blink.")
            raise LifeError(message.format(suffix=self.suffix))

    def __str__(self) -> str:
        return ("Life" if self.base == LIFE else str(self.base)) + self.suffix

    @property
    def offsets(self) -> tuple[Cell, ...]:
        return self.base.offsets

    @property
    def is_hexagonal(self) -> bool:
        return self.base.is_hexagonal

    def is_alive(self, states: ArrayLike) -> Mask:
        return self._is_alive.take(np.asarray(states, np.uint8))

    @functools.cached_property
    def _is_alive(self) -> Mask:
        return np.isin(np.arange(256), list(self.alive))

    @property
    @abstractmethod
    def meddlers(self) -> frozenset[int]:
        """The states near which the live cells do not follow the base rule."""

    def keeps_marks(self, old: "MarkedRule") -> bool:
        """Whether the states of the `old` rule mean the same under this one."""
        return isinstance(self, type(old))

    @property
    def lookup(self) -> Tree:
        return _tree_of(self)

    def counts_as_alive(self, neighbour: int, _cell: int) -> bool:
        return neighbour in self.alive

    @abstractmethod
    def notice(self, cell: int, seen: Seen, neighbour: int) -> Seen:
        """Add the neighbour to `seen` if it matters. The fewer sets, the smaller the tree."""

    @abstractmethod
    def next_state(self, cell: int, lives: bool, seen: Seen) -> int:
        """`lives` is what the base rule says."""


@functools.lru_cache(maxsize=8)
def _tree_of(rule: MarkedRule) -> Tree:
    truths = rule.base.by_arrangement(rule.base.table(0))
    notice = functools.cache(rule.notice)

    def begin(cell: int) -> _Summary:
        return cell, truths[int(cell in rule.alive)].tobytes(), frozenset()

    def read(summary: _Summary, neighbour: int) -> _Summary:
        cell, truth, seen = summary
        is_alive = rule.counts_as_alive(neighbour, cell)
        return cell, truth[is_alive::2], notice(cell, seen, neighbour)

    def decide(summary: _Summary) -> int:
        cell, truth, seen = summary
        return rule.next_state(cell, bool(truth[0]), seen)

    return Tree.built((ORIGIN, *rule.offsets), rule.states, begin, read, decide)


class HistoryRule(MarkedRule):
    """Odd states are alive. A cell that has lived stays as a mark, which shows the envelope."""

    suffix, states = "History", 7
    colours = "#00ff00 #2446d8 #d8ffd8 #ff0000 #ffff00 #606060".split()  # noqa: SIM905
    alive = frozenset({1, 3, 5})
    _NAMES = (
        N_("Empty"),
        N_("Alive"),
        N_("Was alive"),
        N_("Marked, alive"),
        N_("Marked, dead"),
        N_("Alive at start"),
        N_("Wall"),
    )

    def state(self, number: int) -> State:
        is_full = number in self.alive or number == WALL
        if number < len(self._NAMES):
            name = _(self._NAMES[number])
        else:
            name = (_("Alive {number}") if is_full else _("Mark {number}")).format(number=number)
        return State(name, self.colours[number - 1], 1 if is_full else _MARK_SIZE)

    def is_counted(self, states: ArrayLike) -> Mask:
        return self.is_alive(states)

    def is_active(self, states: States, _before: States) -> Mask:
        return self.is_alive(states)

    @property
    def meddlers(self) -> frozenset[int]:
        return frozenset({WALL})

    def notice(self, cell: int, seen: Seen, neighbour: int) -> Seen:
        return seen | {WALL} if neighbour == WALL and cell in self.alive else seen

    def next_state(self, cell: int, lives: bool, seen: Seen) -> int:
        if cell in self.alive:
            return cell if lives and not seen else {1: 2, 3: 4, 5: 4}[cell]
        return {0: 1, 2: 1, 4: 3}.get(cell, cell) if lives else cell


class SuperRule(HistoryRule):
    """Like History, with live states that pass to their offspring, and with labels."""

    suffix, states = "Super", 26
    colours = (  # noqa: SIM905
        "#00ff00 #0000a0 #ffd8ff #ff0000 #ffff00 #606060 #ff69b4 #800080 #00bfff #004080 #40e0d0 "
        "#008040 #ffffff #ff6347 #fa8072 #ffa500 #daa520 #f5deb3 #c0c0c0 #c0c080 #b6c4de #00ff7f "
        "#010101 #ff007f #ff00ff"
    ).split()
    alive = frozenset(range(1, 26, 2))
    # A label that stays dead becomes the first state if it is beside any of the others.
    _LABELS: ClassVar[dict[int, tuple[int, Seen]]] = {
        16: (14, alive | {14}),
        18: (22, frozenset({22})),
        20: (18, frozenset({18})),
        22: (20, frozenset({20})),
        24: (18, alive | {14, 18}),
    }

    def notice(self, cell: int, seen: Seen, neighbour: int) -> Seen:
        if neighbour == WALL:
            return seen | {WALL} if self._beside_wall(cell) is not None else seen
        if neighbour not in self.alive:
            return seen | {neighbour} if neighbour in self._LABELS.get(cell, (0, ()))[1] else seen
        if cell in self.alive or cell in (4, WALL, 8):
            return seen
        parents = seen & self.alive | {neighbour}
        # Only a pair with a 3 or a 7 can still pass a state on. Others act like two plain cases.
        if len(parents) > 2 or (len(parents) == 2 and not parents & {3, 7}):
            parents = frozenset({13, 15} if self._offspring(parents) == 13 else {1})
        return seen - self.alive | parents

    @staticmethod
    def _beside_wall(cell: int) -> int | None:
        return 0 if cell in (7, 8) or cell >= 13 else {1: 2, 3: 4, 5: 4, 9: 10, 11: 12}.get(cell)

    @staticmethod
    def _offspring(parents: Seen) -> int:
        highest = max(parents, default=0)
        helper = {3} if highest >= 13 else {7}
        if highest >= 9 and parents - {highest} in (set(), helper):
            return highest
        return 13 if parents and all(state == 7 or state >= 13 for state in parents) else 1

    def next_state(self, cell: int, lives: bool, seen: Seen) -> int:
        if WALL in seen:
            return self._beside_wall(cell) or 0
        if cell in self.alive:
            return cell if lives else 4 if cell == 5 else cell + 1 if cell <= 11 else 0
        if lives:
            return {4: 3, WALL: WALL, 8: 7}.get(cell) or self._offspring(seen & self.alive)
        becomes, beside = self._LABELS.get(cell, (cell, frozenset()))
        return 0 if cell == 14 else becomes if seen & beside else cell


class InvestigatorRule(MarkedRule):
    """States above 1 are fixed, or swap in pairs, and act on their neighbours."""

    suffix, states = "Investigator", 21
    colours = (  # noqa: SIM905
        "#00ec5b #00c0ff #fe0000 #fefefe #4b4b4b #ef00fe #640064 #408000 #408040 #40f080 #00a050 "
        "#a0ff00 #80a000 #ff8000 #fefe00 #804000 #0040ff #8080ff #00ffff #008080"
    ).split()
    alive = frozenset({1, 2, 4, 6, 8, 10, 12, 15, 16})
    _SWAPS: ClassVar = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
    _KILLS, _BEARS, _BARS = 14, 8, 15  # each stands for all the states that do so

    def state(self, number: int) -> State:
        names = _("Empty"), _("Alive"), _("State {number}").format(number=number)
        return State(names[min(number, 2)], self.colours[number - 1])

    def is_active(self, states: States, _before: States) -> Mask:
        return np.equal(states, 1)

    @property
    def meddlers(self) -> frozenset[int]:
        return frozenset(range(2, self.states))

    def counts_as_alive(self, neighbour: int, cell: int) -> bool:
        return neighbour in self.alive or neighbour in ((18, 20) if cell else (17, 19))

    def notice(self, cell: int, seen: Seen, neighbour: int) -> Seen:
        if cell == 1 and neighbour in (2, 3, 6, 7, 14, 16):
            return seen | {self._KILLS}
        if cell == 0 and neighbour in (8, 9, 12, 13, 14):
            return seen | {self._BEARS}
        if cell == 0 and neighbour in (1, 15, 16):
            return seen | {1 if neighbour == 1 else self._BARS}
        return seen

    def next_state(self, cell: int, lives: bool, seen: Seen) -> int:
        if cell > 1:
            return self._SWAPS.get(cell, cell)
        if self._BEARS in seen:
            return 1
        return int(lives and self._KILLS not in seen and seen != {self._BARS})


MARKED_RULES = {
    family.suffix.lower(): family for family in (HistoryRule, SuperRule, InvestigatorRule)
}
