import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from life3d.engine import LIFE, Grid, empty_world
from life3d.views.colours.theme import DARK, rgb
from tests.devices import repeat_as_mouse, tap
from tests.window.driver import MIDDLE, RIGHT
from tests.worlds import contents, named, places, world_of

BLOCK = [(3, 3), (4, 3), (3, 4), (4, 4)]


@pytest.mark.parametrize("software", [True, False], ids=["copying screen", "direct screen"])
def test_a_click_toggles_the_cell_that_is_seen_from_any_angle(start, monkeypatch, software):
    monkeypatch.setattr("life3d.widgets.viewport.draws_in_software", lambda: software)
    life = start(world_of())
    for turn in (QPoint(20, 0), QPoint(300, -110), QPoint(-500, 300)):
        life.drag(QPoint(600, 300), QPoint(600, 300) + turn)
        life.press("F")
        assert life.colour(5, 9).max() < 100
        life.click(5, 9)
        assert places(life.world) == {(5, 9)}
        life.hover(14, 1)
        assert life.colour(5, 9, 0.7) == pytest.approx(rgb(DARK.ages[0]) * 255, abs=20)
        life.click(5, 9, 0.6)  # from low down, the floor behind this is another cell's
        assert places(life.world) == set()


def test_colour_shows_age(start):
    life = start(world_of(BLOCK))
    life.press(*"N" * 12)
    life.click(10, 10)
    life.hover(14, 1)
    assert life.colour(3, 3, 0.7) == pytest.approx(rgb(DARK.ages[-1]) * 255, abs=12)
    assert life.colour(10, 10, 0.7) == pytest.approx(rgb(DARK.ages[0]) * 255, abs=12)
    assert life.world.generation == 0


def test_a_drag_orbits_and_never_edits_but_a_tremor_is_a_click(start):
    life = start(world_of())
    pose, here = life.game.look.pose, life.pixel(8, 8)
    life.drag(here, here + QPoint(2, 1))
    assert (life.game.look.pose, places(life.world)) == (pose, {(8, 8)})
    life.drag(here, here + QPoint(80, 900), here + QPoint(1, 0))
    assert life.game.look.pose != pose
    assert places(life.world) == {(8, 8)}


def test_shift_or_the_draw_tool_paints_and_erases_lines(start):
    life = start(world_of())
    life.drag(life.pixel(2, 5), life.pixel(12, 5), modifier=Qt.ShiftModifier)
    assert places(life.world) == {(x, 5) for x in range(2, 13)}
    life.push("Draw")
    life.drag(life.pixel(4, 5, 0.7), life.pixel(9, 5, 0.7))
    assert places(life.world) == {(x, 5) for x in (2, 3, 10, 11, 12)}
    life.drag(life.pixel(13, 9), life.pixel(16.5, 9))
    assert places(life.world) >= {(13, 9), (14, 9), (15, 9)}
    pose, before = life.game.look.pose, life.world
    life.drag(life.pixel(2, 12), life.pixel(9, 12), button=RIGHT)
    assert (life.game.look.pose.azimuth != pose.azimuth, life.world) == (True, before)
    life.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert life.world.population == 0


def test_the_wheel_zooms_to_the_pointer_and_the_middle_button_pans(start):
    life = start(world_of())
    here, distance = life.pixel(3, 11), life.game.look.pose.distance
    turn = QWheelEvent(
        QPointF(here),
        QPointF(here),
        QPoint(),
        QPoint(0, 40),
        Qt.NoButton,
        Qt.NoModifier,
        Qt.ScrollUpdate,
        False,
    )
    for _ in range(9):
        QApplication.sendEvent(life.window.viewport, turn)
    assert life.game.look.pose.distance < distance / 1.5
    assert (life.pixel(3, 11) - here).manhattanLength() <= 2
    life.drag(here, here + QPoint(120, -60), button=MIDDLE)
    assert (life.pixel(3, 11) - here - QPoint(120, -60)).manhattanLength() <= 2


def test_fingers_tap_drag_and_pinch(start):
    life = start(world_of())
    handle, screen = life.window.windowHandle(), QTest.createTouchDevice()

    def touch(**moves):
        event = QTest.touchEvent(handle, screen, False)
        for move, points in moves.items():
            for finger, point in enumerate(points):
                getattr(event, move)(finger, point, handle)
        event.commit()

    touch(press=[life.pixel(4, 4)])
    touch(release=[life.pixel(4, 4)])
    life.settle()
    assert places(life.world) == {(4, 4)}
    life.press("P")
    assert "Live neighbours: 0" in life.texts()

    pose = life.game.look.pose
    touch(press=[QPoint(400, 350), QPoint(500, 350)])
    for spread in (60, 120):
        touch(move=[QPoint(450 - spread, 350), QPoint(450 + spread, 350)])
    touch(release=[QPoint(330, 350), QPoint(570, 350)])
    assert life.game.look.pose.distance < pose.distance / 1.9
    assert life.game.look.pose.azimuth == pose.azimuth

    touch(press=[QPoint(400, 350)])
    touch(move=[QPoint(500, 350)])
    touch(release=[QPoint(500, 350)])
    assert life.game.look.pose.azimuth != pose.azimuth
    assert places(life.world) == {(4, 4)}


def test_a_tap_that_windows_repeats_as_a_click_counts_once(start):
    life = start(world_of())
    handle, screen = life.window.windowHandle(), QTest.createTouchDevice()
    tap(handle, screen, life.pixel(4, 4))
    repeat_as_mouse(handle, screen, life.pixel(4, 4))
    life.settle()
    assert places(life.world) == {(4, 4)}


def test_fingers_on_a_trackpad_neither_edit_nor_move_the_camera(start):
    life = start(world_of())
    handle, pose = life.window.windowHandle(), life.game.look.pose
    pad = QTest.createTouchDevice(QInputDevice.DeviceType.TouchPad)
    tap(handle, pad, life.pixel(4, 4))
    for verb, spread in (("press", 50), ("move", 80), ("move", 120), ("release", 120)):
        event = QTest.touchEvent(handle, pad, False)
        for finger, x in enumerate((450 - spread, 450 + spread)):
            getattr(event, verb)(finger, QPoint(x, 350), handle)
        event.commit()
    life.settle()
    assert (places(life.world), life.game.look.pose) == (set(), pose)


def test_pointing_outlines_the_cell_and_lights_neighbours_across_the_edge(start):
    life = start(world_of([(15, 7), (15, 8), (1, 8)]), look={"preview": True})
    plain = life.picture()
    life.hover(0, 8)
    assert "Live neighbours: 3" in life.texts()
    assert "Birth" in life.texts()
    changed = np.abs(life.picture() - plain).max(axis=2) > 20
    for cell, lit in (((0, 8), True), ((15, 9), True), ((1, 9), True), ((14, 9), False)):
        assert changed[life.pixel(*cell).y(), life.pixel(*cell).x()] == lit


def test_a_selection_is_dragged_cut_and_pasted(start):
    life = start(world_of([*BLOCK, (14, 14)]))
    life.push("Select")
    life.drag(life.pixel(2, 2), life.pixel(6, 6))
    life.drag(life.pixel(6, 6), life.pixel(8, 7))
    assert places(life.world) == {(x + 2, y + 1) for x, y in BLOCK} | {(14, 14)}
    life.push("Cut")
    assert places(life.world) == {(14, 14)}
    life.press("Ctrl+V", "Return")
    assert places(life.world) == {(7, 7), (8, 7), (7, 8), (8, 8), (14, 14)}


def test_the_top_of_the_tower_is_edited_and_its_past_is_probed(start):
    life = start(world_of(BLOCK))
    life.press(*"N" * 9)
    life.push("Tower")
    assert len(life.game.timeline.trail) == 10
    life.page("View")
    life.push("Ancestors")
    life.click(4, 4.49, -3.5)
    assert (life.game.probe.cell, life.game.probe.generation) == ((4, 4, 0), 5)
    life.push("What if")
    life.click(4, 4.49, -3.5)
    assert "Generation 5, differences: 1" in life.control("Cells that differ").toPlainText()
    life.push("Keep the change")
    assert (life.game.timeline.start.population, life.world.generation) == (3, 4)
    life.push("What if")
    life.drag(QPoint(100, 300), QPoint(100, 400))
    life.page("Build", "Draw")
    life.click(10, 12)
    assert (places(life.world), life.world.generation) == ({*BLOCK, (10, 12)}, 0)
    assert len(life.game.timeline.layers(64)) == 10


@pytest.mark.parametrize(
    ("grid", "button", "cells"),
    [
        ("T40,20", "Doughnut", [(20, 12), (10, 10), (0, 8)]),
        ("T0,20", "Tube", [(0, 12), (-9, 13)]),
        ("M80,14", "Möbius", [(40, 7), (60, 2), (79, 6), (0, 7)]),  # the last from behind
        ("K60,26*", "Bottle", [(8, 13), (25, 13)]),
        ("S24", "Ball", [(7, 16), (10, 19)]),
    ],
)
def test_each_surface_is_clicked_and_drawn_on_like_the_board(start, grid, button, cells):
    life = start(empty_world(LIFE, Grid.parse(grid)))
    life.push(button)
    for cell in cells:
        life.click(*cell)
        assert places(life.world) == {cell}
        life.click(*cell, 0.6)
        assert places(life.world) == set()
    x, y = cells[0]
    life.drag(life.pixel(x - 1, y), life.pixel(x + 2, y), modifier=Qt.ShiftModifier)
    assert places(life.world) == {(x + step, y) for step in range(-1, 3)}


def test_a_face_adds_a_neighbour_and_a_slice_draws_inside(start):
    life = start(world_of([(4, 4, 4)], size=(8, 8, 8), rule="4555"))
    life.click(4, 4.49, 4.5)
    assert set(contents(life.world)[0]) == {(4, 4, 4), (4, 5, 4)}
    life.click(4, 5, 4.99, modifier=Qt.ShiftModifier)
    life.push("Erase")
    life.click(4, 4, 4.99)
    assert life.world.population == 0
    life.push("Draw")
    life.press("PgDown")
    life.drag(life.pixel(1, 6, 3), life.pixel(3, 6, 3))
    assert set(contents(life.world)[0]) == {(1, 6, 3), (2, 6, 3), (3, 6, 3)}


def test_edges_are_smooth_at_rest_and_then_nothing_is_drawn(start, qtbot):
    life = start(named("pulsar"))
    refined = life.picture()[200:500, 300:600]
    life.window.viewport.draw()
    plain = life.window.viewport.stage.pixels()[::-1][200:500, 300:600, :3].astype(int)
    assert (np.diff(refined, axis=1) ** 2).sum() < 0.9 * (np.diff(plain, axis=1) ** 2).sum()
    life.picture()
    with qtbot.assertNotEmitted(life.window.viewport.drawn, wait=600):
        pass


def test_a_click_on_a_cards_words_does_not_reach_the_cell_behind_it(start):
    life = start(world_of(edge="infinite"))
    life.press("T")
    card = life.card("notice")
    life.click_at(card.mapTo(life.window, QPoint(30, card.height() // 2)))
    life.settle()
    assert life.world.population == 0
