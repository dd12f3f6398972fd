"""A seeded monkey uses the real window. LIFE3D_MONKEY=20000 makes it a long one.

LIFE3D_MONKEY_SEED="2 3 4" runs it with each of those seeds.
"""

import os
import random
import threading
import traceback

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QSlider,
    QWidget,
)

from life3d.app.keys import BY_KEY
from life3d.formats import RuleFinder
from life3d.game import commands
from tests.window.driver import LEFT, MIDDLE, RIGHT
from tests.worlds import LOPSIDED, named

ACTIONS = int(os.environ.get("LIFE3D_MONKEY", "350"))
KEYS = sorted(set(BY_KEY) - {"Ctrl+Q", "F11"} | {"Tab", "Shift+Tab"})
TEXTS = [
    "",
    "7",
    "300",
    "-1",
    "40x30",
    "1x1",
    "9x9x9",
    "B2/S",
    "B0/S8",
    "4555",
    "345/2/4",
    "glider",
    "epidemic",
    "?",
    "2^40",
    "1e6",
    "4096x2",
    "２０ｘ２０",
]
RULES = ["B3/S23", "B3/S23", "345/2/4", "B2/S34H", LOPSIDED]
RULES += ["LifeHistory", "WireWorld", "R2,C3,S6-9,B7-8", "W30", "Lenia,R3,T5,M.2,S.03"]
GRIDS = ["K30*,20", "K30,20*+1", "T30+7,20", "T0,20", "T20,0", "P0,20", "M40,12", "S24", "C20,20"]
GRIDS += ["S1", "K1*,1", "T0,1", "M4096,2", "K3,4096*", "T0,4096"]

SEEDS = [int(seed) for seed in os.environ.get("LIFE3D_MONKEY_SEED", "1").split()]

pytestmark = [
    pytest.mark.qt_log_level_fail("WARNING"),
    pytest.mark.qt_log_ignore("Call to org.freedesktop.portal"),  # Xvfb has no desktop to ask
]


class Monkey:
    def __init__(self, life, seed):
        self.life, self.chance = life, random.Random(seed)

    def point(self):
        view = self.life.window.viewport
        return QPoint(self.chance.randrange(view.width()), self.chance.randrange(view.height()))

    def any(self, kind):
        found = [w for w in self.life.window.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return self.chance.choice(found) if found else None

    def key(self):
        self.life.press(self.chance.choice(KEYS), settle=False)

    def button(self):
        if (button := self.any(QAbstractButton)) and button.accessibleName() != "Full screen":
            self.life.click_on(button)

    def click(self):
        self.life.click_at(
            self.point(), modifier=self.chance.choice([Qt.NoModifier, Qt.ShiftModifier])
        )

    def drag(self):
        handle, button = (
            self.life.window.windowHandle(),
            self.chance.choice([LEFT, LEFT, RIGHT, MIDDLE]),
        )
        QTest.mousePress(
            handle, button, self.chance.choice([Qt.NoModifier, Qt.ShiftModifier]), self.point()
        )
        QTest.mouseMove(handle, self.point())
        if self.chance.random() < 0.2:
            self.key()
        QTest.mouseMove(handle, end := self.point())
        QTest.mouseRelease(handle, button, Qt.NoModifier, end)

    def workbench(self):
        """Few of its keys do anything by chance, since they need a selection or a paste."""
        life, choice = self.life, self.chance.choice
        life.press("Ctrl+A", choice(["Right", "Ctrl+C", "Y", "<"]), settle=False)
        life.press(choice(["Ctrl+Space", "Shift+Space", "Shift+Del", "Shift+M"]), settle=False)
        life.press(choice(["S", "V"]), settle=False)
        QTest.mouseMove(life.window.windowHandle(), self.point())

    def surface(self):
        """Chance would seldom type a grid, or change one that is still rolling up."""
        text = f"{self.chance.choice(RULES)}:{self.chance.choice(GRIDS)}"
        rule, grid = RuleFinder().parse(text)
        self.on_the_free_board(lambda game: commands.set_rule(game, rule, grid))
        self.on_the_free_board(lambda game: commands.show_view(game, "surface"))

    def deep_time(self):
        """Nor would it often wait for a far jump, and find the tower's controls afterwards."""
        life, choice = self.life, self.chance.choice
        start, view = named(choice(["gosper-gun", "glider", "acorn"])), choice(["board", "tower"])
        self.on_the_free_board(lambda game: commands.open_world(game, start, view=view))
        self.on_the_free_board(lambda game: game.head_for(2**40, is_jump=True))
        life.until(lambda: life.game.exercise or life.game.goal is None)
        if view == "tower" and choice([False, True]):
            self.on_the_free_board(commands.stride_over_the_run)
        life.press(choice(["F5", "F6", "F2"]), settle=False)

    def on_the_free_board(self, command):
        if not self.life.game.exercise:
            self.life.app.request(lambda: command(self.life.game))

    def page_control(self):
        control = self.any(self.chance.choice([QComboBox, QListWidget, QLineEdit, QSlider]))
        if isinstance(control, QComboBox):
            control.activated.emit(self.chance.randrange(control.count()))
        elif isinstance(control, QListWidget):
            self.life.window.panel.reveal(control)
            seen = control.visibleRegion().boundingRect()  # a tall list runs off its page
            point = QPoint(40, seen.top() + self.chance.randrange(max(1, seen.height())))
            self.life.click_at(control.mapTo(self.life.window, point))
        elif isinstance(control, QSlider):
            control.setValue(self.chance.randint(control.minimum(), control.maximum()))
        elif control:
            control.setText(self.chance.choice(TEXTS))
            control.setModified(True)  # as typing does: a field for a count takes nothing else
            QTest.keyClick(control, Qt.Key_Return)

    def resize(self):
        self.life.window.resize(self.chance.randrange(800, 1100), self.chance.randrange(560, 720))

    def act(self):
        moves = [self.key, self.button, self.click, self.drag, self.page_control, self.workbench]
        moves += [self.surface, self.deep_time, self.resize]
        self.chance.choices(moves, [28, 34, 12, 10, 13, 4, 2, 1, 1])[0]()
        QApplication.processEvents()
        for dialog in filter(QWidget.isVisible, self.life.window.findChildren(QDialog)):
            dialog.reject()
            self.life.window.activateWindow()
        QTest.qWait(0)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_monkey_meets_no_exception_hang_or_warning(start, capfd, seed):
    threads = threading.active_count()
    life = start()
    monkey, worlds = Monkey(life, seed), set()
    for count in range(5 * ACTIONS):
        if count >= ACTIONS and len(worlds) > 20:  # it may spend long in a lesson, with few worlds
            break
        with life.qtbot.capture_exceptions() as raised:
            monkey.act()
        assert not raised, f"action {count}: {''.join(traceback.format_exception(*raised[0]))}"
        worlds.add((life.world.population, life.world.generation))
    life.close()
    assert len(worlds) > 20
    assert capfd.readouterr().err == ""
    assert threading.active_count() <= threads


def test_closing_during_a_long_jump_leaves_no_thread(start):
    threads = threading.active_count()
    life = start(named("gosper-gun"))
    life.page("Study")
    life.push("Find the fate", settle=False)
    life.app.game.head_for(10**12)
    life.close()
    assert threading.active_count() <= threads
