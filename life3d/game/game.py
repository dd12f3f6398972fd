"""The game joins the timeline, the editor and the puzzle in progress."""

from typing import TYPE_CHECKING

from life3d.analysis.lineage import Lineage, WhatIf
from life3d.engine import Cell, World
from life3d.engine.transform import state_at
from life3d.errors import LifeError
from life3d.formats import About
from life3d.game.editor import TOWER_TOOLS, Editor, Tool
from life3d.game.pose import Pose
from life3d.game.run import Run
from life3d.game.settings import Settings, ViewName
from life3d.game.timeline import Snapshot, Timeline
from life3d.i18n import _

if TYPE_CHECKING:
    from life3d.learn.attempt import Attempt

OLDEST_AGE = 12  # generations, past which a cell's colour changes no more


class Game:
    def __init__(
        self, world: World, settings: Settings | None = None, about: About | None = None
    ) -> None:
        self.settings = settings or Settings()
        self.timeline = Timeline(Snapshot.of(world, about))
        self.editor = Editor(self.timeline)
        self.challenge: Attempt | None = None
        self.solved: frozenset[str] = frozenset()
        self.pose = Pose()
        self.playing = False
        self._probe: tuple[Run, Lineage | WhatIf] | None = None

    @property
    def world(self) -> World:
        return self.timeline.present

    @property
    def is_volume(self) -> bool:
        return self.world.rule.dimensions == 3

    def can_show(self, view: ViewName) -> bool:
        if self.is_volume:
            return view == "board"
        return view != "doughnut" or self.world.edge == "torus"

    @property
    def view(self) -> ViewName:
        """The chosen view, or the board where this world has no such view."""
        return self.settings.view if self.can_show(self.settings.view) else "board"

    @property
    def tools(self) -> tuple[Tool, ...]:
        if self.is_volume:
            return "orbit", "draw", "erase"
        if self.view == "doughnut":
            return "orbit", "draw"
        return "orbit", "draw", "select", *(TOWER_TOOLS if self.view == "tower" else ())

    @property
    def tool(self) -> Tool:
        """The tool in hand, or the plain one where this view has no use for it."""
        return self.editor.tool if self.editor.tool in self.tools else "orbit"

    @property
    def previewing(self) -> bool:
        return self.settings.preview and not self.playing

    @property
    def kept_generations(self) -> int:
        """How many consecutive generations the view needs."""
        return max(OLDEST_AGE, self.settings.tower_depth if self.view == "tower" else 0)

    def go_to(self, generation: int, *, halting: bool = False) -> bool:
        """Move to any generation of the run, however long that takes. True if play should stop.

        The window uses its `Player` instead, which does the same on a worker thread.
        """
        timeline = self.timeline
        goal = max(generation, timeline.start.generation)
        leg = timeline.run.travel(
            timeline.trail, goal, self.kept_generations, halting=halting, refill=True
        )
        timeline.arrive(leg)
        if leg.error:
            raise leg.error
        return leg.halted

    @property
    def probe(self) -> Lineage | WhatIf | None:
        """The ancestry or what-if that the tower shows. It ends with its run, or its layer."""
        if self._probe is None or self.view != "tower":
            return None
        (run, probe), trail = self._probe, self.timeline.trail
        shown = trail[0].generation <= probe.generation <= trail[-1].generation
        return probe if run is self.timeline.run and shown else None

    def probe_at(self, cell: Cell, generation: int) -> None:
        """Use the tower tool in hand on a cell of one layer."""
        tool = self.tool
        world = next((w for w in self.timeline.trail if w.generation == generation), None)
        if world is not None and tool == "what-if":
            self._probe = self.timeline.run, WhatIf(world, cell)
        elif world is not None and state_at(world, cell):
            self._probe = self.timeline.run, Lineage(cell, generation, tool == "descendants")
        else:
            self.drop_probe()

    def drop_probe(self) -> None:
        self._probe = None

    def keep_what_if(self) -> None:
        """The changed layer becomes generation 0, and the changed future the present."""
        if not isinstance(probe := self.probe, WhatIf):
            return
        if self.world.rule.blinks and probe.generation % 2:
            raise LifeError(_("Under this rule, only an even generation can become generation 0."))
        below = tuple(w for w in self.timeline.trail if w.generation < probe.generation)
        futures = probe.through(self.timeline.trail).items()
        trail = tuple(future.world.at_generation(g - probe.generation) for g, future in futures)
        self.editor.commit(Snapshot(trail[0], trail[-1], self.timeline.about, below))
        self.timeline.trail = trail
