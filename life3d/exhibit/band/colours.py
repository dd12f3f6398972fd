"""The museum's colours, with inks that can be read on them."""

from typing import NamedTuple

from life3d.views.colours.theme import rgb


class BandColours(NamedTuple):
    ground: str
    accent: str

    @property
    def ink(self) -> str:
        return _ink_on(self.ground)

    @property
    def on_accent(self) -> str:
        return _ink_on(self.accent)


def _ink_on(colour: str) -> str:
    return "#0b0d1c" if rgb(colour) @ (0.3, 0.59, 0.11) > 0.55 else "#ffffff"
