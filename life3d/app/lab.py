"""Runs the user's experiments, and keeps the last one and the last run for comparison."""

from dataclasses import dataclass, field

import numpy as np

from life3d.app.job_queue import JobQueue
from life3d.engine import Rule
from life3d.experiments import Experiment, Scatter, Trial
from life3d.formats.models.keys import Design
from life3d.formats.models.rule import ModelRule
from life3d.game import Game, commands
from life3d.game.runs.run import Run
from life3d.jobs import Job, Progress, as_part
from life3d.learn.lessons.modelling import Experimenting
from life3d.learn.lessons.session import lesson_in

_VALUES = 9
_WORTH_COMPARING = 5  # generations


@dataclass
class Results:
    experiment: Experiment
    trials: list[Trial] = field(default_factory=list)  # a job adds to it

    def running(self) -> Job[None]:
        for done, (value, seed) in enumerate(self.experiment.plan()):
            trial = self.experiment.trial(value, seed)
            self.trials.append((yield from as_part(trial, done, self.experiment.count)))
            yield Progress((done + 1) / self.experiment.count)


class Lab:
    def __init__(self, game: Game, jobs: JobQueue) -> None:
        self._game, self.jobs = game, jobs
        self._subject: object = None  # what all that follows belongs to
        self._kept: dict[object, list[Results]] = {}  # the last two for each subject
        self._run, self._played = game.timeline.run, 0
        self.earlier_run: Run | None = None
        self.note_change()

    def note_change(self) -> None:
        game, rule, timeline = self._game, self._game.world.rule, self._game.timeline
        if self._run is not timeline.run and self._played >= _WORTH_COMPARING:
            self.earlier_run = self._run if isinstance(rule, ModelRule) else None
        self._run, self._played = timeline.run, timeline.furthest - timeline.start.generation
        states = [each.id for each in rule.model.state] if isinstance(rule, ModelRule) else []
        subject = game.exercise and game.exercise.id, str(rule), *states
        if subject != self._subject:
            self.jobs.cancel()
            self._subject, self.design, self.earlier_run = subject, _usual_design(rule), None

    @property
    def results(self) -> Results | None:
        return next(iter(self._kept.get(self._subject, ())), None)

    @property
    def share_done(self) -> float:
        results = self.results
        return max(len(results.trials), 0.01) / results.experiment.count if results else 0

    @property
    def watched(self) -> int:
        rule, watch = self._game.world.rule, self.design.watch
        return rule.model.number_of(watch) if watch and isinstance(rule, ModelRule) else 1

    def scatters(self) -> list[Scatter]:
        """The latest, and the one before it. A lesson's come back even after a restart."""
        kept, measure = self._kept.get(self._subject, []), self.design.measure
        live = [each.experiment.scatter([*each.trials], self.watched, measure) for each in kept]
        lesson = lesson_in(self._game)
        recorded = lesson.scatters() if lesson else []
        if not (live or recorded):
            return []
        latest, *others = *live, *recorded
        # In a lesson, an improved model is always compared with the first one.
        earlier = [each for each in (*recorded[-1:], *others) if each != latest]
        return [latest, *earlier[:1]]

    def reset_design(self) -> None:
        self.design = _usual_design(self._game.world.rule)

    def start(self) -> None:
        design, start = self.design, self._game.timeline.start
        values = sorted({*np.linspace(design.least, design.most, _VALUES).round(4).tolist()})
        last = self.results and self.results.experiment
        seed = last.seed + last.count if last else getattr(start.rule, "seed", 0)
        experiment = Experiment(start, design.vary, values, design.trials, design.generations, seed)
        experiment.check()
        earlier = [each for each in self._kept.get(self._subject, ()) if each.trials]
        self._kept[self._subject] = [results := Results(experiment), *earlier[:1]]
        self._game.pause()
        self.jobs.replace(results.running(), lambda _done: self._hand_in())

    def cancel(self) -> None:
        """The trials that have ended stay."""
        self.jobs.cancel()
        self._hand_in()

    def _hand_in(self) -> None:
        lesson, results = lesson_in(self._game), self.results
        if lesson and isinstance(lesson.task, Experimenting) and results and results.trials:
            lesson.task.take(self.scatters()[0], results.experiment.world.rule)

    def show_trial(self, number: int) -> None:
        assert self.results
        experiment, trial = self.results.experiment, self.results.trials[number]
        commands.rerun(self._game, experiment.start(trial.value, trial.seed))
        self._game.play(experiment.generations)


def _usual_design(rule: Rule) -> Design:
    if not isinstance(rule, ModelRule):
        return Design()
    design, parameters = rule.model.experiment, rule.model.parameter
    if not parameters or design.vary in [each.id for each in parameters]:
        return design
    return design.changed(vary=parameters[0].id, least=parameters[0].least, most=parameters[0].most)
