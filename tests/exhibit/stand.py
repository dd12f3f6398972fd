"""The real kiosk, with real events and a clock that the tests turn."""

import datetime

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from life3d.exhibit.kiosk import Kiosk
from life3d.playback.playlist import KioskSettings

Key, LEFT, PLAIN = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
STAFF = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
SCENES = {
    "first": 'source = "beehive"\nsize = "16x16"\nspeed = 0\nlength = 4\n'
    'caption = [{en = "Hi", fr = "Salut"}]\ncounter = true',
    "held": 'source = "glider"\nspeed = 0',
    "garden": 'rle = "!"\ngarden = true\nspeed = 0\nlength = 60',
    "pond": 'source = "orbium"\ntouch = "orbium"\nsize = "128x96"\nview = "tower"\nlayers = 8',
    "tower": 'source = "pi-heptomino"\nview = "tower"\nskip = 72\nspeed = 0\ncamera.orbit = 2',
    "broken": 'source = "glidr"',
    "last": 'source = "crystal"\nsize = "9x9x9"\ntheme = "light"\nspeed = 0\nlength = 4',
}


class Stand:
    def __init__(self, folder, scenes, size, settings):
        self.now, self.ended = 0.0, False
        self.today = datetime.datetime(2031, 3, 4, 12, 0)  # a Tuesday
        for name in scenes:
            (folder / f"{name}.toml").write_text(f"version = 1\n{SCENES[name]}")
        paths = [folder / f"{name}.toml" for name in scenes]
        self.kiosk = Kiosk(
            paths, KioskSettings(**settings), 0, lambda: self.now, lambda: self.today
        )
        self.kiosk.staff.ended.connect(lambda: setattr(self, "ended", True))
        self.kiosk.resize(*size)
        self.kiosk.show()
        assert QTest.qWaitForWindowExposed(self.kiosk)
        self.kiosk.start()
        self.window, self.controls = self.kiosk.windowHandle(), self.kiosk.visitor.strip
        self.screen = QTest.createTouchDevice()
        self.wait(0.5)
        QTest.qWait(20)  # a slow first frame is painted in a later turn

    @property
    def game(self):
        return self.kiosk.viewport.viewer.game

    @property
    def guest(self):
        return self.kiosk.visitor.visit

    @property
    def scene(self):
        return self.kiosk.scene_queue.path.stem

    @property
    def words(self):
        return [line for words in self.kiosk.captions.words for line in words.lines]

    def wait(self, seconds, tick=0.5):
        for _tick in range(round(seconds / tick)):
            self.now += tick
            self.kiosk.tick()

    def wait_for(self, phase):
        for _tick in range(80):
            if self.guest.phase == phase:
                return
            self.wait(0.5)
        raise AssertionError(self.guest.phase)

    def tap(self, point):
        QTest.mouseClick(self.window, LEFT, PLAIN, point)
        self.kiosk.tick()

    def touch(self, *steps):
        """One event. Each step is a verb of QTest's touch sequence, a finger and a point."""
        sequence = QTest.touchEvent(self.window, self.screen, False)
        for verb, finger, point in steps:
            getattr(sequence, verb)(finger, point, self.window)
        sequence.commit()

    def stroke(self, *points):
        self.touch(("press", 0, points[0]))
        for point in points[1:]:
            self.touch(("move", 0, point))
        self.touch(("release", 0, points[-1]))
        self.kiosk.tick()

    def pixel(self, x, y):
        return QPoint(
            *map(round, self.kiosk.viewport.viewer.projection.project((x + 0.5, y + 0.5, 0)))
        )

    def press(self, name):
        self.wait(0.5)
        self.stroke(self.controls.boxes[name].center().toPoint() + self.controls.pos())

    def grow(self, *points):
        """Draw a stroke, and hurry it on to its card."""
        self.stroke(*points or (QPoint(200, 100), QPoint(340, 100)))
        self.press("grow")
        self.press("grow")
        self.wait_for("card")
        self.wait(1)

    def type(self, *keys, modifiers=PLAIN):
        for key in keys:
            QTest.keyClick(self.window, key, modifiers)
        self.kiosk.tick()

    def picture(self):
        QApplication.processEvents()
        image = self.kiosk.grab().toImage()
        pixels = np.frombuffer(image.constBits(), np.uint8)
        return pixels.reshape(image.height(), image.width(), 4)[..., 2::-1].copy()
