"""Explains why one cell will do what it does next."""

from dataclasses import dataclass

import numpy as np

from life3d.engine import Cell, Cells, LifeLikeRule, World, exactly, state_at
from life3d.engine.rules.life_like import life_like
from life3d.engine.rules.rule import ArrayRule, LocalRule
from life3d.i18n import N_, _

_OUTCOMES = {
    "birth": N_("Birth: a cell is born here."),
    "empty": N_("This cell stays empty."),
    "survival": N_("Survival: this cell lives on."),
    "underpopulation": N_("Underpopulation: this cell dies."),
    "overcrowding": N_("Overcrowding: this cell dies."),
    "death": N_("This cell dies: the rule gives no survival with these neighbours."),
    "decay": N_("This cell is dying, whatever its neighbours do."),
    "other": N_("Next state: {state}"),
}
_MOST_SHOWN = 2000  # neighbours


@dataclass(frozen=True)
class Explanation:
    """A cell's neighbours, and what they make of it."""

    neighbours: Cells  # state 1 where the neighbour counts, otherwise 0
    outcome: str
    becomes: str = ""  # the next state's name, under a rule that is not Life-like

    @property
    def count(self) -> int:
        return int(self.neighbours.states.sum())

    @property
    def headline(self) -> str:
        return _("Live neighbours: {count}").format(count=self.count)

    @property
    def verdict(self) -> str:
        return _(_OUTCOMES[self.outcome]).format(state=self.becomes)


def explain(world: World, cell: Cell) -> Explanation:
    """Tell which neighbours of `cell` count, and what they make of it."""
    rule = world.rule
    if isinstance(rule, ArrayRule):
        return _looked_at(world, rule, cell)
    rule = life_like(rule)
    places = world.grid.locate(np.array(rule.offsets) + exactly(cell))
    alive = rule.is_alive([state_at(world, tuple(place)) for place in places.tolist()])
    state = state_at(world, cell)
    tally = np.dot(alive, rule.weights)
    lives = state <= 1 and bool(rule.table(world.generation)[state, tally])
    real = world.grid.holds(places)
    neighbours = Cells(places[real], alive[real].astype(np.uint8))
    return Explanation(neighbours, _outcome(rule, state, lives, int(alive.sum())))


def _looked_at(world: World, rule: ArrayRule, cell: Cell) -> Explanation:
    side = 2 * rule.reach + 1
    offsets = np.argwhere(np.ones((1, side, side)))[:, ::-1] - (rule.reach, rule.reach, 0)
    places = world.grid.locate(exactly(offsets) + exactly(cell))
    states = world.states_at(places)
    if isinstance(rule, LocalRule):
        later = int(rule.next_states(states.reshape(side, side), cell, world.generation).item())
    else:
        later = state_at(world.step(), cell)
    is_alive = rule.is_alive(states)
    is_shown = rule.neighbours.ravel() & world.grid.holds(places)
    if np.count_nonzero(is_shown) > _MOST_SHOWN:
        is_shown &= is_alive
    neighbours = Cells(places, is_alive.view(np.uint8)).chosen(is_shown)
    return Explanation(neighbours, "other", rule.state(later).name)


def _outcome(rule: LifeLikeRule, state: int, lives: bool, count: int) -> str:
    if state > 1:
        return "decay"
    if state == 0:
        return "birth" if lives else "empty"
    if lives:
        return "survival"
    survival = rule.survival
    if not survival or rule.has_b0:  # B0 worlds are shown inverted, so counts mislead
        return "death"
    if count < min(survival):
        return "underpopulation"
    return "overcrowding" if count > max(survival) else "death"
