"""Small ways to make worlds and to compare them."""

from life3d import catalog
from life3d.engine import Cells, Grid, make_world, parse_rule
from life3d.game import Game, Look, commands
from life3d.learn.course import shipped_course
from life3d.views.viewer import Viewer

# Life, but two neighbours to the north and north-east also give a birth. No mirror keeps it.
LOPSIDED = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiA6IDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


def world_of(cells=(), edge="torus", size=(16, 16, 1), rule="B3/S23"):
    places = [(*cell, 0)[:3] for cell in cells]
    return make_world(Cells.at(places), parse_rule(rule), Grid.of(edge, size))


def soup(size=(24, 24, 1), edge="torus", rule="B3/S23", density=0.35, seed=1):
    return catalog.random_world(parse_rule(rule), edge, size, density, seed)


def named(name, **options):
    return catalog.load(name, **options).world


def places(cells):
    """The (x, y) of a flat world's cells, or of a list of cells."""
    cells = cells if isinstance(cells, Cells) else cells.cells()
    return {(x, y) for x, y, _z in cells.xyz.tolist()}


def contents(world):
    cells = world.cells()
    states = dict(zip(map(tuple, cells.xyz.tolist()), cells.states.tolist(), strict=True))
    return states, world.rule, world.edge, world.size, world.generation


def viewer_of(world, view="board", generation=0, **look):
    game = Game(world, Look(view=view, **look))
    game.go_to(generation)
    viewer = Viewer(game, 800, 600)
    show(viewer, view)
    return viewer


def show(viewer, view=None, glide=False):
    commands.show_view(viewer.game, view or viewer.game.look.view, glide=glide)
    viewer.obey()


def resumed(save, bookmarks=()):
    game = save.game()
    game.left_at = {save.bookmark.id: save.bookmark} if save.bookmark else dict(bookmarks)
    if save.record.puzzle:
        shipped_course().begin(game, save.record.puzzle)
    return game


def neighbours(cells, x, y):
    return sum(max(abs(a - x), abs(b - y)) == 1 for a, b in cells)


def changing(cells):
    """Find the cells that Life's next generation adds or takes away."""
    near = {(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    alive = {c for c in near if neighbours(cells, *c) in ((2, 3) if c in cells else (3,))}
    return cells ^ alive
