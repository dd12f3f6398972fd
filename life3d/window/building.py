"""Commands that set up or reshape the world."""

import secrets
from collections.abc import Callable

from life3d.catalog import Entry, Preset, place, presets, random_world, starters
from life3d.catalog.placing import Choices
from life3d.engine import (
    LIFE,
    Cell,
    Cells,
    Edge,
    Grid,
    Size,
    as_cell,
    empty_world,
    parse_rule_and_grid,
    transform,
)
from life3d.engine.rule import Rule
from life3d.engine.transform import usual_size
from life3d.formats import About
from life3d.i18n import _
from life3d.learn import attempt
from life3d.window.controller import Controller, Notice

_EXPERIMENT_TILT = 20  # degrees nearer the top view, where cells are easier to count


def randomise(app: Controller) -> None:
    game, world = app.game, app.game.world
    size = world.size or usual_size(world.rule)
    game.editor.replace(random_world(world.rule, world.edge, size, game.settings.density, None))
    if world.size is None:
        app.viewer.fit()


def reset(app: Controller) -> None:
    app.player.pause()
    app.game.editor.cancel()
    app.game.editor.replace(empty_world(app.game.world.rule, app.game.world.grid))


def new_board(app: Controller) -> None:
    attempt.leave(app.game)
    app.game.settings.show_plainly()
    app.open(empty_world(LIFE, Grid("torus", usual_size(LIFE))))


def glider_gun(app: Controller) -> None:
    before, playing = app.game.world, app.game.playing
    world = starters.with_gun(before)
    app.open(world)
    changes = []
    if world.edge != before.edge:
        changes.append(_("The edges are now dead: on a torus the gun's own gliders wreck it."))
    if world.size and world.size != before.size:
        changes.append(_("The board is now {0} × {1}, to give it room.").format(*world.size))
    if world.rule != before.rule:
        changes.append(_("The rule is now {rule}.").format(rule=world.rule))
    if playing:
        app.player.play()
    if changes:
        app.tell(" ".join(changes))


def reshape(app: Controller, edge: Edge, size: Size | None = None) -> None:
    before = app.game.world
    if edge == before.edge and size in (None, before.size):
        return
    app.game.editor.replace(transform.reshaped(before, edge, size), app.game.timeline.about)
    _tell_of_losses(app, before.population)


def type_size(app: Controller, text: str) -> None:
    reshape(app, _bounded_edge(app), Choices.of(None, text, None).size_for(app.game.world.rule))


def offer_doughnut(app: Controller) -> None:
    def wrap() -> None:
        reshape(app, "torus")
        app.show_view("doughnut")

    offer = None if app.game.challenge else (_("Make it a torus"), wrap)
    app.tell(_("Only a torus wraps round a doughnut."), offer)


def resize(app: Controller, size: Size) -> None:
    reshape(app, _bounded_edge(app), size)


def _bounded_edge(app: Controller) -> Edge:
    return "torus" if app.game.world.edge == "infinite" else app.game.world.edge


def set_rule(
    app: Controller, rule: Rule, edge: Edge | None = None, size: Size | None = None
) -> None:
    before = app.game.world
    if rule == before.rule and edge is None:
        return
    world = transform.with_rule(before, rule)
    world = transform.reshaped(world, edge, size) if edge else world
    about = app.game.timeline.about
    of_a_preset = any(about.name in (p.name.en, p.name.ja) for p in presets())
    app.game.editor.replace(world, None if of_a_preset else about)
    app.noticed.emit(None)
    _tell_of_losses(app, before.population)


def type_rule(app: Controller, text: str) -> None:
    typed = parse_rule_and_grid(text)
    set_rule(app, typed.rule, typed.grid.edge if typed.grid else None, typed.size)


def _tell_of_losses(app: Controller, population: int) -> None:
    if lost := population - app.game.world.population:
        message = _("Cells that no longer fit were removed: {count:,}.").format(count=lost)
        app.noticed.emit(
            Notice(message, (_("Undo"), app.game.editor.undo), run=app.game.timeline.run)
        )


def start_preset(app: Controller, preset: Preset) -> None:
    about = About(str(preset.name), comments=(str(preset.about),))
    app.open(preset.world(secrets.randbits(32)), about, preset.length)
    if preset.group == "tower":
        app.game.settings.view = "tower"
        app.game.go_to(app.game.settings.tower_depth - 1)
        app.viewer.show("tower")
    app.tell(str(preset.about))


def open_entry(app: Controller, entry: Entry) -> None:
    """The pattern alone, in the world that its figures hold in."""
    app.open(place(entry.pattern()).world, About(str(entry.name), comments=(str(entry.story),)))


def choose_entry(app: Controller, entry: Entry) -> None:
    rule = app.game.world.rule
    if entry.rule.dimensions != rule.dimensions:
        open_entry(app, entry)
        return
    hold(app, entry.cells)
    if entry.rule != rule:
        offer_own_rule(app, entry.rule, lambda: open_entry(app, entry))


def offer_own_rule(app: Controller, rule: Rule, open_alone: Callable[[], object]) -> None:
    message = _("This pattern needs the rule {its}, but the board runs {ours}.")
    text = message.format(its=rule, ours=app.game.world.rule)
    app.noticed.emit(Notice(text, (_("Open it with its rule"), open_alone), lasting=True))


def hold(app: Controller, cells: Cells) -> None:
    app.noticed.emit(None)
    app.game.editor.hold(cells, middle_of_view(app))
    if app.game.world.edge == "infinite" and not app.game.world.population:
        app.game.settings.follow = "off"
        app.viewer.fit()


def middle_of_view(app: Controller) -> Cell:
    world, (x, y, _z) = app.game.world, app.game.pose.target
    return transform.middle(world) if world.size else as_cell((x // 1, y // 1, 0))


def try_experiment(app: Controller, experiment: starters.Experiment) -> None:
    app.open(experiment.world())
    app.viewer.show("board", glide=False)
    app.viewer.orbit(-app.game.pose.azimuth, _EXPERIMENT_TILT)
    app.viewer.fit(glide=False)
    app.game.settings.preview = False  # the pupil is to guess first
    app.tell(_(experiment.instruction))
