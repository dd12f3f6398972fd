"""Worlds that one click sets up: the first board, the gun, and the things to try."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from life3d.catalog import entry, random_world
from life3d.engine import LIFE, PLANE, Cells, Edge, Grid, Size, World, make_world, usual_size
from life3d.formats import read_pattern
from life3d.i18n import N_

GUN_SIDE = 48  # on less, the gun's own gliders turn back debris that wrecks it
_BOARD = usual_size(LIFE)


def _shape(name: str) -> Cells:
    return read_pattern(name).cells if name.endswith("!") else entry(name).cells


def _arranged(edge: Edge, size: Size | None, *parts: tuple[str | Cells, int, int]) -> World:
    """Catalog ids, RLE or cells, each centred on a cell."""
    shapes = [(_shape(p) if isinstance(p, str) else p).centred_on((x, y, 0)) for p, x, y in parts]
    return make_world(Cells.at(np.concatenate([s.xyz for s in shapes])), LIFE, Grid.of(edge, size))


def welcome() -> World:
    return _arranged(
        "torus",
        _BOARD,
        ("pulsar", 12, 12),
        ("galaxy", 51, 12),
        ("galaxy", 12, 46),
        ("pulsar", 51, 46),
        ("pentadecathlon", 32, 10),
        ("r-pentomino", 32, 31),
        ("glider", 25, 42),
        *(("lwss", x, 59) for x in (12, 33, 54)),
    )


def with_gun(world: World) -> World:
    """A Gosper gun that keeps firing: on the plane, or inside dead edges with enough room."""
    gun = entry("gosper-gun").cells
    if world.edge == "infinite":
        return make_world(gun, LIFE, PLANE)
    width, height, _depth = world.size if world.size and world.rule.dimensions == 2 else _BOARD
    size = max(width, GUN_SIDE), max(height, GUN_SIDE), 1
    return make_world(gun.moved((2, 2, 0)), LIFE, Grid("dead", size))


@dataclass(frozen=True)
class Experiment:
    title: str
    instruction: str
    world: Callable[[], World]


def _rows() -> World:
    lengths = range(3, 11)
    rows = [(f"{n}o!", i % 4 * 24, i // 4 * 24) for i, n in enumerate(lengths)]
    return _arranged("infinite", None, *rows)


def _collisions() -> World:
    glider = entry("glider").cells
    return _arranged(
        "infinite",
        None,
        (glider, 0, 0),
        ("block", 11, 9),
        (glider, 50, 0),
        ("block", 62, 9),
        (glider, 0, 40),
        (glider.flipped(), 14, 42),
        (glider, 50, 40),
        (glider.flipped(), 65, 42),
    )


EXPERIMENTS = (
    Experiment(
        N_("Count, then step"),
        N_("Point at a cell to count its neighbours. Guess what it will do, then press Step."),
        lambda: _arranged("dead", (12, 12, 1), ("3o$bo!", 6, 6)),
    ),
    Experiment(
        N_("Tiny shapes"),
        N_("Which of these vanish, which stay, and which blink? Guess, then press Step."),
        lambda: _arranged(
            "dead",
            (32, 22, 1),
            *(
                (rle, 6 + i % 3 * 10, 5 + i // 3 * 10)
                for i, rle in enumerate(("2o!", "3o!", "2o$o!", "o$bo$2bo!", "2o$2o!", "2o$b2o!"))
            ),
        ),
    ),
    Experiment(
        N_("Rows of 3 to 10 cells"),
        N_("One more cell changes everything. Press Play, and see what each row becomes."),
        _rows,
    ),
    Experiment(
        N_("Symmetric shapes"),
        N_("The rule favours no direction, so symmetry lasts. Press Play, then draw your own."),
        lambda: _arranged("dead", (49, 49, 1), ("obobo$o3bo$o3bo$o3bo$obobo!", 24, 24)),
    ),
    Experiment(
        N_("Glider crashes"),
        N_("On the right, each target is one cell further over. Press Play, and compare."),
        _collisions,
    ),
    Experiment(
        N_("A random board"),
        N_("Press Play, and wait until it settles. Which shapes are left?"),
        lambda: random_world(LIFE, "torus", (48, 48, 1), 0.35, None),
    ),
)
