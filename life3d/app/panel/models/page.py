"""The Models page: a model's sliders and chart, its sentences, and experiments."""

from functools import partial

from life3d.app.app import App
from life3d.app.buttons import part_tabs
from life3d.app.commands import opening
from life3d.app.controls import (
    Button,
    Chart,
    Column,
    Control,
    Row,
    Slider,
    Text,
    disabled,
    menu_of,
)
from life3d.app.panel.fields import key_of_chart
from life3d.app.panel.models.experiment import experiment_part
from life3d.app.panel.models.sentences import SentencesPart
from life3d.app.plots.plot import Plot
from life3d.app.plots.run import plot_of
from life3d.formats.about import printable
from life3d.formats.models.keys import Parameter
from life3d.formats.models.rule import ModelRule
from life3d.formats.rule_files.finder import MODELS, shipped_model
from life3d.game import commands
from life3d.i18n import _
from life3d.views.colours.theme import theme_of

_NOTCHES = 100


class ModelsPage:
    def __init__(self, app: App) -> None:
        self._app, self._sentences = app, SentencesPart(app.game)

    def controls(self) -> list[Control]:
        app, rule, part = self._app, self._app.game.world.rule, self._app.navigation.part
        if not isinstance(rule, ModelRule):
            tabs = part_tabs(app, {"run": _("Models"), "experiment": _("Experiment")})
            return [tabs, *(experiment_part(app) if part == "experiment" else self._choices())]
        labels = {"run": _("Run"), "sentences": _("Sentences"), "experiment": _("Experiment")}
        if part == "experiment":
            controls = experiment_part(app)
        else:
            controls = self._sentences.controls(rule) if part == "sentences" else self._run(rule)
        return [part_tabs(app, labels), *controls]

    def _choices(self) -> list[Control]:
        controls: list[Control] = []
        for rule in map(shipped_model, MODELS):
            effect = partial(opening.show_model, self._app, rule)
            controls += [Button(rule.abridged, effect), Text(str(rule.model.about), "muted")]
        words = _("These are toy models. They show how something can happen, and predict nothing.")
        return [*disabled(controls, self._app.game.mode.why_fixed()), Text(words, "clue")]

    def _run(self, rule: ModelRule) -> list[Control]:
        app, game, theme = self._app, self._app.game, theme_of(self._app.game)
        earlier = app.lab.earlier_run

        def plot() -> Plot:
            return plot_of(game.timeline, theme, earlier)._replace(height=170)

        again = Button(_("Other luck"), partial(commands.new_luck, game), "dice-multiple-outline")
        again.tip = _("Start again with another seed of the random numbers")
        seed = Text(_("Seed {seed}").format(seed=rule.seed), "muted")
        tuning = [*(self._slider(each) for each in rule.model.parameter), Row(again, seed)]
        labels = {id: shipped_model(id).abridged for id in MODELS}
        menu = menu_of(
            _("Model"), labels, rule.id, lambda id: opening.show_model(app, shipped_model(id))
        )
        return [
            *([] if game.exercise else [menu]),
            Chart(_("Cells in each state"), game.world, plot),
            *key_of_chart(game),
            *disabled(tuning, game.mode.why_not_tune()),
            Text(_("The dashed lines are the run before.") if earlier else "", "muted"),
        ]

    def _slider(self, parameter: Parameter) -> Column:
        game, span = self._app.game, parameter.most - parameter.least

        def slide(notch: int) -> None:
            value = min(round(parameter.least + span * notch / _NOTCHES, 6), parameter.most)
            commands.tune(
                game, lambda rule: rule.with_value(parameter.id, max(value, parameter.least))
            )

        name, notch = (
            printable(str(parameter)),
            round((parameter.value - parameter.least) / span * _NOTCHES),
        )
        return Column(Text(name), Slider(name, notch, _NOTCHES, slide, f"{parameter.value:g}"))
