"""What is still sound of the kiosk's settings in a playlist that is broken."""

import contextlib
import re
import secrets
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from life3d.errors import LifeError
from life3d.formats import decode_text
from life3d.formats.toml.tables import MAX_BYTES, read_toml
from life3d.playback.playlist import KioskSettings

_KEYS = "language", "interactive", "hours", "closed"
_MOST_LINES = 400  # of one value: a year's closed days
_PIN = re.compile(r"""(?im)(?:^|[.{,])[^\S\n]*["']?p[in]{1,3}["']?[^\S\n]*[=:]([^,}\n]*)""")


def salvaged(broken: Path, usual: KioskSettings) -> tuple[KioskSettings, str]:
    """`usual` with the sound settings of that file, and a report for the log."""
    text, settings, kept = _text_of(broken), usual, []
    given = _table_in(broken) or {key: _value_in(text, key) for key in _KEYS}
    for key in filter(lambda key: given.get(key) is not None, _KEYS):
        with contextlib.suppress(ValueError):
            settings = settings.changed(**{key: given[key]})
            kept.append(key)
    pin, about_pin = _pin_in(text)
    report = f"Settings kept: {', '.join(kept) or 'none'}. {about_pin}"
    return settings.changed(pin=pin), report


def _pin_in(text: str) -> tuple[str | None, str]:
    """Whatever is wrong with its quotes or its key, a PIN that was meant keeps the kiosk locked."""
    found = _PIN.search(re.sub("#.*", "", unicodedata.normalize("NFKC", text)))
    if found is None:
        return None, "No PIN was found, so anyone can end the kiosk."
    if digits := re.fullmatch(r"\W*([0-9]{4,12})\W*", found[1]):
        return digits[1], "The PIN still holds."
    unknown = f"{secrets.randbelow(10**12):012}"
    return unknown, "The PIN cannot be read, so the keypad accepts none. SIGTERM ends the kiosk."


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES)
    except OSError:
        return ""
    try:
        return decode_text(raw)
    except LifeError:
        return raw.replace(b"\0", b"").decode("ascii", "replace")


def _table_in(path: Path) -> dict[str, Any] | None:
    try:
        table = read_toml(path).get("kiosk")
    except LifeError:
        return None
    return table if isinstance(table, dict) else None


def _value_in(text: str, key: str) -> object:
    """From its own lines alone, which may be sound though others are not."""
    found = re.search(rf"(?m)^[ \t]*(?:kiosk\.)?(?={key}[ \t]*=)", text)
    lines = text[found.end() :].split("\n")[:_MOST_LINES] if found else []
    for count in range(len(lines)):
        with contextlib.suppress(ValueError, RecursionError):
            return tomllib.loads("\n".join(lines[: count + 1]))[key]
    return None
