"""Decides who may use a pupil's name: the device that took it, or one that has the slip's code."""

import contextlib
import hmac
import os
import secrets
import time
import unicodedata
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from life3d import storage
from life3d.errors import LifeError, UnwritableError
from life3d.formats.toml.tables import Table
from life3d.home import make_shared_folder, write_with_folders
from life3d.i18n import _
from life3d.learn.classroom.plan import digest_of

SEEN = "seen"  # an empty file, which the server touches whenever it hears from the pupil
_MOST_DEVICES = 10
_SILENT_SECONDS = 30


class Seat(Table):
    """It is the file seat.json in the pupil's folder."""

    version: Literal[1] = 1
    name: str = ""
    devices: tuple[str, ...] = ()  # the digests of their keys; with none, the seat is free


class SeatTakenError(LifeError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "Another device is using this name. "
                "Type the code on your slip, or ask your teacher to free the seat."
            )
        )


class WrongCodeError(LifeError):
    def __init__(self) -> None:
        super().__init__(_("That is not the code on this name's slip."))


def device_key() -> str:
    """This device's secret, which is made the first time."""
    path = storage.home() / "device.txt"
    with contextlib.suppress(OSError):
        return path.read_text("ascii")
    key = secrets.token_hex(16)
    write_with_folders(path, key.encode())
    return key


def read_seat(folder: Path) -> Seat:
    try:
        return Seat.model_validate_json((folder / "seat.json").read_bytes())
    except (OSError, ValidationError):
        return Seat()


def is_cut_off(folder: Path) -> bool:
    """Whether a pupil who came by the server has fallen silent."""
    path = folder / SEEN
    return os.path.exists(path) and time.time() - path.stat().st_mtime > _SILENT_SECONDS


def take_seat(folder: Path, name: str, device: str, code: str = "", right_code: str = "") -> None:
    """Give the seat to a `device`, which is the digest of its key, unless it is another's."""
    seat = read_seat(folder)
    if device in seat.devices:
        return
    code = unicodedata.normalize("NFKC", code).strip()
    if seat.devices and not code:
        raise SeatTakenError
    if seat.devices and not hmac.compare_digest(digest_of(code), digest_of(right_code)):
        raise WrongCodeError
    # While the class folder is away, nobody's work can be seen, and the seat is taken next time.
    with contextlib.suppress(OSError, UnwritableError):
        make_shared_folder(folder.parent)
        add_device(folder, name, device)


def add_device(folder: Path, name: str, device: str) -> None:
    others = [each for each in read_seat(folder).devices if each != device]
    _write(folder, Seat(name=name, devices=(*others, device)[-_MOST_DEVICES:]))


def free_seat(folder: Path) -> None:
    _write(folder, read_seat(folder).changed(devices=()))


def _write(folder: Path, seat: Seat) -> None:
    write_with_folders(folder / "seat.json", seat.model_dump_json().encode())
