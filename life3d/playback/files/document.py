"""Changes a scene or a playlist while keeping the layout and the comments of its author."""

import contextlib
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from life3d.errors import LifeError
from life3d.formats.toml.tables import read_toml, toml_text
from life3d.i18n import _
from life3d.storage import write_atomically, writing_to

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|(#[^\n]*)''', re.S
)


class Document:
    """A file being edited. Each change is made both in `data` and in the text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = read_toml(path)
        with writing_to(path):
            raw = path.read_bytes()
        self._text = toml_text(raw)
        self._newline = "\r\n" if b"\r\n" in raw else "\n"
        try:
            self._document: Any = tomlkit.parse(self._text.removesuffix("\n") + "\n")
        except TOMLKitError as error:
            raise self._too_intricate() from error

    def set(self, keys: Mapping[str, Any], table: str = "") -> None:
        """Set keys at the top of the file, or in `table`. A value of None removes its key."""
        for key, value in keys.items():
            if (self.data.get(table, {}) if table else self.data).get(key) == value:
                continue
            if table and table not in self.data:
                self.data[table], self._document[table] = {}, tomlkit.table()
            data = self.data[table] if table else self.data
            laid_out = self._document[table] if table else self._document
            if value is None:
                del data[key], laid_out[key]
            else:
                data[key], laid_out[key] = value, _item(value)

    def put_keyframe(self, keyframe: dict[str, Any]) -> None:
        """Insert a keyframe in order of time, replacing any other at that moment."""
        keyframes = self.data.get("camera", {}).get("keyframe")
        if not keyframes:
            self.set({"keyframe": [keyframe]}, "camera")
            return
        laid_out = self._document["camera"]["keyframe"]
        item = tomlkit.item(keyframe) if isinstance(laid_out, AoT) else _item(keyframe)
        index = sum(other["at"] < keyframe["at"] for other in keyframes)
        if index < len(keyframes) and keyframes[index]["at"] == keyframe["at"]:
            keyframes[index], laid_out[index] = keyframe, item
        else:
            keyframes.insert(index, keyframe)
            laid_out.insert(index, item)

    def move_to(self, path: Path) -> None:
        """Give the scene a new path, and rewrite the paths in it so that they still work."""
        old, new = self.path.parent.resolve(), path.parent.resolve()
        self.path = path
        changes = zip(self.data.get("change", ()), self._document.get("change", ()), strict=True)
        for data, laid_out in ((self.data, self._document), *changes):
            for key in ("source", "shape"):
                name = Path(data.get(key, ""))
                if old != new and not name.is_absolute() and os.path.isfile(old / name):
                    data[key] = laid_out[key] = relative_path(old / name, new)

    def text(self) -> str:
        """Return the new text. The comment of a key that was removed moves to the top."""
        text = tomlkit.dumps(self._document)
        kept = set(_comments(text))
        text = "".join(f"{c}\n" for c in _comments(self._text) if c not in kept) + text
        with contextlib.suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(text) == self.data:
                return text.replace("\n", self._newline)
        raise self._too_intricate()

    def write(self) -> None:
        write_atomically(self.path, self.text().encode())

    def _too_intricate(self) -> LifeError:
        message = _("{path} is laid out in a way that cannot be changed safely. Edit it by hand.")
        return LifeError(message.format(path=self.path))


def _item(value: Any) -> Any:
    """Convert a value for tomlkit. Tables are inline, so that they can stand among plain keys."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list) and value and isinstance(value[0], dict):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(True)
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    return value


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]


def relative_path(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
