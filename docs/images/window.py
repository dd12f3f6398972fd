"""Takes the manual's pictures of the window and the kiosk:  python window.py NAME LANGUAGE FILE

Each picture follows the steps that its page gives.
"""

import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageQt
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QListWidget

from life3d.catalog import load
from life3d.exhibit.kiosk import Kiosk
from life3d.i18n import _, set_language
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.course import FIRST_LESSON, USUAL_PLAN
from life3d.playback.playlist import GARDEN, KioskSettings
from life3d.views.drawing.projection import corners_of
from life3d.window.start import make_window
from tests.app import pupil

SIZE = 1280, 720
name, language, file = sys.argv[1:]


def wait(milliseconds):
    """Let events and worker threads run. `QTest.qWait` would starve the threads."""
    end = time.monotonic() + milliseconds / 1000
    while time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.005)


def settle(window):
    wait(800)
    while not window.viewport.at_rest:
        wait(50)
    return window


def open_window(source=None):
    window = make_window(load(source) if source else None, language=language, saving=False)
    window.resize(*SIZE)
    window.show()
    window.activateWindow()
    return settle(window)


def press(window, label):
    """Click the button with this label, as soon as there is one."""
    for _try in range(300):
        for button in window.findChildren(QAbstractButton):
            if button.isVisible() and _(label) in (button.text().strip(), button.accessibleName()):
                button.click()
                return
        wait(100)
    raise SystemExit(f"There is no button {label!r}.")


def point_at(app, place):
    pixel = tuple(app.viewer.projection.project(place))
    app.perform(lambda: setattr(app.pointer, "pixel", pixel))


def preview():
    window = open_window("glider")
    app = window.app
    app.game.go_to(24)
    app.game.set_look(preview=True, labels=False)
    app.game.reframe((15, 55), glide=False)
    app.perform(app.clear)
    app.viewer.rig.put(app.viewer.projection.fitted(corners_of((1, 1, 0), (14, 11, 0))))
    point_at(app, (8.5, 8.5, 0.7))
    return settle(window)


def lesson():
    window = open_window()
    press(window, "Start here")
    return settle(window)


def study():
    window = open_window("r-pentomino")
    for label in ("Study", "Find the fate", "Go there and count"):
        press(window, label)
    wait(10_000)
    window.app.perform(window.app.clear)
    return settle(window)


def desk():
    """The pupils are simulated."""
    (folder := Path(tempfile.mkdtemp(), "2-B")).mkdir()
    names = ["あおい", "れん", "ひなた", "そら", "ゆい", "はると", "めい", "りく", "さくら"]
    if language == "en":
        names = ["Aoi", "Ren", "Hinata", "Sora", "Yui", "Haruto", "Mei", "Riku", "Sakura"]
    room = Classroom(folder)
    room.replan(roster=[f"{n} {name}" for n, name in enumerate(names, 1)], today=list(USUAL_PLAN))
    for name, steps in zip(room.plan.roster, (6, 0, 3, 8, 5, 1, 7, 4), strict=False):
        pupil.begin(one := pupil.seated(room, name), FIRST_LESSON)
        pupil.do_steps(one, steps)
        for _miss in range(0 if steps else 3):
            pupil.miss(one)
        one.wait(5)
    window = open_window()
    window.desk.open_class.open(folder)
    press(window, "Class")
    press(window, "Live")
    return settle(window)


def tower():
    window = open_window("gosper-gun")
    window.app.game.go_to(90)
    press(window, "Tower")
    press(window, "Fit")
    window.app.perform(window.app.clear)
    return settle(window)


def models():
    window = open_window("forest-fire")
    window.app.game.go_to(70)
    for label in ("Tower", "Fit", "Models", "Experiment", "Run the experiment"):
        press(window, label)
        wait(300)
    wait(15_000)
    return settle(window)


def search():
    window = open_window()
    for label in ("Soups", "Search soups", "Rare"):
        press(window, label)
    wait(15_000)
    press(window, "Stop searching")
    finds = next(view for view in settle(window).findChildren(QListWidget) if view.isVisible())
    QTest.mouseClick(finds.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(60, 20))
    press(settle(window), "Its soup")
    wait(5000)
    return settle(window)


def paste():
    window = open_window("gosper-gun")
    QApplication.clipboard().setText("2o$obo$2bo$2b2o!")
    for key in (Qt.Key.Key_T, Qt.Key.Key_BracketLeft, Qt.Key.Key_BracketLeft, Qt.Key.Key_V):
        QTest.keyClick(window.windowHandle(), key)
        settle(window)
    point_at(window.app, (30.5, 16.5, 0))
    return settle(window)


class Clock:
    now = 0.0

    def run(self, kiosk, seconds):
        for _tick in range(round(seconds * 2)):
            self.now += 0.5
            kiosk.tick()
            wait(20)


def show(clock=None):
    clock = clock or Clock()
    settings = KioskSettings(
        museum="City Science Museum", page_url="https://museum.example/life3d/"
    )
    kiosk = Kiosk([GARDEN], settings, 0, lambda: clock.now)
    kiosk.resize(*SIZE)
    kiosk.show()
    QTest.qWaitForWindowExposed(kiosk)
    kiosk.start()
    clock.run(kiosk, 3)
    return kiosk


def card():
    kiosk = show(clock := Clock())
    screen, left, plain = kiosk.windowHandle(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    for start, end in (((480, 300), (800, 300)), ((640, 200), (640, 420))):
        QTest.mousePress(screen, left, plain, QPoint(*start))
        QTest.mouseMove(screen, QPoint(*end))
        QTest.mouseRelease(screen, left, plain, QPoint(*end))
    clock.run(kiosk, 32)
    return kiosk


if __name__ == "__main__":
    application = QApplication([])
    application.setStyle("Fusion")
    set_language(language)
    widget = globals()[name]()
    image = ImageQt.fromqpixmap(widget.grab()).convert("RGB")
    image.save(file, quality=85, subsampling=0)
    widget.close()
