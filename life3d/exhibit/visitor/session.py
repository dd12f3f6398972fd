"""Looks after a visitor: their touches and keys, their buttons, and what they are told."""

import datetime
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from life3d.engine import LIFE, PLANE, empty_world
from life3d.exhibit.show.caption_layer import CaptionLayer
from life3d.exhibit.visitor.card_layout import panel_of, room_beside_card
from life3d.exhibit.visitor.controls import HINTS, Controls
from life3d.exhibit.visitor.drawing import STAMPS
from life3d.exhibit.visitor.drawing_session import DrawingSession
from life3d.exhibit.visitor.end_card import EndCard
from life3d.exhibit.visitor.fingers import Touch
from life3d.exhibit.visitor.hands import Hands, hint_for
from life3d.exhibit.visitor.idle import IdleTimer
from life3d.exhibit.visitor.result_summary import sentence
from life3d.exhibit.visitor.scene_control import SceneControl
from life3d.game import Game, Preferences
from life3d.i18n import _, language, set_language
from life3d.playback.narration import counter_of
from life3d.render.words.captions import ScreenText
from life3d.views.colours.theme import theme_of
from life3d.widgets.viewport import Viewport

Key = Qt.Key

ON_A_WALL = Preferences(large_text=True)
_FADE_SECONDS = 0.35
_BETWEEN_BUTTONS = 0.5  # seconds; these change the whole picture, which must not flash
_CHANGING = "again", "earlier", "scene", "pencil", "stamps", "view", "language"
_CARD_SECONDS = 15  # at least
_KEYS: dict[int, str] = {Key.Key_Space: "play", Key.Key_V: "view", Key.Key_L: "language"}
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (8, 0),
    Key.Key_Right: (-8, 0),
    Key.Key_Up: (0, 5),
    Key.Key_Down: (0, -5),
}


class VisitorSession:
    def __init__(
        self,
        screen: QWidget,
        viewport: Viewport,
        captions: CaptionLayer,
        end_card: EndCard,
        idle: IdleTimer,
    ) -> None:
        self._screen, self._viewport, self._captions = screen, viewport, captions
        self._end_card, self._idle = end_card, idle
        self.controls = Controls(screen)
        self.guest: DrawingSession | SceneControl | None = None
        self._scene: Game | None = None  # that was on show
        self._own: DrawingSession | None = None  # kept while its visitor is with the scene
        self._earlier: DrawingSession | None = None  # the tower that a new drawing has displaced
        self._hands, self._since_button = Hands(), 0.0
        self._had_card = False

    def welcome(self, scene: Game, make_room: Callable[[], None], *, to_the_scene: bool) -> None:
        """`make_room` fits the picture above the controls."""
        self._fade()
        self._scene, self._hands, self._since_button = scene, Hands(), 0
        self.guest = self._takeover() if to_the_scene else self._visit()
        self.controls.show()
        make_room()
        if isinstance(self.guest, DrawingSession):
            self.guest.draw_again()  # on a board of the picture's new size

    def see_off(self) -> None:
        self.guest = self._scene = self._own = self._earlier = None
        self.controls.hide()

    def _visit(self) -> DrawingSession:
        self._viewport.show_game(Game(empty_world(LIFE, PLANE), preferences=ON_A_WALL))
        if self._own and not self._own.is_drawing:
            self._earlier = self._own
        self._own = DrawingSession(self._viewport.viewer)
        return self._own

    def _own_again(self) -> DrawingSession:
        if not self._own:
            return self._visit()
        self._viewport.show_game(self._own.game)
        self._own.resume(self._viewport.viewer)
        return self._own

    def _fade(self) -> None:
        self._captions.hold(self._screen.grab().toImage(), _FADE_SECONDS)

    def _takeover(self) -> SceneControl:
        assert self._scene
        self._viewport.show_game(self._scene)
        return SceneControl(self._viewport.viewer)

    @property
    def keepsake(self) -> str | None:
        guest = self.guest
        return (
            self._end_card.name_of(guest)
            if isinstance(guest, DrawingSession) and guest.phase == "card"
            else None
        )

    def is_from_newcomer(self, touch: Touch) -> bool:
        """The buttons still belong to a tower that has been left; the picture is the next one's."""
        if isinstance(self.guest, DrawingSession) and self.guest.is_left:
            return touch.pixel[1] < self.controls.y()
        return self.guest is None

    def room_for_invitation(self, size: QSize) -> QRect | None:
        """In the middle of a blank board, or in the corner of a tower that has been left."""
        guest, picture, room = self.guest, self._viewport.rect(), QRect(QPoint(), size)
        if isinstance(guest, DrawingSession) and guest.is_blank and not guest.stamp:
            room.moveCenter(picture.center())
        elif isinstance(guest, DrawingSession) and guest.is_left:
            top, margin = panel_of(picture.size().toTuple())[0], size.height() // 8
            room.moveBottomRight(
                QPoint(picture.right() - margin, (top or picture.bottom()) - margin)
            )
        else:
            return None
        return room

    def advance(self, seconds: float, day: datetime.date) -> None:
        guest, view = self.guest, self._viewport
        assert guest
        self._since_button += seconds
        if isinstance(guest, DrawingSession):
            guest.card_room = room_beside_card(view.size().toTuple(), inviting=guest.is_left)
        was_drawing = guest.is_drawing
        if guest.advance(seconds):
            view.refresh()
        has_card = isinstance(guest, DrawingSession) and guest.phase == "card"
        if has_card != self._had_card or (guest.is_drawing and not was_drawing):
            self._fade()
            self._idle.grant(_CARD_SECONDS * has_card)
        self._had_card = has_card
        if isinstance(guest, DrawingSession) and has_card:
            self._captions.show_plates({(plate := self._end_card.plate(guest, day)): 1})
            view.viewer.covered = (self._captions.box_of(plate),)
        else:
            view.viewer.covered = self._captions.show_words(_words(guest), theme_of(guest.game))
        self._present_controls(guest)

    def _present_controls(self, guest: DrawingSession | SceneControl) -> None:
        countdown, hint = self._idle.countdown, hint_for(guest)
        card = guest if isinstance(guest, DrawingSession) and guest.phase == "card" else None
        if countdown and card and card.is_left:  # a touch would not keep this tower
            words = _("Back to the show in {seconds}.").format(seconds=countdown)
        elif countdown:
            words = _("Back to the show in {seconds}. Touch to stay.").format(seconds=countdown)
        elif card and self._end_card.awaits_code(card):
            words = _("One moment…")
        elif card and card.is_left:
            words = _("Take a photograph, or touch to draw your own.")
        elif card:
            words = _("Take a photograph!")
        else:
            words = "" if hint in self._hands.obeyed else _(HINTS[hint])
        self.controls.present(
            guest, words, urgent=countdown is not None, has_earlier=bool(self._earlier)
        )

    def touch(self, touch: Touch, *, is_first: bool) -> None:
        """The first touch of all draws, even where a button is about to be."""
        if not self.guest:
            return
        if touch.act == "press" and touch.pixel[1] >= self.controls.y() and not is_first:
            self._press_button(self.controls.tile_at(touch.pixel) or "")
        else:
            if (
                touch.act == "press"
                and isinstance(self.guest, DrawingSession)
                and self.guest.is_sprouting
            ):
                self._fade()
                self.guest.draw_more()
            self._hands.touch(self.guest, touch)
            if self.guest.is_drawing:
                self._viewport.refresh()

    def let_go(self) -> None:
        if self.guest:
            self._hands.lift_all(self.guest)

    def zoom(self, factor: float) -> None:
        if self.guest and not self.guest.is_drawing:
            self.guest.camera.zoom(factor)

    def key(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and self.guest and not self.guest.is_drawing:
            self.guest.camera.turn(*_ARROWS[event.key()])
        elif event.key() in _KEYS and not event.isAutoRepeat():
            self._press_button(_KEYS[event.key()])

    def _press_button(self, name: str) -> None:
        guest = self.guest
        if not (guest and name) or (name in _CHANGING and self._since_button < _BETWEEN_BUTTONS):
            return
        self.let_go()
        if name in _CHANGING:
            self._since_button = 0
            self._fade()
        if name == "language":
            set_language("en" if language() == "ja" else "ja")
        elif name == "scene":
            self.guest = self._takeover()
        elif name == "earlier":
            self._own, self._earlier = self._earlier, None
            self.guest = self._own_again()
        elif name == "again":
            self.guest = self._visit() if isinstance(guest, DrawingSession) else self._own_again()
        elif name == "look":
            guest.look()
        elif isinstance(guest, DrawingSession):
            _press_in_a_visit(guest, name)
        elif name == "play":
            guest.toggle_play()
        elif name == "add":
            guest.take_pencil()
        elif name == "view":
            guest.next_view()
        self._viewport.refresh()


def _press_in_a_visit(visit: DrawingSession, name: str) -> None:
    if name in ("stamps", "pencil", *STAMPS):
        visit.draw_more()
        visit.stamp = {"stamps": "glider", "pencil": None}.get(name, name)
    elif name == "rewind":
        visit.rewind()
    elif name == "taller":
        visit.grow_taller()
    elif name == "play":
        visit.look()


def _words(guest: DrawingSession | SceneControl) -> list[ScreenText]:
    if isinstance(guest, DrawingSession) and guest.phase == "grown":
        return [ScreenText("title", (sentence(guest.offspring, guest.game.world),))]
    if isinstance(guest, DrawingSession) and guest.has_withered:
        return [ScreenText("title", (_("That was gone in a moment. Draw some more!"),))]
    is_bare = isinstance(guest, DrawingSession) and guest.is_drawing
    return [] if is_bare else [counter_of(guest.game.world)]
