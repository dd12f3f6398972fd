import datetime

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputDevice
from PySide6.QtTest import QTest

from life3d.exhibit.band.logo import load_logo
from life3d.exhibit.staff.access import HOLD_SECONDS
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from tests.devices import repeat_as_mouse, tap
from tests.exhibit.stand import LEFT, PLAIN, STAFF, Key


def test_scenes_fade_into_each_other_past_a_broken_one(stand, caplog):
    show = stand(fade=2)

    def brightness():
        return show.kiosk.grab().toImage().pixelColor(3, 3).lightness()

    assert "Hi" in show.words
    assert show.kiosk.cursor().shape() == Qt.CursorShape.BlankCursor
    dark = brightness()
    show.wait(4.5)
    halfway = brightness()
    show.wait(1.5)
    assert show.scene == "last"
    assert 0 < dark < halfway - 50 < halfway + 50 < brightness()
    assert "Skipping broken.toml" in caplog.text
    assert "Did you mean glider?" in caplog.text
    show.wait(2)
    assert show.scene == "first"


def test_only_staff_can_end_it(stand):
    show = stand(interactive=False)
    show.type(Key.Key_Escape, Key.Key_Q)
    show.type(Key.Key_Q, Key.Key_W, modifiers=Qt.KeyboardModifier.ControlModifier)
    assert not show.kiosk.close()
    show.tap(QPoint(5, 5))
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(200, 100))
    show.wait(HOLD_SECONDS + 1)
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(200, 100))
    assert (show.ended, show.kiosk.isVisible(), show.guest) == (False, True, None)
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(5, 5))
    show.wait(HOLD_SECONDS)
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(5, 5))
    assert show.ended


def test_on_a_mac_the_control_key_ends_it(stand):
    show, meta = stand(), Qt.KeyboardModifier.MetaModifier
    for one_alone in (meta, Qt.KeyboardModifier.ShiftModifier):
        show.type(Key.Key_Q, modifiers=one_alone)
    assert not show.ended
    show.type(Key.Key_Q, modifiers=meta | Qt.KeyboardModifier.ShiftModifier)
    assert show.ended


def test_a_trackpad_and_the_clicks_that_repeat_a_touch_are_not_visitors(stand):
    show, point = stand(), QPoint(200, 150)
    tap(show.window, QTest.createTouchDevice(QInputDevice.DeviceType.TouchPad), point)
    repeat_as_mouse(show.window, show.screen, point)
    assert show.guest is None
    tap(show.window, show.screen, point)
    assert show.guest is not None


def test_the_pin_is_asked_for_and_guessing_is_slowed(stand):
    show = stand(pin="0420", idle=40)
    keypad = show.kiosk.staff.keypad
    show.type(Key.Key_Q, modifiers=STAFF)
    for _guess in range(3):
        show.type(Key.Key_1, Key.Key_Return)
    show.type(Key.Key_0, Key.Key_4, Key.Key_2, Key.Key_0, Key.Key_Return)
    assert (keypad.isVisible(), show.ended) == (True, False)
    show.now += 40
    show.wait(0.5)
    assert not keypad.isVisible()
    show.type(Key.Key_Q, modifiers=STAFF)
    for key in ("0", "4", "2", "0", "OK"):
        show.tap(keypad.keys[key].center().toPoint())
    assert show.ended


def test_with_no_scene_that_works_a_shipped_one_is_shown(stand):
    show = stand(["broken"])
    assert show.scene == load_playlist(DEFAULT_PLAYLIST).scenes[0].stem
    assert show.kiosk.scene_queue.is_standing_in


def test_a_scene_with_a_counter_still_carries_a_moving_invitation(stand):
    show = stand(["first"])
    left, top, right, bottom = show.kiosk.invitation.geometry().getCoords()
    before = show.picture()[top:bottom, left:right]
    show.wait(1)
    assert "Generation 0" in show.words[0]
    assert (show.picture()[top:bottom, left:right] != before).any(axis=2).sum() > 100
    assert not stand(interactive=False).kiosk.invitation.isVisible()


def test_further_languages_a_logo_and_a_credit_are_shown(stand, tmp_path):
    Image.new("RGB", (200, 100), (255, 0, 255)).save(logo := tmp_path / "logo.png")
    show = stand(["first"], languages=["fr", "en"], logo=str(logo), credit="<b>City Museum")
    assert show.words[-2:] == ["Salut", "Hi"]
    assert (show.picture() == (255, 0, 255)).all(axis=2).sum() > 1000
    assert show.kiosk.invitation.credit == "<b>City Museum"


@pytest.mark.parametrize("ink", [0, 255])
def test_lettering_on_a_transparent_logo_stands_out(tmp_path, ink):
    logo = Image.new("RGBA", (200, 100))
    for left in (20, 120):
        logo.paste((ink, ink, ink, 255), (left, 20, left + 60, 80))
    logo.save(tmp_path / "logo.png")
    shown = load_logo(str(tmp_path / "logo.png"))
    *ground, opacity = shown.getpixel((shown.width // 2, shown.height // 2))
    assert opacity == 255
    assert abs(ground[1] - ink) > 200


@pytest.mark.parametrize("later", [{"hours": 6}, {"days": 1}, {"days": 2}])
def test_outside_opening_hours_it_is_dark_and_idle(stand, later):
    show = stand(["first", "last"], hours="9:30-17:00", closed=["wed", datetime.date(2031, 3, 6)])
    opened, frames = show.today, []
    show.today += datetime.timedelta(**later)
    show.wait(2)
    assert show.picture().max() == 0
    show.kiosk.viewport.drawn.connect(lambda: frames.append(1))
    show.tap(QPoint(200, 100))
    show.wait(10)
    assert (show.picture().max(), show.guest, frames) == (0, None, [])
    show.today = opened + datetime.timedelta(days=7)
    show.wait(2)
    assert show.picture().mean() > 10
