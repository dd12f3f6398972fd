"""Steps a world, and skips the repeats of any cycle that it meets."""

from typing import Generic

from life3d.engine.cells import Cell, Cells, minus
from life3d.engine.limits import MAX_COORDINATE
from life3d.engine.world import W, World

# A cycle is met soonest if its period divides the chunk. Both are even, for rules that blink.
_FIRST_CHUNK, _CHUNK = 240, 1680
_SMALL_BYTES = 8192  # a smaller world takes longer chunks, or the calls would cost more than steps


class LongStep(Generic[W]):
    """A step of `n` generations, taken in parts.

    This is Brent's method over chunks: the world after each chunk is compared with one earlier
    world, the anchor, which moves up after 1, 2, 4... chunks.
    """

    def __init__(self, start: W, n: int) -> None:
        self.world, self._goal = start, start.generation + n
        self._anchor = start
        self._chunks_left = self._chunks_an_anchor = 1
        self._due = start.generation + _FIRST_CHUNK
        self._widest, self._stretch = 0, 1

    @property
    def room(self) -> int:
        """The most generations that one call of `advance` may take."""
        return min(self._goal, self._due) - self.world.generation

    def advance(self, n: int) -> None:
        """Step `n` generations, and perhaps skip more. An error leaves `world` as it was."""
        world = self.world._run(n, None)
        if world.generation == self._due and not world.is_tree:
            world = self._skipped(world)
            self._plan_chunk(world)
        self.world = world

    def _skipped(self, world: W) -> W:
        if world.rule.has_chance:
            return world.at_generation(self._goal) if world.is_at_rest else world
        if not world.population:
            return world.at_generation(self._goal)
        lag = world.generation - self._anchor.generation
        repeats = (self._goal - world.generation) // lag
        shift = _shift_between(self._anchor, world) if repeats else None
        if shift is None:
            return world
        if not any(shift):
            return world.at_generation(world.generation + repeats * lag)
        # A ship stops short of the limit, and meets it by stepping like any other pattern.
        repeats = min([repeats, *_shifts_within_reach(world, shift)])
        # So long a way round a torus is no way at all, even if the torus is shifted.
        lap = world.grid.box.volume if world.grid.box else 0
        way = [step * repeats % lap if lap else step * repeats for step in shift]
        cells = world.cells()
        moved = Cells(world.grid.locate(cells.moved(way).xyz), cells.states)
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
    """How far the same cells have moved. None if they differ, or an edge would stop them."""
    if later.same_cells(earlier):
        return (0, 0, 0)
    if later.population != earlier.population:
        return None
    before, after = earlier.bounds, later.bounds
    if not before or not after or before == after or before.size != after.size:
        return None
    shift = minus(after.corner, before.corner)
    slides = later.grid.slides(shift) and later.rule.slides(shift)
    return shift if slides and earlier.cells().moved(shift).same_as(later.cells()) else None


def _shifts_within_reach(world: World, shift: Cell) -> list[int]:
    """How often the cells can be shifted before they pass the limit, along each endless axis."""
    assert world.bounds
    axes = zip(world.bounds.corner, world.bounds.end, shift, world.grid.sides, strict=False)
    return [
        (MAX_COORDINATE - (end - 1 if step > 0 else -low)) // abs(step)
        for low, end, step, side in axes
        if step and not side
    ]
