"""What can be done to a game in one move. Each command also tells the camera what to show."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from life3d.catalog import Entry, Preset, place, presets, random_world, starters
from life3d.catalog.models import model_world, under
from life3d.catalog.soup import cube_of_soup
from life3d.engine import (
    Box,
    Cell,
    Cells,
    Clip,
    Edge,
    Grid,
    HistoryRule,
    MarkedRule,
    Rule,
    Size,
    Trail,
    World,
    empty_world,
    make_world,
    size_text,
)
from life3d.engine.editing import transform
from life3d.engine.rules.life_like import life_like
from life3d.errors import NotNowError, refuse
from life3d.formats import UNTITLED, About
from life3d.formats.models.rule import ModelRule
from life3d.game import probing
from life3d.game.editing.editor import GhostKind
from life3d.game.game import Game
from life3d.game.looks.hexagons import unslanted
from life3d.game.looks.look import MOST_PROBED, Look
from life3d.game.looks.view_table import Tool, ViewName, view_for
from life3d.game.runs.timeline import Snapshot
from life3d.i18n import _
from life3d.jobs import Job

_SOUP_SEEDS = 10**9
_SEEDS = 100_000  # few enough for a pupil to note one down


def open_snapshot(game: Game, snapshot: Snapshot, look: Look, trail: Trail = ()) -> None:
    """Put another board in place of this one, undoably, to be seen exactly as `look` says."""
    game.end_exercise()
    game.pause()
    game.editor.cancel()
    game.editor.open(snapshot, trail)
    game.editor.centre_cursor()
    game.apply_look(look)
    game.take_fit_request()


def open_world(
    game: Game, world: World, about: About = UNTITLED, view: ViewName | None = None
) -> None:
    """Open a world, seen from the side that suits the view. Whoever works from the top stays."""
    editor, look = game.free_board
    before = view_for(look.view, editor.world)
    open_snapshot(game, Snapshot.of(world, about), look.plain().changed(view=view or look.view))
    stays_on_top = look.pose.elevation == 90 and game.view is before
    game.reframe((look.pose.azimuth, 90) if stays_on_top else game.angles, glide=False)


def open_entry(game: Game, entry: Entry) -> None:
    """Open a catalog's pattern alone, in the world that its figures hold in."""
    world, about, _warnings = place(entry.pattern())
    open_world(game, world, about)


def new_board(game: Game) -> None:
    """Open an empty board under the same rule. A twisted or shifted grid also keeps its size."""
    world = game.free_board[0].world
    rule, grid = world.rule, world.grid
    grid = Grid.of(grid, transform.usual_size(rule)) if grid.is_classic else grid
    open_world(game, empty_world(rule, grid), view="board")


def start_preset(game: Game, preset: Preset) -> None:
    world, about, _warnings = place(preset.pattern(secrets.randbits(32)))
    open_world(game, world, about, preset.view)
    game.timeline.best_until = preset.length
    if game.view.stacks_time and preset.view:
        game.head_for(game.look.layers - 1)
    elif game.view.curved:
        game.reframe(game.angles)  # with a glide, so that the board is seen to roll up


def glider_gun(game: Game) -> str:
    """Replace the board with a glider gun, and return in words what else had to change."""
    before, playing = game.world, game.playing
    world = starters.with_gun(before)
    open_world(game, world)
    if playing:
        game.play()
    changes = []
    if not before.grid.is_classic:
        changes.append(_("The board now has dead edges, where the gun's gliders end."))
    elif world.edge != before.edge:
        changes.append(_("The edges are now dead: on a torus the gun's own gliders wreck it."))
    if world.size and world.size != before.size:
        changes.append(_("The board is now {0} × {1}, to give it room.").format(*world.size))
    if world.rule != before.rule:
        changes.append(_("The rule is now {rule}.").format(rule=world.rule.abridged))
    return " ".join(changes)


def randomise(game: Game) -> None:
    """Fill the selection, or else the board, with random cells."""
    world, density = game.world, game.preferences.density

    def fill(world: World, box: Box) -> Job[tuple[World, Box]]:
        soup = Clip(random_world(world.rule, "dead", box.size, density, None), box)
        return (yield from soup.onto(world, "overwrite")), box

    if game.editor.selection:
        game.editor.rework(fill)
        return
    if isinstance(rule := world.rule, ModelRule):
        rerun(game, model_world(rule.with_seed(secrets.randbelow(_SEEDS)), world.grid))
        return
    size = world.grid.size_or(transform.usual_size(world.rule))
    seed = secrets.randbelow(_SOUP_SEEDS)
    sides = size_text(size, world.rule.dimensions)
    recipe = f"life3d random --seed {seed} --density {density:g} --size {sides} --edge {world.edge}"
    about = About(_("Soup {seed}").format(seed=seed), comments=(recipe,))
    game.editor.replace(random_world(world.rule, world.grid, size, density, seed), about)
    if world.size is None:
        game.reframe()


def small_soup(game: Game) -> None:
    """Fill only the middle of a volume with random cells, so that what grows has room."""
    refuse(game.mode.why_fixed())
    if not game.is_volume:
        raise NotNowError(_("This needs a volume: first choose a 3D rule."))
    world, chosen = game.world, game.preferences
    assert world.size
    cells = cube_of_soup(chosen.soup_side, world.size, chosen.density, chosen.soup_mirrors, None)
    game.editor.replace(make_world(cells, world.rule, world.grid))


def reset(game: Game) -> None:
    game.pause()
    _rewind_an_exercise(game)
    game.editor.clear()


def reshape(game: Game, edge: Edge | None = None, size: Size | None = None) -> int:
    """Give the board another edge or size, and return how many cells no longer fit.

    A size alone makes the plane a torus, and a sphere is made square.
    """
    before = game.world
    edge = edge or ("torus" if before.edge == "infinite" else None)
    # A twist, a shift or an endless way stays, but a torus that is asked for has no shift.
    like = edge if edge and (edge != before.edge or edge == "torus") else before.grid
    size = transform.suited(size or transform.size_of(before), edge or before.edge)
    like = transform.bottle_of(size) if like == "klein" else like
    if Grid.of(like, size) != before.grid:
        game.editor.remake(transform.reshaped(before, like, size), game.timeline.about)
    return before.population - game.world.population


def show_envelope(game: Game, is_on: bool) -> None:
    """Run the same start again under History, or without it, as far as the present."""
    start, generation = game.timeline.start, game.world.generation
    rule = start.rule.base if isinstance(start.rule, MarkedRule) else life_like(start.rule)
    world = transform.with_rule(start, HistoryRule(rule) if is_on else rule)
    game.editor.remake(world.at_generation(start.generation), game.timeline.about)
    game.head_for(generation)


def set_rule(game: Game, rule: Rule, grid: Grid | None = None) -> int:
    """Give the board another rule, and return how many cells no longer fit."""
    before, about = game.world, game.timeline.about
    if rule != before.rule or grid:
        world = transform.with_rule(before, rule)
        world = transform.reshaped(world, grid, grid.size_or((1, 1, 1))) if grid else world
        of_a_preset = any(about.name in (p.name.en, p.name.ja) for p in presets())
        game.editor.remake(world, UNTITLED if of_a_preset else about)
    return before.population - game.world.population


def rerun(game: Game, start: World) -> None:
    """Begin again from another start of the same model or rule."""
    refuse(game.mode.why_not_tune())
    game.pause()
    game.editor.open(Snapshot.of(start, game.timeline.about))


def tune(game: Game, change: Callable[[ModelRule], ModelRule]) -> None:
    """Change the model and go back to the start, which is laid anew if the change concerns it."""
    timeline, old = game.timeline, game.timeline.start.rule
    if not isinstance(old, ModelRule) or (new := change(old)) == old:
        return
    shares = [[rule.model.value_of(each.share) for each in old.model.start] for rule in (old, new)]
    rerun(game, under(timeline.start, new, is_fresh=shares[0] != shares[1]))


def new_luck(game: Game) -> None:
    tune(game, lambda rule: rule.with_seed(secrets.randbelow(_SEEDS)))


def describe(game: Game, **changes: Any) -> None:
    """Change the pattern's name, author or comments. That makes it worth keeping in My boards."""
    timeline = game.timeline
    if (about := replace(timeline.about, **changes)) != timeline.about:
        drawing = timeline.drawing or secrets.token_hex(6)
        game.editor.commit(replace(timeline.snapshot, about=about, drawing=drawing), timeline.kept)


def place_ghost(game: Game) -> None:
    """With What if in hand, the ghost's cells go only into the other future."""
    ghost = game.editor.ghost
    if ghost and game.tool == "what-if" and not game.mode.teaches:
        probing.probe_cells(
            game,
            ghost.cells() if ghost.world.population <= MOST_PROBED else None,
            game.world.generation,
        )
        game.editor.cancel()
    else:
        game.editor.place()


def hold(
    game: Game, cells: Cells | Clip, kind: GhostKind = "resting", about: About = UNTITLED
) -> None:
    """Show `cells` as a ghost, in the middle of the picture."""
    _rewind_an_exercise(game)
    is_teaching = game.mode.teaches
    game.editor.hold(cells, middle_of_view(game), "resting" if is_teaching else kind, about)
    if not (game.world.size or game.world.population or is_teaching):
        game.set_look(follow="off")
        game.reframe()


def middle_of_view(game: Game) -> Cell:
    if game.editor.area:
        return game.editor.area.middle
    x, y, _z = game.look.pose.coordinates.cell(unslanted(game.look.pose.target, game.slant))
    (width, height), middle = game.world.grid.sides, transform.middle(game.world)
    return middle[0] if width else x, middle[1] if height else y, middle[2]


def undo(game: Game) -> None:
    game.pause()
    game.editor.undo()


def redo(game: Game) -> None:
    game.pause()
    game.editor.redo()


def stop(game: Game) -> None:
    """Pause. A probe that play had left behind catches up; one that was awaited is given up."""
    was_playing = game.playing
    game.pause()
    if game.tracing and was_playing:
        game.head_for(game.world.generation)
    elif game.tracing:
        game.set_look(probe=None)
        game.pause()


def toggle_play(game: Game) -> None:
    best = game.timeline.best_until
    if game.play_request:
        stop(game)
    else:
        game.play(best if best and game.world.generation < best else None)


def show_view(game: Game, view: ViewName, *, glide: bool = True) -> None:
    game.set_look(view=view)
    game.reframe(game.angles, glide=glide)


def set_stride(game: Game, stride: int) -> None:
    """Set the generations between layers. A tower that would be a stump grows until full."""
    game.set_look(stride=stride)
    game.reframe()
    start, height = game.timeline.start.generation, (game.look.layers - 1) * stride
    is_stump = stride > 1 and 2 * (game.world.generation - start) < height
    if not game.playing:
        game.head_for(start + height if is_stump else game.world.generation, is_jump=True)


def stride_over_the_run(game: Game) -> None:
    """Set a round stride with which the tower reaches down to the start."""
    passed = game.world.generation - game.timeline.start.generation
    stride = max(1, -(-passed // (game.look.layers - 1)))
    set_stride(game, stride + -stride % 10 ** max(0, len(str(stride)) - 2))


def set_doubling(game: Game, doubling: bool) -> None:
    """Make each step as long as all before it. The camera follows, or the cells would be lost."""
    game.set_look(doubling=doubling)
    if doubling and game.look.follow == "off":
        game.set_look(follow="pattern")


def toggle_slice(game: Game) -> None:
    game.set_look(slice=game.editor.cursor[2] if game.look.slice is None else None)


def move_layer(game: Game, by: int) -> None:
    """Move up or down: through the tower's generations, or a volume's ghost or slice."""
    if not game.is_volume:
        game.step(by)
    elif game.editor.ghost is not None:
        game.editor.move_ghost((0, 0, by))
    else:
        game.editor.move_cursor((0, 0, by))
        game.set_look(slice=game.editor.cursor[2])


def take_tool(game: Game, tool: Tool) -> None:
    game.tool = tool
    if tool != "select":
        game.editor.put_down()
    game.set_look(probe=None, spotlight=None)


def draw_with(game: Game, state: int) -> None:
    game.editor.pencil = state
    take_tool(game, "draw")


def rewind(game: Game) -> None:
    """Go back to generation 0 at once, as an exercise needs before its cells are edited."""
    game.pause()
    game.timeline.rewind()


def _rewind_an_exercise(game: Game) -> None:
    if game.mode.teaches and not game.editor.lock:
        rewind(game)
