"""The museum's colours, with inks that can be read on them."""

from dataclasses import replace
from typing import NamedTuple

from life3d.game import Game
from life3d.views.colours.theme import Theme, rgb, theme_of


class BandColours(NamedTuple):
    ground: str
    accent: str

    def theme_of(self, game: Game) -> Theme:
        """For captions, whose rule takes the accent."""
        return replace(theme_of(game), ghost=self.accent)

    @property
    def ink(self) -> str:
        return _ink_on(self.ground)

    @property
    def on_accent(self) -> str:
        return _ink_on(self.accent)


def _ink_on(colour: str) -> str:
    return "#0b0d1c" if rgb(colour) @ (0.3, 0.59, 0.11) > 0.55 else "#ffffff"
