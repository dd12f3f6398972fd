"""What the window says of the objects, and how it leads back to them."""

import numpy as np
from PySide6.QtCore import QPoint, Qt

from life3d.views.colours.theme import rgb, theme_of
from tests.worlds import named, world_of

BLOCK_AND_BLINKER = [(3, 8), (4, 8), (3, 9), (4, 9), (11, 8), (12, 8), (13, 8)]


def hue_gap(seen, colour):
    return np.abs(seen / seen.sum() - rgb(colour) / rgb(colour).sum()).max()


def tower(start):
    life = start(world_of(BLOCK_AND_BLINKER))
    life.press(*"N" * 12)
    life.push("Tower")
    life.picture()
    return life


def test_the_board_is_coloured_by_kind_and_the_legend_says_so(start):
    life = start(world_of(BLOCK_AND_BLINKER))
    life.page("View")
    life.push("Kind", "Names", "Top view")
    still, oscillator, *_others = theme_of(life.app.game).kinds
    assert hue_gap(life.colour(3, 8, 0.5), still) < 0.03
    assert hue_gap(life.colour(12, 8, 0.5), oscillator) < 0.03
    assert "Still life" in str(life.window.viewport.frame.legend)


def test_pointing_into_the_tower_tells_the_object_and_its_time(start):
    life = tower(start)
    life.hover(4, 9, -5.7)
    life.picture()
    said = life.words_on("pointing")
    assert said.startswith("Block\n")
    assert "Generation 6" in said
    assert "from generation 0 until now" in said


def test_the_spotlight_fades_the_rest_until_escape(start):
    life = tower(start)
    blinker = life.colour(12, 8, -6).sum()
    life.push("Spotlight")
    life.click(3, 9, -6)
    life.hover(-4, 16, -12)  # or the pointer's own marks would lie over the blinker
    assert life.colour(12, 8, -6).sum() < 0.8 * blinker
    life.press("Esc")
    assert abs(life.colour(12, 8, -6).sum() - blinker) < 12


def test_a_signpost_leads_back_to_the_cells(start):
    life = start(named("block"))
    assert not life.card("signpost")
    for _ in range(2):
        life.drag(QPoint(800, 300), QPoint(100, 300), button=Qt.MiddleButton)
    life.until(lambda: life.card("signpost"))
    assert np.cos(life.card("signpost").card.angle) < -0.9
    life.push("Go to the cells")
    life.until(lambda: not life.card("signpost"))
    assert life.window.viewport.rect().contains(life.pixel(0, 0))


def test_a_plain_click_on_the_past_edits_nothing(start):
    life = tower(start)
    life.click(4, 9, -5.7)
    assert (life.world.generation, life.app.viewer.objects.lit.name) == (12, "block")
    life.push("Show everything")
    assert life.app.viewer.objects.lit is None
