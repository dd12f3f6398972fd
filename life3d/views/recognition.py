"""Finds which objects the cubes in a picture belong to, and the shades that this gives them."""

import contextlib
from dataclasses import dataclass, replace

import numpy as np

from life3d import catalog
from life3d.analysis import LiveObject, ObjectLayer, ObjectTracker
from life3d.engine import LIFE, Box, Cell, Cells, Rule, States, Trail, World
from life3d.errors import LimitError
from life3d.game import Game, Run, cell_of
from life3d.game.looks.look import Spot
from life3d.jobs import Job, finish
from life3d.views.colours.shades import DYING, KINDS, LIT

_MOST_CELLS = 40_000  # in view, in one generation; the colours of more would never catch up
_WIDEST_DEEP = 2048
_RECENT = 4  # generations whose objects stand in for the present's until those are known


class Recognition:
    """Knows the objects of a game's present, or of its tower's layers.

    It finds them as soon as it is asked, unless it is `deferred`. Then its owner runs `work`.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.deferred = game, False
        self._tracker: tuple[Run, ObjectTracker] | None = None
        self.box: Box | None = None  # where they were last asked for
        self._asked: tuple[Trail, Box] | None = None
        self._done: tuple[Trail, Box] | None = None
        self._lit: tuple[Spot, LiveObject | None] | None = None
        self._pointed_at: LiveObject | None = None
        self._dating: Job[None] | None = None  # of that object, until it is done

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
        """Ask for the objects of the present, or of a tower's layers, that reach into `box`."""
        self.box = box
        if box is None:
            self._asked = None
        work = self.work()
        if work and not self.deferred:
            finish(work)

    def ask_age(self, cell: Cell, generation: int) -> None:
        """Ask when the object of a cube began, which may be before the tower's lowest layer."""
        thing = self.owner(cell, generation)
        if thing and thing.may_be_older and thing is not self._pointed_at and self._tracker:
            run, tracker = self._tracker
            self._pointed_at, self._dating = thing, tracker.dating(thing, run.start)
            self.ask(self.box)

    def _update(self, box: Box) -> None:
        game, timeline, world = self.game, self.game.timeline, self.game.world
        if self._tracker is None or self._tracker[0] is not timeline.run:
            self._tracker = timeline.run, catalog.object_tracker()
        count = game.look.layers if game.view.stacks_time or self._is_spot_new else _RECENT
        is_worthwhile = self.is_wanted and game.stride == 1 and not _is_crowded(world, box)
        self._asked = (timeline.trail[-count:], box) if is_worthwhile else None

    @property
    def _is_spot_new(self) -> bool:
        """Whether the object under the spotlight is still to be found."""
        spot = self.game.look.spotlight
        return spot is not None and (self._lit is None or self._lit[0] is not spot)

    def work(self) -> Job[None] | None:
        """The work that is left, if there is any. What a dropped job has done is not lost."""
        if self.box:
            self._update(self.box)
        if self._tracker and self._asked and self._asked != self._done:
            return self._find_objects(self._tracker[1], self._asked)
        return self._find_age(self._dating) if self._dating else None

    def _find_objects(self, tracker: ObjectTracker, asked: tuple[Trail, Box]) -> Job[None]:
        with contextlib.suppress(LimitError):  # the look-ahead may pass a limit first
            yield from tracker.follow(*asked)
        self._done = asked

    def _find_age(self, dating: Job[None]) -> Job[None]:
        for progress in dating:  # noqa: UP028 (`yield from` would close it along with this job)
            yield progress
        if self._dating is dating:  # the pointer may have moved on meanwhile
            self._dating = None

    def layer(self, world: World) -> ObjectLayer | None:
        if not self._asked or not self._tracker:
            return None
        run, tracker = self._tracker
        return tracker.layer(world) if run is self.game.timeline.run else None

    def owner(self, cell: Cell, generation: int) -> LiveObject | None:
        trail = self.game.timeline.trail
        index = generation - trail[0].generation
        layer = self.layer(trail[index]) if 0 <= index < len(trail) else None
        if layer is None:
            return None
        found = np.flatnonzero((layer.cells.xyz == cell).all(axis=1))
        return layer.objects[layer.owners[found[0]]] if len(found) else None

    @property
    def lit(self) -> LiveObject | None:
        """The object in the spotlight. It stays there after its first cell has moved on."""
        spot = self.game.look.spotlight
        if spot and self._is_spot_new:
            found = self.owner(cell_of(spot.cell), spot.generation)
            self._lit = (spot, found) if found or self._asked == self._done else None
        return self._lit[1] if spot and self._lit else None

    def tint(self, world: World) -> "Tint | None":
        layer, by_kind, lit = self.layer(world), self.game.colouring == "kind", self.lit
        return Tint(layer, world.rule, by_kind, lit) if layer and (by_kind or lit) else None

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
    rule: Rule
    by_kind: bool
    lit: LiveObject | None
    spread: bool = False  # whether the shades reach the neighbours too, since the layer is old

    def cells(self) -> Cells:
        layer = self.layer
        shades = np.array([self._shade(thing) for thing in layer.objects], np.uint8)[layer.owners]
        is_shaded = (shades != 0) & self.rule.is_alive(layer.cells.states)
        return Cells(layer.cells.xyz, shades).chosen(is_shaded)

    def _shade(self, thing: LiveObject) -> int:
        if thing is self.lit:
            return LIT
        return KINDS[thing.kind] if self.by_kind else 0

    def paint(self, look: States, box: Box, pitch: int = 1) -> None:
        """Change the shades of the live cubes in `look`, which covers `box`."""
        cells = self.cells()
        around = LIFE.offsets if self.spread else ()
        for shift in (*around, (0, 0, 0)):
            seen = cells.moved(shift).within(box)
            places = tuple(((seen.xyz - box.corner) // (pitch, pitch, 1)).T[::-1])
            before = look[places]
            is_live = (before != 0) & ((before < DYING) | (before >= KINDS["still"]))
            look[places] = np.where(is_live, seen.states, before)
