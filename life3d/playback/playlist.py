"""A playlist: the scenes that the kiosk shows in turn, and the kiosk's settings."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_validator

from life3d.formats.tomlfile import Table, read_toml, validate
from life3d.i18n import Language, _
from life3d.playback.scene import SHIPPED, is_playlist, scene_of
from life3d.playback.scene_file import Name

DEFAULT_PLAYLIST = SHIPPED / "playlist.toml"


class KioskSettings(Table):
    language: Language | None = None  # None follows the system
    both_languages: bool = True
    interactive: bool = True
    idle: Annotated[float, Field(ge=1, le=3600)] = 45  # seconds, the countdown included
    countdown: Annotated[float, Field(ge=0, le=600)] = 10
    fade: Annotated[float, Field(ge=0, le=10)] = 1.2
    pin: str | None = None

    @field_validator("pin")
    @classmethod
    def _is_digits(cls, pin: str | None) -> str | None:
        if pin is not None and not (pin.isascii() and pin.isdigit() and 4 <= len(pin) <= 12):
            raise ValueError(_("should be 4 to 12 digits"))
        return pin


class _PlaylistFile(Table):
    version: Literal[1]
    scenes: Annotated[list[Name], Field(min_length=1, max_length=1000)]
    kiosk: KioskSettings = KioskSettings()


@dataclass(frozen=True)
class Playlist:
    """Its scenes are only named: each is read when its turn comes, and may be broken."""

    scenes: tuple[Path, ...]
    kiosk: KioskSettings = KioskSettings()  # noqa: RUF009 (frozen)


def load_playlist(path: str | os.PathLike[str]) -> Playlist:
    """A playlist file, or a scene file as a playlist of one."""
    path = Path(path)
    data = read_toml(path)
    if not is_playlist(data):
        return Playlist((scene_of(data, path).path,))
    file = validate(_PlaylistFile, data, path)
    return Playlist(tuple(_found(name, path.parent) for name in file.scenes), file.kiosk)


def _found(name: str, folder: Path) -> Path:
    """A name with no ending, such as "glider", may be that of a shipped scene."""
    candidates = folder / name, folder / f"{name}.toml", SHIPPED / f"{name}.toml"
    return next(filter(os.path.isfile, candidates), candidates[0])
