"""What every world can do. Worlds are immutable, so threads and histories share them freely."""

import copy
import operator
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Box, Cell, Cells, Integers, Size, States, as_cell
from life3d.engine.grid import Grid
from life3d.engine.limits import MAX_COORDINATE
from life3d.engine.rule import Rule
from life3d.errors import LifeError
from life3d.i18n import _

_LONG_STEP = 4096  # generations; a shorter step does not look for a cycle
# A cycle is met soonest if its period divides the chunk. Both are even, for rules that blink.
_FIRST_CHUNK, _CHUNK = 240, 1680
_SMALL_BYTES = 8192  # a smaller world takes longer chunks, or the calls would cost more than steps


class World(ABC):
    """Cells, rule and grid at one generation."""

    def __init__(self, rule: Rule, grid: Grid, generation: int) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self.edge, self.size = grid.edge, grid.size
        self._population: int | None = None

    def __repr__(self) -> str:
        return (
            f"<World {self.rule}, {self.edge}, generation {self.generation}, "
            f"population {self.population}>"
        )

    @property
    def population(self) -> int:
        """How many cells are not empty, dying ones included."""
        if self._population is None:
            self._population = self._count()
        return self._population

    @property
    def extent(self) -> Size:
        return self.bounds.size if self.bounds else (0, 0, 0)

    def step(self, n: int = 1) -> Self:
        """The world `n` generations later. A long step skips the repeats of a cycle."""
        n = checked_count(n)
        if n < _LONG_STEP:
            return self._run(n, None) if n else self
        long_step = LongStep(self, n)
        while long_step.left:
            long_step.advance(long_step.left)
        return long_step.world

    def trace(self, n: int) -> tuple[Self, Integers]:
        """The world `n` generations later, and the population after each step."""
        populations = np.zeros(checked_count(n), np.int64)
        if not n:
            return self, populations
        later = self._run(len(populations), populations)
        later._population = int(populations[-1])
        return later, populations

    def at_generation(self, generation: int) -> Self:
        twin = copy.copy(self)
        twin.generation = generation
        return twin

    def to_array(self) -> States:
        """The whole board as `[y, x]` or volume as `[z, y, x]`; on the plane, the extent."""
        box = self.grid.box or self.bounds or Box((0, 0, 0), (0, 0, 1))
        states = self.window(box)
        return states if self.rule.dimensions == 3 else states[0]

    def density(self, box: Box, pitch: int) -> States:
        """How full each square of `pitch` cells a side is: 0 if empty, else 1 to 255.

        `pitch` is a power of two, and the corner and size of `box` are multiples of it.
        """
        counts = self._counts(box, pitch)
        if pitch <= 8:
            shades = np.ceil(np.arange(pitch**2 + 1) * (255 / pitch**2)).astype(np.uint8)
            return shades.take(counts)[None]
        return np.ceil(counts * (255 / pitch**2)).astype(np.uint8)[None]

    def same_cells(self, other: "World") -> bool:
        if self.population != other.population:
            return False
        if isinstance(other, type(self)) and (self.size, self.rule) == (other.size, other.rule):
            return self._same_storage(other)
        return self.cells().same_as(other.cells())

    def same_shape(self, other: "World") -> bool:
        """Like `same_cells`, but on the plane the cells may have moved."""
        return self.same_cells(other)

    @property
    @abstractmethod
    def bounds(self) -> Box | None:
        """The box round the cells."""

    @property
    @abstractmethod
    def nbytes(self) -> int: ...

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
    def fingerprint(self) -> Hashable:
        """Equal for worlds of the same shape, and seldom for others."""

    @abstractmethod
    def overlaid(self, others: Sequence[Self]) -> Self:
        """A world with a live cell wherever this or another has a cell of any state."""

    @abstractmethod
    def _run(self, n: int, populations: Integers | None) -> Self: ...

    @abstractmethod
    def _count(self) -> int: ...

    @abstractmethod
    def _same_storage(self, other: Self) -> bool: ...

    @abstractmethod
    def _counts(self, box: Box, pitch: int) -> NDArray[np.integer]: ...


Trail = tuple[World, ...]  # consecutive generations, the present last
W = TypeVar("W", bound=World)


class LongStep(Generic[W]):
    """A step of `n` generations, taken in parts, that skips the repeats of any cycle that it meets.

    This is Brent's method over chunks: the world after each chunk is compared with one earlier
    world, the anchor, which moves up after 1, 2, 4... chunks.
    """

    def __init__(self, start: W, n: int) -> None:
        self.world, self._goal = start, start.generation + n
        self._anchor, self._chunks_left, self._chunks_an_anchor = start, 1, 1
        self._due = start.generation + _FIRST_CHUNK
        self._widest, self._stretch = 0, 1

    @property
    def left(self) -> int:
        return self._goal - self.world.generation

    def advance(self, most: int) -> None:
        """Step up to `most` generations, and perhaps skip. An error leaves `world` as it was."""
        world = self.world._run(min(most, self.left, self._due - self.world.generation), None)
        if world.generation == self._due:
            world = self._skipped(world)
            self._plan_chunk(world)
        self.world = world

    def _skipped(self, world: W) -> W:
        if not world.population:
            return world.at_generation(self._goal)
        lag = world.generation - self._anchor.generation
        repeats = (self._goal - world.generation) // lag
        if not repeats or (shift := _shift_between(self._anchor, world)) is None:
            return world
        if not any(shift):
            return world.at_generation(world.generation + repeats * lag)
        if world.size:
            way = [step * repeats % side for step, side in zip(shift, world.size, strict=True)]
        else:
            # A ship stops short of the limit, and meets it by stepping like any other pattern.
            repeats = min(repeats, _shifts_within_reach(world, shift))
            way = [step * repeats for step in shift]
        cells = world.cells()
        moved = Cells(world.grid.locate(cells.xyz + way), cells.states)
        later = world.edited(Cells.at(cells.xyz, 0)).edited(moved)
        return later.at_generation(world.generation + repeats * lag)

    def _plan_chunk(self, world: W) -> None:
        self._chunks_left -= 1
        if not self._chunks_left or world.generation > self._due:
            self._chunks_an_anchor *= 2
            self._anchor, self._chunks_left = world, self._chunks_an_anchor
        if not world.size and sum(world.extent) > self._widest:
            # What keeps spreading is in no cycle, and each chunk wakes all its sleeping tiles.
            self._widest, self._stretch = sum(world.extent), 2 * self._stretch
        scale = max(_SMALL_BYTES // max(world.nbytes, 512), 1)
        self._due = world.generation + _CHUNK * scale * self._stretch


def _shift_between(earlier: World, later: World) -> Cell | None:
    """How far the same cells have moved. None if they differ, or have moved towards a dead edge."""
    if later.same_cells(earlier):
        return (0, 0, 0)
    if later.edge == "dead" or later.population != earlier.population:
        return None
    before, after = earlier.bounds, later.bounds
    if not before or not after or before == after or before.size != after.size:
        return None
    shift = as_cell(np.subtract(after.corner, before.corner))
    return shift if earlier.cells().moved(shift).same_as(later.cells()) else None


def _shifts_within_reach(world: World, shift: Cell) -> int:
    assert world.bounds
    return min(
        (MAX_COORDINATE - (end - 1 if step > 0 else -low)) // abs(step)
        for low, end, step in zip(world.bounds.corner, world.bounds.end, shift, strict=True)
        if step
    )


def check_states(states: States, rule: Rule) -> None:
    if states.size and (highest := int(states.max())) >= rule.states:
        message = _("A cell has state {state}, but the rule {rule} has only {count} states.")
        raise LifeError(message.format(state=highest, rule=rule, count=rule.states))


def overlap(box: Box, other: Box) -> Iterator[tuple[slice, ...]]:
    """The part that two boxes share, as `[z, y, x]` slices of the one and of the other."""
    shared = box & other
    for whole in (box, other):
        starts = [low - origin for low, origin in zip(shared.corner, whole.corner, strict=True)]
        yield tuple(slice(a, a + n) for a, n in zip(starts[::-1], shared.size[::-1], strict=True))


def checked_count(n: int) -> int:
    if not hasattr(n, "__index__") or n < 0:
        raise LifeError(_("The number of generations must be a whole number, 0 or more."))
    return operator.index(n)
