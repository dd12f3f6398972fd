"""A front with no screen and no thread. It uses the app only through its records and touches."""

import numpy as np

from life3d.app.cards.cards import cards
from life3d.app.controls import Text, flattened
from life3d.app.event_loop import EventLoop
from life3d.app.input.gestures import MOUSE, Touch
from life3d.app.panel.panel import Panel
from life3d.app.start import StartOptions, start_app


class Headless:
    page_address = ""

    def __init__(self, opened=None, **options):
        self.now, self.sounds, self.clipboard, self.offered_name = 0.0, [], "", None
        self.loop = EventLoop(lambda: self.now)
        self.app = start_app(self, self.loop, StartOptions(opened, language="en", **options))
        self.game, self.panel = self.app.game, Panel(self.app)
        self.app.viewer.rig.resize(900, 700)
        self.wait(0)

    def redraw(self):
        pass

    def refresh(self):
        pass

    def check_shape(self, shape):
        pass

    def play_sound(self, name):
        self.sounds.append(name)

    def ask_for_file(self, title, filters, then, name=""):
        self.offered_name, self.answer_with_file = name, lambda path: self.do(lambda: then(path))

    def wait(self, seconds):
        """Let time pass, and then draw a frame with the camera at rest."""
        end = self.now + seconds
        while self.loop.delay is not None and self.now + self.loop.delay <= end:
            self.now += self.loop.delay + 1e-9
            end = max(end, self.now)
            self.loop.turn()
        self.now = end
        self.app.viewer.animate(10)
        self.app.viewer.compose()
        self.app.note_frame()

    def do(self, effect):
        self.app.request(effect)
        self.wait(0)

    def controls(self):
        over = [control for card in cards(self.app) for control in (*card.controls, *card.buttons)]
        beside = [*self.panel.transport(), *self.panel.page(), *self.panel.tabs()]
        return list(flattened(over if self.app.presentation.is_on else over + beside))

    def labels(self):
        return [control.label for control in self.controls() if not isinstance(control, Text)]

    def words(self):
        return "\n".join(control.label for control in self.controls() if isinstance(control, Text))

    def control(self, label):
        return next(c for c in self.controls() if c.label == label and not isinstance(c, Text))

    def push(self, *labels):
        for label in labels:
            assert not self.control(label).why_disabled
            self.do(self.control(label).effect)

    def pixel(self, x, y):
        viewer = self.app.viewer
        return tuple(viewer.projection.project(viewer.view.place(np.array([x + 0.5, y + 0.5, 0]))))

    def touch(self, *acts, finger=MOUSE):
        """Each act is a verb and a pixel."""
        for verb, pixel in acts:
            self.app.gestures.touch(Touch(finger, verb, pixel))
        self.wait(0)

    def click(self, x, y):
        self.touch(("press", self.pixel(x, y)), ("lift", self.pixel(x, y)))
