"""All of the game's actions in any order, across rules, edges, views and modes.

LIFE3D_ANY_ORDER=2000 makes it a long run of that many examples, new ones each time.
"""

import contextlib
import math
import os
from dataclasses import dataclass
from typing import get_args

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from life3d.app.input.pointer import Pointer
from life3d.catalog import entry, presets
from life3d.engine import Box, Clip, Grid, World, kernels, parse_rule
from life3d.engine.editing import transform
from life3d.engine.editing.clip import Reorientation
from life3d.errors import LifeError, NotNowError
from life3d.game import PROBE_TOOLS, Bookmark, Game, Pose, commands, probing, selection
from life3d.learn.course import shipped_course
from life3d.learn.lessons.session import lesson_in
from life3d.learn.puzzles.session import PuzzleSession
from life3d.saves.save_file import Save
from life3d.views.viewer import Viewer
from tests.worlds import LOPSIDED, contents, named, resumed, show, soup

COURSE = shipped_course()
RULES = ["B3/S23", "B36/S23", "345/2/4", "B2-a/S12", "B2/S34H", "B013/S01", "4555", "4/4/5/M"]
RULES += [LOPSIDED, f"{LOPSIDED}/3"]
EDGES = ["torus", "dead", "infinite", "klein", "moebius", "sphere", "cross", "tube", "strip"]
GRIDS = ["K14*,12", "K14,12*", "K14*+1,12", "K9,12*+1", "T14+3,12", "T14,12-5", "T0,9", "T9,0"]
GRIDS += ["P0,9", "P9,0", "M14,12", "S12", "C14,12", "S1", "K1*,1", "T0,1", "M1,1", "C2,1"]
PRESETS = [p for p in presets() if p.group == "surface" or (p.group == "tower" and not p.density)]
LONG_RUN = int(os.environ.get("LIFE3D_ANY_ORDER", "0"))
PIXELS = st.tuples(st.integers(0, 400), st.integers(0, 300))
VIEWS = st.sampled_from(["board", "tower", "surface"])
ARROWS = st.sampled_from([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])


@dataclass(eq=False)
class Exactly:
    """Compares worlds, also those whose cells are too many to list."""

    world: World

    def __eq__(self, other):
        one, two = self.world, other.world
        if not (one.is_deep or two.is_deep):
            return one.grid == two.grid and contents(one) == contents(two)
        return (one.rule, one.generation) == (two.rule, two.generation) and one.same_cells(two)


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = Game(soup((14, 12, 1)))
        self.viewer = Viewer(self.game, 400, 300)
        self.pointer = Pointer(self.viewer)
        self.leaper = None  # a start whose far future is quick to work out
        show(self.viewer)

    @initialize(grid=st.none() | st.sampled_from(GRIDS), view=VIEWS)
    def begin(self, grid, view):
        if grid:
            commands.set_rule(self.game, self.game.world.rule, Grid.parse(grid))
        show(self.viewer, view)

    @property
    def editor(self):
        return self.game.editor

    def state(self):
        return Exactly(self.game.timeline.start), Exactly(self.game.world)

    @contextlib.contextmanager
    def edit(self):
        """Whatever is done inside either changes nothing, or is undone and redone exactly."""
        before, depth = self.state(), len(self.editor.history.past)
        floated = self.editor.floating  # its further moves belong to the edit that lifted it
        with contextlib.suppress(LifeError):
            yield
        after = self.state()
        if len(self.editor.history.past) == depth:
            assert after[0] == before[0] or (floated and self.editor.floating)
            return
        if self.game.exercise:  # where a click may first go back in time, or clear the row
            return
        assert len(self.editor.history.past) == depth + 1
        self.editor.undo()
        assert self.state() == before
        self.editor.redo()
        assert self.state() == after

    @rule(pixel=PIXELS, shifted=st.booleans())
    def click(self, pixel, shifted=False):
        with self.edit():
            self.pointer.click(pixel, shifted=shifted)

    @rule(path=st.lists(PIXELS, min_size=2, max_size=4), shifted=st.booleans())
    def drag(self, path, shifted):
        with self.edit():
            if self.pointer.begin_drag(path[0], shifted=shifted):
                for pixel in path[1:]:
                    self.pointer.drag(pixel)
                self.pointer.end_drag()

    @rule(by=ARROWS, enter=st.booleans())
    def keys(self, by, enter):
        with self.edit():
            self.pointer.press_enter() if enter else self.pointer.press_arrow(by)

    @rule(name=st.sampled_from(["place", "cancel", "delete_selection"]))
    def command(self, name):
        with self.edit():
            getattr(self.editor, name)()

    @rule(how=st.sampled_from(get_args(Reorientation)))
    def reorient(self, how):
        with self.edit():
            self.editor.reorient(how)

    @rule(
        command=st.sampled_from(
            [
                selection.select_all,
                selection.shrink,
                selection.advance,
                selection.advance_outside,
                selection.clear_outside,
                commands.small_soup,
            ]
        ),
        corner=st.none() | st.tuples(st.integers(0, 13), st.integers(0, 11), st.just(0)),
    )
    def use_the_workbench(self, command, corner):
        if corner and "select" in self.game.view.tools and not self.editor.lock:
            self.editor.select(corner, (6, 6, 0))
        with self.edit():
            command(self.game)

    @rule(mode=st.sampled_from(["add", "overwrite", "toggle"]))
    def paste(self, mode):
        self.editor.set_paste_mode(mode)
        with self.edit():
            self.pointer.pick_up(
                Clip.of(entry("glider").cells, self.game.world.rule), is_paste=True
            )

    @rule(pixel=st.none() | PIXELS)
    def hover(self, pixel):
        before = self.game.world
        self.pointer.hover(pixel)
        assert self.game.world is before

    @rule()
    def keep_what_if(self):
        with self.edit():
            probing.keep_what_if(self.game)

    @rule(name=st.sampled_from(["glider", "lwss", "pulsar"]))
    def hold(self, name):
        with self.edit():
            self.editor.hold(entry(name).cells, transform.middle(self.game.world))

    @rule(data=st.data(), mirror=st.sampled_from(["off", "both"]))
    def take_tool(self, data, mirror):
        commands.take_tool(self.game, data.draw(st.sampled_from(self.game.view.tools)))
        self.editor.set_mirror(mirror, self.editor.cursor)

    @precondition(lambda self: not self.game.exercise)
    @rule(text=st.sampled_from(RULES))
    def change_rule(self, text):
        with self.edit():
            world = transform.with_rule(self.game.world, parse_rule(text))
            small = world.rule.dimensions == 3
            self.editor.replace(
                transform.reshaped(world, world.edge, (9, 8, 7)) if small else world
            )
        show(self.viewer)

    @precondition(lambda self: not self.game.exercise and not self.game.is_volume)
    @rule(edge=st.none() | st.sampled_from(EDGES), side=st.integers(1, 20))
    def reshape(self, edge, side):
        with self.edit():
            commands.reshape(self.game, edge, (side, 12, 1))

    @precondition(lambda self: not self.game.exercise and not self.game.is_volume)
    @rule(grid=st.sampled_from(GRIDS))
    def type_a_grid(self, grid):
        with self.edit():
            commands.set_rule(self.game, self.game.world.rule, Grid.parse(grid))

    @precondition(lambda self: not self.game.exercise)
    @rule(start=st.sampled_from([*PRESETS, commands.new_board, commands.glider_gun]))
    def start_anew(self, start):
        with self.edit():
            start(self.game) if callable(start) else commands.start_preset(self.game, start)

    @precondition(lambda self: kernels.CAN_LOAD and not self.game.exercise)
    @rule(name=st.sampled_from(["gosper-gun", "glider", "pulsar"]), whole_run=st.booleans())
    def jump_far(self, name, whole_run):
        self.game.set_look(layers=6)
        # A young gun would first be watched for a second, generation by generation.
        commands.open_world(self.game, named(name).step(2**30).at_generation(0))
        self.leaper = self.game.timeline.start
        self.game.head_for(2**40, is_jump=True)
        self.game.reframe(glide=False)
        if whole_run and self.game.view.stacks_time:
            commands.stride_over_the_run(self.game)
            assert self.game.layers[0] is self.leaper
        elif name != "glider":  # which has flown off
            self.game.set_look(pose=Pose(), follow="off", labels=True)
            self.game.take_fit_request()

    @precondition(lambda self: not self.game.exercise)
    @rule(stride=st.sampled_from([1, 2, 5]), step=st.sampled_from([1, 3]), doubling=st.booleans())
    def change_the_steps(self, stride, step, doubling):
        self.game.set_look(step=step, layers=6)
        commands.set_doubling(self.game, doubling)
        if self.game.view.stacks_time:
            commands.set_stride(self.game, stride)

    @rule(
        look=st.sampled_from(
            [
                {"threshold": 0.5},
                {"threshold": 1, "grain": 3},
                {"threshold": 0, "grain": None},
                {"labels": True, "colour": "kind"},
                {"trails": True, "arrows": False},
            ]
        )
    )
    def change_the_look(self, look):
        self.game.set_look(**look)

    @precondition(lambda self: not self.game.exercise)
    @rule(data=st.data(), is_live=st.booleans())
    def probe_or_light_a_cell(self, data, is_live):
        game = self.game
        tools = [tool for tool in game.view.tools if tool in (*PROBE_TOOLS, "spotlight")]
        if not tools:
            return
        commands.take_tool(game, data.draw(st.sampled_from(tools)))
        layer = data.draw(st.sampled_from(game.timeline.trail))
        near = layer.cells(layer.grid.room or Box((-40, -40, 0), (80, 80, 1))).xyz.tolist()
        cell = tuple(near[0]) if near and is_live else transform.middle(game.timeline.start)
        with contextlib.suppress(NotNowError):
            if game.tool == "spotlight":
                probing.spotlight(game, (cell, layer.generation))
            else:
                probing.probe_at(game, cell, layer.generation)

    @rule(by=st.integers(-6, 12))
    def travel(self, by):
        start, now = self.game.timeline.start, self.game.world
        goal = now.generation + by * self.game.step_from(now.generation, by)
        if start is not self.leaper and goal - start.generation > max(200, now.generation):
            return
        with contextlib.suppress(NotNowError):
            self.game.step(by)
        for layer in (self.game.world, self.game.timeline.kept[0]):
            assert Exactly(layer) == Exactly(start.step(layer.generation - start.generation))

    @rule(forward=st.booleans())
    def undo_or_redo(self, forward):
        self.editor.redo() if forward else self.editor.undo()

    @rule(view=VIEWS, preview=st.booleans(), glide=st.booleans())
    def show(self, view, preview, glide):
        self.game.set_look(preview=preview)
        show(self.viewer, view, glide)

    @rule(data=st.data(), view=st.sampled_from(["surface", "board"]))
    def interrupt_the_rolling(self, data, view):
        show(self.viewer, view, glide=True)
        self.viewer.animate(1.5)
        changes = [(self.undo_or_redo, [False, True]), (self.click, [(200, 150)])]
        if not (self.game.exercise or self.game.is_volume):
            changes += [(self.type_a_grid, GRIDS), (self.change_rule, RULES)]
        change, choices = data.draw(st.sampled_from(changes))
        change(data.draw(st.sampled_from(choices)))
        for _frame in range(2):
            assert np.isfinite(self.viewer.compose().glyphs().centres).all()
            self.viewer.animate(0.5)

    @rule(id=st.sampled_from(list(COURSE.units)))
    def visit_a_lesson_or_puzzle(self, id):
        if self.game.exercise:
            self.game.end_exercise()
            assert self.state() == self.free_board
        else:
            self.free_board = self.state()
            COURSE.begin(self.game, id)
        show(self.viewer)

    @precondition(lambda self: lesson_in(self.game))
    @rule(choice=st.integers(0, 3))
    def answer_or_go_on(self, choice):
        lesson = self.game.exercise
        if lesson.task.may_go_on and not lesson.is_finished:
            lesson.go_on()
        elif choices := lesson.task.choices:
            lesson.task.choose(choice % len(choices))

    @precondition(lambda self: isinstance(self.game.exercise, PuzzleSession))
    @rule(hinting=st.booleans())
    def hint_or_check(self, hinting):
        attempt = self.game.exercise
        attempt.hint() if hinting else attempt.check(attempt.puzzle.judge(attempt.answer))

    @rule()
    def clear(self):
        with self.edit():
            commands.reset(self.game)

    @rule()
    def save_and_reopen(self):
        saved = Save.of(self.game)
        bookmarks = {
            id: Bookmark.model_validate_json(bookmark.model_dump_json())
            for id, bookmark in self.game.bookmarks.items()
        }
        again = Save.of(game := resumed(Save.decode(saved.encode()), bookmarks))
        arrival = {"tasks": {"__all__": {"since", "misses"}}}  # a reopened step is timed anew
        passing = {"cursor": True, "preferences": arrival}
        assert again.record.model_dump(exclude=passing) == saved.record.model_dump(exclude=passing)
        for part in ("start", "present"):
            assert Exactly(getattr(again, part)) == Exactly(getattr(saved, part))
        if lesson := lesson_in(self.game):
            assert game.exercise.step == lesson.step
        else:
            assert Exactly(game.timeline.start) == Exactly(self.game.timeline.start)

    @invariant()
    def the_frame_shows_the_world(self):
        if self.game.exercise:
            self.game.exercise.observe()
        while self.viewer.animate(10):
            pass
        frame, game = self.viewer.compose(), self.game
        assert np.isfinite(game.look.pose.eye).all()
        is_far = (
            self.viewer.view.coordinates.scale > 1 or np.max(getattr(frame.cubes, "pitch", 1)) > 1
        )
        ghost, bounds = self.editor.ghost, game.world.bounds
        extent = (bounds | ghost.box).size if bounds and ghost else game.world.extent
        if is_far or game.world.is_deep or max(extent) > 100 or game.look.threshold:
            return  # a cube may stand for many cells, or be hidden
        box = bounds or (ghost and ghost.box)
        if box and math.dist(box.middle, game.look.pose.cell) > 10**6:
            return  # a world that an undo brought back, or a ghost, lies far outside the picture
        expected = set(contents(game.world)[0])
        if self.editor.ghost is not None:
            expected |= set(map(tuple, self.editor.ghost.cells().xyz.tolist()))
        centres = frame.glyphs().centres @ np.linalg.inv(frame.slant) + frame.origin
        if game.view.curved:
            centres = frame.glyphs().cells
        if game.view.name == "tower":
            centres = centres - self.viewer.view.place(np.zeros(3))
            centres = centres[centres[:, 2] > 0]
        shown = set(map(tuple, np.floor(centres).astype(int).tolist()))
        if game.probe and game.tool == "what-if":
            assert shown >= expected
        elif not game.probe:
            assert shown == expected


AnyOrder.TestCase.settings = settings(
    max_examples=LONG_RUN or (40 if kernels.CAN_LOAD else 12),
    stateful_step_count=40,
    derandomize=not LONG_RUN,
)
TestAnyOrder = AnyOrder.TestCase
