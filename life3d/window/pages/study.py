"""Knowing what you see: the chart, any generation, the fate and the census."""

import re

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QListWidgetItem

from life3d import catalog
from life3d.analysis import UNIDENTIFIED, CensusRow, Fate, describe_fate, identify
from life3d.catalog import Opened, census, place
from life3d.engine import MAX_VOLUME_SIDE, World
from life3d.errors import LifeError
from life3d.formats import About, Pattern, parse_count, pattern_text
from life3d.formats.text.counts import MOST_DIGITS
from life3d.game import Game, PlayRequest, Snapshot, commands
from life3d.i18n import _, language
from life3d.saves.save_file import Save
from life3d.views.colours.theme import theme_of
from life3d.views.viewer import Viewer
from life3d.widgets.thumbnails import thumbnail
from life3d.window import files
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.notice import Notice
from life3d.window.pages.chart import PopulationChart

_LOOK_AHEAD = 20_000  # generations
_MOST_WATCHED = 200_000
_MOST_ROWS = 300
_PICTURE = 34
_ROOM = 10  # cells on each side of an object that has a volume to itself


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self._fate: tuple[World, Fate] | None = None  # each with the world that it is true of
        self._census: tuple[World, list[CensusRow]] | None = None
        self._play_request: PlayRequest | None = None  # at whose end the objects are to be counted
        self._shows_codes = language() == "en"  # they read as English
        app.player.arrived.connect(self._on_arrival)

        population, chart = self.section(_("Population")), PopulationChart(self.game)
        population.row(chart)
        population.on_refresh(chart.refresh)
        goal = self._goal = population.field(_("Go to generation"), self._go)
        go = population.button(_("Go"), goal.returnPressed.emit, "arrow-right", "icon")
        population.row(goal, go, population.action("csv", "icon"))
        goal.setToolTip(_("Such as 1103, 1e6 or 2^40"))
        self._add_pace(population)
        self._add_long_counts(population)

        self._add_questions(self.section(_("Identify")))
        copy = self.button(_("Copy"), self._copy, "content-copy", "tile")
        alone = self.button(_("Open alone"), self._open_alone, "open-in-app", "tile")
        keep = self.button(_("Keep"), self._keep, "pin-outline", "tile")
        buttons = (self.barred_when(button, self._lacks_choice) for button in (copy, keep, alone))
        self.row(*buttons, when=lambda: self._rows)
        self._list = self.listing(_("Objects"), self._mark)
        self._list.setIconSize(QSize(_PICTURE, _PICTURE))
        self._list.setMinimumHeight(110)
        self.column.addWidget(self.shown_when(self._list, lambda: self._rows), 100)
        codes = self.check(_("Show apgcodes"), lambda: self._shows_codes, self._show_codes)
        self.row(codes, when=lambda: self._rows)
        self.column.addStretch(1)

    def _add_questions(self, form: Form) -> None:
        task = self.app.task
        find = form.button(_("Find the fate"), self._find_fate)
        count = form.button(_("Count objects"), self._count)
        form.row(*(form.barred_when(button, self._obstacle) for button in (find, count)))
        working = form.text(lambda: _("Working… {done:,}").format(done=int(task.progress)), "muted")
        form.row(working, form.button(_("Cancel"), task.cancel), when=lambda: task.running)
        form.row(
            form.text(lambda: describe_fate(fate) if (fate := self._known_fate) else "", "clue")
        )
        there = form.button(_("Go there and count"), self._go_to_fate, "arrow-right")
        form.row(there, when=lambda: self._since not in (None, self.game.world.generation))

    def _obstacle(self) -> str | None:
        if self.game.is_secret:
            return _("Not now: it would show the answer.")
        is_busy = self.app.task.running or not (self.game.playing or self.game.goal is None)
        return _("Wait until the work in progress is done.") if is_busy else None

    def _go(self, text: str) -> None:
        generation, first = parse_count(text), self.game.timeline.start.generation
        if generation < first:
            raise LifeError(_("This run begins at generation {first:,}.").format(first=first))
        self._goal.clear()
        self.app.game.head_for(generation, is_jump=True)

    def _add_pace(self, form: Form) -> None:
        game = self.game
        size = form.count(_("Step size"), lambda: game.look.step, lambda n: game.set_look(step=n))
        size.setToolTip(_("The generations that Play and Step take at a time, such as 30 or 2^20"))
        doubling = form.check(
            _("Doubling"), lambda: game.look.doubling, lambda on: commands.set_doubling(game, on)
        )
        doubling.setToolTip(_("Each step is as long as all before it"))
        form.row(QLabel(_("Step size")), size, doubling, when=lambda: not game.exercise)

    def _add_long_counts(self, form: Form) -> None:
        """In full, and ready to be copied, where the corner of the picture has to round them."""
        box = form.reading(_("Exact counts"))
        box.setFixedHeight(128)

        def update() -> None:
            words, world = _("Generation {generation} · Population {population}"), self.game.world
            text = words.format(
                generation=f"{world.generation:,}", population=f"{world.population:,}"
            )
            text = text.replace(",", " ")  # so that lines break between the groups
            if (text := text.replace(" · ", "\n")) != box.toPlainText():
                box.setPlainText(text)

        form.on_refresh(update)
        form.row(
            box,
            when=lambda: (
                max(self.game.world.generation, self.game.world.population) >= 10**MOST_DIGITS
            ),
        )

    @property
    def _known_fate(self) -> Fate | None:
        return self._fate[1] if self._fate and self._fate[0] is self.game.timeline.start else None

    @property
    def _since(self) -> int | None:
        fate = self._known_fate
        return fate.since if fate and fate.kind not in ("unsettled", "extinct") else None

    def _find_fate(self) -> None:
        start, known = self.game.timeline.start, self.game.timeline.run.fate
        world = self.game.world
        passed = world.generation - start.generation
        # What was leapt over can be far more than could ever be watched.
        limit = _LOOK_AHEAD + (0 if world.can_leap and passed > _MOST_WATCHED else passed)
        self.app.task.start(
            lambda progress: known or identify(start, limit, progress),
            lambda fate: setattr(self, "_fate", (start, fate)),
        )

    def _go_to_fate(self) -> None:
        if self._since is not None:
            self.game.head_for(self._since)
            self._play_request = self.game.play_request

    def _on_arrival(self, play_request: PlayRequest) -> None:
        if play_request is self._play_request:
            self.app.perform(self._count)

    @property
    def _rows(self) -> list[CensusRow]:
        return self._census[1] if self._census and self._census[0] is self.game.world else []

    def _count(self) -> None:
        self.app.game.pause()
        world = self.game.world
        if not world.population:
            self.app.tell(_("There are no cells to count."))
        else:
            self.app.task.start(
                lambda progress: census(world, progress), lambda r: self._fill(world, r)
            )

    def _fill(self, world: World, rows: list[CensusRow]) -> None:
        self._census = world, rows
        self._list.clear()
        for row in rows[:_MOST_ROWS]:
            code = f"  {row.code}" if self._shows_codes and row.code != UNIDENTIFIED else ""
            picture = thumbnail(row.example, theme_of(self.game), _PICTURE)
            item = QListWidgetItem(picture, f"{row.count:,} × {_name_of(row)}{code}", self._list)
            item.setToolTip(code[:200].strip())
        if len(rows) > _MOST_ROWS:
            message = _("Showing the commonest {shown} of {kinds:,} kinds.")
            self.app.tell(message.format(shown=_MOST_ROWS, kinds=len(rows)))

    def _show_codes(self, on: bool) -> None:
        self._shows_codes = on
        chosen = self._list.currentRow()
        self._fill(self.game.world, self._rows)
        self._list.setCurrentRow(chosen)

    def _mark(self, row: int) -> None:
        if 0 <= row < len(self._rows):
            boxes = (cells.bounds for cells in self._rows[row].objects)
            self.app.pointer.marked = self.game.world, tuple(filter(None, boxes))

    def _lacks_choice(self) -> str | None:
        return _("Choose an object in the list first.") if self._list.currentRow() < 0 else None

    def _chosen_alone(self) -> Opened:
        """On the plane, or in the middle of a small volume."""
        row, world = self._rows[self._list.currentRow()], self.game.world
        assert row.example.bounds
        cells = row.example.moved(np.negative(row.example.bounds.corner))
        side = min(max(row.example.bounds.size) + 2 * _ROOM, MAX_VOLUME_SIDE)
        phase = world.generation % 2 if world.rule.blinks else 0
        pattern = Pattern(cells, world.rule, generation=phase, about=About(_name_of(row)))
        return place(pattern, size=(side,) * 3 if self.game.is_volume else None)

    def _copy(self) -> None:
        world, about, _warnings = self._chosen_alone()
        QGuiApplication.clipboard().setText(pattern_text(world, about))
        self.app.tell(_("Copied as RLE: {name}").format(name=about.name))

    def _keep(self) -> None:
        world, about, _warnings = self._chosen_alone()
        game = Game(Snapshot.of(world, about), self.game.look.plain().changed(view="board"))
        game.reframe(game.angles, glide=False)
        Viewer(game, self.app.viewport.width(), self.app.viewport.height()).obey()
        files.keep(self.app, Save.of(game))

    def _open_alone(self) -> None:
        whole, look = self.game.timeline.snapshot, self.game.look
        files.show_opened(self.app, opened := self._chosen_alone())
        text = _("Opened alone: {name}").format(name=opened.about.name)
        back = _("Back to the whole"), lambda: commands.open_snapshot(self.game, whole, look)
        self.app.noticed.emit(Notice(text, back, run=self.game.timeline.run, lasting=True))


def _name_of(row: CensusRow) -> str:
    if row.name:
        return str(catalog.entry(row.name).name)
    if not (found := re.match(r"(?:x|zz_)([spq])(\d+)", row.code)):
        return _("(does not repeat alone)")
    if found[1] == "p":
        return _("Period {period} oscillator").format(period=found[2])
    return _("Still life") if found[1] == "s" else _("Spaceship")
