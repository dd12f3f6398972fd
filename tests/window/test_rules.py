"""Rules with many states and with hexagons, in the real window."""

import numpy as np
from PySide6.QtGui import QGuiApplication

from life3d.catalog import load
from life3d.game.looks.look import Probe
from tests.formats.helpers import states
from tests.formats.test_rule_files import DRIFT, PATTERN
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


def test_a_stroke_over_hexagons_stays_under_the_pointer(start):
    life = start(world_of(size=(16, 16, 1), rule="B2/S34H"))
    life.push("Top view", "Draw")
    life.drag(*(life.pixel(5 + n, 3 + 2 * n) for n in range(5)))
    assert {(5 + n, 3 + 2 * n) for n in range(5)} <= places(life.world)


def test_a_table_and_then_its_pattern_are_pasted_one_by_one(start):
    life = start(world_of())
    for text in (DRIFT, PATTERN):
        QGuiApplication.clipboard().setText(text)
        life.press("Ctrl+V")
    life.press("Return", "N")
    assert (str(life.world.rule), life.world.state_counts) == ("Drift", [0, 1, 1])


def test_orbium_is_in_the_catalog(start):
    life = start(world_of())
    life.push("Catalog")
    life.type("Search", "lenia")
    assert str(life.world.rule) == "Lenia"


def test_a_what_if_in_a_circuit_is_told_without_a_census(start):
    life = start(load("wireworld"))
    life.app.perform(lambda: life.game.go_to(6))
    probe = Probe(tool="what-if", cell=[2, 0], generation=0)
    life.app.perform(lambda: life.game.set_look(view="tower", probe=probe))
    life.settle()
    assert "After 6 generations" in life.texts()
