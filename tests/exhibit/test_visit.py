"""A child's visit, by touch: drawing, the rule, the tower, and the garden that it stays in."""

import datetime
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from life3d.exhibit.staff.access import HOLD_SECONDS
from life3d.exhibit.visitor.visit import PAUSE_SECONDS
from life3d.export.films.flashes import MOST_AREA, measure_flashing
from life3d.i18n import language
from life3d.jobs import finish
from life3d.render.garden.seeds import own_tower
from life3d.saves.visitor_towers import HEIGHT
from life3d.views.colours.shades import RING
from tests.exhibit.stand import LEFT, PLAIN, STAFF, Key
from tests.worlds import places

SIZES = [(640, 360), (360, 640)]


def cubes_on_screen(show):
    viewer = show.kiosk.viewport.viewer
    frame = viewer.compose()
    return viewer.projection.project(frame.glyphs().centres + frame.origin)


def towers(show):
    return list(show.kiosk.viewport.garden.towers)


def test_the_first_touch_draws_even_in_a_corner_and_so_do_several_fingers(stand):
    show = stand(size=(640, 372))
    show.touch(("press", 0, QPoint(4, 4)))
    assert places(show.game.world) == {(0, 0)}
    show.touch(("move", 0, QPoint(72, 4)), ("press", 1, QPoint(408, 40)))
    show.wait(PAUSE_SECONDS + 1)
    show.touch(("move", 0, QPoint(104, 4)), ("move", 1, QPoint(408, 88)))
    lines = {(x, 0) for x in range(7)} | {(25, y) for y in range(2, 6)}
    assert (places(show.game.world), show.kiosk.visits) == (lines, 1)


def test_a_slow_childs_second_letter_is_drawn_and_can_be_taken_back(stand):
    show = stand(size=(640, 372))
    show.stroke(QPoint(104, 104), QPoint(104, 232))
    first = places(show.game.world)
    show.wait(PAUSE_SECONDS / 2)
    assert show.controls.time_left == 0.5
    assert show.controls.buttons[2].label == "Grow!  4"
    show.wait_for("explaining")
    show.wait(5.5)
    assert show.game.world.generation == 1
    show.stroke(QPoint(200, 104), QPoint(200, 232))
    assert places(show.game.world) >= first | {(12, y) for y in range(6, 15)}
    assert (show.game.look.pose.elevation, show.controls.time_left) == (90, 1)
    show.press("undo")
    assert len(places(show.game.world) - first) <= 1
    show.press("undo")
    assert show.words == ["Draw anything with your finger."]


def test_the_rule_is_shown_on_her_own_drawing(stand):
    show = stand(size=(640, 372))
    show.stroke(QPoint(104, 104), QPoint(300, 104))
    show.press("grow")
    world, cubes = show.game.world, show.kiosk.viewport.viewer.compose().cubes
    spots, shades = cubes.lattice.cells
    rings = {tuple(spot[:2]) for spot in (spots[shades == RING] + cubes.first_cell).tolist()}
    assert rings == places(world.step()) - places(world)
    assert "exactly three" in show.words[0]


@pytest.mark.parametrize("size", SIZES)
def test_one_tap_grows_to_its_full_height_in_plain_sight_with_four_large_buttons(stand, size):
    show = stand(size=size)
    show.tap(QPoint(size[0] // 2, 150))
    began = show.now
    while show.guest.phase != "card":
        show.wait(0.5)
        pixels, frame = cubes_on_screen(show), show.kiosk.viewport.viewer.frame
        assert ((pixels > 0) & (pixels < (size[0], show.controls.y()))).all()
        assert not (frame.labels or frame.legend or len(frame.lines))
        boxes = list(show.controls.boxes.values())
        assert len(boxes) == 4 and min(box.height() for box in boxes) >= min(size) / 10
    assert show.now - began < 30
    assert len(show.game.layers) == HEIGHT + 1
    show.wait(3)
    (card,) = show.kiosk.captions.plates
    assert not ((cubes_on_screen(show) < card.box[2:]).all(axis=1)).any()


def test_a_line_that_would_wither_gets_one_more_cell(stand):
    show = stand(size=(640, 372))
    show.stroke(QPoint(104, 104), QPoint(184, 104))
    drawn = show.game.world
    assert not drawn.step(HEIGHT).population
    show.press("grow")
    assert len(places(show.game.world) - places(drawn)) == 1
    assert show.game.world.step(HEIGHT).population


def test_no_touch_wipes_the_card_and_the_drawing_shows_only_while_she_is_there(stand):
    show = stand(size=(640, 372), idle=60)
    show.grow()
    world, azimuth = show.game.world, show.game.look.pose.azimuth
    assert show.guest.marks().base == show.game.layers[0].cells().places
    show.wait(20)
    assert not show.guest.marks().base
    show.tap(QPoint(250, 150))
    show.stroke(QPoint(600, 20), QPoint(10, 280))
    show.wait(3)
    assert (show.guest.phase, show.game.world, show.kiosk.visits) == ("card", world, 1)
    assert show.game.look.pose.azimuth > azimuth + 30
    show.press("new")
    assert not show.game.world.population


def test_hammering_on_grow_does_not_lose_the_card(stand):
    show = stand(both_languages=False)
    show.stroke(QPoint(200, 100), QPoint(340, 100))
    grow = show.controls.boxes["grow"].center().toPoint() + show.controls.pos()
    for _press in range(30):
        show.wait(1)
        show.stroke(grow)
    assert show.guest.phase == "card" and "language" not in show.controls.boxes
    show.wait(3)
    show.press("done")
    assert show.guest is None


def test_the_show_goes_on_after_the_countdown_in_its_own_language(stand):
    show = stand(["first", "last"], idle=20, countdown=5)
    show.tap(QPoint(200, 310))  # on the invitation
    show.press("language")
    assert (show.game.world.population, language()) == (0, "ja")
    show.wait(17)
    assert "あと3びょう" in show.words[0]
    show.wait(3)
    assert (show.scene, show.guest, language()) == ("last", None, "en")
    assert not show.kiosk.invitation.geometry().intersects(show.kiosk.viewport.geometry())


def test_her_tower_stays_in_her_colour_over_a_restart_and_until_the_day_ends(stand):
    show = stand(["first", "garden"], gallery=100)
    show.stroke(QPoint(200, 100), QPoint(340, 100))
    show.press("colour")
    show.grow(QPoint(200, 130), QPoint(250, 200))
    show.press("more")
    show.grow(QPoint(100, 130), QPoint(150, 200))
    drawing = show.game.layers[0]
    show.press("done")
    (tower,) = towers(show)
    assert (show.scene, tower.palette) == ("garden", "sea") and tower.world.same_shape(drawing)

    again = stand(["garden"], gallery=100)
    assert towers(again) == [tower]
    assert towers(stand(["garden"])) == []
    again.today += datetime.timedelta(days=1)
    again.wait(61)
    assert towers(again) == []


def test_a_new_tower_leaves_most_of_a_full_garden_as_it_was_drawn(stand):
    view = stand(["garden"], size=(240, 160)).kiosk.viewport
    pictures = []
    for first in (31, 30):
        view.garden.towers = [own_tower(number) for number in range(first, first + 100)]
        pictures.append([plate.image for plate in view.garden.plates(view.real_size, 0)])
    assert len({*map(id, pictures[1])} - {*map(id, pictures[0])}) <= 10 < len(pictures[1]) / 3


def test_a_museum_that_shows_no_towers_keeps_none(stand, home):
    show = stand(["garden"])
    show.grow()
    show.press("done")
    assert (towers(show), list(home.iterdir())) == ([], [])


def test_a_tap_replays_a_tower_without_its_drawing_and_staff_can_remove_it(stand, home):
    shutil.copy(Path(__file__).with_name("samples") / "garden-v1.json", home / "garden.json")
    show = stand(["garden"], gallery=100, pin="0420")
    latest, other = towers(show)
    garden = show.kiosk.viewport.garden
    show.tap(next(QPoint(x, 90) for x in range(480) if garden.tower_at(x, 90) == latest))
    assert (show.guest.replayed, show.guest.phase) == (latest, "growing")
    show.wait_for("grown")
    assert show.game.layers[0].same_cells(latest.world.step(5)) and not show.guest.marks().base
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(475, 5))
    show.wait(HOLD_SECONDS + 1)
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(475, 5))
    show.type(Key.Key_0, Key.Key_4, Key.Key_2, Key.Key_0, Key.Key_Return)
    assert (towers(show), show.guest, show.ended) == ([other], None, False)
    assert towers(stand(["garden"], gallery=100)) == [other]
    show.type(Key.Key_Delete, modifiers=STAFF)
    assert not show.kiosk.staff.keypad.isVisible()


def test_with_no_pin_a_held_corner_removes_the_tower_and_a_card_outlasts_a_short_idle(stand):
    show = stand(["garden"], gallery=100, idle=6)
    show.grow()
    show.wait(12)
    assert show.guest.phase == "card" and len(show.kiosk.captions.plates) == 2
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(475, 5))
    show.wait(HOLD_SECONDS + 0.5)
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(475, 5))
    assert (towers(show), show.guest) == ([], None)


def test_a_damaged_garden_spoils_no_show(stand, home, caplog):
    (home / "garden.json").write_text('{"version": 1, "day": "2031-03-04", "towers": [{"dra')
    assert stand(["garden"], gallery=100).picture().mean() > 30
    assert "The garden begins anew" in caplog.text


def test_in_a_scene_of_creatures_a_touch_releases_another_that_lives(stand):
    show = stand(["pond"])
    one = show.game.world.population
    for count in (2, 3):
        show.tap(QPoint(240, 120))
        show.wait(6)
        assert show.game.world.population == pytest.approx(count * one, rel=0.15)
    for _tap in range(12):  # more than there is room for
        show.tap(QPoint(240, 120))
        show.wait(1)
        assert 3 * one < show.game.world.population < 12 * one
    assert (show.guest, len(show.game.layers)) == (None, 8)
    assert show.kiosk.invitation.lines[0] == "Touch, and add one!"


@pytest.mark.parametrize("mischief", ["colour", "more", "shake"])
def test_a_visitor_cannot_make_the_screen_flash(stand, mischief):
    show = stand(size=(240, 160))
    show.grow(QPoint(60, 40), QPoint(200, 50), QPoint(60, 90), QPoint(200, 100))
    show.guest.camera.zoom(100)
    if mischief == "colour":
        show.press("more")
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(120, 60))

    def pictures():
        for frame in range(75):
            boxes = show.controls.boxes
            if mischief == "shake":
                QTest.mouseMove(show.window, QPoint(230 if frame // 3 % 2 else 10, 60))
            else:
                box = boxes.get(mischief, boxes.get("grow"))
                show.stroke(box.center().toPoint() + show.controls.pos())
            show.wait(1 / 30, 1 / 30)
            show.kiosk.viewport.draw()
            yield frame / 30, show.picture()

    assert finish(measure_flashing(pictures(), 2.5))[0] < MOST_AREA
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(120, 60))
