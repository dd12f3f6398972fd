"""Holds the start, the past and the present of the run that is on screen."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from life3d.analysis import Fate
from life3d.engine import Cell, Cells, Integers, Trail, World
from life3d.engine.limits import budget
from life3d.formats import UNTITLED, About
from life3d.game.looks.look import MAX_LAYERS
from life3d.game.runs.run import TRAIL_BYTES, Run, StepResult, consecutive

_WORTH_KEEPING = 8  # edits; or each click into a playing world would put a board in My boards
_MOST_OWN = 5000  # cells


@dataclass(frozen=True)
class Snapshot:
    """All that undo or a save must bring back."""

    start: World
    present: World
    about: About = UNTITLED
    below: Trail = ()  # the generations that led up to the edit which made `start`
    drawing: str = ""  # shared by all states of one board that the user has edited, else empty
    edits: int = _WORTH_KEEPING  # made since the board was last played
    own: frozenset[Cell] = frozenset()  # the places in `start` that were drawn by hand
    file: Path | None = None  # that the board was opened from or last saved to

    @classmethod
    def of(cls, world: World, about: About = UNTITLED) -> "Snapshot":
        return cls(world, world, about)

    @property
    def is_by_hand(self) -> bool:
        is_few = 0 < self.start.population <= len(self.own) and not self.start.is_far
        return is_few and self.start.cells().places <= self.own

    def by_hand(self, is_so: bool) -> "Snapshot":
        """The snapshot with all its cells marked as drawn by hand, if `is_so`."""
        return replace(self, own=self.start.cells().places) if is_so else self


class Timeline:
    """The run on screen: where it stands, the generations just before, and where it came from."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.restore(snapshot)

    def restore(self, snapshot: Snapshot, trail: Trail = ()) -> None:
        self.run = Run(snapshot.start)
        self._keep(trail or (snapshot.present,))
        self.about, self.file = snapshot.about, snapshot.file
        self.below = snapshot.below
        self.drawing, self._edits, self.own = snapshot.drawing, snapshot.edits, snapshot.own
        self.furthest = snapshot.present.generation
        self.best_until: int | None = None  # where a preset is best stopped

    def _keep(self, worlds: Trail) -> None:
        self.kept = worlds  # with a stride, they are that far apart
        self.trail = consecutive(worlds)

    @property
    def snapshot(self) -> Snapshot:
        history = self.below, self.drawing, self._edits, self.own
        return Snapshot(self.start, self.present, self.about, *history, self.file)

    @property
    def start(self) -> World:
        return self.run.start

    @property
    def present(self) -> World:
        return self.trail[-1]

    @property
    def fate(self) -> Fate | None:
        """The run's fate, once the present has reached it."""
        fate = self.run.fate
        return fate if fate and fate.since <= self.present.generation else None

    def populations(self) -> tuple[int, Integers]:
        """The first generation on record, and the populations from there to the present."""
        return self.run.populations.until(self.present.generation, self.run.fate)

    def layers(self, count: int, stride: int = 1) -> Trail:
        """The last `count` worlds, reaching back across the last edit unless there is a stride."""
        if stride > 1:
            first = self.start.generation
            lower = [world for world in self.kept[:-1] if not (world.generation - first) % stride]
            return (*lower, self.present)[-count:]
        reaches_start = self.trail[0].generation == self.start.generation
        return ((self.below if reaches_start else ()) + self.trail)[-count:]

    def edited_into(self, world: World, by_hand: Cells | None = None) -> Snapshot:
        """The snapshot after an edit: a new start, which stands on the generations before it."""
        keep = min(MAX_LAYERS, max(2, budget(TRAIL_BYTES) // max(1, world.nbytes)))
        unplayed = self.present.generation == self.start.generation
        below = self.below if unplayed else self.layers(keep)[:-1]
        spares_start = not unplayed and self._edits >= _WORTH_KEEPING
        drawing = self.drawing if self.drawing and not spares_start else secrets.token_hex(6)
        edits = self._edits + 1 if unplayed else 1
        own = self.own if unplayed else self._own_heirs()
        if by_hand is not None and len(own) + len(by_hand) <= _MOST_OWN:
            own = own | by_hand.places if by_hand.states.any() else own - by_hand.places
        drawing = drawing if world.population else ""
        return Snapshot(world, world, self.about, below, drawing, edits, own, self.file)

    def _own_heirs(self) -> frozenset[Cell]:
        """All that grows from a board drawn wholly by hand is the drawer's too."""
        present = self.present
        if self.snapshot.is_by_hand and present.population <= _MOST_OWN and not present.is_far:
            return present.cells().places
        return frozenset()

    def name(self, name: str) -> None:
        """Name the start, which makes it worth keeping as it is."""
        self.about = replace(self.about, name=name)
        self._edits = _WORTH_KEEPING

    def name_file(self, file: Path) -> None:
        self.file = file

    def arrive(self, result: StepResult) -> bool:
        """Take a step's result, unless it predates an edit."""
        if result.run is not self.run:
            return False
        self._keep(result.trail)
        self.furthest = max(self.furthest, self.present.generation)
        return True

    def rewind(self) -> None:
        self._keep((self.start,))
