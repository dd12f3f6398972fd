"""Saves the population of each generation up to the present, or of evenly spaced ones."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from life3d.engine import Report
from life3d.formats import brief, parse_count
from life3d.formats.text.counts import exact_and_short
from life3d.game.runs.population_table import populations_at, spaced_generations, usual_spacing
from life3d.i18n import _
from life3d.storage import check_writable, write_atomically
from life3d.window import files
from life3d.window.controller import Controller


def ask_to_save(app: Controller) -> None:
    app.game.pause()
    start, last = app.game.timeline.start, app.game.world.generation
    first, counts = app.game.timeline.populations()

    def work_out(spacing: str) -> None:
        generations = spaced_generations(start.generation, last, parse_count(spacing))
        _ask_for_name(app, partial(populations_at, start, generations))

    if (first, len(counts)) == (start.generation, last - first + 1):
        _ask_for_name(app, lambda _report: enumerate(counts.tolist(), first))
    else:
        _ask_for_spacing(app, last - start.generation, work_out)


def _ask_for_spacing(app: Controller, length: int, then: Callable[[str], None]) -> None:
    words = _(
        "Not all of these {count} generations are on record, so the rows will be worked out.\n"
        "How many generations apart should the rows be?"
    )
    dialog = QInputDialog(app.window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(_("Save as CSV"))
    dialog.setLabelText(words.format(count=brief(length)))
    dialog.setTextValue(exact_and_short(usual_spacing(length)))
    dialog.setCancelButtonText(_("Cancel"))
    dialog.textValueSelected.connect(lambda text: app.request(lambda: then(text)))
    dialog.open()


def _ask_for_name(app: Controller, rows: Callable[[Report], Iterable[tuple[int, int]]]) -> None:
    def write(path: Path, report: Report) -> None:
        check_writable(path)
        lines = (f"{generation},{population}\n" for generation, population in rows(report))
        write_atomically(path, ("generation,population\n" + "".join(lines)).encode())

    def queue(path: Path) -> None:
        app.writer.write(path.name, partial(write, path))

    files.ask_for_file(app, _("Save as CSV"), ["CSV (*.csv)"], queue, "population.csv")
