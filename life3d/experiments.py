"""An experiment runs many trials at each value of one parameter, or of a soup's density."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from life3d.catalog import random_world
from life3d.catalog.models import under
from life3d.engine import Grid, Rule, Size, Stepper, World, limits
from life3d.engine.editing.transform import size_of
from life3d.errors import LifeError
from life3d.formats.models.keys import Share
from life3d.formats.models.rule import ModelRule
from life3d.formats.toml.tables import Table
from life3d.i18n import N_, _
from life3d.jobs import Job, Progress

MOST_TRIALS = 10_000
MOST_WORK, MOST_WORK_IN_A_PAGE = 10**12, 10**10  # cells times generations, over all trials
_LEAST_CELLS = 4096  # a step of a smaller board costs as much
_PAUSE_SECONDS = 0.03

MEASURES = {
    "share": N_("“{state}”: share (%)"),
    "reach": N_("“{state}”: reach to the right (%)"),
    "crossing": N_("“{state}”: trials that cross (%)"),
}

Row = tuple[str | int | float, ...]


class Trial(NamedTuple):
    value: float
    seed: int
    counts: tuple[int, ...]  # at the end, for each state
    reaches: tuple[int, ...]  # for each state, the columns from the left edge to its last cell


class Scatter(Table):
    """What is plotted of an experiment: a value and a percentage for each trial."""

    x_name: Annotated[str, Field(max_length=80)]
    y_name: Annotated[str, Field(max_length=80)]
    points: Annotated[
        tuple[tuple[Share, Annotated[float, Field(ge=0, le=100)]], ...],
        Field(max_length=MOST_TRIALS),
    ]

    @property
    def means(self) -> list[tuple[float, float]]:
        values = sorted({x for x, _y in self.points})
        return [(at, statistics.fmean(y for x, y in self.points if x == at)) for at in values]


@dataclass(frozen=True)
class Experiment:
    world: World  # gives the rule and the board
    key: str
    values: Sequence[float]
    trials: int  # for each value
    generations: int
    seed: int = 0  # of the first trial; each other has the next number

    def check(self) -> None:
        """Refuse what cannot be run, or would take too long."""
        if self.count > MOST_TRIALS:
            words = _("An experiment can have up to {limit:,} trials in all, not {count:,}.")
            raise limits.LimitError(words.format(limit=MOST_TRIALS, count=self.count))
        most = MOST_WORK_IN_A_PAGE if limits.is_page else MOST_WORK
        if self.count * self.generations * max(int(np.prod(self.size)), _LEAST_CELLS) > most:
            words = _(
                "This experiment is too large: cells × generations × trials can be up to "
                "{limit:,}. Take fewer trials or generations."
            )
            raise limits.refusal(words.format(limit=most))
        rule = self.world.rule
        if not isinstance(rule, ModelRule) and self.key != "density":
            raise LifeError(_("Under this rule, only density can be varied."))
        for value in self.values:
            if isinstance(rule, ModelRule):
                rule.with_value(self.key, value)
            elif not 0 <= value <= 1:
                words = _("{key} must be from {least:g} to {most:g}, not {value:g}.")
                raise LifeError(words.format(key=self.key, least=0, most=1, value=value))

    @property
    def count(self) -> int:
        return len(self.values) * self.trials

    @property
    def size(self) -> Size:
        return size_of(self.world)

    @property
    def key_name(self) -> str:
        rule = self.world.rule
        return (
            str(rule.parameter(self.key)) if isinstance(rule, ModelRule) else _("Starting density")
        )

    def plan(self) -> Iterator[tuple[float, int]]:
        """Yield each trial's value and seed. The values take turns, so that a plot fills evenly."""
        for number in range(self.count):
            yield self.values[number % len(self.values)], self.seed + number

    def start(self, value: float, seed: int) -> World:
        rule, grid = self.world.rule, self.world.grid
        if isinstance(rule, ModelRule):
            changed = rule.with_value(self.key, value).with_seed(seed)
            return under(self.world, changed, is_fresh=rule.model.starts_with(self.key))
        grid = grid if grid.size else Grid.of("torus", self.size)
        return random_world(rule, grid, self.size, value, seed)

    def trial(self, value: float, seed: int) -> Job[Trial]:
        world, stepper = self.start(value, seed), Stepper[World](_PAUSE_SECONDS)
        while world.generation < self.generations:
            world = stepper.towards(world, self.generations)
            yield Progress()
        states, every = world.to_array(), world.rule.states
        columns = np.broadcast_to(np.arange(1, states.shape[-1] + 1), states.shape)
        reaches = np.zeros(every, np.int64)
        np.maximum.at(reaches, states.ravel(), columns.ravel())
        counts = np.bincount(states.ravel(), minlength=every)
        return Trial(value, seed, tuple(counts.tolist()), tuple(reaches.tolist()))

    def scatter(self, trials: Sequence[Trial], state: int, measure: str) -> Scatter:
        rule = self.world.rule
        states = states_by_name(rule)[rule.state(state).name]

        def percent(trial: Trial) -> float:
            reach = max(trial.reaches[each] for each in states) / self.size[0]
            if measure != "share":
                return 100 * (reach if measure == "reach" else reach == 1)
            return 100 * sum(trial.counts[each] for each in states) / sum(trial.counts)

        points = tuple((trial.value, round(percent(trial), 2)) for trial in trials)
        y_name = measure_name(rule.state(state).name, measure)
        return Scatter(x_name=self.key_name[:80], y_name=y_name, points=points)

    def rows(self, trials: Sequence[Trial]) -> list[Row]:
        """The value, seed and generation of each trial, and a count for each `states_by_name`."""
        groups = states_by_name(self.world.rule).values()
        return [
            (t.value, t.seed, self.generations, *(sum(t.counts[s] for s in its) for its in groups))
            for t in sorted(trials)
        ]


def states_by_name(rule: Rule) -> dict[str, list[int]]:
    """Namesakes, such as the dying states, count together."""
    groups: dict[str, list[int]] = {}
    for state in range(rule.states):
        groups.setdefault(rule.state(state).name, []).append(state)
    return groups


def measure_name(state: str, measure: str) -> str:
    return _(MEASURES[measure]).format(state=state[:40])
