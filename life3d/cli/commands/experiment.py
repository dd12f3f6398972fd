"""`life3d experiment`: many trials at each value of one parameter, on all cores."""

import argparse
import csv
import functools
import io
import sys
from pathlib import Path

from life3d import i18n
from life3d.app.plots.experiment import for_a_file, scatter_plot
from life3d.catalog import place
from life3d.cli.outputs import check_output, files_of_source, is_same_file
from life3d.cli.parsing import add_source, count, open_source, positive_count, setting, share
from life3d.cli.progress import finish_with_bar
from life3d.cli.report import aligned
from life3d.errors import LifeError
from life3d.experiments import Experiment, Scatter, Trial, states_by_name
from life3d.formats import pattern_text, read_pattern
from life3d.formats.models.rule import ModelRule
from life3d.i18n import _
from life3d.jobs import Job, Progress, finish, relabelled
from life3d.storage import write_atomically
from life3d.views.colours.theme import LIGHT
from life3d.workers import cores, in_processes

_USUAL_TRIALS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_argument
    about = _("a model's parameter or density, and its values")
    add("--vary", type=_values, required=True, metavar="KEY=V1,V2,...", help=about)
    about = _("for each value (default 20)")
    add("--trials", type=positive_count, default=_USUAL_TRIALS, metavar="N", help=about)
    about = _("the length of each trial")
    add("-g", "--generations", type=count, required=True, metavar="N", help=about)
    add("--csv", metavar="FILE", help=_("write a row for each trial"))
    add("-o", "--output", metavar="PLOT", type=Path, help=_("save the plot as .png or .svg"))


def _values(text: str) -> tuple[str, list[float]]:
    key, values = setting(text)
    return key, list(dict.fromkeys(map(share, values.replace("、", ",").split(","))))


def run(arguments: argparse.Namespace) -> int:
    _check_outputs(arguments)
    world, (key, values) = open_source(arguments).world, arguments.vary
    seed = world.rule.seed if isinstance(world.rule, ModelRule) else arguments.seed or 0
    experiment = Experiment(world, key, values, arguments.trials, arguments.generations, seed)
    experiment.check()
    trials: list[Trial] = []
    try:
        finish_with_bar(_on_all_cores(experiment, trials), _("Running trials"), experiment.count)
    finally:  # after Ctrl+C, the trials that have ended are kept
        if trials:
            _report(experiment, trials, arguments)
    return 0


def _check_outputs(arguments: argparse.Namespace) -> None:
    plot, table = arguments.output, None if arguments.csv == "-" else arguments.csv
    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise LifeError(_("{path}: The name must end in .png or .svg.").format(path=plot))
    if plot and table and is_same_file(table, plot):
        raise LifeError(_("{path}: --csv and -o need different files.").format(path=table))
    inputs = [*files_of_source(arguments.source), *files_of_source(arguments.rule or "")]
    for path in filter(None, (plot, table)):
        check_output(Path(path), inputs)


def _on_all_cores(experiment: Experiment, trials: list[Trial]) -> Job[None]:
    """A world goes to the other processes as text, since not every rule can be pickled."""
    text = pattern_text(experiment.world)
    tasks = ((text, experiment.key, experiment.generations, *each) for each in experiment.plan())
    job = in_processes(_trial, tasks, trials.append, min(cores(), experiment.count))
    return relabelled(job, lambda _waiting: Progress(len(trials) / experiment.count))


def _trial(text: str, key: str, generations: int, value: float, seed: int) -> Trial:
    return finish(_experiment_on(text, key, generations).trial(value, seed))


@functools.lru_cache(maxsize=1)
def _experiment_on(text: str, key: str, generations: int) -> Experiment:
    return Experiment(place(read_pattern(text)).world, key, (), 0, generations)


def _report(experiment: Experiment, trials: list[Trial], arguments: argparse.Namespace) -> None:
    rule, state, measure = experiment.world.rule, 1, "share"
    if isinstance(rule, ModelRule) and (design := rule.model.experiment).watch:
        state, measure = rule.model.number_of(design.watch), design.measure
    scatter = experiment.scatter(trials, state, measure)
    if arguments.csv == "-":
        sys.stdout.buffer.write(_table(experiment, trials))
    elif arguments.csv:
        write_atomically(Path(arguments.csv), _table(experiment, trials))
    if arguments.output:
        write_atomically(arguments.output, _picture(experiment, scatter, arguments.output))
    if arguments.csv != "-":
        means = [(f"{x:g}", f"{y:.1f}") for x, y in scatter.means]
        print(aligned([(scatter.x_name, scatter.y_name), *means]))


def _table(experiment: Experiment, trials: list[Trial]) -> bytes:
    """Its headings are for programs, so they are the same in every language."""
    rule, language = experiment.world.rule, i18n.language()
    i18n.set_language("en")
    names, rows = [name.lower() for name in states_by_name(rule)], experiment.rows(trials)
    i18n.set_language(language)
    if isinstance(rule, ModelRule):
        names = [each.id for each in rule.model.state]
    text = io.StringIO()
    headings = experiment.key, "seed", "generation", *(name.lstrip("=+-@") for name in names)
    csv.writer(text, lineterminator="\n").writerows([headings, *rows])
    return text.getvalue().encode()


def _picture(experiment: Experiment, scatter: Scatter, path: Path) -> bytes:
    theme = LIGHT
    plot = for_a_file(scatter_plot(scatter, theme), experiment, len(scatter.points))
    if path.suffix.lower() == ".svg":
        return plot.svg(theme).encode()
    from life3d.widgets.plot_image import png_of  # Qt is slow to import

    return png_of(plot, theme)
