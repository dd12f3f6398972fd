"""What the supervisor and the display tell each other, as lines of JSON."""

from pathlib import Path

from pydantic import BaseModel

from life3d.i18n import Language
from life3d.playback.playlist import KioskSettings


class Orders(BaseModel):
    """The first line of the display's standard input, whose end tells it to quit."""

    scenes: tuple[Path, ...]
    first: int = 0
    kiosk: KioskSettings
    language: Language
    windowed: bool


class Heartbeat(BaseModel):
    """A line of the display's standard output, sent twice a second while its window answers."""

    index: int
    scene: str
    generation: int = 0
    frames: int = 0
    visitor: bool = False
    ended: bool = False  # by staff
