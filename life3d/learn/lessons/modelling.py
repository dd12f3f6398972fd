"""The steps of a lesson in which the pupil experiments with a model, or improves it."""

import contextlib

from life3d.catalog.models import under
from life3d.engine import Rule
from life3d.errors import LifeError
from life3d.experiments import Scatter
from life3d.formats.models.rule import ModelRule, model_defined_by
from life3d.formats.models.sentences import in_words
from life3d.game import StepWork, commands
from life3d.game.task_record import LONGEST_REPLY
from life3d.i18n import _
from life3d.learn.lessons.lesson import Doing
from life3d.learn.lessons.steps import StepBehaviour


class Experimenting(StepBehaviour):
    """Waits for an experiment. Its plot goes to the teacher, and a later one replaces it."""

    lab_part = "experiment"

    def begin(self) -> None:
        self._allow(None)
        self.lesson.may_tune = True

    def revisit(self, index: int, *, is_passed: bool) -> None:
        self._index, self.done = index, index in self.recorder.record.replies

    def observe(self) -> None:
        self.actions = () if self.done else ("experiment",)

    def take(self, scatter: Scatter, rule: Rule) -> None:
        self._hand_in(scatter, "")

    def _hand_in(self, scatter: Scatter, changes: str) -> None:
        means = ", ".join(f"{x:g}→{y:.0f}%" for x, y in scatter.means)
        words = f"{changes} {scatter.x_name}: {means}".strip()
        self.recorder.reply(self._index, words[:LONGEST_REPLY], scatter)
        self.done = True


class Improving(Experimenting):
    """Waits for an experiment with changed sentences. The teacher sees those too."""

    lab_part = "sentences"

    def work(self) -> StepWork:
        rule = self.game.world.rule
        return StepWork(model=rule.definition.split("\n")[2] if self._changes(rule) else "")

    def resume(self, work: StepWork) -> None:
        with contextlib.suppress(LifeError):  # the teacher may have changed the lesson since
            if work.model:
                rule = model_defined_by(str(self.world.rule), work.model)
                if rule.states == self.world.rule.states:
                    commands.rerun(self.game, under(self.game.timeline.start, rule))

    def _changes(self, rule: Rule) -> str:
        old = self.world.rule
        assert isinstance(old, ModelRule) and isinstance(rule, ModelRule)
        # A sentence also changes with the parameter that is its chance, unless that is varied.
        if (varied := old.model.experiment.vary) in [each.id for each in old.model.parameter]:
            rule = rule.with_value(varied, old.parameter(varied).value)
        before, now = (
            [in_words(m, each) for each in m.transition] for m in (old.model, rule.model)
        )
        if before == now:
            return ""
        added = [_("New: {sentence}").format(sentence=each) for each in now if each not in before]
        gone = [_("Gone: {sentence}").format(sentence=each) for each in before if each not in now]
        return " ".join(added + gone) or _("The order of the sentences was changed.")

    def observe(self) -> None:
        is_ready = self._changes(self.game.world.rule) and not self.done
        self.actions = ("experiment",) if is_ready else ()

    def take(self, scatter: Scatter, rule: Rule) -> None:
        if changes := self._changes(rule):
            self._hand_in(scatter, changes)

    @property
    def reply(self) -> str:
        if self.done:
            return ""
        if self.actions:
            return _("When your model is ready, run the experiment with it.")
        return _("First change or add a sentence, on the Models page.")


MODELLING: dict[Doing, type[StepBehaviour]] = {"experiment": Experimenting, "improve": Improving}
