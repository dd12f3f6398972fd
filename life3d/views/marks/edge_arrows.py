"""Draws arrows along a board's edges, which show what is joined to what, and which way round."""

import math
from collections.abc import Iterator

import numpy as np

from life3d.engine import Box, Seam
from life3d.game import Game, Vectors
from life3d.views.drawing.frame import Frame, Highlight
from life3d.views.drawing.level_of_detail import around_target, in_sight
from life3d.views.drawing.projection import Projection
from life3d.views.view import View, eased

_SEGMENTS = 72  # of an edge, so that it can bend
_QUIET = 0.45  # the opacity on a plain torus, which is everyone's first board
_ARROWS = np.array([0.2, 0.5, 0.8])  # how far along an edge
# Half of an arrowhead, along its edge and out from it.
_BARB = np.array([(0.55, 0), (-0.05, 0), (-0.65, 0.75), (-0.05, 0.75)])
_OUTWARD = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}


def arrow_size(game: Game) -> float:
    """Return the arrows' size in cells, or 0 if there are none."""
    grid = game.world.grid
    is_plain_solid = game.view.solid and grid.wraps  # a beam that wraps needs no explaining
    if is_plain_solid or not (game.look.arrows and grid.seams):
        return 0
    return max(min(max(grid.sides) / 45, min(grid.sides) / 8), 0.3 if grid.size else 0.9)


def edge_arrows(frame: Frame, view: View, projection: Projection) -> Iterator[Highlight]:
    """Yield the arrows of each seam, in its own colour. The second seam has double heads."""
    grid, roll = view.game.world.grid, eased(view.motion.roll)
    size = arrow_size(view.game) * (1 - 0.4 * roll)
    if not size:
        return
    board = grid.box or grid.spanned(around_target(projection) if roll else in_sight(projection))
    opacity = _QUIET + (1 - _QUIET) * roll if grid.wraps else 1
    height = view.floor_height + roll * (0.04 + size / 10)  # clear of the surface's flat facets
    for heads, (seam, colour) in enumerate(zip(grid.seams, frame.theme.seams, strict=False), 1):
        faces = []
        for side in (seam.one, seam.other):
            pattern = _pattern(seam, side, board, size, heads, not grid.size)
            faces.append(_on_side(board, side, pattern, size * (1 - roll)))
        lifted = np.pad(np.concatenate(faces), ((0, 0), (0, 0), (0, 1)), constant_values=height)
        yield Highlight(view.place(lifted) - frame.origin, colour, opacity, 0)


def _pattern(
    seam: Seam, side: str, board: Box, size: float, heads: int, is_endless: bool
) -> Vectors:
    """A line and its arrowheads, as quads whose corners count along the edge and out from it."""
    axis = int(side in ("left", "right"))
    start, length = board.corner[axis], board.size[axis]
    cuts = np.linspace(start, start + length, _SEGMENTS + 1)
    along = np.stack([cuts[:-1], cuts[1:], cuts[1:], cuts[:-1]], axis=1)
    line = np.stack(np.broadcast_arrays(along, np.array([-1, -1, 1, 1]) * size * 0.09), axis=-1)
    places, way = _ARROWS * length, 1
    if is_endless:  # they keep their places as the camera moves
        spacing = size * 12 * 2 ** max(0, math.ceil(math.log2(length / size / 500)))
        places = np.arange(-start % spacing, length, spacing)
    if side == seam.other:
        places = (places + seam.shift) % length
        if seam.reversed:
            places, way = length - places, -1
    tips = np.add.outer(start + places, (np.arange(heads) - (heads - 1) / 2) * size * way)
    barbs = np.stack([_BARB, _BARB * (1, -1)]) * (way, 1) * size
    arrows = barbs + np.outer(tips, (1, 0))[:, None, None]
    return np.concatenate([line, arrows.reshape(-1, 4, 2)])


def _on_side(board: Box, side: str, pattern: Vectors, gap: float) -> Vectors:
    """Lay a pattern along a side, `gap` out from it. With no gap, only its inner half shows."""
    outward = np.array(_OUTWARD[side])
    edge = np.where(outward > 0, board.end[:2], board.corner[:2]) * np.abs(outward)
    along, out = pattern[..., :1], pattern[..., 1:]
    return np.asarray(
        edge + along * np.abs(outward[::-1]) + np.minimum(out + gap, 2 * gap) * outward
    )
