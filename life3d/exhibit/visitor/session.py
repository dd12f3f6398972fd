"""Looks after a visitor: their touches and keys, their buttons, and what they are told."""

import datetime
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from life3d.app.controls import Button
from life3d.app.input.gestures import Gestures, Touch
from life3d.engine import LIFE, PLANE, empty_world
from life3d.exhibit.visitor.activity import Activity
from life3d.exhibit.visitor.button_strip import ButtonStrip
from life3d.exhibit.visitor.card_layout import panel_of, room_beside_card
from life3d.exhibit.visitor.drawing_session import DrawingSession
from life3d.exhibit.visitor.end_card import EndCard
from life3d.exhibit.visitor.idle import IdleTimer
from life3d.exhibit.visitor.scene_control import SceneControl
from life3d.game import Game, Preferences
from life3d.i18n import _, language, set_language
from life3d.views.colours.theme import theme_of
from life3d.views.viewer import Viewer
from life3d.widgets.captions import CaptionLayer
from life3d.widgets.viewport import Viewport

Key = Qt.Key

ON_A_WALL = Preferences(large_text=True)
_FADE_SECONDS = 0.35
_BETWEEN_BUTTONS = 0.5  # seconds; these change the whole picture, which must not flash
_CHANGING = "again", "earlier", "scene", "pencil", "stamps", "view", "language"
_CARD_SECONDS = 15  # at least
_KEYS: dict[int, tuple[str, ...]] = {  # each presses the first of these buttons that is there
    Key.Key_Space: ("play", "look"),
    Key.Key_V: ("view",),
    Key.Key_L: ("language",),
}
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
        self.strip = ButtonStrip(screen)
        self.see_off()

    def see_off(self) -> None:
        self.activity: Activity | None = None
        self.gestures: Gestures | None = None
        self._scene: Game | None = None  # that was on show
        self._own: DrawingSession | None = None  # kept while its visitor is with the scene
        self._earlier: DrawingSession | None = None  # the tower that a new drawing has displaced
        self._obeyed: set[str] = set()
        self._since_button = 0.0
        self._had_card = False
        self.strip.hide()

    def welcome(self, scene: Game, make_room: Callable[[], None], *, to_the_scene: bool) -> None:
        """`make_room` fits the picture above the buttons."""
        self._fade()
        self._scene, self._since_button = scene, 0
        self._obeyed.clear()
        if to_the_scene:
            self._play_with_scene()
        else:
            self._draw_anew()
        self.strip.show()
        make_room()
        if self._drawing:
            self._drawing.draw_again()  # on a board of the picture's new size

    @property
    def _drawing(self) -> DrawingSession | None:
        """The visitor's own drawing, if it is on screen."""
        return self._own if self.activity is self._own else None

    @property
    def _card(self) -> DrawingSession | None:
        """The drawing whose card is on screen."""
        return self._drawing if self._drawing and self._drawing.phase == "card" else None

    def _begin(self, activity: Activity) -> None:
        self.activity, self.gestures = activity, Gestures(activity)

    def _viewer_of(self, game: Game) -> Viewer:
        self._viewport.show_game(game)
        return self._viewport.viewer

    def _draw_anew(self) -> None:
        if self._own and not self._own.is_drawing:
            self._earlier = self._own
        game = Game(empty_world(LIFE, PLANE), preferences=ON_A_WALL)
        self._own = DrawingSession(self._viewer_of(game), self._obeyed)
        self._begin(self._own)

    def _return_to_own(self) -> None:
        if self._own:
            self._own.resume(self._viewer_of(self._own.game))
            self._begin(self._own)
        else:
            self._draw_anew()

    def _return_to_earlier(self) -> None:
        self._own, self._earlier = self._earlier, None
        self._return_to_own()

    def _play_with_scene(self) -> None:
        assert self._scene
        self._begin(SceneControl(self._viewer_of(self._scene), self._obeyed))

    def _fade(self) -> None:
        self._captions.hold(self._screen.grab().toImage(), _FADE_SECONDS)

    @property
    def keepsake(self) -> str | None:
        return self._end_card.name_of(self._card) if self._card else None

    def is_from_newcomer(self, touch: Touch) -> bool:
        """The buttons still belong to a tower that has been left; the picture is the next one's."""
        if self._card and self._card.is_left:
            return touch.pixel[1] < self.strip.y()
        return self.activity is None

    def room_for_invitation(self, size: QSize) -> QRect | None:
        """Find the middle of a blank board, or the corner of a tower that has been left."""
        drawing, picture, room = self._drawing, self._viewport.rect(), QRect(QPoint(), size)
        if drawing and drawing.is_blank and not drawing.stamp:
            room.moveCenter(picture.center())
        elif drawing and drawing.is_left:
            foot = panel_of(picture.size().toTuple())[0] or picture.bottom()
            margin = size.height() // 8
            room.moveBottomRight(QPoint(picture.right() - margin, foot - margin))
        else:
            return None
        return room

    def advance(self, seconds: float, day: datetime.date) -> None:
        activity, view = self.activity, self._viewport
        assert activity
        self._since_button += seconds
        if drawing := self._drawing:
            drawing.card_room = room_beside_card(view.size().toTuple(), inviting=drawing.is_left)
        was_drawing = activity.is_drawing
        if activity.advance(seconds):
            view.refresh()
        card = self._card
        if bool(card) != self._had_card or (activity.is_drawing and not was_drawing):
            self._fade()
            self._idle.grant(_CARD_SECONDS if card else 0)
        self._had_card = bool(card)
        if card:
            plate = self._end_card.plate(card, day)
            self._captions.show_plates({plate: 1})
            view.viewer.covered = (self._captions.box_of(plate),)
        else:
            words = activity.words()
            view.viewer.covered = self._captions.show_words(words, theme_of(activity.game))
        is_urgent = self._idle.countdown is not None
        self.strip.present(self._buttons(activity), self._advice(activity), urgent=is_urgent)

    def _advice(self, activity: Activity) -> str:
        countdown, card = self._idle.countdown, self._card
        if countdown and card and card.is_left:  # a touch would not keep this tower
            return _("Back to the show in {seconds}.").format(seconds=countdown)
        if countdown:
            return _("Back to the show in {seconds}. Touch to stay.").format(seconds=countdown)
        if card and self._end_card.awaits_code(card):
            return _("One moment…")
        if card and card.is_left:
            return _("Take a photograph, or touch to draw your own.")
        if card:
            return _("Take a photograph!")
        return "" if activity.hint in self._obeyed else _(activity.hint)

    def _buttons(self, activity: Activity) -> list[Button]:
        effects = {
            "again": self._draw_anew if self._drawing else self._return_to_own,
            "earlier": self._return_to_earlier,
            "scene": self._play_with_scene,
        }
        buttons = activity.buttons(has_earlier=self._earlier is not None)
        for button in buttons:
            button.effect = effects.get(button.id, button.effect)
        if language() == "ja":
            switch = Button("English", lambda: set_language("en"), "translate", id="language")
        else:
            switch = Button("日本語", lambda: set_language("ja"), "translate", id="language")
        return [*buttons, switch]

    def touch(self, touch: Touch, *, is_first: bool) -> None:
        """The first touch of all draws, even where a button is about to be."""
        if not (self.activity and self.gestures):
            return
        if touch.act == "press" and touch.pixel[1] >= self.strip.y() and not is_first:
            self._press(self.strip.button_at(touch.pixel))
            return
        if touch.act == "press" and self._drawing and self._drawing.is_sprouting:
            self._fade()
            self._drawing.draw_more()
        elif touch.act == "press" and not self.activity.is_drawing:
            self.activity.look()
        self.gestures.touch(touch)
        if self.activity.is_drawing:
            self._viewport.refresh()

    def let_go(self) -> None:
        if self.gestures:
            self.gestures.cancel()

    def key(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and self.activity and not self.activity.is_drawing:
            self.activity.camera.turn(*_ARROWS[event.key()])
        elif event.key() in _KEYS and not event.isAutoRepeat():
            self._press(*_KEYS[event.key()])

    def _press(self, *ids: str | None) -> None:
        assert self.activity
        buttons = {button.id: button for button in self._buttons(self.activity)}
        button = next((buttons[id] for id in ids if id in buttons), None)
        if button is None or button.why_disabled:
            return
        if button.id in _CHANGING:
            if self._since_button < _BETWEEN_BUTTONS:
                return
            self._since_button = 0
            self._fade()
        self.let_go()
        button.effect()
        self._viewport.refresh()
