"""What is being played: a timeline, its editor, and a look. It needs no window."""

from collections.abc import Callable
from dataclasses import dataclass

from life3d.analysis import Lineage, WhatIf
from life3d.engine import Trail, World, state_at
from life3d.errors import refuse
from life3d.game.bookmark import Bookmark
from life3d.game.editing.editor import Edit, Editor
from life3d.game.looks.coordinate_frame import Vectors
from life3d.game.looks.hexagons import SLANT, SQUARE
from life3d.game.looks.look import OF_THE_VIEWER, Look, Probe, cell_of
from life3d.game.looks.view_table import Colouring, Tool, ViewKind, view_for
from life3d.game.modes import Exercise, Locked, Mode
from life3d.game.preferences import Achievements, Preferences
from life3d.game.runs.run import HistoryNeed, StepResult
from life3d.game.runs.timeline import Snapshot, Timeline
from life3d.jobs import Job, finish

OLDEST_AGE = 12  # generations, past which a cell's colour changes no more
TRAIL_LENGTH = 80  # generations, in which the floor's glow fades
_SMALL_WORLD = 2**15  # bytes; keeping every generation of a larger one would slow play


@dataclass(frozen=True, eq=False)
class PlayRequest:
    """Asks the player to play, to reach a generation, or to play as far as one."""

    playing: bool
    goal: int | None = None
    pace: float | None = None  # in place of the look's
    is_jump: bool = False  # at whose end the camera looks for the cells


@dataclass(frozen=True)
class FitRequest:
    """Asks the camera rig to fit the world into the picture, from these angles."""

    angles: tuple[float, float] | None
    glide: bool
    if_lost: bool = False  # only if the picture does not show it well already


class Game:
    """Every front, and every scene, lesson and test, changes a game through the same commands."""

    def __init__(
        self,
        start: World | Snapshot,
        look: Look | None = None,
        preferences: Preferences | None = None,
    ) -> None:
        self.editor = Editor(
            Snapshot.of(start) if isinstance(start, World) else start, self._edited, self._work
        )
        self.preferences = preferences or Preferences()
        self.tool: Tool = "orbit"
        self.exercise: Exercise | None = None
        self._free_mode = Mode()
        self.left_at: dict[str, Bookmark] = {}  # by the exercise's id
        self.play_request: PlayRequest | None = None
        self.fit_request: FitRequest | None = None
        self.refilling = False  # the tower's earlier layers are still to be worked out
        self._player: Callable[[], None] | None = None
        self._worker: Callable[[Edit, bool], None] = _at_once
        self._free: tuple[Editor, Look] | None = None
        self._probe: tuple[Probe, Lineage | WhatIf | None] | None = None
        self.look = Look()
        self._take(look or self.look)

    @property
    def mode(self) -> Mode:
        return self.exercise or self._free_mode

    @property
    def is_locked(self) -> bool:
        return isinstance(self.mode, Locked)

    def lock(self, locked: bool) -> None:
        """Lock the free board against edits, or unlock it."""
        self._free_mode = Locked() if locked else Mode()
        editor, _look = self.free_board
        editor.cancel()
        editor.forbid(self._free_mode.why_fixed() or "")
        if self.is_locked:
            self.tool = "orbit"

    @property
    def timeline(self) -> Timeline:
        return self.editor.timeline

    @property
    def world(self) -> World:
        return self.timeline.present

    @property
    def is_volume(self) -> bool:
        return self.world.rule.dimensions == 3

    @property
    def view(self) -> ViewKind:
        return view_for(self.look.view, self.world, self.look.stride)

    @property
    def colouring(self) -> Colouring:
        colourings = self.view.colourings
        if self.look.colour is None and self.world.rule.has_colours:
            return "state"
        if self.look.colour is None and self.view.stacks_time and self.world.is_deep:
            return "time"  # no object could be told in it
        return self.look.colour if self.look.colour in colourings else colourings[0]

    @property
    def has_rules_colours(self) -> bool:
        """Whether the cubes are shown in the colours that their rule gives them."""
        return self.world.rule.has_colours and self.colouring == "state"

    @property
    def slant(self) -> Vectors:
        """What takes the lattice's points to the scene. A curved surface has only squares."""
        return SLANT if self.world.rule.is_hexagonal and not self.view.curved else SQUARE

    @property
    def playing(self) -> bool:
        return self.play_request is not None and self.play_request.playing

    @property
    def goal(self) -> int | None:
        """The generation being travelled to."""
        return self.play_request.goal if self.play_request else None

    @property
    def previewing(self) -> bool:
        return self.look.preview and not (self.playing or self.mode.secret)

    @property
    def angles(self) -> tuple[float, float]:
        """From where the view is best seen."""
        if self.exercise and (self.editor.area or not self.view.solid):
            return self.view.square_on
        return (0, self.view.angles[1]) if self.exercise else self.view.angles

    @property
    def stride(self) -> int:
        return self.look.stride if self.view.stacks_time else 1

    @property
    def layers(self) -> Trail:
        """Those of the tower, if there is one."""
        return self.timeline.layers(self.look.layers if self.view.stacks_time else 1, self.stride)

    @property
    def history_need(self) -> HistoryNeed:
        if self.view.stacks_time and self.stride > 1:
            return HistoryNeed(self.look.layers, self.stride)
        if self.view.stacks_time:
            return HistoryNeed(max(OLDEST_AGE, self.look.layers))
        has_trails = self.look.trails and self.world.packed_bytes <= _SMALL_WORLD
        return HistoryNeed(TRAIL_LENGTH if has_trails else OLDEST_AGE, is_optional=True)

    def step_from(self, generation: int, way: int = 1) -> int:
        """How many generations Play or Step takes from there. A tower gains at least a layer."""
        if self.mode.teaches:
            return 1
        size = self.look.step
        if self.look.doubling:
            passed = generation - self.timeline.start.generation
            size = max(size, passed if way > 0 else passed // 2)
        return size + -size % self.stride  # rounded up to whole layers

    @property
    def probe(self) -> Lineage | WhatIf | None:
        """The ancestry or what-if that the look asks for, while the tower holds its layer."""
        asked, trail = self.look.probe, self.timeline.trail
        if asked is None or asked.tool not in self.view.tools:
            return None
        layer = asked.generation - trail[0].generation
        if not 0 <= layer < len(trail):
            return None
        if self._probe is None or self._probe[0] is not asked:
            self._probe = asked, _probed(trail[layer], asked)
        return self._probe[1]

    @property
    def tracing(self) -> bool:
        """Whether the probe has yet to reach some of the tower's layers."""
        return (probe := self.probe) is not None and probe.share(self.timeline.trail) < 1

    def prefer(self, **changes: object) -> None:
        self.preferences = self.preferences.changed(**changes)

    def achieve(self, more: Achievements) -> None:
        self.prefer(**dict(self.preferences.plus(more)))

    def set_look(self, **changes: object) -> None:
        self.apply_look(self.look.changed(**changes))

    def apply_look(self, look: Look) -> None:
        """The one way in for every look, from a button, a scene or a save."""
        before, kept = self.look, (self.view, self.history_need)
        self._take(look)
        if look.pose != before.pose:
            self.fit_request = None
        if (self.view, self.history_need) != kept or self.look.probe is not before.probe:
            self._refill_tower()
        if look.pace != before.pace:
            self._request(self.play_request)

    def _take(self, look: Look) -> None:
        size, editor = self.world.size, self.editor
        if look.slice is not None:
            layer = min(look.slice, size[2] - 1) if size and self.is_volume else None
            look = look.changed(slice=layer)
            editor.move_cursor((0, 0, (layer or 0) - editor.cursor[2]))
        tool = look.probe.tool if look.probe and look.probe is not self.look.probe else self.tool
        self.look = look
        self.tool = tool if tool in self.view.tools else "orbit"

    def reframe(self, angles: tuple[float, float] | None = None, *, glide: bool = True) -> None:
        """With no `angles`, the camera stays on its side."""
        self.fit_request = FitRequest(
            angles or (self.fit_request.angles if self.fit_request else None), glide
        )

    def take_fit_request(self) -> FitRequest | None:
        fit_request, self.fit_request = self.fit_request, None
        return fit_request

    def _edited(self, before: World) -> None:
        """An edit begins a new run, so what was true of the old one ends."""
        layer = None if self.look.slice is None else self.editor.cursor[2]
        self._probe = None
        self.set_look(probe=None, spotlight=None, slice=layer)
        if self.goal is not None:
            self.pause()
        if before.rule.dimensions != self.world.rule.dimensions:
            self.reframe(self.angles, glide=False)
        elif self.view.curved and before.grid != self.world.grid:
            self.reframe(self.angles)
        elif before.grid.room != self.world.grid.room:
            self.reframe(glide=False)
        self._refill_tower()

    def attach(self, player: Callable[[], None] | None) -> None:
        """Have `player` called at each new `play_request`, to carry it out in its own time."""
        self._player = player
        if player:
            self._refill_tower()

    def attach_worker(self, worker: Callable[[Edit, bool], None]) -> None:
        """Hand `worker` each job of the editor, in order, and whether it is a slow one."""
        self._worker = worker

    def _work(self, edit: Edit, is_slow: bool) -> None:
        if is_slow:
            self.pause()  # or the world would have moved on before the answer came
        self._worker(edit, is_slow)

    def play(self, until: int | None = None, pace: float | None = None) -> None:
        refuse(self.mode.why_not_generation(self.world.generation + 1))
        if (last := self.mode.last_generation) is not None:
            until = last if until is None else min(until, last)
        self._request(PlayRequest(True, until, pace))

    def pause(self) -> None:
        """Stop playing or travelling, at the generation on screen."""
        self.refilling = False
        self._request(None)

    def head_for(self, generation: int, *, is_jump: bool = False) -> None:
        """Have the player go there. With no player, go at once."""
        generation = max(generation, self.timeline.start.generation)
        if generation != self.world.generation:
            refuse(self.mode.why_not_generation(generation))
        if self._player:
            self._request(PlayRequest(False, generation, is_jump=is_jump))
        else:
            self.go_to(generation)

    def step(self, by: int) -> None:
        pending = None if self.playing else self.goal
        now = self.world.generation if pending is None else pending
        self.head_for(now + by * self.step_from(now, by))

    def go_to(self, generation: int) -> None:
        """Move to any generation of the run, however long that takes."""
        finish(self.seek(generation))

    def seek(self, generation: int) -> Job[None]:
        """Move to any generation of the run. The world on screen changes when it is reached."""
        timeline = self.timeline
        goal = max(generation, timeline.start.generation)
        result = yield from timeline.run.seek(timeline.kept, goal, self.history_need, refill=True)
        self.arrive(result, refilled=True)
        if probe := self.probe:
            yield from probe.follow(timeline.trail)
        if result.error:
            raise result.error

    def arrive(self, result: StepResult, *, refilled: bool) -> None:
        """Show what a player has worked out, and end its request if that is fulfilled."""
        if not self.timeline.arrive(result):
            return
        if refilled:
            self.refilling = False
        is_there = self.world.generation == self.goal and not self.tracing
        if is_there or result.halted or result.error:
            may_be_lost = self.view.stacks_time or not self.world.size
            if self.play_request and self.play_request.is_jump and may_be_lost:
                self.fit_request = FitRequest(None, glide=True, if_lost=True)
            self._request(None)

    def show_moment(self, snapshot: Snapshot, trail: Trail, look: Look) -> None:
        """Show a moment of a scene that was worked out elsewhere. It makes no step of undo."""
        self.pause()
        if snapshot.start is self.timeline.start:
            self.timeline.arrive(StepResult(self.timeline.run, trail))
        else:
            self.editor.cancel()
            self.timeline.restore(snapshot, trail)
            self.editor.centre_cursor()
        self.apply_look(look)
        self.fit_request = None
        if self.tracing:
            self.head_for(self.world.generation)

    def _request(self, play_request: PlayRequest | None) -> None:
        self.play_request = play_request
        if self._player:
            self._player()

    def _refill_tower(self) -> None:
        start = self.timeline.start
        lacks_layers = self.stride > 1 or self.timeline.trail[0] is not start
        if self.tracing or (self.view.stacks_time and self.world is not start and lacks_layers):
            self.refilling = True
            if self._player is None or self.play_request is None:
                self.head_for(self.world.generation)

    @property
    def free_board(self) -> tuple[Editor, Look]:
        """The user's own board and its look, on screen or waiting for an exercise to end."""
        editor, look = self._free or (self.editor, self.look)
        return editor, look.changed(**self.look.model_dump(include=OF_THE_VIEWER))

    def begin_exercise(self, exercise: Exercise, start: Snapshot | World, **look: object) -> None:
        """Lay the exercise's board, in a plain look with these options and with Draw in hand."""
        self.pause()
        self.editor.cancel()
        if exercise is not self.exercise:
            self.left_at = self.bookmarks
        self._free, self.exercise = self._free or (self.editor, self.look), exercise
        self.editor = Editor(
            Snapshot.of(start) if isinstance(start, World) else start,
            self._edited,
            self._work,
            edits_start=True,
        )
        self.editor.cursor, self.tool = (*exercise.stage.middle[:2], 0), "draw"
        self._probe = None
        self.apply_look(Look.model_validate(self.look.model_dump(include=OF_THE_VIEWER) | look))
        self.reframe(self.angles, glide=False)

    @property
    def bookmarks(self) -> dict[str, Bookmark]:
        """Of every exercise that has been begun, with the one in progress."""
        now = self.exercise
        return self.left_at | {now.id: now.bookmark()} if now else self.left_at

    def end_exercise(self) -> None:
        if self._free and self.exercise:
            self.pause()
            self.exercise.leave()
            self.left_at = self.bookmarks
            self.editor, look = self.free_board
            self._free = self.exercise = self._probe = self.fit_request = None
            self.tool = "orbit"
            self.apply_look(look)


def _probed(layer: World, asked: Probe) -> Lineage | WhatIf | None:
    cell, *others = (cell_of(place[:2]) for place in (asked.cell, *asked.others))
    if asked.tool == "what-if":
        return WhatIf(cell, layer.generation, others)
    is_upward = asked.tool == "descendants"
    return Lineage(cell, layer.generation, is_upward, others) if state_at(layer, cell) else None


def _at_once(edit: Edit, _is_slow: bool) -> None:
    finish(edit)()
