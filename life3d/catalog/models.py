"""Gives a model its board and its first cells. It imports pydantic, which is slow."""

from collections.abc import Mapping

import numpy as np

from life3d.catalog.placing import Choices, Opened
from life3d.engine import Grid, Rule, World, limits, world_from_array
from life3d.errors import LifeError
from life3d.formats import About
from life3d.formats.models.rule import ModelRule
from life3d.i18n import _


def model_world(rule: ModelRule, grid: Grid) -> World:
    rule.check_grid(grid)
    limits.check_grid(grid, 2)
    return world_from_array(rule.first_states(*grid.sides)[None], rule, grid)


def open_model(rule: ModelRule, choices: Choices | None = None) -> Opened:
    model, choices = rule.model, choices or Choices(None, None, None)
    edge = choices.edge if choices.is_edge_given and choices.edge else model.edge
    grid = choices.grid_for(rule, edge, (model.size[0], model.size[1], 1))
    about = About(rule.abridged, comments=(str(model.about),) if model.about else ())
    return Opened(model_world(rule, grid), about)


def tuned_model(
    rule: Rule,
    choices: Choices,
    values: Mapping[str, float],
    density: float | None,
    seed: int | None,
) -> Opened:
    """A model's own start, as the user asks for it."""
    if choices.rule and not choices.rule.has_chance:
        raise LifeError(_("A model is its own rule, so it takes no other."))
    values = {**({} if density is None else {"density": density}), **values}
    return open_model(tuned(choices.rule or rule, values, seed), choices)


def tuned_world(world: World, values: Mapping[str, float], seed: int | None) -> World:
    """The same cells, under other values of their model."""
    rule = tuned(world.rule, values, seed)
    return world.recoded(rule, np.arange(256, dtype=np.uint8))


def tuned(rule: Rule, values: Mapping[str, float], seed: int | None) -> ModelRule:
    if not isinstance(rule, ModelRule):
        raise LifeError(
            _("Only a model has parameters, and {rule} is none.").format(rule=rule.abridged)
        )
    for id, value in values.items():
        rule = rule.with_value(id, value)
    return rule if seed is None else rule.with_seed(seed)


def under(start: World, rule: ModelRule, *, is_fresh: bool = False) -> World:
    """Put a changed model under a start. What the user has drawn stays, unless `is_fresh`."""
    assert isinstance(start.rule, ModelRule)
    if is_fresh or start.same_cells(model_world(start.rule, start.grid)):
        return model_world(rule, start.grid)
    return world_from_array(start.to_array()[None], rule, start.grid)
