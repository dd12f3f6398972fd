"""Makes the worlds that one click sets up: the first board and the gun."""

from life3d.catalog import entry
from life3d.engine import LIFE, PLANE, Cells, Grid, World, make_world, usual_size

GUN_SIDE = 48  # on less, the gun's own gliders turn back debris that wrecks it
_BOARD = usual_size(LIFE)


def welcome() -> World:
    centres = (
        ("pulsar", 12, 12),
        ("galaxy", 51, 12),
        ("galaxy", 12, 46),
        ("pulsar", 51, 46),
        ("pentadecathlon", 32, 10),
        ("r-pentomino", 32, 31),
        ("glider", 25, 42),
        *(("lwss", x, 59) for x in (12, 33, 54)),
    )
    shapes = [entry(id).cells.centred_on((x, y, 0)) for id, x, y in centres]
    return make_world(Cells.joined(shapes), LIFE, Grid("torus", _BOARD))


def with_gun(world: World) -> World:
    """A Gosper gun that keeps firing: on the plane, or inside dead edges with enough room."""
    gun = entry("gosper-gun").cells
    if world.edge == "infinite":
        return make_world(gun, LIFE, PLANE)
    width, height, _depth = world.size if world.size and world.rule.dimensions == 2 else _BOARD
    size = max(width, GUN_SIDE), max(height, GUN_SIDE), 1
    return make_world(gun.moved((2, 2, 0)), LIFE, Grid("dead", size))
