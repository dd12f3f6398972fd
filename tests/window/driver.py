"""Uses the real window as a person does: by pixels, labels and keys."""

import warnings

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QWidget,
)

from life3d.catalog import Opened
from life3d.engine import World
from life3d.i18n import _
from life3d.window.controls.chart import ChartView
from life3d.window.start import make_window

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton


class Driver:
    def __init__(self, qtbot, world=None, language="en", **options):
        QApplication.setStyle("Fusion")
        opened = Opened(world) if isinstance(world, World) else world
        self.qtbot, self.window = qtbot, make_window(opened, language=language, **options)
        self.app, self.game = self.window.app, self.window.app.game
        self.window.resize(1280, 720)
        with qtbot.waitActive(self.window, timeout=20_000):
            self.window.show()
            self.window.activateWindow()
        self.settle()

    def close(self):
        if self.window:
            self.window.quit()
            self.until(self.window.isHidden)
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def until(self, test):
        self.qtbot.waitUntil(lambda: bool(test()), timeout=60_000)

    def settle(self):
        """Wait until nothing is being computed and the picture is up to date."""
        self.until(lambda: not self.app.is_busy and self.window.is_up_to_date)
        QApplication.processEvents()

    @property
    def world(self):
        return self.game.world

    @property
    def notice(self):
        return self.words_on("notice")

    @property
    def sign(self):
        """What the card about unsaved work says."""
        return self.words_on("unsaved")

    def card(self, id):
        """The card over the picture, if it is shown."""
        card = self.window.overlay.widgets.get(id)
        return card if card and card.isVisible() else None

    def words_on(self, id):
        labels = card.findChildren(QLabel) if (card := self.card(id)) else []
        return "\n".join(label.text() for label in labels if label.isVisible())

    @property
    def chart(self):
        return self.control("Population").findChild(ChartView).plot

    def texts(self):
        return "\n".join(
            label.text() for label in self.window.findChildren(QLabel) if label.isVisible()
        )

    def control(self, name, kind=QWidget, within=None):
        found = (within or self.window).findChildren(kind)
        return next(w for w in found if w.isVisible() and w.accessibleName() == name)

    def click_at(self, point, button=LEFT, modifier=Qt.NoModifier):
        QTest.mouseClick(self.window.windowHandle(), button, modifier, point)

    def click_on(self, widget, point=None):
        self.window.panel.reveal(widget)
        self.click_at(widget.mapTo(self.window, point or widget.rect().center()))

    def push(self, *labels, settle=True):
        for label in labels:
            QApplication.processEvents()
            self.click_on(self.control(label, QAbstractButton))
            if settle:
                self.settle()

    def coach(self, label, settle=True):
        """Press a button of the card under a lesson or puzzle, named in English."""
        QApplication.processEvents()
        button = self.control(_(label), QAbstractButton, self.card("exercise"))
        self.click_at(button.mapTo(self.window, button.rect().center()))
        if settle:
            self.settle()

    def page(self, name, *parts):
        rail = self.window.findChild(QWidget, "rail")
        tabs = rail.findChildren(QAbstractButton)
        self.click_on(next(tab for tab in tabs if tab.text() == name))
        self.settle()
        self.push(*parts)

    def choose(self, name, text):
        listing = self.control(name, QListWidget)
        item = listing.findItems(text, Qt.MatchContains)[0]
        listing.scrollToItem(item)
        self.click_on(listing.viewport(), listing.visualItemRect(item).center())
        self.settle()

    def press(self, *keys, settle=True):
        for key in keys:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(key))
            if settle:
                self.settle()

    def type(self, name, text):
        field = self.control(name, QLineEdit)
        self.click_on(field)
        field.selectAll()
        QTest.keyClicks(field, text)
        self.press("Return")

    def answer_dialog(self, path, settle=True, replacing=False):
        dialog = next(d for d in self.window.findChildren(QFileDialog) if d.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.setOption(QFileDialog.DontConfirmOverwrite, replacing)
        dialog.accept()
        with self.qtbot.waitActive(self.window):
            self.window.activateWindow()
        if settle:
            self.settle()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        rest = Qt.CopyAction, data, LEFT, Qt.NoModifier
        # Older PySide has only the constructor that newer PySide deprecates.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            entering = QDragEnterEvent(QPoint(300, 300), *rest)
        QApplication.sendEvent(self.window, entering)
        QApplication.sendEvent(self.window, QDropEvent(QPointF(300, 300), *rest))
        self.settle()

    def pixel(self, x, y, z=0.0):
        """Where the middle of a cell is in the window, at height `z` above its layer."""
        viewer = self.app.viewer
        at = viewer.projection.project(viewer.view.place(np.array([x + 0.5, y + 0.5, z])))
        return QPoint(*np.rint(at).astype(int).tolist())

    def click(self, *cell, modifier=Qt.NoModifier):
        self.click_at(self.pixel(*cell), modifier=modifier)
        self.settle()

    def hover(self, *cell):
        QTest.mouseMove(self.window.windowHandle(), self.pixel(*cell))
        self.settle()

    def drag(self, *points, button=LEFT, modifier=Qt.NoModifier):
        handle = self.window.windowHandle()
        QTest.mousePress(handle, button, modifier, points[0])
        for point in points[1:]:
            QTest.mouseMove(handle, point)
        QTest.mouseRelease(handle, button, modifier, points[-1])
        self.settle()

    def picture(self):
        """What is really on the screen, once it is at rest."""
        self.until(lambda: self.window.viewport.at_rest)
        self.window.repaint()
        image = QApplication.primaryScreen().grabWindow(self.window.winId()).toImage()
        pixels = np.frombuffer(image.constBits(), np.uint8)
        return pixels.reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)

    def colour(self, *cell):
        point = self.pixel(*cell)
        return self.picture()[point.y(), point.x()]
