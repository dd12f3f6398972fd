"""Reads and writes the save file: a zip of a JSON record and the worlds as text."""

import functools
import hashlib
import io
import json
import math
import zipfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from life3d.catalog import place
from life3d.engine import Cell, World, minus
from life3d.formats import About, blaming, compact_text, read_bytes, read_pattern
from life3d.formats.codecs import saved_board
from life3d.formats.limits import check_file_size
from life3d.formats.toml.tables import Table
from life3d.game import FARTHEST, NEAREST, Bookmark, Game, Look, Preferences, Snapshot
from life3d.game.editing.editor import Editor
from life3d.saves.migrations import migrate


def _can_be_seen(look: Look) -> Look:
    pose = look.pose
    if not (
        all(abs(value) < 4 * FARTHEST for value in (*pose.target, pose.azimuth))
        and abs(pose.elevation) <= 90
        and NEAREST <= pose.distance < 4 * FARTHEST
        and 1 <= pose.coordinates.scale < math.inf
    ):
        raise ValueError(pose)
    return look


VisibleLook = Annotated[Look, AfterValidator(_can_be_seen)]


class Record(Table):
    """Everything in a save but its worlds. It is stored as game.json."""

    version: Literal[3] = 3
    look: VisibleLook
    preferences: Preferences
    cursor: Cell
    about: About
    drawing: Annotated[str, Field(pattern=r"^[0-9a-f]{0,32}$")]  # see Snapshot
    puzzle: str | None  # the id of the puzzle or lesson in progress
    by_hand: bool = False  # all cells of the start were drawn by the user


@dataclass(frozen=True)
class Save:
    """A game at one instant. Equal saves need not be written twice."""

    record: Record
    start: World
    present: World
    checksum: int = field(default=0, compare=False)  # of the start, in the file that this came from
    migrated: bool = field(default=False, compare=False)  # from version 1
    bookmark: Bookmark | None = field(default=None, compare=False)  # from version 1 or 2

    @classmethod
    def of(cls, game: Game) -> "Save":
        """Save the user's own board, even while an exercise is on screen."""
        return cls._of(*game.free_board, game)

    @classmethod
    def on_screen(cls, game: Game) -> "Save":
        """Save the board that is on screen, which may be that of an exercise."""
        return cls._of(game.editor, game.look, game)

    @classmethod
    def _of(cls, editor: Editor, look: Look, game: Game) -> "Save":
        snapshot = editor.timeline.snapshot
        record = Record(
            look=look,
            preferences=game.preferences,
            cursor=editor.cursor,
            about=snapshot.about,
            drawing=snapshot.drawing,
            puzzle=game.exercise.id if game.exercise else None,
            by_hand=snapshot.is_by_hand,
        )
        return cls(record, snapshot.start, snapshot.present)

    @property
    def snapshot(self) -> Snapshot:
        record = self.record
        snapshot = Snapshot(self.start, self.present, record.about, drawing=record.drawing)
        return snapshot.by_hand(record.by_hand)

    @property
    def digest(self) -> str:
        """A name that is the same for any save of these two worlds."""
        texts = _encoded(self.start)[1] + _encoded(self.present)[1]
        return hashlib.sha256(texts.encode()).hexdigest()[:12]

    def game(self) -> Game:
        """Make a game of the saved board. The caller resumes any exercise."""
        record = self.record
        board = self.present.grid.room
        game = Game(self.snapshot, record.look, record.preferences)
        if board is None or board.holds(record.cursor):
            game.editor.move_cursor(minus(record.cursor, game.editor.cursor))
        return game

    def seen_as(self, other: "Save") -> "Save":
        """Return this save with the other's look and cursor."""
        look, cursor = other.record.look, other.record.cursor
        return replace(self, record=self.record.changed(look=look, cursor=cursor))

    def encode(self) -> bytes:
        worlds = {"start": self.start, "present": self.present}
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("game.json", self.record.model_dump_json(indent=1))
            for name, world in worlds.items():
                ending, text = _encoded(world)
                archive.writestr(name + ending, text)
        return data.getvalue()

    @classmethod
    def decode(cls, data: bytes) -> "Save":
        check_file_size(len(data))
        with saved_board.opened(data) as (archive, fields):

            def world(name: str) -> World:
                text = saved_board.member(archive, saved_board.world_member(archive, name))
                return place(read_pattern(text)).world

            start, present = world("start"), world("present")
            migrated = fields["version"] == 1
            bookmark = migrate(fields, world)
            record = Record.model_validate_json(json.dumps(fields))
            alike = (start.rule, start.grid) == (present.rule, present.grid)
            if not alike or present.generation < start.generation:
                raise ValueError("the present is not of the start's run")
            if present.generation == start.generation:
                present = start
            return cls(record, start, present, checksum_in(archive), migrated, bookmark)


def checksum_in(archive: zipfile.ZipFile) -> int:
    """Return the checksum of the start world, which tells one drawing from another."""
    return archive.getinfo(saved_board.world_member(archive, "start")).CRC


@functools.lru_cache(maxsize=2)  # the start stays the same while the present moves on
def _encoded(world: World) -> tuple[str, str]:
    ending, text = compact_text(world)
    check_file_size(len(text))  # or it could not be opened again
    return ending, text


def read_save(path: Path) -> Save:
    data = read_bytes(path)
    with blaming(str(path)):
        return Save.decode(data)
