"""The save file: a zip of a JSON record and the worlds as RLE. docs/guide.md has the format."""

import functools
import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from life3d.catalog import place
from life3d.engine import Cell, World
from life3d.errors import LifeError
from life3d.formats import About, pattern_text, read_pattern
from life3d.formats.limits import MAX_FILE_BYTES, check_file_size
from life3d.game.game import Game
from life3d.game.pose import FARTHEST, NEAREST, Pose
from life3d.game.settings import Settings
from life3d.game.timeline import Snapshot
from life3d.i18n import _
from life3d.learn import attempt
from life3d.learn.puzzles import Puzzle

VERSION = 1


class DamagedSaveError(LifeError):
    pass


class NewerSaveError(LifeError):
    pass


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    settings: Settings
    pose: Pose
    cursor: Cell
    about: About
    solved: frozenset[str]
    puzzle: str | None  # the id of the one in progress

    @field_validator("pose")
    @classmethod
    def _can_be_seen_from(cls, pose: Pose) -> Pose:
        sound = all(abs(value) < 4 * FARTHEST for value in (*pose.target, pose.azimuth))
        if not (sound and abs(pose.elevation) <= 90 and NEAREST <= pose.distance < math.inf):
            raise ValueError(pose)
        return pose


@dataclass(frozen=True)
class Save:
    """A game at one instant. Equal saves need not be written twice."""

    record: Record
    start: World
    present: World
    puzzle_cells: World | None = None

    @classmethod
    def of(cls, game: Game) -> "Save":
        moment, pose, settings = game.timeline.moment, game.pose, game.settings.model_copy()
        if puzzling := game.challenge:
            free = puzzling.free_board
            moment, pose = free.moment, free.pose
            settings.view, settings.follow = free.settings.view, free.settings.follow
        record = Record(
            version=1,
            settings=settings,
            pose=pose,
            cursor=game.editor.cursor,
            about=moment.about,
            solved=game.solved,
            puzzle=puzzling.puzzle.id if puzzling else None,
        )
        return cls(record, moment.start, moment.present, game.timeline.start if puzzling else None)

    def game(self, puzzles: Iterable[Puzzle] = ()) -> Game:
        """The puzzle in progress is taken up again if it is among `puzzles`."""
        record = self.record
        game = Game(self.start, record.settings.model_copy())
        game.timeline.restore(Snapshot(self.start, self.present, record.about))
        game.pose, game.solved = record.pose, record.solved
        board = self.present.grid.box
        if board is None or board.holds(record.cursor):
            game.editor.cursor = record.cursor
        for puzzle in puzzles:
            if puzzle.id == record.puzzle and self.puzzle_cells:
                attempt.begin(game, puzzle)
                game.timeline.restore(Snapshot.of(self.puzzle_cells))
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
        except NewerSaveError:
            raise
        except _WAYS_TO_BE_DAMAGED as error:
            raise DamagedSaveError(_("The save is damaged.")) from error

    @classmethod
    def _read(cls, archive: zipfile.ZipFile) -> "Save":
        def member(name: str) -> bytes:
            with archive.open(name) as stream:
                return stream.read(MAX_FILE_BYTES + 1)

        def world(name: str) -> World:
            return place(read_pattern(member(f"{name}.rle"))).world

        if json.loads(member("game.json"))["version"] > VERSION:
            raise NewerSaveError(_("The save was made by a newer life3d."))
        record = Record.model_validate_json(member("game.json"))
        start, present = world("start"), world("present")
        alike = (start.rule, start.edge, start.size) == (present.rule, present.edge, present.size)
        if not alike or present.generation < start.generation:
            raise ValueError("the present is not of the start's run")
        present = start if present.generation == start.generation else present
        return cls(record, start, present, world("puzzle") if record.puzzle else None)


_WAYS_TO_BE_DAMAGED = (
    LifeError,
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


@functools.lru_cache(maxsize=2)  # the start stays the same while the present moves on
def _text_of(world: World) -> str:
    text = pattern_text(world)
    check_file_size(len(text))  # or it could not be opened again
    return text
