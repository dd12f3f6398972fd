"""Rules with many states and with hexagons, in the real window."""

import numpy as np

from life3d.catalog import load
from tests.formats.helpers import states
from tests.worlds import places, world_of


def test_a_wire_is_drawn_from_the_palette_and_carries_a_signal(start):
    life = start(load("wireworld", size="64x24"))
    life.push("Reset", "Top view", "3 Wire")
    life.drag(life.pixel(20, 10), life.pixel(23, 10))
    life.push("1 Electron's head")
    life.click(20, 10)
    life.push("Step", "Step")
    assert states(life.world.cells()) == {(20 + x, 10, 0): s for x, s in enumerate((3, 2, 1, 3))}
    red, _green, blue = life.colour(23, 10, 0.4)
    assert red > blue + 100  # the wire is copper
    life.page("Study")
    life.until(lambda: [each.style for each in life.chart.series].count("line") == 3)
    assert "Wire 2" in life.texts()
    life.push("Count objects")
    assert "cannot be told for sure" in life.notice


def test_history_shows_the_envelope_and_goes_again(start):
    life = start(load("blinker"))
    life.push("Step")
    life.page("Study", "History: mark every cell that has lived")
    assert (str(life.world.rule), life.world.generation) == ("LifeHistory", 1)
    assert life.world.state_counts[1:3] == [3, 2]
    assert "Population 3" in life.texts()
    life.push("History: mark every cell that has lived")
    assert (str(life.world.rule), life.world.generation, life.world.population) == ("B3/S23", 1, 3)


def test_a_click_reaches_the_hexagon_under_it(start):
    life = start(world_of(size=(9, 9, 1), rule="B2/S34H"))
    life.push("Top view")
    middle, ring = life.pixel(4, 4), [(4, 3), (5, 4), (5, 5), (4, 5), (3, 4), (3, 3)]
    ways = [life.pixel(*cell) - middle for cell in ring]
    lengths = [np.hypot(way.x(), way.y()) for way in ways]
    assert max(lengths) < 1.08 * min(lengths)
    for way in ways:
        life.click_at(middle + way * 0.58)
    life.settle()
    assert places(life.world) == set(ring)
