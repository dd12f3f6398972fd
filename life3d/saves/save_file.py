"""The save file: a zip of a JSON record and the worlds as RLE. docs/guide.md has the format."""

import functools
import io
import json
import math
import zipfile
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from pydantic import field_validator

from life3d.catalog import place
from life3d.engine import Cell, World, as_cell
from life3d.errors import LifeError
from life3d.formats import About, pattern_text, read_pattern
from life3d.formats.limits import MAX_FILE_BYTES, check_file_size
from life3d.formats.tomlfile import Table
from life3d.game import FARTHEST, NEAREST, Game, Look, Preferences, Snapshot
from life3d.i18n import _

VERSION = 2


class DamagedSaveError(LifeError):
    pass


class NewerSaveError(LifeError):
    pass


class Record(Table):
    version: Literal[2] = 2
    look: Look
    preferences: Preferences
    cursor: Cell
    about: About
    puzzle: str | None  # the id of the one in progress

    @field_validator("look")
    @classmethod
    def _can_be_seen(cls, look: Look) -> Look:
        pose = look.pose
        sound = all(abs(value) < 4 * FARTHEST for value in (*pose.target, pose.azimuth))
        if not (sound and abs(pose.elevation) <= 90 and NEAREST <= pose.distance < math.inf):
            raise ValueError(pose)
        return look


def _from_version_1(old: dict[str, Any], present: World) -> dict[str, Any]:
    """Version 1 kept the look and the preferences together, as `settings`."""
    look = old.pop("settings") | {"pose": old.pop("pose"), "solved": old.pop("solved")}
    preferences = {key: look.pop(key) for key in Preferences.model_fields if key in look}
    mesh, slicing = look.pop("mesh_file"), look.pop("slicing")
    look["pace"], look["layers"] = look.pop("seconds_per_generation"), look.pop("tower_depth")
    look["shape"] = mesh if look["shape"] == "mesh" else look["shape"]
    look["slice"] = old["cursor"][2] if slicing else None
    look["follow"] = "off" if present.size else look["follow"]  # it had no effect on a board
    return old | {"version": 2, "look": look, "preferences": preferences}


@dataclass(frozen=True)
class Save:
    """A game at one instant. Equal saves need not be written twice."""

    record: Record
    start: World
    present: World
    puzzle_cells: World | None = None

    @classmethod
    def of(cls, game: Game) -> "Save":
        (snapshot, look), exercise = game.free_board, game.exercise
        record = Record(
            look=look,
            preferences=game.preferences,
            cursor=game.editor.cursor,
            about=snapshot.about,
            puzzle=exercise.id if exercise else None,
        )
        return cls(
            record, snapshot.start, snapshot.present, game.timeline.start if exercise else None
        )

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.start, self.present, self.record.about)

    def game(self) -> Game:
        """The free board. A puzzle in progress is for the caller to resume."""
        record, board = self.record, self.present.grid.box
        game = Game(self.snapshot, record.look, record.preferences)
        if board is None or board.holds(record.cursor):
            game.editor.move_cursor(as_cell(np.subtract(record.cursor, game.editor.cursor)))
        return game

    def encode(self) -> bytes:
        worlds = {"start": self.start, "present": self.present, "puzzle": self.puzzle_cells}
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_STORED) as archive:
            archive.writestr("game.json", self.record.model_dump_json(indent=1))
            for name, world in worlds.items():
                if world is not None:
                    archive.writestr(f"{name}.rle", _text_of(world))
        return data.getvalue()

    @classmethod
    def decode(cls, data: bytes) -> "Save":
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return cls._read(archive)
        except (NewerSaveError, MemoryError):
            raise
        except Exception as error:  # zipfile, json and pydantic each fail in many ways
            raise DamagedSaveError(_("The save is damaged.")) from error

    @classmethod
    def _read(cls, archive: zipfile.ZipFile) -> "Save":
        def member(name: str) -> bytes:
            with archive.open(name) as stream:
                return stream.read(MAX_FILE_BYTES + 1)

        def world(name: str) -> World:
            return place(read_pattern(member(f"{name}.rle"))).world

        fields = json.loads(member("game.json"))
        if fields["version"] > VERSION:
            raise NewerSaveError(_("The save was made by a newer life3d."))
        start, present = world("start"), world("present")
        fields = _from_version_1(fields, present) if fields["version"] == 1 else fields
        record = Record.model_validate_json(json.dumps(fields))
        alike = (start.rule, start.grid) == (present.rule, present.grid)
        if not alike or present.generation < start.generation:
            raise ValueError("the present is not of the start's run")
        present = start if present.generation == start.generation else present
        return cls(record, start, present, world("puzzle") if record.puzzle else None)


@functools.lru_cache(maxsize=2)  # the start stays the same while the present moves on
def _text_of(world: World) -> str:
    text = pattern_text(world)
    check_file_size(len(text))  # or it could not be opened again
    return text
