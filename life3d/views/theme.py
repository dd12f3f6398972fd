"""The colours of the scene and the panel. Cubes stay cool, so that the marks stand out."""

import functools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from life3d.game import Game
from life3d.game.look import ThemeName


@dataclass(frozen=True)
class Theme:
    sky: tuple[str, str]  # top, bottom
    floor: str
    slab: str
    grid: str
    rim: str
    glow: str
    ages: tuple[str, ...]  # newborn to old
    time: tuple[str, ...]  # past to present, low to high, centre to rim
    present: str
    birth: str
    death: str
    ghost: str
    panel: str
    control: str
    border: str
    text: str
    muted: str
    faint: str  # of what is disabled
    accent: str
    on_accent: str


DARK = Theme(
    sky=("#161d3a", "#05070f"),
    floor="#121a2e",
    slab="#1a2442",
    grid="#2c3b63",
    rim="#4a64ad",
    glow="#1d4f8c",
    ages=("#ace9ff", "#5fcbfb", "#42a5f7", "#4480f6", "#5568f2", "#7a62f0"),
    time=("#3a2fa8", "#7433bd", "#c13b9e", "#f2596f", "#fb9143", "#ffcb66"),
    present="#f2fbff",
    birth="#3cf08e",
    death="#ff3355",
    ghost="#ffc857",
    panel="#0f1528",
    control="#1b2441",
    border="#2b375e",
    text="#e4ebff",
    muted="#98a6cd",
    faint="#4d587a",
    accent="#5cc6fa",
    on_accent="#06121f",
)

LIGHT = Theme(
    sky=("#f7f9fe", "#d3dcee"),
    floor="#ffffff",
    slab="#aebbd8",
    grid="#b9c5e0",
    rim="#5b73b5",
    glow="#d2e6fb",
    ages=("#5fd0f5", "#35aef0", "#2b8be8", "#346ae0", "#4653d4", "#6347c9"),
    time=("#3a2fa8", "#7433bd", "#c13b9e", "#ee5069", "#f88633", "#f9b83e"),
    present="#35aef0",
    birth="#00a14e",
    death="#f01235",
    ghost="#f5a300",
    panel="#f4f6fc",
    control="#ffffff",
    border="#c2cce3",
    text="#16203c",
    muted="#525f85",
    faint="#a9b1c6",
    accent="#1668cf",
    on_accent="#ffffff",
)


@functools.cache
def theme_for(name: ThemeName, colour_blind: bool = False) -> Theme:
    theme = DARK if name == "dark" else LIGHT
    if not colour_blind:
        return theme
    # Marks differ in lightness as well as hue, and time runs along the blue-yellow axis.
    return replace(
        theme,
        birth="#fff06a" if name == "dark" else "#00487f",
        death="#e66100",
        ghost="#f0a8d4" if name == "dark" else "#e8c400",
        time=("#26358c", "#2f66b3", "#4f9bbd", "#a6bd9a", "#f5dc4e"),
    )


def theme_of(game: Game) -> Theme:
    return theme_for(game.look.theme, game.look.colour_blind)


def rgb(colour: str) -> NDArray[np.float64]:
    """Red, green and blue from 0 to 1."""
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255


def ramp(stops: tuple[str, ...], at: NDArray[np.floating]) -> NDArray[np.float64]:
    """The colours at places from 0 to 1 along evenly spaced stops."""
    places, channels = np.linspace(0, 1, len(stops)), np.array([rgb(stop) for stop in stops]).T
    return np.stack([np.interp(at, places, channel) for channel in channels], axis=-1)
