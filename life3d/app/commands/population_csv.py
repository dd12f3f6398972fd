"""Saves the population of each generation up to the present, or of evenly spaced ones."""

from collections.abc import Iterable
from pathlib import Path

from life3d.app.app import App
from life3d.formats import brief, parse_count
from life3d.formats.text.counts import exact_and_short
from life3d.game.runs.population_table import (
    spaced_generations,
    tabulate_populations,
    usual_spacing,
)
from life3d.i18n import _
from life3d.jobs import Job, in_one_go
from life3d.storage import check_writable, write_atomically


def ask_to_save(app: App) -> None:
    app.game.pause()
    start, last = app.game.timeline.start, app.game.world.generation
    first, counts = app.game.timeline.populations()
    if (first, len(counts)) == (start.generation, last - first + 1):
        _ask_for_name(app, in_one_go(lambda: enumerate(counts.tolist(), first)))
        return

    def work_out(spacing: str) -> None:
        generations = spaced_generations(start.generation, last, parse_count(spacing))
        _ask_for_name(app, tabulate_populations(start, generations))

    length = last - start.generation
    question = _(
        "Not all of these {count} generations are on record, so the rows will be worked out.\n"
        "How many generations apart should the rows be?"
    )
    usual = exact_and_short(usual_spacing(length))
    app.front.ask_for_text(_("Save as CSV"), question.format(count=brief(length)), usual, work_out)


def _ask_for_name(app: App, table: Job[Iterable[tuple[int, int]]]) -> None:
    def write(path: Path) -> Job[None]:
        check_writable(path)
        rows = yield from table
        lines = (f"{generation},{population}\n" for generation, population in rows)
        write_atomically(path, ("generation,population\n" + "".join(lines)).encode())

    def queue(path: Path) -> None:
        app.writer.write(path.name, write(path))

    app.front.ask_for_file(_("Save as CSV"), ["CSV (*.csv)"], queue, "population.csv")
