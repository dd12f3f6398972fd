"""Writes a board and its look as the text of a link, and reads it back.

A link leaves out what has its default value, so a change of a default needs a new version.
"""

from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field, NonNegativeInt

from life3d.catalog import place
from life3d.engine import Trail, World
from life3d.errors import LimitError
from life3d.formats import About, compact_text, read_pattern
from life3d.formats.link_text import MOST_LETTERS, DamagedLinkError, link_text, record_in
from life3d.formats.toml.tables import Table
from life3d.game import FARTHEST, MAX_LAYERS, SHAPES, Game, Look, Pose, Snapshot, as_point
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.saves.save_file import VisibleLook

_LONGEST_REPLAY = 1000  # generations; the link to a longer run begins with what is on screen
_MOST_BELOW = 2**26  # bytes
_MOST_CELLS = 100_000


class _Stretch(Table):
    """Layers of a tower that came before an edit: the lowest, and how many follow from it."""

    first: str
    count: Annotated[int, Field(ge=1, le=MAX_LAYERS)]


class _Record(Table):
    start: str
    steps: NonNegativeInt = 0  # from there to the present
    below: tuple[_Stretch, ...] = ()
    look: VisibleLook
    aspect: Annotated[float, Field(ge=0.01, le=100)]  # the picture's width over its height


class LinkedBoard(NamedTuple):
    snapshot: Snapshot
    trail: Trail
    look: Look
    aspect: float

    def pose_for(self, aspect: float) -> Pose:
        """In a narrower picture than the sender's, the camera stands further back."""
        pose = self.look.pose
        return replace(pose, distance=min(pose.distance * max(1, self.aspect / aspect), FARTHEST))


def write_link(game: Game, aspect: float) -> str:
    """Describe the board on screen, in a picture of that shape. Nothing of the person goes in."""
    timeline, look, start = game.timeline, game.look, game.timeline.start
    if timeline.present.generation - start.generation > _LONGEST_REPLAY:
        start = timeline.kept[0] if game.view.stacks_time else timeline.present
    too_large = LimitError(_("This board is too large for a link. Save it as a file instead."))
    below = game.layers[: max(0, len(game.layers) - len(timeline.kept))]
    is_crowded = start.population > _MOST_CELLS and not start.is_deep
    if is_crowded or sum(world.nbytes for world in below) > _MOST_BELOW:
        raise too_large
    pose = replace(
        look.pose,
        target=as_point([round(value, 2) for value in look.pose.target]),
        **{key: round(getattr(look.pose, key), 2) for key in ("distance", "azimuth", "elevation")},
    )
    record = _Record(
        start=compact_text(start, About(timeline.about.name, timeline.about.author))[1],
        steps=timeline.present.generation - start.generation,
        below=_stretches(below),
        look=look.changed(pose=pose, shape=look.shape if look.shape in SHAPES else "cube"),
        aspect=round(aspect, 2),
    )
    text = link_text(record)
    if text is None or len(text) > MOST_LETTERS:
        raise too_large
    return text


def _stretches(layers: Trail) -> tuple[_Stretch, ...]:
    runs: list[list[World]] = []
    for world in layers:
        if runs and world.generation == runs[-1][-1].generation + 1:
            runs[-1].append(world)
        else:
            runs.append([world])
    return tuple(_Stretch(first=compact_text(run[0])[1], count=len(run)) for run in runs)


def read_link(text: str) -> Job[LinkedBoard]:
    record = _record_in(text)
    start, about, _warnings = place(read_pattern(record.start))
    below: list[World] = []
    for stretch in record.below:
        for layer in range(stretch.count):
            yield Progress()
            world = below[-1].step() if layer else place(read_pattern(stretch.first)).world
            if (world.rule, world.grid) != (start.rule, start.grid):
                raise DamagedLinkError
            below.append(world)
            if sum(each.nbytes for each in below) > _MOST_BELOW:
                raise LimitError(_("The tower in this link is too large."))
    game = Game(Snapshot(start, start, about, tuple(below)), record.look.changed(probe=None))
    yield from game.seek(start.generation + record.steps)
    return LinkedBoard(game.timeline.snapshot, game.timeline.kept, record.look, record.aspect)


def _record_in(text: str) -> _Record:
    record = record_in(text, _Record)
    is_too_high = sum(stretch.count for stretch in record.below) > MAX_LAYERS
    if is_too_high or record.look.shape not in SHAPES:
        raise DamagedLinkError
    return record
