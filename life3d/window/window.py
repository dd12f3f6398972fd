"""The main window: the picture on the left, the panel on the right, and the keys."""

from PySide6.QtCore import QLibraryInfo, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QHBoxLayout,
    QListWidget,
    QWidget,
)

from life3d.game import Game
from life3d.i18n import _, language
from life3d.learn.journal import Journal
from life3d.learn.lessons.session import lesson_in
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.resume import ResumeFile
from life3d.saves.shelf import Shelf
from life3d.views.colours.theme import theme_of
from life3d.widgets.style import apply_style
from life3d.window import files
from life3d.window.actions import BY_KEY
from life3d.window.autosave import Autosave
from life3d.window.cards.overlay import Overlay
from life3d.window.controller import Controller
from life3d.window.dialogs.quitting import QuitDialog
from life3d.window.discoverer import Discoverer
from life3d.window.panel import Panel

Modifier = Qt.KeyboardModifier


class Window(QWidget):
    closing = Signal()

    def __init__(
        self,
        game: Game,
        shelf: Shelf,
        resume: ResumeFile,
        bookmarks: BookmarkFiles,
        journal: Journal,
    ) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 560)
        self._translator = QTranslator(self)
        self._layout = QHBoxLayout(self)
        self._layout.setSpacing(0)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.app = Controller(game, shelf, self, journal)
        self._layout.addWidget(self.app.viewport, 1)
        self.discoverer = Discoverer(self.app)
        self.autosave = Autosave(self.app, resume, bookmarks)
        self._rebuild_timer = QTimer(self, singleShot=True)  # not from within a control's own click
        self._rebuild_timer.timeout.connect(self._rebuild)
        self._closed = False
        self._asks = True  # before it closes on work that is not saved
        self._close_timer = QTimer(self, singleShot=True, interval=50)
        self._close_timer.timeout.connect(self.close)
        self._build("build")
        self.app.changed.connect(self._refresh)
        self.app.page_wanted.connect(lambda name: self.panel.show_page(*name.split("/")))
        self.app.viewport.setFocus()

    def _style(self) -> object:
        game = self.app.game
        return language(), theme_of(game), game.preferences.large_text

    def _build(self, page: str, part: str = "") -> None:
        game, application = self.app.game, QApplication.instance()
        assert isinstance(application, QApplication)
        self._built_for = self._style()
        apply_style(application, theme_of(game), game.preferences.large_text)
        application.removeTranslator(self._translator)  # for Qt's own dialogs
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            application.installTranslator(self._translator)
        self.setWindowTitle(
            f"life3d · {self.app.pupil.name if self.app.pupil else _('The Game of Life')}"
        )
        self.app.viewport.setAccessibleName(_("3D view"))
        self.overlay, self.panel = Overlay(self.app), Panel(self.app, page, part)
        self._layout.addWidget(self.panel)

    def _rebuild(self) -> None:
        """Another language, theme or text size: the panel and the cards are simply made anew."""
        self.app.task.cancel()
        focused = QApplication.focusWidget()
        place = self._tab_stops().index(focused) if focused in self._tab_stops() else 0
        self.overlay.close()
        self.panel.hide()
        self.panel.deleteLater()
        self._build(self.panel.page, self.panel.part)
        self.panel.show()
        stops = self._tab_stops()
        stops[place if place < len(stops) else 0].setFocus()
        self.app.viewport.refresh()

    def _refresh(self) -> None:
        if self._style() != self._built_for:
            self._rebuild_timer.start(0)
        self.panel.refresh()

    def _tab_stops(self) -> list[QWidget]:
        over = self.app.viewport.findChildren(QAbstractButton)
        return [
            widget
            for widget in (self.app.viewport, *over, *self.panel.controls())
            if widget.isVisible()
            and widget.isEnabled()
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and widget.focusProxy() is None
        ]

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes in reading order, whenever each page happened to be made."""
        stops, focused = self._tab_stops(), QApplication.focusWidget()
        place = stops.index(focused) if focused in stops else 0
        stop = stops[(place + (1 if forward else -1)) % len(stops)]
        stop.setFocus(
            Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        )
        self.panel.reveal(stop)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused control ignored come here."""
        key, focused = _key_of(event), QApplication.focusWidget()
        in_view = focused in (None, self.app.viewport)
        if key == "Return" and isinstance(focused, QAbstractButton):
            focused.click()
        elif key == "Return" and isinstance(focused, QListWidget):
            focused.clicked.emit(focused.currentIndex())
        elif key == "Esc":  # it cancels what the other keys would wait for
            self.app.perform(lambda: self._obey(key, in_view))
        elif not (event.isAutoRepeat() and self.app.requests):  # or it would queue for minutes
            self.app.request(lambda: self._obey(key, in_view))

    def _obey(self, key: str, in_view: bool) -> None:
        if (lesson := lesson_in(self.app.game)) and key in lesson.task.choices:
            lesson.task.choose(lesson.task.choices.index(key))
        elif (action := BY_KEY.get(key)) and (in_view or not action.in_view_only):
            action.run(self.app)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.app.perform(lambda: files.drop(self.app, event.mimeData()))

    def quit(self) -> None:
        """Close as soon as the edits and saves are done, even if some work is not saved."""
        self._asks = False
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        app = self.app
        if self._closed:
            return
        app.game.pause()
        app.opening.cancel()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        if app.is_editing or app.writer.task.running:
            event.ignore()
            app.tell(_("life3d will close when it has finished saving."))
            self._close_timer.start()
            return
        app.viewer.rig.land()
        self.closing.emit()
        self.autosave.save_now()
        if app.unsaved and self._asks:
            event.ignore()
            self._ask_before_closing()
            return
        self._closed = True
        self._rebuild_timer.stop()
        self.discoverer.close()
        self.autosave.close()
        app.changed.disconnect(self._refresh)
        app.close()

    def _ask_before_closing(self) -> None:
        app, next_pupil = self.app, self.app.next_pupil

        def quit() -> None:
            app.next_pupil = next_pupil
            QTimer.singleShot(0, self, self.quit)

        app.next_pupil = False
        app.tell("")
        QuitDialog(self, app.unsaved, lambda: files.ask_to_save(app), quit).open()


def _key_of(event: QKeyEvent) -> str:
    """As the action table spells it. Many keyboards need Shift for + or for digits."""
    key, modifiers = event.key(), event.modifiers() & ~Modifier.KeypadModifier
    if key == Qt.Key.Key_Enter:
        key = Qt.Key.Key_Return
    if Qt.Key.Key_Space < key < Qt.Key.Key_A:
        modifiers &= ~Modifier.ShiftModifier
    return QKeySequence(modifiers.value | key).toString()
