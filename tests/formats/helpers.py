from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the sample collection is not here")

GLIDER = {(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)}


def places(cells):
    found = set(map(tuple, cells.xyz.tolist()))
    assert len(found) == len(cells), "a cell is listed twice"
    return found


def states(cells):
    return dict(zip(map(tuple, cells.xyz.tolist()), cells.states.tolist(), strict=True))


def shifted(cells, dx, dy, dz=0):
    return {(x + dx, y + dy, z + dz) for x, y, z in cells}


def described(world):
    return world.rule, world.edge, world.size, world.generation, states(world.cells())
