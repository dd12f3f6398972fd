"""Makes new quadtrees from old ones without listing a cell. Equal squares are worked on once."""

from collections.abc import Callable

import numpy as np

from life3d.engine.cells import Box, Cells, Integers, distinct
from life3d.engine.stores import bits
from life3d.engine.stores.quadtree import QUARTER_X, QUARTER_Y, TILE_BITS, Quadtree
from life3d.engine.stores.tiles import Tiles

Operator = Callable[[bits.Words, bits.Words], bits.Words]

_ALL = np.uint64(2**64 - 1)


def _built(
    whole: list[int],
    height: int,
    split: Callable[[Integers, int], Integers],
    leaves: Callable[[Integers], bits.Words],
) -> Quadtree:
    """Build a tree from the top. A square is a row of numbers, and `split` gives its quarters."""
    squares, levels = np.array([whole]), []
    for level in reversed(range(height)):
        squares, which = distinct(split(squares, level).reshape(-1, len(whole)).astype(np.int64))
        levels.append(which.reshape(-1, 4))
    return Quadtree.pruned(leaves(squares), levels[::-1])


def combined(one: Quadtree, other: Quadtree, operator: Operator) -> Quadtree:
    """Combine two trees cell by cell. `operator` must leave empty what is empty in both."""
    height = max(len(one.levels), len(other.levels))
    a, b = one.grown(height), other.grown(height)
    return _built(
        [a.root, b.root],
        height,
        lambda pairs, k: np.stack([a.levels[k][pairs[:, 0]], b.levels[k][pairs[:, 1]]], axis=-1),
        lambda pairs: operator(a.leaves.take(pairs[:, 0], 1), b.leaves.take(pairs[:, 1], 1)),
    )


def laid_over(below: bits.Words, above: bits.Words) -> bits.Words:
    return above | below & ~bits.occupied(above)


def toggled(one: bits.Words, other: bits.Words) -> bits.Words:
    """Keep the cells that only one of the two has."""
    return one & ~bits.occupied(other) | other & ~bits.occupied(one)


def edited(tree: Quadtree, cells: Cells) -> Quadtree:
    """Take away the bits of the old states, and then add those of the new."""
    for states in tree.states_at(cells.xyz), cells.states:
        tiles = Tiles.empty(len(tree.leaves)).edited(Cells(cells.xyz, states))
        tree = combined(tree, Quadtree.of(tiles), np.bitwise_xor)
    return tree


def moved(tree: Quadtree, dx: int, dy: int) -> Quadtree:
    """Move the cells. Each new square is cut from four old ones, the same way all along a level."""
    reach = tree.half + max(abs(dx), abs(dy))
    tree = tree.grown(reach.bit_length() - TILE_BITS + 1)
    block = [0, 0, 0, 0]
    block[(dx > 0) + 2 * (dy > 0)] = tree.root

    def split(blocks: Integers, level: int) -> Integers:
        size = TILE_BITS + level
        grid = tree.levels[level][blocks].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
        x, y = QUARTER_X + (-dx >> size & 1), QUARTER_Y + (-dy >> size & 1)
        beside, below = bool(dx % 2**size), bool(dy % 2**size)
        is_needed = np.array([True, beside, below, beside and below])
        return grid[:, y[:, None] + QUARTER_Y, x[:, None] + QUARTER_X] * is_needed

    def leaves(blocks: Integers) -> bits.Words:
        x, y = np.uint64(-dx % 64), -dy % 64
        west, east = (
            np.dstack([tree.leaves[:, upper, y:], tree.leaves[:, lower, :y]])
            for upper, lower in zip(blocks.T[:2], blocks.T[2:], strict=True)
        )
        return west >> x | east << (np.uint64(64) - x)

    return _built(block, len(tree.levels), split, leaves)


def clipped(tree: Quadtree, box: Box) -> Quadtree:
    """Keep what is in `box`. A square is its node, and which of the box's four sides cross it."""
    half = tree.half
    box &= Box((-half, -half, 0), (2 * half, 2 * half, 1))
    if not box.volume:
        return Quadtree.of(Tiles.empty(len(tree.leaves)))
    left, top = box.corner[0] + half, box.corner[1] + half
    right, bottom = box.end[0] + half - 1, box.end[1] + half - 1
    axes = np.stack([QUARTER_X, QUARTER_X, QUARTER_Y, QUARTER_Y], axis=1)

    def split(squares: Integers, level: int) -> Integers:
        halves = np.array([side >> (TILE_BITS + level) & 1 for side in (left, right, top, bottom)])
        inward, crossed = (axes - halves) * (1, -1, 1, -1), squares[:, None, 1:]
        nodes = tree.levels[level][squares[:, 0]] * (crossed * inward >= 0).all(axis=2)
        return np.dstack([nodes, crossed * (inward == 0) * (nodes != 0)[..., None]])

    def leaves(squares: Integers) -> bits.Words:
        west, east, north, south = squares[:, 1:].T.astype(bool)[..., None]
        words, rows = tree.leaves.take(squares[:, 0], axis=1), np.arange(64)
        words &= np.where(west, _ALL << np.uint64(left % 64), _ALL)
        words &= np.where(east, _ALL >> np.uint64(63 - right % 64), _ALL)
        words[:, (north & (rows < top % 64)) | (south & (rows > bottom % 64))] = 0
        return words

    return _built([tree.root, 1, 1, 1, 1], len(tree.levels), split, leaves)


def reoriented(tree: Quadtree, swaps: bool, back_x: bool, back_y: bool) -> Quadtree:
    """x and y change places, and then each may run backwards: x becomes -1 - x."""
    tree = _transposed(tree) if swaps else tree
    tree = _flipped(tree) if back_x else tree
    if back_y:
        tree = Quadtree(
            tree.leaves[..., ::-1].copy(), [level[:, [2, 3, 0, 1]] for level in tree.levels]
        )
    return tree


def _flipped(tree: Quadtree) -> Quadtree:
    octets = np.packbits(np.unpackbits(tree.leaves.view(np.uint8), -1), -1, "little")
    levels = [level[:, [1, 0, 3, 2]] for level in tree.levels]
    return Quadtree(octets.view(np.uint64).byteswap(), levels)


def _transposed(tree: Quadtree) -> Quadtree:
    cells = bits.unpack(tree.leaves[..., None]).swapaxes(1, 2)
    levels = [level[:, [0, 2, 1, 3]] for level in tree.levels]
    return Quadtree(bits.pack(cells, len(tree.leaves))[..., 0], levels)
