"""Which objects the cubes in a picture belong to."""

import contextlib
import functools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from life3d import catalog
from life3d.analysis import LiveObject, ObjectLayer, ObjectTracker
from life3d.analysis.progress import Work
from life3d.engine import LIFE, Box, Cell, Cells, States, Trail, World
from life3d.errors import LimitError
from life3d.game import Game, Run, cell_of
from life3d.game.looks.look import Spot
from life3d.views.colours.shades import DYING, KINDS, LIT

_MOST_CELLS = 40_000  # in view, in one generation; the colours of more would never catch up
_WIDEST_DEEP = 2048
_RECENT = 4  # generations whose objects stand in for the present's until those are known


class Recognition:
    """Recognises at once, unless it is `deferred`: then its owner runs `job` on a worker."""

    def __init__(self, game: Game) -> None:
        self.game, self.deferred = game, False
        self._tracker: tuple[Run, ObjectTracker] | None = None
        self.box: Box | None = None  # where they were last asked for
        self._asked: tuple[Trail, Box] | None = None
        self._done: tuple[Trail, Box] | None = None
        self._lit: tuple[Spot, LiveObject | None] | None = None
        self._pointed_at: LiveObject | None = None
        self._dating: Work[None] | None = None  # of that object, until it is done

    @property
    def is_wanted(self) -> bool:
        look = self.game.look
        return bool(
            self.game.colouring == "kind"
            or look.labels
            or look.label
            or look.spotlight
            or self.game.tool == "spotlight"
        )

    def ask(self, box: Box | None) -> None:
        """For the objects of the present, or of a tower's layers, that reach into `box`."""
        self.box, self._asked = box, self._asked if box else None
        if (job := self.job(math.inf)) and not self.deferred:
            job()

    def ask_age(self, cell: Cell, generation: int) -> None:
        """For the generation in which the object of a cube began, which may lie below the tower."""
        thing = self.owner(cell, generation)
        if thing and thing.may_be_older and thing is not self._pointed_at and self._tracker:
            run, tracker = self._tracker
            self._pointed_at, self._dating = thing, tracker.dating(thing, run.start)
            self.ask(self.box)

    def _update(self, box: Box) -> None:
        game, timeline, world = self.game, self.game.timeline, self.game.world
        if self._tracker is None or self._tracker[0] is not timeline.run:
            self._tracker = timeline.run, catalog.object_tracker()
        unlit = game.look.spotlight and (
            self._lit is None or self._lit[0] is not game.look.spotlight
        )
        count = game.look.layers if game.view.stacks_time or unlit else _RECENT
        is_worthwhile = self.is_wanted and game.stride == 1 and not _is_crowded(world, box)
        self._asked = (timeline.trail[-count:], box) if is_worthwhile else None

    def job(self, seconds: float) -> Callable[[], None] | None:
        """About `seconds` of the work that is left, if there is any."""
        if self.box:
            self._update(self.box)
        if self._asked in (None, self._done) or self._tracker is None:
            return functools.partial(self._date, self._dating, seconds) if self._dating else None
        asked, tracker = self._asked, self._tracker[1]
        assert asked

        def trace() -> None:
            with contextlib.suppress(LimitError):  # the look-ahead may pass a limit first
                if not tracker.trace(*asked, seconds):
                    return
            self._done = asked

        return trace

    def _date(self, dating: Work[None], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        for _effort in dating:
            if time.monotonic() > deadline:
                return
        if self._dating is dating:  # the pointer may have moved on meanwhile
            self._dating = None

    def layer(self, world: World) -> ObjectLayer | None:
        current = self._asked and self._tracker and self._tracker[0] is self.game.timeline.run
        return self._tracker[1].layer(world) if current and self._tracker else None

    def owner(self, cell: Cell, generation: int) -> LiveObject | None:
        trail = self.game.timeline.trail
        index = generation - trail[0].generation
        if not 0 <= index < len(trail) or (layer := self.layer(trail[index])) is None:
            return None
        found = np.flatnonzero((layer.cells.xyz == cell).all(axis=1))
        return layer.objects[layer.owners[found[0]]] if len(found) else None

    @property
    def lit(self) -> LiveObject | None:
        """The object in the spotlight. It stays there after its first cell has moved on."""
        spot = self.game.look.spotlight
        if spot and (self._lit is None or self._lit[0] is not spot):
            found = self.owner(cell_of(spot.cell), spot.generation)
            self._lit = (spot, found) if found or self._asked == self._done else None
        return self._lit[1] if spot and self._lit else None

    def tint(self, world: World) -> "Tint | None":
        layer, by_kind, lit = self.layer(world), self.game.colouring == "kind", self.lit
        return Tint(layer, by_kind, lit) if layer and (by_kind or lit) else None

    def present_tint(self) -> "Tint | None":
        """While the present's objects are late, those of a moment ago colour what is near."""
        for age, world in enumerate(self.game.timeline.trail[: -_RECENT - 1 : -1]):
            if tint := self.tint(world):
                return replace(tint, spread=bool(age))
        return None


def _is_crowded(world: World, box: Box) -> bool:
    bounds = world.bounds or box
    if world.is_deep:  # its cells are far from evenly spread
        return (
            box.volume > _WIDEST_DEEP**2
            or world.fullness(box.snapped(64), 64).sum() * 64**2 > _MOST_CELLS
        )
    return world.population * (box & bounds).volume > _MOST_CELLS * bounds.volume


@dataclass(frozen=True)
class Tint:
    """The shades that objects give to their live cells."""

    layer: ObjectLayer
    by_kind: bool
    lit: LiveObject | None
    spread: bool = False

    def cells(self) -> Cells:
        layer = self.layer
        table = [LIT if o is self.lit else KINDS[o.kind] * self.by_kind for o in layer.objects]
        shades = np.array(table, np.uint8)[layer.owners]
        return Cells(layer.cells.xyz, shades).chosen((shades != 0) & (layer.cells.states == 1))

    def paint(self, look: States, box: Box, pitch: int = 1) -> None:
        """Change the shades of the live cubes in `look`, which covers `box`."""
        cells = self.cells()
        for shift in (*LIFE.offsets * self.spread, (0, 0, 0)):
            seen = cells.moved(shift).within(box)
            places = tuple(((seen.xyz - box.corner) // (pitch, pitch, 1)).T[::-1])
            before = look[places]
            is_live = (before != 0) & ((before < DYING) | (before >= KINDS["still"]))
            look[places] = np.where(is_live, seen.states, before)
