"""What a visitor's fingers and stamps leave on the board."""

import numpy as np

from life3d.catalog import entry
from life3d.engine import Box, Cell, Cells, as_cell
from life3d.i18n import N_

STAMPS = {
    "glider": N_("Glider"),
    "lwss": N_("Spaceship"),
    "pulsar": N_("Pulsar"),
    "r-pentomino": N_("R-pentomino"),
    "gosper-gun": N_("Glider gun"),
}
_SEEDS = "r-pentomino", "b-heptomino", "pi-heptomino"


def line(start: Cell, end: Cell) -> Cells:
    """Its cells share sides. A line that met only at corners would just wither from its ends."""
    count = int(np.abs(np.subtract(end, start)).max()) + 1
    path = np.rint(np.linspace(start, end, count)).astype(np.int64)
    elbows = np.stack([path[1:, 0], path[:-1, 1], path[1:, 2]], axis=1)
    return Cells.at(np.unique(np.vstack([path, elbows]), axis=0))


def is_tap(path: list[Cell]) -> bool:
    """A finger often slips into the next cell."""
    return bool(np.ptp(path, axis=0).max() <= 1)


def seed(at: Cell, board: Box) -> Cells:
    """What a mere tap becomes, since one or two cells would die at once."""
    return stamp(_SEEDS[sum(at) % len(_SEEDS)], at, board)


def stamp(id: str, at: Cell, board: Box) -> Cells:
    """Whole, however near the rim; and turned, if only then it fits."""
    cells = entry(id).cells
    cells = cells if cells.xyz[:, 0].max() < board.size[0] else cells.rotated()
    box = cells.centred_on(at).bounds
    assert box
    corner = np.clip(box.corner, board.corner, np.subtract(board.end, box.size))
    return cells.centred_on(as_cell(np.add(at, corner) - box.corner))
