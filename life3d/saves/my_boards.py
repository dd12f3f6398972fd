"""Keeps My boards: a file for each board that holds the user's own edits."""

import contextlib
import io
import os
import secrets
import threading
import time
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ValidationError

from life3d.engine import Box, World
from life3d.errors import LifeError
from life3d.formats import read_bytes
from life3d.game import OF_THE_VIEWER, Look, Preferences
from life3d.home import Home
from life3d.saves.save_file import Save, checksum_in
from life3d.storage import writing_to

_PICTURE_SIDE = 32


class BoardLabel(BaseModel, frozen=True):
    """What the list shows of a board. It is the zip's comment, so changing it repacks nothing."""

    name: str = ""
    pinned: bool = False
    saved: float = 0
    population: int = 0
    picture: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class SavedBoard:
    """One board in the list."""

    path: Path
    label: BoardLabel
    checksum: int


class _Seen(NamedTuple):
    """The file that a drawing is in, and the checksum that it had then."""

    stem: str
    checksum: int


class MyBoards:
    """The folder of boards. Windows may share it: none writes over a drawing it has not seen."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._lock = threading.RLock()
        self._seen: dict[str, _Seen] = {}  # by the drawing's id
        # The files that this window made unasked, each with what it is a copy of.
        self._made: dict[str, _Seen | None] = {}

    def boards(self) -> list[SavedBoard]:
        """List the boards: the pinned ones first, then the latest."""
        found = filter(None, map(_read, self._home.files("boards/[!.]*.life3d")))
        return sorted(found, key=lambda board: (not board.label.pinned, -board.label.saved))

    @property
    def stamp(self) -> list[float]:
        """A value that changes whenever a board does."""
        folders = [folder / "boards" for folder in self._home.folders]
        return [folder.stat().st_mtime_ns if os.path.isdir(folder) else 0 for folder in folders]

    def adopt(self, save: Save) -> None:
        """Note a save that has been opened, so that its edits go on in the same file."""
        self._seen[save.record.drawing] = _Seen(save.record.drawing, save.checksum)
        self._made.pop(save.record.drawing, None)

    def stem_of(self, drawing: str) -> str:
        """The name of the file that the drawing is now in, without its ending."""
        return self._seen[drawing].stem if drawing in self._seen else drawing

    def as_kept(self, save: Save) -> Save:
        """Return `save` with the name of the file that its drawing is now in."""
        return replace(save, record=save.record.changed(drawing=self.stem_of(save.record.drawing)))

    def keep(self, save: Save, when: float | None = None) -> None:
        """Write the drawing to its file, or to a new one if that is pinned or has changed."""
        drawing = save.record.drawing
        stem = self.stem_of(drawing)
        seen = self._seen.get(drawing)
        data = _board_alone(save, stem)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            checksum = checksum_in(archive)
        with self._lock:
            original = self._made.get(stem)
            if original and original.checksum == checksum:
                self.withdraw(drawing)
                return
            old = _read(self._path(stem))
            may_replace = _is_unchanged(old, seen)
            is_only_played = seen is not None and seen.checksum == checksum
            if is_only_played and not may_replace:
                return  # its file is pinned, deleted or changed elsewhere
            if not may_replace and self._path(stem).exists():
                stem = secrets.token_hex(6)
                data = _board_alone(save, stem)
            name = old.label.name if old else save.record.about.name
            saved = old.label.saved if old and is_only_played else when or time.time()
            self._write(stem, data, _label(save.start, name, saved))
            self._seen[drawing] = _Seen(stem, checksum)
            if not may_replace:
                self._made[stem] = seen if old else None

    def withdraw(self, drawing: str) -> None:
        """Remove the file of a drawing that was undone, unless the user has shown they want it."""
        with self._lock:
            stem = self.stem_of(drawing)
            path = self._path(stem)
            if stem in self._made and _is_unchanged(_read(path), self._seen[drawing]):
                self.delete(path)
                del self._seen[drawing]
                if original := self._made.pop(stem):
                    self._seen[drawing] = original

    def pin(self, save: Save) -> None:
        """Keep a board just as it is now. Doing so twice makes one entry."""
        with self._lock:
            drawing = save.record.drawing
            if drawing and save.present is save.start:
                self.keep(save)
                own = _read(self._path(self.stem_of(drawing)))
                if own and own.checksum == self._seen[drawing].checksum:
                    self.relabel(own.path, pinned=True)
                    return
            stem = save.digest
            old = _read(self._path(stem))
            name = old.label.name if old else save.record.about.name
            label = _label(save.present, name, time.time(), pinned=True)
            self._write(stem, _board_alone(save, stem), label)

    def relabel(self, path: Path, **changes: object) -> None:
        """Change fields of a board's label."""
        with self._lock:
            if board := _read(path):
                self._write(path.stem, read_bytes(path), board.label.model_copy(update=changes))
                self._made.pop(path.stem, None)

    def delete(self, path: Path) -> bytes:
        """Delete a board, and return its contents so that it can be put back."""
        with self._lock, writing_to(path):
            data = read_bytes(path)
            path.unlink()
        return data

    def put_back(self, path: Path, data: bytes) -> None:
        self._home.write(f"boards/{path.name}", data)

    def carry_over(self, last: Save | None) -> Save | None:
        """Add the boards of version 1 to the list. It did not note whose edits they held."""
        replaced = self._home.path("game.replaced.life3d")
        with contextlib.suppress(LifeError, OSError):
            self._keep_old(Save.decode(replaced.read_bytes()), replaced.stat().st_mtime)
            replaced.unlink()
        if last and last.migrated:
            with contextlib.suppress(LifeError):
                return self._keep_old(last, None)
        return last

    def _keep_old(self, save: Save, when: float | None) -> Save:
        if not save.start.population:
            return save
        save = replace(save, record=save.record.changed(drawing=f"{save.checksum:08x}"))
        if not self._path(save.record.drawing).exists():
            self.keep(save, when)
            self._made.pop(save.record.drawing, None)
        return save

    def _path(self, stem: str) -> Path:
        return self._home.path(f"boards/{stem}.life3d")

    def _write(self, stem: str, data: bytes, label: BoardLabel) -> None:
        self._home.write(f"boards/{stem}.life3d", _labelled(data, label))


def _is_unchanged(board: SavedBoard | None, seen: _Seen | None) -> bool:
    """Whether the file is as this window left it, and not pinned."""
    return bool(board and seen and board.checksum == seen.checksum and not board.label.pinned)


def _board_alone(save: Save, stem: str) -> bytes:
    """Encode a save with nothing of the person or their machine, since it may be handed on."""
    look = save.record.look.changed(**Look().model_dump(include=OF_THE_VIEWER))
    personal = {"preferences": Preferences(), "by_hand": False, "puzzle": None}
    record = save.record.changed(drawing=stem, look=look, **personal)
    return Save(record, save.start, save.present).encode()


def _label(world: World, name: str, saved: float, *, pinned: bool = False) -> BoardLabel:
    return BoardLabel(
        name=name[:200],
        pinned=pinned,
        saved=saved,
        population=world.live_population,
        picture=_picture(world),
    )


def _read(path: Path) -> SavedBoard | None:
    """Read the label of a board. A file that is not a save gives None, and is left alone."""
    try:
        with zipfile.ZipFile(path) as archive:
            checksum = checksum_in(archive)
            modified = path.stat().st_mtime
    except (OSError, zipfile.BadZipFile, KeyError, NotImplementedError, ValueError):
        return None
    try:
        label = BoardLabel.model_validate_json(archive.comment)
    except ValidationError:  # a save that someone put here, and so means to keep
        label = BoardLabel(name=path.stem, pinned=True, saved=modified)
    return SavedBoard(path, label, checksum)


def _labelled(data: bytes, label: BoardLabel) -> bytes:
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = label.model_dump_json().encode()
    return file.getvalue()


def _picture(world: World) -> tuple[tuple[int, int], ...]:
    """List the cells as seen from above, or for a large world the fuller squares."""
    box = world.bounds or Box((0, 0, 0), (1, 1, 1))
    pitch = 2 ** ((max(box.size[:2]) - 1) // _PICTURE_SIDE).bit_length()
    if pitch == 1 or world.rule.dimensions == 3:
        shown = world.window(box).max(axis=0)[::pitch, ::pitch]
    else:
        density = world.density(box.snapped(pitch), pitch)[0]
        shown = density >= max(1, np.median(density))
    return tuple((x, y) for y, x in np.argwhere(shown).tolist())
