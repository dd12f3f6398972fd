"""The infinite plane. Its cells are in tiles, or in a quadtree if they are too many or far."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from life3d.engine import kernels, limits
from life3d.engine.cells import FAR, ORIGIN, Box, Cell, Cells, Integers, States, exactly, minus
from life3d.engine.grids.grid import PLANE, Grid
from life3d.engine.rules.rule import ArrayRule, Rule
from life3d.engine.stepping import array_step, numpy_step
from life3d.engine.stepping.stepper import stepped
from life3d.engine.stores import bits, tree_edits
from life3d.engine.stores.quadtree import Quadtree
from life3d.engine.stores.tiles import Tiles
from life3d.engine.world import World, check_states
from life3d.errors import LimitError
from life3d.i18n import _
from life3d.jobs import Job, Progress, finish

_FEW_TILES = 4096


class Plane(World):
    """A world without edges. No answer shows which of its two stores holds the cells."""

    def __init__(
        self, store: Tiles | Quadtree, rule: Rule, generation: int, grid: Grid = PLANE
    ) -> None:
        super().__init__(rule, grid, generation)
        self.store = store

    @classmethod
    def empty(cls, rule: Rule) -> Self:
        return cls(Tiles.empty(bits.layers_for(rule.states)), rule, 0)

    @classmethod
    def of_tree(cls, tree: Quadtree, rule: Rule, generation: int = 0) -> Self:
        """Make a plane of a tree. Tiles are quicker, so it gets those unless a tree saves much."""
        if limits.is_page or not rule.can_leap:  # only HashLife can step a tree
            check_fits_tiles(tree)
            limits.check_reach(exactly([tree.bounds.reach if tree.bounds else 0]))
            return cls(_unfolded(tree), rule, generation)
        tiles = None if _saves_much(tree) else _as_tiles(tree)
        return cls(tiles or tree, rule, generation)

    @property
    def tree(self) -> Quadtree:
        """The cells as a quadtree."""
        return self.store if isinstance(self.store, Quadtree) else Quadtree.of(self.store)

    @property
    def packed_bytes(self) -> int:
        store = self.store
        return store.packed_bytes if isinstance(store, Quadtree) else store.nbytes

    @property
    def is_far(self) -> bool:
        return self.bounds is not None and self.bounds.reach > limits.MAX_COORDINATE

    @property
    def is_deep(self) -> bool:
        # All other worlds are in tiles, as `of_tree` sees to.
        return self.can_leap and (self.store.tile_count > _FEW_TILES or self.is_far)

    @property
    def is_tree(self) -> bool:
        return isinstance(self.store, Quadtree)

    def compacted(self) -> Self:
        if self.is_tree or not self.is_deep or limits.is_page:
            return self
        tree = self.tree.merged()
        return type(self)(tree, self.rule, self.generation) if _saves_much(tree) else self

    @property
    def can_leap(self) -> bool:
        return self.rule.can_leap

    @property
    def bounds(self) -> Box | None:
        return self.store.bounds

    @property
    def nbytes(self) -> int:
        return self.store.nbytes

    def _count(self) -> int:
        return self.store.population

    def _count_states(self) -> list[int]:
        return self.store.state_counts(self.rule.states)

    def recoded(self, rule: Rule, states: States) -> Self:
        store = self.store.recoded(states, bits.layers_for(rule.states))
        if isinstance(store, Tiles):
            return type(self)(store, rule, self.generation, self.grid)
        return self.of_tree(store, rule, self.generation)

    def _near(self, box: Box) -> tuple[Tiles, Cell]:
        """The tiles that reach into `box`, and the cell from which they are counted."""
        if isinstance(self.store, Tiles):
            return self.store.near(box), (0, 0, 0)
        return self.store.tiles(box), (box.corner[0] & ~63, box.corner[1] & ~63, 0)

    def cells(self, box: Box | None = None) -> Cells:
        if isinstance(self.store, Tiles):
            return self.store.near(box).cells().within(box) if box else self.store.cells()
        bounds = self.bounds
        if not bounds:
            return Cells.at([])
        if box is None:
            limits.check_listing(self.population, bounds.reach > FAR)
        box = bounds & (box or bounds)
        tiles, origin = self._near(box)
        limits.check_listing(tiles.population)
        return tiles.cells().within(box.moved(minus(ORIGIN, origin))).moved(origin)

    def window(self, box: Box) -> States:
        limits.check_array(box.size)
        tiles, origin = self._near(box)
        return tiles.window(Box(minus(box.corner, origin), box.size))

    def fullness(self, box: Box, pitch: int) -> NDArray[np.float32]:
        if pitch >= 64 and (self.is_tree or (self.can_leap and box.reach > FAR)):
            return self.tree.fullness(box, pitch)
        tiles, origin = self._near(box)
        return bits.shares(tiles.counts(Box(minus(box.corner, origin), box.size), pitch), pitch)

    def states_at(self, xyz: Integers) -> States:
        return self.store.states_at(xyz)

    def edited(self, cells: Cells) -> Self:
        check_states(cells.states, self.rule)
        if cells.xyz[:, 2].any():
            cells = cells.chosen(cells.xyz[:, 2] == 0)
        if isinstance(self.store, Tiles):
            try:
                limits.check_reach(cells.xyz)
                tiles = self.store.edited(cells)
                limits.check_population(tiles.population)
                return type(self)(tiles, self.rule, 0, self.grid)
            except LimitError:
                if not self.can_leap or limits.is_page:
                    raise
        return self.of_tree(tree_edits.edited(self.tree, cells), self.rule)

    def _same_storage(self, other: Self) -> bool:
        if isinstance(self.store, Tiles) and isinstance(other.store, Tiles):
            return self.store.same_as(other.store)
        return self.bounds == other.bounds and _are_same(self.tree, other.tree)

    def same_shape(self, other: World) -> bool:
        if not self.bounds or not other.bounds or self.bounds == other.bounds:
            return self.same_cells(other)
        if (self.extent, self.population) != (other.extent, other.population):
            return False
        shift = minus(other.bounds.corner, self.bounds.corner)
        if not self.rule.slides(shift):
            return False
        if isinstance(other, Plane) and (self.is_tree or other.is_tree):
            return _are_same(tree_edits.moved(self.tree, *shift[:2]), other.tree)
        return self.cells().moved(shift).same_as(other.cells())

    def fingerprint(self) -> tuple[int, ...]:
        if isinstance(self.store, Tiles):
            return self.store.fingerprint()
        return self.population, *self.extent

    def overlaid(self, others: Sequence[Self]) -> Self:
        tiled = [world.store for world in (self, *others) if isinstance(world.store, Tiles)]
        if len(tiled) == 1 + len(others):
            return type(self)(Tiles.overlaid(tiled), self.rule, self.generation, self.grid)
        tree = self.tree
        for other in others:
            tree = tree_edits.combined(tree, other.tree, lambda a, b: bits.all_alive(a | b))
        return self.of_tree(tree, self.rule, self.generation)

    def step(self, n: int = 1) -> Self:
        return stepped(self, n)

    def leap(self, n: int) -> Job[Self]:
        if not kernels.CAN_LOAD:
            raise LimitError(_("A browser cannot run so large a world. The desktop app can."))
        loader = kernels.start_loading()
        while loader.is_alive():
            loader.join(0.02)
            yield Progress()
        if not kernels.load():
            raise LimitError(_("So large a world needs the compiled kernels, which have failed."))
        from life3d.engine.kernels import hashlife_pool

        tree = yield from hashlife_pool.stepped(self.tree, self.rule, self.generation, n)
        return self.of_tree(tree, self.rule, self.generation + n)

    @property
    def _numpy_seconds(self) -> float:
        return numpy_step.cells_seconds(min(self.population, FAR))  # which can outgrow a float

    def _run(self, n: int, populations: Integers | None) -> Self:
        tiles = self.store if isinstance(self.store, Tiles) else None
        if tiles is None and populations is not None:
            tiles = _as_tiles(self.tree)
        if tiles is not None:
            try:
                return self._run_tiles(tiles, n, populations)
            except LimitError:
                if not self.can_leap or limits.is_page:
                    raise
        if populations is None:
            return finish(self.leap(n))
        world = self
        for done in range(n):
            world = finish(world.leap(1))
            if world.population > FAR:
                raise LimitError(_("The population is too large to list for every generation."))
            populations[done] = world.live_population
        return world

    def _run_tiles(self, tiles: Tiles, n: int, populations: Integers | None) -> Self:
        if isinstance(self.rule, ArrayRule):
            tiles = array_step.run_tiles(tiles, self.rule, self.generation, n, populations)
            return type(self)(tiles, self.rule, self.generation + n)
        if kernels.take_over(n, self._numpy_seconds):
            from life3d.engine.kernels import drivers, stripes

            rule, generation = self.rule, self.generation
            if populations is None:
                tiles = stripes.run_plane(tiles, rule, generation, n)
            else:
                plane = tiles.places, tiles.words, rule, generation, n, populations
                tiles = Tiles(*drivers.run_plane(*plane)[:2])
            if np.abs(tiles.places).max(initial=0) >= limits.MAX_COORDINATE // 64:
                limits.check_reach(tiles.cells().xyz)
            return type(self)(tiles, rule, generation + n)
        cells, done = tiles.cells(), 0
        # A pattern that explodes is weighed again for the kernels.
        while done < n and len(cells) <= 2 * self.population + 100:
            cells = numpy_step.step_cells(cells, self.rule, self.generation + done)
            if populations is not None:
                populations[done] = len(cells)
            done += 1
        later = self.empty(self.rule).edited(cells).at_generation(self.generation + done)
        rest = None if populations is None else populations[done:]
        return later._run(n - done, rest) if done < n else later


def tree_of(world: World) -> Quadtree:
    """The cells of any flat world, as a quadtree."""
    if isinstance(world, Plane):
        return world.tree
    return Quadtree.of(Tiles.empty(bits.layers_for(world.rule.states)).edited(world.cells()))


def check_fits_tiles(tree: Quadtree) -> None:
    limits.check_population(tree.population)
    limits.check_plane_bytes(tree.packed_bytes)


def _saves_much(tree: Quadtree) -> bool:
    return tree.tile_count > max(_FEW_TILES, 2 * tree.leaves.shape[1])


def _as_tiles(tree: Quadtree) -> Tiles | None:
    """The same cells as tiles, or None if they are past the limits of tiles."""
    if tree.packed_bytes > limits.MAX_PLANE_BYTES // 2:
        return None
    is_far = tree.bounds and tree.bounds.reach > limits.MAX_COORDINATE
    return None if is_far or tree.population > limits.MAX_POPULATION else _unfolded(tree)


def _unfolded(tree: Quadtree) -> Tiles:
    bounds = tree.bounds
    if bounds is None:
        return Tiles.empty(len(tree.leaves))
    tiles = tree.tiles(bounds)
    return Tiles(tiles.places + np.right_shift(bounds.corner[:2], 6), tiles.words)


def _are_same(one: Quadtree, other: Quadtree) -> bool:
    return not tree_edits.combined(one, other, np.bitwise_xor).root
