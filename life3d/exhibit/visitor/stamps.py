"""The patterns that a visitor can stamp on the board, and those that a mere tap becomes."""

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


def is_tap(path: list[Cell]) -> bool:
    """A finger often slips into the next cell."""
    return bool(np.ptp(path, axis=0).max() <= 1)


def seed(at: Cell, board: Box) -> Cells:
    """Choose what a tap becomes, since one or two cells would die at once."""
    return stamp(_SEEDS[sum(at) % len(_SEEDS)], at, board)


def stamp(id: str, at: Cell, board: Box) -> Cells:
    """Place a pattern whole, however near the rim. It is turned if only then it fits."""
    cells = entry(id).cells
    cells = cells if cells.xyz[:, 0].max() < board.size[0] else cells.rotated()
    box = cells.centred_on(at).bounds
    assert box
    corner = np.clip(box.corner, board.corner, np.subtract(board.end, box.size))
    return cells.centred_on(as_cell(np.add(at, corner) - box.corner))
