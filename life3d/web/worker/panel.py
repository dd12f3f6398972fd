"""Sends the page those regions of the panel and the cards that have changed."""

import dataclasses

from life3d.app.app import App
from life3d.app.cards.cards import cards
from life3d.app.event_loop import Timer
from life3d.app.panel.panel import Panel
from life3d.i18n import _, language
from life3d.views.colours.theme import theme_of
from life3d.web.worker.controls import ControlWriter
from life3d.web.worker.messages import Json, Post, send

_INTERVAL = 0.12  # seconds, while the world plays; listing the panel costs as much as a frame


class PanelSender:
    def __init__(self, app: App, post: Post, *, by_touch: bool) -> None:
        self._app, self._post = app, post
        self.pages = Panel(app)
        self.controls = ControlWriter(app, by_touch=by_touch)
        self._timer = Timer(app.loop, self._send_all)
        self._sent: Json = {}

    @property
    def is_stale(self) -> bool:
        return self._timer.is_active

    def refresh(self) -> None:
        if not self._timer.is_active:
            self._timer.start(_INTERVAL)

    def refresh_now(self) -> None:
        self._timer.start(0)

    def _send_all(self) -> None:
        pages, describe = self.pages, self.controls.describe
        self._send(
            transport=describe("transport", pages.transport()),
            page=describe("page", pages.page()),
            tabs=describe("tabs", pages.tabs()),
            setting=self._setting(),
            **self._over_the_picture(),
        )

    def send_cards(self) -> None:
        self._send(**self._over_the_picture())

    def _over_the_picture(self) -> Json:
        world, describe = self._app.game.world, self.controls.describe
        described = [
            {field.name: getattr(card, field.name) for field in dataclasses.fields(card)}
            | {
                "controls": describe(f"{card.id} card", card.controls),
                "buttons": describe(f"{card.id} buttons", card.buttons),
            }
            for card in cards(self._app)
        ]
        return {
            "cards": described,
            "captions": [vars(words) for words in self._app.scenes.words()],
            "counts": {
                "generation": str(world.generation),
                "population": str(world.live_population),
            },
        }

    def _setting(self) -> Json:
        app, game = self._app, self._app.game
        theme = theme_of(game)
        return {
            "title": app.title,
            "language": language(),
            "colours": {name: each for name, each in vars(theme).items() if isinstance(each, str)},
            "isPale": theme.is_pale,
            "isLarge": game.preferences.large_text,
            "isStill": game.preferences.reduced_motion,
            "isPresenting": app.presentation.is_on,
            "isUnsaved": bool(app.unsaved),
            "page": app.navigation.page,
            "exercise": game.exercise.id if game.exercise else "",
            "isPlacing": bool(game.editor.ghost),
            "words": {
                "picture": _("3D view"),
                "handle": _("More controls"),
            },
        }

    def _send(self, **regions: object) -> None:
        if changed := {name: now for name, now in regions.items() if now != self._sent.get(name)}:
            self._sent |= changed
            send(self._post, "panel", regions=changed)
