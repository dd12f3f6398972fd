import pytest

from life3d.errors import LifeError
from life3d.game import Game, Look, commands, probing
from tests.worlds import contents, named, places, soup

WORLDS = [soup((12, 10, 1)), soup((12, 10, 1), "dead"), named("r-pentomino")]


def tower(world, tool, generations=20):
    game = Game(world, Look(view="tower"))
    commands.take_tool(game, tool)
    game.go_to(generations)
    return game


def touching(world, one, other):
    gaps = [abs(a - b) for a, b in zip(one, other, strict=True)]
    if world.edge == "torus":
        gaps = [min(gap, side - gap) for gap, side in zip(gaps, world.size, strict=False)]
    return max(gaps) <= 1


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.edge)
@pytest.mark.parametrize(
    ("tool", "way"), [("ancestors", range(9, -1, -1)), ("descendants", range(11, 21))]
)
def test_relatives_are_those_found_by_brute_force(world, tool, way):
    game = tower(world, tool)
    for cell in sorted(places(world.step(10)))[::4]:
        expected = {10: (front := {cell})}
        for generation in way:
            alive = places(world.step(generation))
            front = {c for c in alive if any(touching(world, c, other) for other in front)}
            expected[generation] = front
        probing.probe_at(game, (*cell, 0), 10)
        assert {
            g: places(c) for g, c in game.probe.through(game.timeline.trail).items()
        } == expected


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.edge)
def test_what_if_lists_the_cells_that_differ_and_can_be_kept(world):
    game = tower(world, "what-if")
    cell = (*min(places(world.step(5))), 0)
    other = Game(world.step(5))
    other.editor.toggle(cell)
    probing.probe_at(game, cell, 5)
    game.go_to(25)
    found = game.probe.through(game.timeline.trail)
    assert list(found) == list(range(5, 26))
    for generation, difference in found.items():
        real, changed = places(world.step(generation)), places(other.world.step(generation - 5))
        assert (places(difference.lost), places(difference.gained)) == (
            real - changed,
            changed - real,
        )

    probing.keep_what_if(game)
    assert contents(game.timeline.start) == contents(other.world)
    assert contents(game.world) == contents(other.world.step(20))
    game.editor.undo()
    assert contents(game.world) == contents(world.step(25))


def test_an_edit_keeps_the_layers_below_and_ends_the_probe():
    game = tower(named("r-pentomino"), "ancestors")
    probing.probe_at(game, (*min(places(game.world)), 0), 20)
    game.editor.toggle((50, 50, 0))
    game.editor.toggle((51, 50, 0))
    game.go_to(2)
    assert [w.generation for w in game.timeline.layers(64)] == [*range(20), 0, 1, 2]
    assert game.probe is None


def test_a_future_that_would_change_by_being_kept_is_refused():
    game = tower(soup(rule="B03/S23"), "what-if")
    probing.probe_at(game, (3, 3, 0), 5)
    with pytest.raises(LifeError, match="even generation"):
        probing.keep_what_if(game)
