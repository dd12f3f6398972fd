"""What the supervisor and the display tell each other, as lines of JSON."""

import os
from pathlib import Path

from pydantic import BaseModel, Field

from life3d.i18n import Language
from life3d.playback.playlist import KioskSettings


class DisplaySettings(BaseModel):
    """What the display is to show. The supervisor writes it to its standard input."""

    scenes: tuple[Path, ...]
    first: int = 0
    kiosk: KioskSettings
    language: Language
    windowed: bool
    at: float = 0  # seconds into the first scene
    fallback: bool = False  # the shipped show stands in for a broken playlist
    supervisor: int = Field(default_factory=os.getpid)  # the display ends when that process does


class Heartbeat(BaseModel):
    """A line of the display's standard output, sent twice a second while its window answers."""

    pid: int  # on Windows, the process that the supervisor started may be only a launcher
    index: int
    scene: str
    generation: int = 0
    frames: int = 0
    visitor: bool = False
    visits: int = 0  # since this display started
    fallback: bool = False
    keepsakes_full: bool = False
    ended: bool = False  # by staff
