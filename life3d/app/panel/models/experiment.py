"""An experiment's plot and its settings."""

from collections.abc import Callable
from pathlib import Path

from life3d.app.app import App
from life3d.app.buttons import action_button
from life3d.app.controls import (
    Button,
    Chart,
    Control,
    Number,
    ProgressBar,
    Row,
    Text,
    disabled,
    heading,
    labelled,
    menu_of,
)
from life3d.app.lab import Results
from life3d.app.plots.experiment import for_a_file, key_of_experiment, scatter_plot
from life3d.app.plots.plot import Plot
from life3d.errors import NotNowError
from life3d.experiments import MEASURES, measure_name, states_by_name
from life3d.formats.about import printable
from life3d.formats.models.rule import ModelRule
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.classroom.spreadsheet import as_csv
from life3d.storage import write_atomically
from life3d.views.colours.theme import LIGHT, Theme, theme_of


def experiment_part(app: App) -> list[Control]:
    lab, results = app.lab, app.lab.results
    controls: list[Control] = _plot(app) if lab.scatters() else [Text(_about(app), "muted")]
    if lab.jobs.is_busy and results:
        done, count = len(results.trials), results.experiment.count
        bar = ProgressBar(_("Progress"), lab.share_done, f"{done} / {count}")
        return [*controls, bar, Button(_("Cancel"), lab.cancel, is_urgent=True)]
    if results and results.trials:
        picture = Button(_("Save the plot"), lambda: _save_plot(app, results), "image-outline")
        table = Button(_("Save as CSV"), lambda: _save_table(app, results), "table-arrow-right")
        controls.append(Row(picture, table))
    start = action_button(app, "experiment", "primary")
    return [*controls, start, heading(_("Settings")), *disabled(_settings(app), start.why_disabled)]


def _about(app: App) -> str:
    if isinstance(app.game.world.rule, ModelRule):
        return _("An experiment runs the model many times, at nine values of one parameter.")
    return _("An experiment runs many random starts under this rule, at nine densities.")


def _current_plot(app: App, theme: Theme) -> Plot:
    (latest, *earlier), results = app.lab.scatters(), app.lab.results
    return scatter_plot(latest, theme, results.experiment.values if results else (), *earlier)


def _plot(app: App) -> list[Control]:
    plot, results = _current_plot(app, theme_of(app.game)), app.lab.results

    def pick(across: float, down: float) -> None:
        if results is None or not len(plot.series[0].points):
            raise NotNowError(_("Run the experiment again to watch one of its trials."))
        number = plot.nearest(plot.series[0].points, across, down)
        app.lab.show_trial(number)
        words = _("This is the trial with {key} {value:g} and seed {seed}.")
        value, seed, *_counts = results.trials[number]
        app.notices.tell(
            words.format(key=printable(results.experiment.key_name), value=value, seed=seed)
        )

    subject = id(results), len(plot.series[0].points), plot.y_name
    advice = _("Click a dot to watch that trial.") if not app.game.mode.why_not_tune() else ""
    words = f"{key_of_experiment(plot)} {advice}".strip()
    return [Chart(_("Plot of the experiment"), subject, lambda: plot, pick), Text(words, "muted")]


def _settings(app: App) -> list[Control]:
    lab, rule, design = app.lab, app.game.world.rule, app.lab.design

    def change(**keys: object) -> None:
        lab.design = lab.design.changed(**keys)

    def number(
        name: str, key: str, span: tuple[float, float], kind: Callable[[float], float]
    ) -> Row:
        step = 1 if kind is round else 0.01
        return labelled(
            Number(name, getattr(design, key), span, lambda n: change(**{key: kind(n)}), step)
        )

    controls: list[Control] = []
    if isinstance(rule, ModelRule):
        names = {each: printable(str(each)) for each in rule.model.parameter}
        chosen = next((each for each in names if each.id == design.vary), None)
        menu = menu_of(
            _("Vary"), names, chosen, lambda p: change(vary=p.id, least=p.least, most=p.most)
        )
        controls.append(labelled(menu))
    controls += [
        number(_("Lowest value"), "least", (0, 1), float),
        number(_("Highest value"), "most", (0, 1), float),
        number(_("Trials at each value"), "trials", (1, 100), round),
        number(_("Generations"), "generations", (1, 100_000), round),
    ]
    if isinstance(rule, ModelRule):
        labels = {
            (state.id, measure): measure_name(printable(str(state)), measure)
            for measure in MEASURES
            for state in rule.model.state[1:]
            if measure == "share" or state.background or state.id == design.watch  # others pass
        }
        watched = rule.model.state[lab.watched].id, design.measure
        menu = menu_of(
            _("What is plotted"), labels, watched, lambda to: change(watch=to[0], measure=to[1])
        )
        controls += [Text(menu.label), menu]
    return controls


def _save_plot(app: App, results: Results) -> None:
    paper = LIGHT
    plot = for_a_file(_current_plot(app, paper), results.experiment, len(results.trials))
    app.front.save_plot(plot, paper, "experiment.png")


def _save_table(app: App, results: Results) -> None:
    experiment, trials, lab = results.experiment, sorted(results.trials), app.lab
    plotted = experiment.scatter(trials, lab.watched, lab.design.measure)
    states = states_by_name(experiment.world.rule)
    headings = plotted.x_name, _("Seed"), _("Generation"), *states, plotted.y_name
    rows = [(*row, y) for row, (_x, y) in zip(experiment.rows(trials), plotted.points, strict=True)]

    def write(path: Path) -> None:
        app.writer.write(
            path.name, in_one_go(lambda: write_atomically(path, as_csv([headings, *rows])))
        )

    app.front.ask_for_file(_("Save as CSV"), ["CSV (*.csv)"], write, "experiment.csv")
