"""Holds the colours of the scene and the panel. Cubes stay cool, so that the marks stand out."""

import functools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from life3d.game import Game
from life3d.game.looks.look import PaletteName, ThemeName


@dataclass(frozen=True)
class Theme:
    sky: tuple[str, str]  # top, bottom
    floor: str
    slab: str
    grid: str
    rim: str
    glow: str  # round a newborn cube
    trail: str
    haze: str  # what distant cubes fade into
    ages: tuple[str, ...]  # newborn to old
    time: tuple[str, ...]  # past to present, low to high, centre to rim
    kinds: tuple[str, str, str, str]  # still, oscillator, spaceship, gun
    unsettled: str
    present: str
    birth: str
    death: str
    cross: str  # on a cube of any colour
    ghost: str
    panel: str
    control: str
    border: str
    text: str
    muted: str
    faint: str  # of what is disabled
    accent: str
    on_accent: str
    warning: str  # of letters

    @property
    def seams(self) -> tuple[str, str]:
        """The arrows on two pairs of joined edges."""
        return self.kinds[2], self.kinds[3]

    @property
    def is_pale(self) -> bool:
        return bool(rgb(self.floor).mean() > 0.5)


DARK = Theme(
    sky=("#0c1022", "#0c1022"),
    floor="#2d3860",
    slab="#161e38",
    grid="#5c6fab",
    rim="#4a64ad",
    glow="#7fd8ff",
    trail="#3274c4",
    haze="#141a33",
    ages=("#ace9ff", "#5fcbfb", "#42a5f7", "#4480f6", "#5568f2", "#7a62f0"),
    time=("#3a2fa8", "#7433bd", "#c13b9e", "#f2596f", "#fb9143", "#ffcb66"),
    kinds=("#4a9fff", "#ff5fb0", "#ffab24", "#2fdcae"),
    unsettled="#a3acd6",
    present="#f2fbff",
    birth="#3cf08e",
    death="#ff3355",
    cross="#ff3355",
    ghost="#ffc857",
    panel="#0f1528",
    control="#1b2441",
    border="#2b375e",
    text="#e4ebff",
    muted="#98a6cd",
    faint="#4d587a",
    accent="#5cc6fa",
    on_accent="#06121f",
    warning="#ffc857",
)

LIGHT = Theme(
    sky=("#f7f9fe", "#d3dcee"),
    floor="#ffffff",
    slab="#aebbd8",
    grid="#5d6c99",
    rim="#34467f",
    glow="#7fdcff",
    trail="#8fc1f7",
    haze="#c9d3ea",
    ages=("#5fd0f5", "#35aef0", "#2b8be8", "#346ae0", "#4653d4", "#6347c9"),
    time=("#3a2fa8", "#7433bd", "#c13b9e", "#ee5069", "#f88633", "#f9b83e"),
    kinds=("#1f66e5", "#e8388a", "#f09200", "#00a383"),
    unsettled="#8790b0",
    present="#22305e",
    birth="#00a14e",
    death="#f01235",
    cross="#8c0020",
    ghost="#f5a300",
    panel="#f4f6fc",
    control="#ffffff",
    border="#c2cce3",
    text="#16203c",
    muted="#525f85",
    faint="#a9b1c6",
    accent="#1668cf",
    on_accent="#ffffff",
    warning="#9a4a00",
)


# Each runs from the past to the present.
PALETTES: dict[PaletteName, tuple[str, ...]] = {
    "sunset": DARK.time,
    "sea": ("#23279c", "#1d55dd", "#1590f2", "#18c6ee", "#4cf0dc", "#c4fff0"),
    "forest": ("#0b4a6b", "#08807a", "#10b46c", "#52dd55", "#b4f24a", "#f6ff9c"),
    "blossom": ("#5c1a8c", "#a81d92", "#ee2f8e", "#ff6a9e", "#ffa5b8", "#ffe2dc"),
    "violet": ("#1f2590", "#4634d6", "#7a4df7", "#ab72ff", "#dba0ff", "#fbdcff"),
    "gold": ("#7a1446", "#c42a2c", "#f25c17", "#ff961c", "#ffcb3d", "#fff4a3"),
}


@functools.cache
def theme_for(
    name: ThemeName, colour_blind: bool = False, palette: PaletteName = "sunset", glow: bool = False
) -> Theme:
    theme = DARK if name == "dark" else LIGHT
    if palette != "sunset" or glow:
        theme = replace(theme, time=PALETTES[palette], ages=PALETTES[palette][:0:-1])
    if glow and name == "dark":
        deep = rgb(theme.time[0])
        theme = replace(
            theme,
            present=_spelt(0.5 + rgb(theme.time[-1]) / 2),
            sky=("#03040e", _spelt(deep * 0.3)),
            haze=_spelt(deep * 0.4),
        )
    if not colour_blind:
        return theme
    # Marks differ in lightness as well as hue, and time runs along the blue-yellow axis.
    return replace(
        theme,
        birth="#fff06a" if name == "dark" else "#00487f",
        death="#e66100",
        cross="#3d0a00" if name == "light" else "#c43c00",
        kinds=("#2f7fff", "#d55e00", "#f0e442" if name == "dark" else "#e6c800", "#8fe3f5"),
        unsettled="#80869a",
        ghost="#f0a8d4" if name == "dark" else "#e8c400",
        time=("#26358c", "#2f66b3", "#4f9bbd", "#a6bd9a", "#f5dc4e"),
    )


def theme_of(game: Game) -> Theme:
    look = game.look
    return theme_for(look.theme, look.colour_blind, look.palette, look.glow)


def rgb(colour: str) -> NDArray[np.float64]:
    """Turn "#rrggbb" into red, green and blue from 0 to 1."""
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255


def ramp(stops: tuple[str, ...], at: NDArray[np.floating]) -> NDArray[np.float64]:
    """Blend evenly spaced colours, at places from 0 to 1 along them."""
    places, channels = np.linspace(0, 1, len(stops)), np.array([rgb(stop) for stop in stops]).T
    return np.stack([np.interp(at, places, channel) for channel in channels], axis=-1)


def legible(colour: str, theme: Theme) -> str:
    """Move a rule's colour toward that of the text, if a line of it would be lost on the panel."""
    ink, gap = rgb(colour), abs((rgb(colour) - rgb(theme.panel)) @ (0.3, 0.59, 0.11))
    return _spelt(ink + (rgb(theme.text) - ink) * max(0.0, 0.4 - float(gap)))


def _spelt(colour: NDArray[np.float64]) -> str:
    return "#" + (colour * 255).round().astype(np.uint8).tobytes().hex()
