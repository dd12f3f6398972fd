"""Looks after a visitor: their touches, their buttons, and what is kept of their tower."""

import datetime
import functools
import itertools
import math

from PIL import Image, ImageDraw
from PySide6.QtWidgets import QWidget

from life3d.app.controls import Button
from life3d.app.input.gestures import Gestures, Touch
from life3d.engine import LIFE, PLANE, empty_world
from life3d.exhibit.band.colours import BandColours
from life3d.exhibit.band.strip import ButtonStrip
from life3d.exhibit.keeping.gallery import Gallery
from life3d.exhibit.visitor.card_layout import room_beside
from life3d.exhibit.visitor.drawing import CELLS_ALONG
from life3d.exhibit.visitor.end_card import EndCard
from life3d.exhibit.visitor.idle import IdleTimer
from life3d.exhibit.visitor.visit import PAUSE_SECONDS, Visit
from life3d.game import Game, Preferences
from life3d.i18n import LANGUAGE_NAMES, _, other_language, set_language
from life3d.render.words.captions import Plate, plates_for
from life3d.saves.visitor_towers import VisitorTower
from life3d.views.colours.theme import PALETTES
from life3d.views.lettering import ScreenText
from life3d.widgets.captions import CaptionLayer
from life3d.widgets.viewport import Viewport

ON_A_WALL = Preferences(large_text=True)
_FADE_SECONDS = 0.35
_BETWEEN_BUTTONS = 0.4  # seconds; each changes much of the picture, which must not flash
_CALM_SECONDS = 2.5  # without a press, before a child who hammers on Grow can leave the card
_CARD_SECONDS = 15  # at least


class VisitorSession:
    def __init__(
        self,
        screen: QWidget,
        viewport: Viewport,
        captions: CaptionLayer,
        end_card: EndCard,
        gallery: Gallery,
        idle: IdleTimer,
        colours: BandColours,
        *,
        offers_languages: bool,
    ) -> None:
        self._offers_languages = offers_languages
        self._viewport, self._captions = viewport, captions
        self._end_card, self._gallery, self._idle = end_card, gallery, idle
        self._colours, self.strip = colours, ButtonStrip(screen, colours)
        self._palettes = itertools.cycle(PALETTES)
        self.end_visit()

    def end_visit(self) -> None:
        self.visit: Visit | None = None
        self.gestures: Gestures | None = None
        self.tower: VisitorTower | None = None  # the last that this drawing has grown into
        self.is_done = False
        self._touched_tower: VisitorTower | None = None  # in the garden, by the first touch
        self._since_button, self._since_refusal = 0.0, math.inf
        self._phase = ""
        self.strip.hide()

    def begin_visit(self, touched: VisitorTower | None = None) -> None:
        """Open an empty board. If all that follows is a tap, the `touched` tower is replayed."""
        self._fade()
        self.end_visit()
        self._viewport.show_game(Game(empty_world(LIFE, PLANE), preferences=ON_A_WALL))
        self.visit = Visit(self._viewport.viewer, next(self._palettes))
        self.gestures, self._touched_tower = Gestures(self.visit), touched
        self.strip.show()

    def _fade(self) -> None:
        self._captions.hold(self._viewport.grab().toImage(), _FADE_SECONDS)

    @property
    def tower_on_show(self) -> VisitorTower | None:
        visit = self.visit
        return (visit.replayed or self.tower) if visit and not visit.is_on_board else None

    def advance(self, seconds: float, day: datetime.date, garden_seconds: float) -> None:
        visit, view = self.visit, self._viewport
        assert visit
        self._since_button += seconds
        self._since_refusal += seconds
        if visit.advance(seconds):
            view.refresh()
        if visit.phase != self._phase:
            self._enter_phase(visit, day)
        if visit.is_moving_on:
            self._idle.touch()
        view.show_garden(garden_seconds, *([_dots(view.real_size)] if visit.is_on_board else []))
        if visit.phase == "card" and self.tower:
            cubes = sum(world.population for world in visit.worlds)
            card = self._end_card.plate(self.tower, cubes, day)
            visit.card_room = room_beside(card, view.real_size)
            words = plates_for(
                self._words(visit), view.real_size, self._colours.theme_of(visit.game)
            )
            self._captions.show_plates({card: 1, **words})
        else:
            self._captions.show_words(self._words(visit), self._colours.theme_of(visit.game))
        left = visit.seconds_to_draw
        self.strip.present(self._buttons(visit), 0 if left is None else left / PAUSE_SECONDS)

    def _enter_phase(self, visit: Visit, day: datetime.date) -> None:
        self._phase = visit.phase
        if visit.phase == "card":
            self._idle.grant(_CARD_SECONDS)
            self._fade()
        if visit.phase == "growing" and not visit.replayed:
            earlier, self.tower = self.tower, VisitorTower.of(visit.worlds[0], visit.palette)
            self._gallery.add(self.tower, day, in_place_of=earlier)

    def _words(self, visit: Visit) -> list[ScreenText]:
        words, is_top_taken = visit.words(), visit.is_drawn_high or visit.phase == "card"
        if countdown := self._idle.countdown:
            words = _("Back to the show in {seconds}. Touch to stay.").format(seconds=countdown)
        return [ScreenText("caption" if is_top_taken else "title", (words,))] if words else []

    def _buttons(self, visit: Visit) -> list[Button]:
        other = other_language()
        switch = (
            [Button(LANGUAGE_NAMES[other], lambda: set_language(other), "translate", id="language")]
            if self._offers_languages
            else []
        )
        if visit.is_on_board:
            left, why_not = visit.seconds_to_draw, "nothing is drawn" if visit.is_blank else None
            words = _("Grow!") if left is None else f"{_('Grow!')}  {math.ceil(left)}"
            return [
                Button(_("Take back"), visit.undo, "undo", id="undo", why_disabled=why_not),
                Button(_("Colour"), visit.next_colour, "palette", id="colour", tip=visit.palette),
                Button(words, visit.go_on, "sprout", "primary", id="grow", why_disabled=why_not),
                *switch,
            ]
        more = Button(_("Draw more"), visit.draw_more, "pencil", id="more")
        new = Button(_("New drawing"), self.begin_visit, "gesture", "primary", id="new")
        done = Button(_("Finish"), self._finish, "check-bold", id="done")
        if visit.replayed:
            return [new, done, *switch]
        if visit.phase != "card":  # or one press too many on Grow would lose the card
            new.why_disabled = done.why_disabled = "the card is still to come"
        return [more, new, done, *switch]

    def _finish(self) -> None:
        self.is_done = True

    def touch(self, touch: Touch, *, is_first: bool) -> None:
        """The first touch of all presses no button, since none was there to be seen."""
        if not (self.visit and self.gestures):
            return
        if touch.act == "press" and touch.pixel[1] >= self.strip.y():
            self._press(None if is_first else self.strip.button_at(touch.pixel))
            return
        self.gestures.touch(touch)
        if touch.act == "lift":
            touched, self._touched_tower = self._touched_tower, None
            if touched and self.visit.drawing.is_one_tap:
                self.visit.replay(touched)
        self._viewport.refresh()

    def let_go(self) -> None:
        if self.gestures:
            self.gestures.cancel()

    def forget_stroke(self) -> None:
        """The last stroke was a member of staff holding a corner."""
        if self.visit and self.visit.drawing.is_touched:
            self.visit.undo()
            self._viewport.refresh()

    def _press(self, id: str | None) -> None:
        assert self.visit
        button = next((each for each in self._buttons(self.visit) if each.id == id), None)
        is_hammering = id in ("new", "done") and self._since_refusal < _CALM_SECONDS
        if button and (button.why_disabled or is_hammering):
            self._since_refusal = 0
        elif button and self._since_button >= _BETWEEN_BUTTONS:
            self._since_button = 0
            self._fade()
            self.let_go()
            button.effect()
            self._viewport.refresh()


@functools.lru_cache(maxsize=1)
def _dots(size: tuple[int, int]) -> Plate:
    """One for each square of the board."""
    image = Image.new("RGBA", size)
    side, draw = max(size) / CELLS_ALONG, ImageDraw.Draw(image)
    counts = [int(length / side + 0.01) for length in size]
    for square in itertools.product(*map(range, counts)):
        places = zip(size, square, counts, strict=True)
        middle = [length / 2 + (index + 0.5 - count / 2) * side for length, index, count in places]
        draw.circle(middle, side / 16, (170, 180, 235, 175))
    return Plate(image, 0, 0)
