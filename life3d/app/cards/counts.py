"""The card in the corner: generation and population, the world, and its fate once that is known."""

import functools

import numpy as np

from life3d.analysis import WhatIf, describe_fate
from life3d.app.app import App
from life3d.app.controls import Card, Control, Row, Space, Text, shortened
from life3d.app.edge_names import edge_name
from life3d.engine import LIFE, Box, World
from life3d.formats import brief
from life3d.game import Game
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.views.object_names import outcome_of
from life3d.views.view import next_world

_MOST_CELLS_TO_COUNT = 20_000_000


def counts_card(app: App) -> Card:
    game = app.game
    controls = [
        Text(counts_of(game.world), "counts"),
        Text("" if game.mode.teaches else _world_in_words(game), "muted"),
        *_changes(game),
        Text(_fate_in_words(game, app.speaks_plainly), "key"),
    ]
    return Card("counts", "top-left", controls, is_fleeting=True)


def counts_of(world: World) -> str:
    words = _("Generation {generation} · Population {population}")
    return words.format(generation=brief(world.generation), population=brief(world.live_population))


def _world_in_words(game: Game) -> str:
    world = game.world
    size = world.grid.size_text(world.rule.dimensions, "×")
    name, rule, *rest = (
        shortened(game.timeline.about.name, 32),
        _("Life") if world.rule == LIFE else world.rule.abridged,
        f"{size} {edge_name(world.grid)}".strip(),
        _step_in_words(game),
    )
    # A preset may be named after its rule.
    return " · ".join(
        filter(None, [name, "" if rule == name or f"({rule})" in name else rule, *rest])
    )


def _step_in_words(game: Game) -> str:
    size = game.step_from(game.world.generation)
    if game.look.doubling:
        words = _("Doubling, next step {size}")
    elif size == 1:
        return ""
    else:
        words = _("Stride {size}") if size == game.stride else _("Step {size}")
    return words.format(size=brief(size, 10))


def _changes(game: Game) -> list[Control]:
    """Count what a what-if has changed, or what the preview foretells."""
    if isinstance(game.probe, WhatIf):
        now = game.probe.through(game.timeline.trail).get(game.world.generation)
        if now is None:
            return []
        gained = "■ " + _("Only in the what-if: {count:,}").format(count=now.gained.population)
        lost = "■ " + _("Only in the real run: {count:,}").format(count=now.lost.population)
    elif game.previewing and (counts := _births_and_deaths(game.world)):
        gained = "○ " + _("Births {count:,}").format(count=counts[0])
        lost = "× " + _("Deaths {count:,}").format(count=counts[1])
    else:
        return []
    theme = theme_of(game)
    gains, losses = Text(gained, "key", theme.birth, False), Text(lost, "key", theme.death, False)
    return [Row(gains, losses, Space())]


@functools.lru_cache(maxsize=1)
def _births_and_deaths(world: World) -> tuple[int, int] | None:
    then = next_world(world)
    bounds = world.bounds or Box((0, 0, 0), (1, 1, 1))
    box = world.grid.box or bounds | (then.bounds or bounds)
    if box.volume > _MOST_CELLS_TO_COUNT:
        return None
    before, after = (world.rule.is_alive(each.window(box)) for each in (world, then))
    return int(np.count_nonzero(after > before)), int(np.count_nonzero(before > after))


def _fate_in_words(game: Game, plainly: bool) -> str:
    timeline, fate = game.timeline, game.timeline.fate
    if isinstance(game.probe, WhatIf):
        return outcome_of(game.probe, timeline.trail)
    if fate is None or game.mode.teaches or not timeline.start.population:
        return ""
    _first, counts = timeline.run.populations.until(fate.since, None)
    if fate.kind == "scattered" and len(counts):
        words = _("Settled at generation {since} with {count} cells.")
        return words.format(since=fate.since, count=counts[-1])
    return describe_fate(fate, plainly=plainly)
