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

from life3d.app.input.gestures import MOUSE, Pixel, Touch
from life3d.exhibit.band.colours import BandColours
from life3d.exhibit.band.invitation import Invitation
from life3d.exhibit.band.logo import load_logo
from life3d.exhibit.keeping.gallery import Gallery
from life3d.exhibit.scene_queue import SceneQueue
from life3d.exhibit.staff.access import Staff
from life3d.exhibit.visitor.end_card import EndCard
from life3d.exhibit.visitor.idle import IdleTimer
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
from life3d.storage import home
from life3d.views.lettering import ScreenText
from life3d.widgets.captions import CaptionLayer
from life3d.widgets.event_loop import QtLoop
from life3d.widgets.memory import return_freed_memory
from life3d.widgets.touches import pass_on_zoom, touches_in
from life3d.widgets.viewport import Viewport

_TICK_MS, _CLOSED_TICK_MS = 16, 500
_LONGEST_TICK = 0.5  # seconds; a machine that needs more for a frame plays slower
_RECOGNISING_SECONDS = 1.0  # at most, so that a scene does not begin grey
_BAND, _UPRIGHT_BAND = 0.14, 0.19  # of the screen's shorter side
_NEWS_SECONDS = 7
_BETWEEN_RELEASES = 0.35  # seconds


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
        logo, colours = load_logo(settings.logo), BandColours(settings.background, settings.accent)
        self._colours, self._news = colours, ""  # shown in place of a scene's first caption
        self.scene_queue = SceneQueue(scenes, first, self._show, self.changing.emit)
        self._gallery = Gallery(home() / "garden.json", settings.gallery)
        self._idle = IdleTimer(clock, settings.idle, settings.countdown)

        self.viewport = Viewport(QtLoop(self), self)
        self.invitation = Invitation(self, colours, logo)
        self.captions = CaptionLayer(self.viewport)
        self.end_card = EndCard(self.viewport, settings, logo)
        self.visitor = VisitorSession(
            self,
            self.viewport,
            self.captions,
            self.end_card,
            self._gallery,
            self._idle,
            colours,
            offers_languages=settings.both_languages,
        )
        self.staff = Staff(self, settings.pin, clock)
        self.staff.removed.connect(self._remove_tower)

        self.performer: Performer | None = None  # None while the exhibition is closed
        self.visits = 0
        self._day: datetime.date | None = None
        self._garden_seconds = 0.0
        self._ticked = self._released_at = clock()
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    def start(self, at: float = 0) -> None:
        """Begin the show, so many seconds into its first scene, in a window that is on screen."""
        self.windowHandle().installEventFilter(self)  # sees all input before any widget does
        self._change_scene(0)
        if self._settings.interactive:  # or the first visitor would wait for it
            self.viewport.garden.plates(self.viewport.real_size, 0)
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

    def tick(self) -> None:
        now = self._clock()
        passed, self._ticked = min(now - self._ticked, _LONGEST_TICK), now
        self.captions.fade(passed)
        self.staff.may_remove = self.visitor.tower_on_show is not None
        if self.staff.tick():
            self._idle.touch()
            self.visitor.forget_stroke()
        if self._idle.expired:
            self.staff.keypad.hide()
        if self.visitor.visit and (self._idle.expired or self.visitor.is_done):
            self._change_scene(1)
        elif self.visitor.visit:
            self._garden_seconds += passed
            self.visitor.advance(passed, self._calendar().date(), self._garden_seconds)
        elif self._is_open != (self.performer is not None):
            self._change_scene(int(self.performer is not None))
        elif self.performer and not self._performed(self.performer, passed):
            self._change_scene(1)
        self._note_day(self._calendar().date())

    def _note_day(self, today: datetime.date) -> None:
        if today != self._day and self.end_card.keepsakes:
            self.end_card.keepsakes.remove_expired(today)
        self._day = today

    def _performed(self, performer: Performer, seconds: float) -> bool:
        try:
            performer.advance(seconds)
            game, script = performer.game, performer.scene.script
            words = words_at(script, performer.seconds, game.world, self._languages())
            has_news = self._news and performer.seconds < _NEWS_SECONDS
            if has_news:
                news = ScreenText("caption", _in_both(self._news).lines(self._languages()))
                words = [*(each for each in words if each.place != "caption"), news]
            self.viewport.viewer.covered = self.captions.show_words(
                words, self._colours.theme_of(game)
            )
            self.invitation.animate(seconds)
            self._garden_seconds += seconds if script.garden and not has_news else 0
            self.viewport.show_garden(self._garden_seconds if script.garden else None)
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
            self.captions.hold(self.viewport.grab().toImage(), self._settings.fade)
        had_visitor, garden = self.visitor.visit is not None, self.viewport.garden
        made = self.visitor.tower
        self.visitor.end_visit()
        self.setCursor(Qt.CursorShape.BlankCursor)
        set_language(self._language)
        if (towers := self._gallery.towers_of(self._calendar().date())) != garden.towers:
            garden.towers, self._garden_seconds = towers, 0  # where the latest tower stands
        self.performer = None
        self._arrange()
        if self._is_open and had_visitor:
            self.scene_queue.show_garden()
        elif self._is_open:
            self.scene_queue.start(step)
        self._news = N_("The newest tower is the one in the middle!") if made in towers else ""
        self._arrange()
        self._timer.setInterval(_TICK_MS if self.performer else _CLOSED_TICK_MS)
        gc.collect()  # the views' caches are in reference cycles, which are seldom collected
        return_freed_memory()
        self._ticked = self._clock()

    def _show(self, scene: Scene) -> None:
        self.viewport.show_game(scene.game(ON_A_WALL))
        self.performer = Performer(scene, self.viewport.viewer)
        self.viewport.animator.recognise_first(self.viewport.viewer, _RECOGNISING_SECONDS)
        self.viewport.viewer.compose()  # so that a scene that cannot be drawn counts as broken

    def _arrange(self) -> None:
        """The picture ends above the band, so nothing on the band ever covers it."""
        settings, screen = self._settings, self.rect()
        has_band = bool(settings.interactive or settings.credit or settings.logo)
        is_upright = screen.height() > screen.width()
        band_height = _UPRIGHT_BAND * screen.width() if is_upright else _BAND * screen.height()
        top = screen.height() - has_band * round(band_height)
        self.viewport.setGeometry(0, 0, screen.width(), top)
        self.captions.setGeometry(self.viewport.rect())
        self.staff.keypad.setGeometry(screen)
        is_lit = self._is_open or self.visitor.visit is not None
        self.viewport.setVisible(is_lit)
        self.invitation.setVisible(is_lit and has_band)
        if has_band:
            for band in (self.invitation, self.visitor.strip):
                band.setGeometry(screen.adjusted(0, top, 0, 0))
            self.invitation.present(self._invitation_lines(), str(settings.credit or ""))

    def _invitation_lines(self) -> tuple[str, ...]:
        if not self._settings.interactive:
            return ()
        if self.performer and self.performer.scene.touch:
            return _in_both(N_("Touch, and add one!")).lines(self._languages())
        usual = _in_both(N_("Touch, and draw!"))
        return (self._settings.invitation or usual).lines(self._languages())

    def _begin_visit(self, pixel: Pixel) -> None:
        view, ratio = self.viewport, self.devicePixelRatioF()
        is_garden = self.performer and self.performer.scene.script.garden
        self.visits += 1
        self.visitor.begin_visit(
            view.garden.tower_at(*(ratio * n for n in pixel)) if is_garden else None
        )

    def _release(self, performer: Performer, pixel: Pixel) -> None:
        viewer, now = performer.viewer, self._clock()
        point = viewer.projection.ray(*pixel).at_height(-viewer.view.floor_height)
        if now - self._released_at >= _BETWEEN_RELEASES:
            self._released_at = now
            performer.release(
                viewer.view.coordinates.cell(viewer.rig.pose.target if point is None else point)
            )

    def _remove_tower(self) -> None:
        if tower := self.visitor.tower_on_show:
            self._gallery.remove(tower)
            if self.end_card.keepsakes:
                self.end_card.writing.wait(math.inf)  # it may be writing that very keepsake
                self.end_card.keepsakes.remove_todays(tower)
            self._change_scene(1)
            self._news = N_("The tower has been removed.")

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyPress and self.staff.key(event):
                self._idle.touch()
            return True
        if not isinstance(event, QPointerEvent) or event.type() == QEvent.Type.Enter:
            return False
        on_keypad = self.staff.keypad.isVisible()
        # A window is told of a double click as well as of its two presses.
        touches = [] if event.type() == QEvent.Type.MouseButtonDblClick else touches_in(event)
        if touches or isinstance(event, QWheelEvent):
            self._idle.touch()
        if (self.visitor.visit or on_keypad) and any(touch.finger == MOUSE for touch in touches):
            self.setCursor(Qt.CursorShape.ArrowCursor)
        if on_keypad or event.type() == QEvent.Type.TouchCancel:
            self.visitor.let_go()
        if on_keypad:
            return False
        if self.visitor.gestures:
            pass_on_zoom(event, self.visitor.gestures)
        for touch in touches:
            self._touch(touch)
        event.accept()
        return True

    def _touch(self, touch: Touch) -> None:
        self.staff.touch(touch)
        performer = self.performer if self._settings.interactive else None
        is_first = touch.act == "press" and not self.visitor.visit
        if is_first and performer and performer.scene.touch:
            self._release(performer, touch.pixel)
        elif is_first and performer:
            self._begin_visit(touch.pixel)
        self.visitor.touch(touch, is_first=is_first)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()


def _in_both(words: str) -> Polyglot:
    return Polyglot(en=words, ja=translate(words, "ja"))
