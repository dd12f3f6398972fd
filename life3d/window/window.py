"""The main window: the picture on the left, the panel on the right, and the input to both."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLibraryInfo, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPointerEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QHBoxLayout,
    QListWidget,
    QWidget,
)

from life3d.app.commands import clipboard, saving
from life3d.app.controls import Control
from life3d.app.keys import press_key
from life3d.app.panel.panel import Panel
from life3d.app.start import StartOptions, start_app
from life3d.i18n import _, language
from life3d.saves.work_file import WORK_ENDING
from life3d.views.colours.theme import theme_of
from life3d.widgets.captions import CaptionLayer
from life3d.widgets.event_loop import QtLoop
from life3d.widgets.style import apply_style, text_size
from life3d.widgets.touches import pass_on_zoom, touches_in
from life3d.widgets.viewport import Viewport
from life3d.window.controls.view import Host
from life3d.window.dialogs.quitting import QuitDialog
from life3d.window.front import WindowFront, content_of, files_in
from life3d.window.overlay import Overlay
from life3d.window.side_panel import SidePanel

if TYPE_CHECKING:
    from life3d.app.panel.search import SearchPage
    from life3d.window.desk.desk import Desk

Modifier = Qt.KeyboardModifier

_CLOSING_MS = 50  # between two attempts, while work is still being saved


class Window(QWidget):
    closing = Signal()

    def __init__(self, options: StartOptions) -> None:
        super().__init__(acceptDrops=True)
        self.setMinimumSize(800, 560)
        self.is_for_next_pupil = False  # it closes so that another name can be chosen
        self._is_closed = False
        self._asks = True  # before it closes on work that is not saved
        self._translator = QTranslator(self)
        self._refresh_timer = QTimer(self, singleShot=True)
        self._refresh_timer.timeout.connect(self._refresh)

        loop = QtLoop(self)
        self.viewport = Viewport(loop, self)
        self.captions = CaptionLayer(self.viewport)
        self._front = WindowFront(self.viewport, self._refresh_timer.start, self._close_soon)
        self.app = self._front.app = start_app(self._front, loop, options)
        self.pages = Panel(self.app)
        self.pages.windows_pages = {
            "class": lambda: self.desk.controls(),
            "search": lambda: self.search.controls(),
        }
        self.viewport.show_viewer(self.app.viewer)
        self.viewport.drawn.connect(self._on_drawn)
        self.viewport.fell_back.connect(self._tell_of_slow_drawer)
        self.viewport.setMouseTracking(True)
        self.viewport.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.viewport.installEventFilter(self)

        self._layout = QHBoxLayout(self)
        self._layout.setSpacing(0)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self.viewport, 1)
        self._build()
        self._refresh()
        self.viewport.setFocus()

    @cached_property
    def desk(self) -> "Desk":
        from life3d.window.desk.desk import Desk  # most users never open it

        return Desk(self.app)

    @cached_property
    def search(self) -> "SearchPage":
        from life3d.app.panel.search import SearchPage

        return SearchPage(self.app)

    def _sheet(self) -> Sequence[Control]:
        return self.desk.sheet() if self.app.navigation.page == "class" else self.pages.sheet()

    @property
    def is_up_to_date(self) -> bool:
        return not (self._refresh_timer.isActive() or self.viewport.moving)

    def _style(self) -> object:
        game = self.app.game
        return language(), game.look.theme, game.look.colour_blind, game.preferences.large_text

    def _build(self) -> None:
        application, theme = QApplication.instance(), theme_of(self.app.game)
        assert isinstance(application, QApplication)
        is_large = self.app.game.preferences.large_text
        self._built_for = self._style()
        apply_style(application, theme, is_large)
        application.removeTranslator(self._translator)  # for Qt's own dialogs
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            application.installTranslator(self._translator)
        self.viewport.setAccessibleName(_("3D view"))
        host = Host(self.app, self.viewport, theme, text_size(is_large))
        self.overlay = Overlay(host, self.captions, self._sheet)
        self.panel = SidePanel(host, self.pages)
        self._layout.addWidget(self.panel)

    def _rebuild(self) -> None:
        """Make the panel and the cards anew, for another language, theme or text size."""
        place = self._place_of_focus(self._tab_stops())
        self.overlay.close()
        self.panel.hide()
        self.panel.deleteLater()
        self._build()
        self._refresh()
        stops = self._tab_stops()
        stops[place if place < len(stops) else 0].setFocus()
        self.viewport.refresh()

    def _refresh(self) -> None:
        if self._is_closed:
            return
        if self._style() != self._built_for:
            self._rebuild()
            return
        self.setWindowTitle(self.app.title)
        is_presenting = self.app.presentation.is_on
        if is_presenting != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.panel.setVisible(not is_presenting)
        self.panel.refresh()
        if not self.viewport.is_frame_due:  # after which the cards are shown anyway
            self.overlay.refresh()

    def _on_drawn(self) -> None:
        self.app.note_frame()
        scenes = self.app.scenes
        self.viewport.show_garden(
            scenes.seconds if scenes.scene and scenes.scene.script.garden else None
        )
        self.captions.setGeometry(self.viewport.rect())
        self.captions.show_words(self.app.scenes.words(), theme_of(self.app.game))
        self.overlay.refresh()

    def _tell_of_slow_drawer(self) -> None:
        words = _("This graphics driver refused the fast drawer, so large scenes will be slower.")
        self.app.notices.tell(words)

    def eventFilter(self, _viewport: QObject, event: QEvent) -> bool:
        gestures = self.app.gestures
        if event.type() == QEvent.Type.Leave:
            gestures.target.hover(None)
        if not isinstance(event, QPointerEvent) or event.type() == QEvent.Type.Enter:
            return False
        self.app.presentation.wake_bar()
        if event.type() == QEvent.Type.TouchCancel:
            gestures.cancel()
        pass_on_zoom(event, gestures)
        for touch in touches_in(event):
            gestures.touch(touch)
        event.accept()
        return True

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.pages.look_for_files()
        elif event.type() == QEvent.Type.WindowStateChange:  # the system has its own button
            presentation, is_full = self.app.presentation, self.isFullScreen()
            if presentation.is_on != is_full:
                self.app.perform(lambda: presentation.turn(is_full))

    def _tab_stops(self) -> list[QWidget]:
        return [self.viewport, *self.overlay.tab_stops(), *self.panel.tab_stops()]

    def _place_of_focus(self, stops: list[QWidget]) -> int:
        focused = self.focusWidget()
        return stops.index(focused) if focused in stops else 0

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes in reading order, whenever each control happened to be made."""
        stops = self._tab_stops()
        stop = stops[(self._place_of_focus(stops) + (1 if forward else -1)) % len(stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        self.panel.reveal(stop)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused control ignored come here."""
        key, focused = _key_of(event), QApplication.focusWidget()
        if key == "Return" and isinstance(focused, QAbstractButton):
            focused.click()
        elif key == "Return" and isinstance(focused, QListWidget):
            focused.clicked.emit(focused.currentIndex())
        else:
            in_view = focused in (None, self.viewport)
            press_key(self.app, key, in_view=in_view, is_repeat=event.isAutoRepeat())
            if key == "Esc":
                self.viewport.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        app, files = self.app, files_in(event.mimeData())
        is_work = [file.is_dir() or WORK_ENDING in file.name for file in files]
        if any(is_work) and (app.navigation.page == "class" or len(files) > 1) and not app.pupil:
            app.perform(lambda: self.desk.receive(files))
        else:
            app.perform(lambda: clipboard.open_dropped(app, content_of(event.mimeData())))

    def quit(self) -> None:
        """Close as soon as the edits and saves are done, even if some work is not saved."""
        self._asks = False
        self.close()

    def _close_soon(self, for_next_pupil: bool) -> None:
        self.is_for_next_pupil = for_next_pupil
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        app = self.app
        if self._is_closed:
            return
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        if not app.save_all():
            event.ignore()
            QTimer.singleShot(_CLOSING_MS, self, self.close)
            return
        self.closing.emit()
        if app.unsaved and self._asks:
            event.ignore()
            self._ask_before_closing()
            return
        self._is_closed = True
        if "desk" in vars(self):
            self.desk.close()
        app.loop.close()
        self._front.sound.close()
        self.viewport.close()

    def _ask_before_closing(self) -> None:
        app, for_next_pupil = self.app, self.is_for_next_pupil

        def quit() -> None:
            self._asks = False
            self._close_soon(for_next_pupil)

        self.is_for_next_pupil = False
        app.notices.dismiss()
        QuitDialog(self, app.unsaved, lambda: saving.ask_to_save(app), quit).open()


def _key_of(event: QKeyEvent) -> str:
    """Spell a key as the action table does. Many keyboards need Shift for + or for digits."""
    key, modifiers = event.key(), event.modifiers() & ~Modifier.KeypadModifier
    if key == Qt.Key.Key_Enter:
        key = Qt.Key.Key_Return
    if Qt.Key.Key_Space < key < Qt.Key.Key_A:
        modifiers &= ~Modifier.ShiftModifier
    return QKeySequence(modifiers.value | key).toString()
