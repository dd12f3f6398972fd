"""Says what every world can do. Worlds never change, so threads and histories can share them."""

import copy
import functools
import itertools
import operator
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from life3d.engine import kernels
from life3d.engine.cells import Box, Cells, Integers, Size, States
from life3d.engine.grids.grid import Grid
from life3d.engine.rules.rule import ArrayRule, Rule
from life3d.engine.stores import bits
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job

_MOMENT = 0.02  # seconds of numpy's work on a desktop; a browser takes about three times as long
_ARRAY_STEP_EFFORT, _BYTE_STEP_EFFORT = 30_000, 50


class World(ABC):
    """Cells, rule and grid at one generation."""

    def __init__(self, rule: Rule, grid: Grid, generation: int) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self.edge, self.size = grid.edge, grid.size
        self._population: int | None = None

    def __repr__(self) -> str:
        return (
            f"<World {self.rule}, {self.edge}, generation {self.generation}, "
            f"population {self.live_population}>"
        )

    @property
    def population(self) -> int:
        """How many cells are not empty, dying ones included."""
        if self._population is None:
            self._population = self._count()
        return self._population

    @property
    def live_population(self) -> int:
        """The population that users are told. Under History and Super, it leaves out the marks."""
        if self.rule.counts_all:
            return self.population
        is_counted = self.rule.is_counted(np.arange(self.rule.states))
        return sum(itertools.compress(self.state_counts, is_counted))

    @functools.cached_property
    def state_counts(self) -> list[int]:
        """How many cells have each state. Empty cells are not counted."""
        return [0, self.population] if self.rule.states == 2 else [0, *self._count_states()[1:]]

    @property
    def extent(self) -> Size:
        return self.bounds.size if self.bounds else (0, 0, 0)

    @abstractmethod
    def step(self, n: int = 1) -> Self:
        """The world `n` generations later, by whichever way is quickest."""

    def effort(self, generations: int) -> int:
        """What one call of `step` costs, in words of 64 cells that are stepped once.

        Work is shared out by this count and not by the clock, so that it goes the same way on
        every machine.
        """
        if isinstance(self.rule, ArrayRule):
            return 100_000 + generations * (_ARRAY_STEP_EFFORT + self.step_effort)
        return 100_000 + (16 + generations) * (self.nbytes // 8)

    @property
    def step_effort(self) -> int:
        """The effort of one generation. A byte for each cell costs far more than a bit."""
        words = self.packed_bytes // 8
        if isinstance(self.rule, ArrayRule):
            return words // bits.layers_for(self.rule.states) * _BYTE_STEP_EFFORT
        return words

    def hop(self, most: int) -> int:
        """How many generations a job should step before it pauses. `most` is a power of two.

        That many suit the kernels. Where they cannot load, a large world takes as few as two.
        """
        while not kernels.CAN_LOAD and most > 2 and most * self._numpy_seconds > _MOMENT:
            most //= 2
        return most

    @property
    def is_at_rest(self) -> bool:
        """Whether no chance is left that could change a cell."""
        return self.rule.has_chance and self.rule.is_at_rest(self.to_array(), self.grid)

    @property
    def can_leap(self) -> bool:
        """Whether HashLife can step it."""
        return False

    @property
    def packed_bytes(self) -> int:
        """What the cells take as plain bits. Unlike `nbytes`, it is the same for equal worlds."""
        return self.nbytes

    @property
    def is_far(self) -> bool:
        """Whether a cell lies further from the origin than a list of cells in a file may."""
        return False

    @property
    def is_deep(self) -> bool:
        """Whether the cells cover so much of the plane, or lie so far out, that lists fail them.

        It depends only on the cells and the rule, and not on how they are stored.
        """
        return False

    @property
    def is_tree(self) -> bool:
        """Whether a quadtree holds the cells. Only the engine may ask: equal worlds can differ."""
        return False

    def compacted(self) -> Self:
        """The same world, in less memory if many of its parts are alike."""
        return self

    def leap(self, n: int) -> Job[Self]:
        """Do `step` by HashLife, as a job that tells its effort."""
        raise NotImplementedError

    def trace(self, n: int) -> tuple[Self, Integers]:
        """The world `n` generations later, and the `live_population` after each step."""
        populations = np.zeros(checked_count(n), np.int64)
        if not n:
            return self, populations
        later = self._run(len(populations), populations)
        if self.rule.counts_all:
            later._population = int(populations[-1])
        return later, populations

    def at_generation(self, generation: int) -> Self:
        twin = copy.copy(self)
        twin.generation = generation
        return twin

    def to_array(self) -> States:
        """The whole board as `[y, x]` or volume as `[z, y, x]`; if endless, the extent."""
        box = self.grid.box or self.bounds or Box((0, 0, 0), (0, 0, 1))
        states = self.window(box)
        return states if self.rule.dimensions == 3 else states[0]

    @abstractmethod
    def fullness(self, box: Box, pitch: int) -> NDArray[np.float32]:
        """The share of each square of `pitch` cells a side that is not empty, as `[y, x]`.

        `pitch` is a power of two, and the corner and size of `box` are multiples of it.
        """

    def density(self, box: Box, pitch: int) -> States:
        """`fullness` as `[z, y, x]`: 0 if empty, else 1 to 255."""
        shares = self.fullness(box, pitch)
        shares *= 255
        return np.ceil(shares, out=shares).astype(np.uint8)[None]

    def same_cells(self, other: "World") -> bool:
        if self.population != other.population:
            return False
        alike = (self.size, self.rule.states) == (other.size, other.rule.states)
        if isinstance(other, type(self)) and alike:
            return self._same_storage(other)
        return self.cells().same_as(other.cells())

    def same_shape(self, other: "World") -> bool:
        """Like `same_cells`, but where the grid is endless the cells may have moved."""
        return self.same_cells(other)

    @property
    @abstractmethod
    def bounds(self) -> Box | None:
        """The box round the cells."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory that it takes, for budgets. Equal worlds can differ in this."""

    @abstractmethod
    def cells(self, box: Box | None = None) -> Cells: ...

    @abstractmethod
    def window(self, box: Box) -> States:
        """The states in `box` as a new `[z, y, x]` array, empty outside the world."""

    @abstractmethod
    def states_at(self, xyz: Integers) -> States:
        """The state at each of these places, empty outside the world."""

    @abstractmethod
    def edited(self, cells: Cells) -> Self:
        """The world with these states set, at generation 0."""

    @abstractmethod
    def recoded(self, rule: Rule, states: States) -> Self:
        """The world under another rule, with each state replaced by its entry in `states`."""

    @abstractmethod
    def fingerprint(self) -> Hashable:
        """Equal for worlds of the same shape, and seldom for others."""

    @abstractmethod
    def overlaid(self, others: Sequence[Self]) -> Self:
        """A world with a live cell wherever this or another has a cell of any state."""

    @property
    @abstractmethod
    def _numpy_seconds(self) -> float:
        """Roughly how long numpy takes over one generation."""

    @abstractmethod
    def _run(self, n: int, populations: Integers | None) -> Self: ...

    @abstractmethod
    def _count(self) -> int: ...

    @abstractmethod
    def _count_states(self) -> list[int]: ...

    @abstractmethod
    def _same_storage(self, other: Self) -> bool: ...


Trail = tuple[World, ...]  # consecutive generations, the present last
W = TypeVar("W", bound=World)


def check_states(states: States, rule: Rule) -> None:
    highest = int(states.max(initial=0))
    if highest >= rule.states:
        message = _("A cell has state {state}, but the rule {rule} has only {count} states.")
        raise LifeError(message.format(state=highest, rule=rule, count=rule.states))


def checked_count(n: int) -> int:
    if not hasattr(n, "__index__") or n < 0:
        raise LifeError(_("The number of generations must be a whole number, 0 or more."))
    return operator.index(n)
