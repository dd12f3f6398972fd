"""Reads a playlist: the scenes that the kiosk shows in turn, and the kiosk's settings."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from life3d.errors import LifeError
from life3d.formats.toml.tables import Table, Words, mistakes_in, read_toml, validate
from life3d.i18n import Language, _
from life3d.playback.files.keys import LANGUAGE_CODE, Name, Polyglot
from life3d.playback.hours import Day, Hours
from life3d.playback.scene import SHIPPED, is_playlist, scene_of, shipped_scene

VERSION = 3
DEFAULT_PLAYLIST = SHIPPED / "playlist.toml"
GARDEN = SHIPPED / "garden.toml"


def _language_code(code: str) -> str:
    if not re.fullmatch(LANGUAGE_CODE, code) or code == "jp":
        raise ValueError(_('should be the code of a language, such as "ja", "fr" or "zh-Hans"'))
    return code


def _web_address(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
        raise ValueError(_("should be the address of a folder, beginning with https://"))
    return address if address.endswith(".html") else address.rstrip("/") + "/"


def _colour(text: str) -> str:
    if not (
        found := re.fullmatch(
            r"#?([0-9a-f]{6})", unicodedata.normalize("NFKC", text).lower().strip()
        )
    ):
        raise ValueError(_('should be a colour such as "#1a2b6d"'))
    return f"#{found[1]}"


_Address = Annotated[str, Field(max_length=200), AfterValidator(_web_address)]
_Colour = Annotated[str, AfterValidator(_colour)]


class KioskSettings(Table):
    """The `[kiosk]` table of a playlist. docs/exhibition.md explains its keys."""

    language: Language | None = None  # None follows the system
    both_languages: bool = True
    interactive: bool = True
    idle: Annotated[float, Field(ge=1, le=3600)] = 45  # seconds, the countdown included
    countdown: Annotated[float, Field(ge=0, le=600)] = 10
    fade: Annotated[float, Field(ge=0, le=10)] = 1.2
    pin: str | None = None

    languages: list[Annotated[str, AfterValidator(_language_code)]] = Field(
        default_factory=list, max_length=3
    )
    invitation: Polyglot | None = None
    museum: Words | None = None
    credit: Words | None = None
    logo: Name | None = None
    background: _Colour = "#0f1528"  # of the band and the card
    accent: _Colour = "#ffc857"
    hours: Hours | None = None
    closed: list[Day] = Field(default_factory=list)

    keepsakes: Name | None = None  # a folder
    keepsakes_mb: Annotated[float, Field(ge=20, le=1e6)] = 500
    keepsake_days: Annotated[int, Field(ge=1, le=3650)] = 30
    keepsake_url: _Address | None = None
    page_url: _Address | None = None
    gallery: Annotated[int, Field(ge=0, le=100)] = 0  # today's latest towers that the garden shows

    @model_validator(mode="after")
    def _keeps_what_it_shows(self) -> Self:
        if self.keepsake_url and not self.keepsakes:
            raise ValueError(_("keepsake_url needs a keepsakes folder"))
        return self

    @field_validator("pin")
    @classmethod
    def _is_digits(cls, pin: str | None) -> str | None:
        if pin is not None and not (pin.isascii() and pin.isdigit() and 4 <= len(pin) <= 12):
            raise ValueError(_("should be 4 to 12 digits"))
        return pin


class _PlaylistFile(Table):
    version: Literal[1, 2, 3]
    scenes: Annotated[list[Name], Field(min_length=1, max_length=1000)]
    kiosk: KioskSettings = KioskSettings()


@dataclass(frozen=True)
class Playlist:
    """The paths of the scenes to show. Each is read when its turn comes, and may be broken."""

    scenes: tuple[Path, ...]
    kiosk: KioskSettings = KioskSettings()  # noqa: RUF009 (frozen)


def load_playlist(path: str | os.PathLike[str]) -> Playlist:
    """Read a playlist file, or a scene as a playlist of one."""
    if not os.path.exists(path):
        path = shipped_scene(str(path)) or path
    path = Path(path)
    data = read_toml(path)
    if not is_playlist(data):
        return Playlist((scene_of(data, path).path,))
    return playlist_of(data, path)


def playlist_of(data: dict[str, Any], path: Path) -> Playlist:
    file = validate(_PlaylistFile, data, path)
    names = file.kiosk.model_dump(include={"logo", "keepsakes"}, exclude_none=True)
    places = {key: str(path.parent.absolute() / name) for key, name in names.items()}
    if logo := places.get("logo"):
        _check_logo(logo, path)
    scenes = tuple(_found(name, path) for name in file.scenes)
    return Playlist(scenes, file.kiosk.model_copy(update=places))


def _check_logo(logo: str, playlist: Path) -> None:
    from PIL import Image  # only a kiosk with a logo needs it

    try:
        with Image.open(logo) as image:
            image.load()
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = _("{path} is not a picture that can be read, such as a PNG.").format(path=logo)
        raise mistakes_in(playlist, [(("kiosk", "logo"), cause)]) from error


def shows_garden(scene: Path) -> bool:
    try:
        return read_toml(scene).get("garden") is True
    except LifeError:  # which is told when its turn comes
        return False


def _found(name: str, playlist: Path) -> Path:
    """Find a scene's file. A name with no ending, such as "glider", may be a shipped scene."""
    folder = playlist.parent
    candidates = folder / name, folder / f"{name}.toml", SHIPPED / f"{name}.toml"
    others = (file for file in candidates if file != playlist)
    return next(filter(os.path.isfile, others), candidates[0])
