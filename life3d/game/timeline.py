"""The start, past and present worlds of the run that is on screen."""

from dataclasses import dataclass

from life3d.analysis.fate import Fate
from life3d.engine import Trail, World
from life3d.formats import UNTITLED, About
from life3d.game.populations import Counts
from life3d.game.run import TRAIL_BYTES, Run, StepResult
from life3d.game.settings import MAX_TOWER_DEPTH


@dataclass(frozen=True)
class Snapshot:
    """All that undo or a save must bring back."""

    start: World
    present: World
    about: About = UNTITLED
    below: Trail = ()  # the generations that led up to the edit which made `start`

    @classmethod
    def of(cls, world: World, about: About | None = None) -> "Snapshot":
        return cls(world, world, about or About())


class Timeline:
    def __init__(self, moment: Snapshot) -> None:
        self.restore(moment)

    def restore(self, moment: Snapshot) -> None:
        self.run = Run(moment.start)
        self.trail: Trail = (moment.present,)
        self.about = moment.about
        self.below = moment.below
        self.furthest = moment.present.generation

    @property
    def moment(self) -> Snapshot:
        return Snapshot(self.start, self.present, self.about, self.below)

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

    def populations(self) -> tuple[int, Counts]:
        """The first generation on record, and the populations from there to the present."""
        return self.run.populations.until(self.present.generation, self.run.fate)

    def layers(self, count: int) -> Trail:
        """The last `count` worlds, reaching back across the last edit."""
        reaches_start = self.trail[0].generation == self.start.generation
        return ((self.below if reaches_start else ()) + self.trail)[-count:]

    def edited_into(self, world: World, keep: int) -> Snapshot:
        """The moment after an edit: a new start, which stands on the generations before it."""
        keep = min(keep, MAX_TOWER_DEPTH, max(2, TRAIL_BYTES // max(1, world.nbytes)))
        unplayed = self.present.generation == self.start.generation
        return Snapshot(
            world, world, self.about, self.below if unplayed else self.layers(keep)[:-1]
        )

    def arrive(self, leg: StepResult) -> bool:
        """Take a leg's result, unless it predates an edit."""
        if leg.run is not self.run:
            return False
        self.trail = leg.trail
        self.furthest = max(self.furthest, self.present.generation)
        return True

    def rewind(self) -> None:
        self.trail = (self.start,)
