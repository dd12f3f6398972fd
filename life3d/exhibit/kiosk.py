"""The kiosk's window: the show, until a visitor takes over, and again once they have left."""

import datetime
import gc
import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QColor, QKeyEvent, QPointerEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from life3d.app.input.gestures import MOUSE, Touch
from life3d.exhibit.scene_queue import SceneQueue
from life3d.exhibit.show.invitation import Credits, Invitation
from life3d.exhibit.show.logo import load_logo
from life3d.exhibit.staff.access import Staff
from life3d.exhibit.visitor.end_card import EndCard
from life3d.exhibit.visitor.idle import IdleTimer
from life3d.exhibit.visitor.keepsakes import Keepsakes
from life3d.exhibit.visitor.session import ON_A_WALL, VisitorSession
from life3d.i18n import N_, language, set_language, translate
from life3d.pacer import Clock
from life3d.playback.files.keys import Polyglot
from life3d.playback.hours import is_open
from life3d.playback.narration import words_at
from life3d.playback.performer import Performer
from life3d.playback.playlist import KioskSettings
from life3d.playback.scene import Scene
from life3d.render.words.captions import languages_for
from life3d.views.colours.theme import theme_of
from life3d.widgets.captions import CaptionLayer
from life3d.widgets.event_loop import QtLoop
from life3d.widgets.memory import return_freed_memory
from life3d.widgets.touches import pass_on_zoom, touches_in
from life3d.widgets.viewport import Viewport

_TICK_MS, _CLOSED_TICK_MS = 16, 500
_LONGEST_TICK = 0.5  # seconds; a machine that needs more for a frame plays slower
_RECOGNISING_SECONDS = 1.0  # at most, so that a scene does not begin grey
_MODIFIERS = Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta


class Kiosk(QWidget):
    changing = Signal()  # a scene is about to be opened

    def __init__(
        self,
        scenes: Sequence[Path],
        settings: KioskSettings,
        first: int = 0,
        clock: Clock = time.monotonic,
        calendar: Callable[[], datetime.datetime] = datetime.datetime.now,
    ) -> None:
        super().__init__(autoFillBackground=True)
        self.setWindowTitle("life3d")
        self.setPalette(QColor("black"))
        self._settings, self._clock, self._calendar = settings, clock, calendar
        self._language = language()
        folder, logo = settings.keepsakes, load_logo(settings.logo)
        self._keepsakes = Keepsakes(Path(folder), settings.keepsakes_mb) if folder else None
        self.scene_queue = SceneQueue(
            scenes, first, (self._keepsakes, settings.gallery) if self._keepsakes else None
        )
        self._idle = IdleTimer(clock, settings.idle, settings.countdown)

        self.viewport = Viewport(QtLoop(self), self)
        self.captions = CaptionLayer(self)
        self.invitation, self.credits = Invitation(self), Credits(self, logo)
        self.end_card = EndCard(self.viewport, settings, self._keepsakes, logo)
        self.visitor = VisitorSession(self, self.viewport, self.captions, self.end_card, self._idle)
        self.staff = Staff(self, settings.pin, clock)
        self.staff.removed.connect(self._remove_keepsake)

        self.performer: Performer | None = None  # None while the exhibition is closed
        self.visits = 0
        self._ticked = clock()
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    def start(self, at: float = 0) -> None:
        """Begin the show, so many seconds into its first scene, in a window that is on screen."""
        self.windowHandle().installEventFilter(self)  # sees all input before any widget does
        self._change_scene(0)
        if self.performer and at:
            self.performer.skip_to(at)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self.end_card.writing.wait(math.inf)
        self.viewport.loop.close()
        self.viewport.close()
        self.hide()

    @property
    def _is_open(self) -> bool:
        return is_open(self._calendar(), self._settings.hours, self._settings.closed)

    @property
    def _keepsake_on_show(self) -> str | None:
        return self.visitor.keepsake if self.visitor.activity else self.scene_queue.keepsake

    def tick(self) -> None:
        now = self._clock()
        passed, self._ticked = min(now - self._ticked, _LONGEST_TICK), now
        self.captions.fade(passed)
        self.staff.may_remove = self._keepsake_on_show is not None
        if self.staff.tick():
            self._idle.touch()
        if self._idle.expired:
            self.staff.keypad.hide()
        if self.visitor.activity and not self._idle.expired:
            self.visitor.advance(passed, self._calendar().date())
            self._invite_next(passed)
        elif self.visitor.activity or self._is_open != (self.performer is not None):
            self._change_scene(int(self.performer is not None))
        elif self.performer and not self._performed(self.performer, passed):
            self._change_scene(1)

    def _invite_next(self, seconds: float) -> None:
        if room := self.visitor.room_for_invitation(self.invitation.size()):
            self.invitation.setGeometry(room)
            self.invitation.lines = self._invitation_lines()
            self.invitation.animate(seconds)
            self.viewport.viewer.covered = (*self.viewport.viewer.covered, self.invitation.box)
        self.invitation.setVisible(room is not None)

    def _invitation_lines(self) -> tuple[str, ...]:
        return (self._settings.invitation or _usual_invitation()).lines(self._languages())

    def _performed(self, performer: Performer, seconds: float) -> bool:
        try:
            performer.advance(0 if self.staff.is_busy else seconds)
            game, script = performer.game, performer.scene.script
            words = words_at(script, performer.seconds, game.world, self._languages())
            boxes = self.captions.show_words(words, theme_of(game))
            self.viewport.viewer.covered = (*boxes, self.invitation.box)
            self.invitation.animate(seconds)
            self.viewport.draw()
        except Exception as error:  # whatever it is, the show goes on
            self.scene_queue.blame(error)
            return False
        return not performer.finished

    def _languages(self) -> list[str]:
        return self._settings.languages or languages_for(
            "both" if self._settings.both_languages else "one"
        )

    def _change_scene(self, step: int) -> None:
        if self.performer:
            self.captions.hold(self.grab().toImage(), self._settings.fade)
        self.visitor.see_off()
        self.setCursor(Qt.CursorShape.BlankCursor)
        set_language(self._language)
        self.performer = None
        if self._is_open:
            self.scene_queue.start(step, self._show, self.changing.emit)
        else:
            self.captions.show_plates({})
        self._arrange()
        self._timer.setInterval(_TICK_MS if self.performer else _CLOSED_TICK_MS)
        gc.collect()  # the views' caches are in reference cycles, which are seldom collected
        return_freed_memory()
        self._ticked = self._clock()

    def _show(self, scene: Scene) -> None:
        self._arrange()
        self.viewport.show_game(scene.game(ON_A_WALL))
        self.performer = Performer(scene, self.viewport.viewer)
        self.viewport.animator.recognise_first(self.viewport.viewer, _RECOGNISING_SECONDS)

    def _arrange(self) -> None:
        is_show = self.performer is not None and not self.visitor.activity
        self.visitor.strip.place(self)
        foot = self.visitor.strip.height() if self.visitor.activity else 0
        self.viewport.setGeometry(self.rect().adjusted(0, 0, 0, -foot))
        for layer in (self.captions, self.staff.keypad):
            layer.setGeometry(self.rect())
        self.invitation.place(self.rect())
        self.invitation.lines = self._invitation_lines()
        self.credits.place(self.rect(), self.invitation.geometry())
        self.credits.line = str(self._settings.credit or "")
        self.viewport.setVisible(self._is_open or self.visitor.activity is not None)
        self.invitation.setVisible(is_show and self._settings.interactive)
        self.credits.setVisible(is_show and bool(self._settings.credit or self._settings.logo))

    def _welcome(self, *, to_the_scene: bool) -> None:
        if self.performer and self._settings.interactive:
            self.visits += 1
            self.visitor.welcome(self.performer.game, self._arrange, to_the_scene=to_the_scene)

    def _remove_keepsake(self) -> None:
        if self._keepsakes and (name := self._keepsake_on_show):
            self.end_card.writing.wait(math.inf)  # it may be writing that keepsake again
            self._keepsakes.remove(name)
            self._change_scene(1)

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyPress:
                self._key(event)
            return True
        if not isinstance(event, QPointerEvent) or event.type() == QEvent.Type.Enter:
            return False
        on_keypad = self.staff.keypad.isVisible()
        # A window is told of a double click as well as of its two presses.
        touches = [] if event.type() == QEvent.Type.MouseButtonDblClick else touches_in(event)
        if touches or isinstance(event, QWheelEvent):
            self._idle.touch()
        if (self.visitor.activity or on_keypad) and any(touch.finger == MOUSE for touch in touches):
            self.setCursor(Qt.CursorShape.ArrowCursor)
        if on_keypad or event.type() == QEvent.Type.TouchCancel:
            self.visitor.let_go()
        if on_keypad:
            return False
        if isinstance(event, QWheelEvent):
            if not self.visitor.activity:
                self._welcome(to_the_scene=True)
            if self.visitor.gestures:
                pass_on_zoom(event, self.visitor.gestures)
        for touch in touches:
            self._touch(touch)
        event.accept()
        return True

    def _touch(self, touch: Touch) -> None:
        in_corner, is_first = self.staff.touch(touch), self.visitor.is_from_newcomer(touch)
        if is_first and in_corner and touch.act == "press":
            return
        if is_first and touch.act == "press":
            self._welcome(to_the_scene=False)
        self.visitor.touch(touch, is_first=is_first)

    def _key(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():  # a stuck key must not hold up the show
            self._idle.touch()
        if self.staff.key(event) or event.key() in _MODIFIERS:
            return
        if self.visitor.activity:
            self.visitor.key(event)
        elif not event.isAutoRepeat():
            self._welcome(to_the_scene=True)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()


def _usual_invitation() -> Polyglot:
    words = N_("Touch, and draw!")
    return Polyglot(en=words, ja=translate(words, "ja"))
