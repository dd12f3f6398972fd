"""The cards that float over the picture."""

import functools
import html
import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QLabel, QProgressBar

from life3d.analysis import WhatIf, describe_fate, describe_travel, explain
from life3d.engine import LIFE, Box, World
from life3d.engine.editing.clip import PasteMode
from life3d.formats import brief
from life3d.game import Game, commands
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.views.marks.highlights import Attention
from life3d.views.object_names import colour_of, detail_of, lifetime_of, name_of, outcome_of
from life3d.views.view import next_world
from life3d.widgets.style import styled_label
from life3d.window import board_commands
from life3d.window.actions import ACTIONS, PASTE_MODES
from life3d.window.cards.card import Card
from life3d.window.controller import Controller
from life3d.window.dialogs.help import key_name
from life3d.window.notice import Notice
from life3d.window.pages.build import edge_name

_NOTICE_MS = 4000
_NOTICE_MS_PER_LETTER = 70
_LONGEST_NOTICE = 700  # letters
_MOST_CELLS_TO_COUNT = 20_000_000


class Counts(Card):
    """Generation and population, and the fate once it is known."""

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for style, words in (
            ("counts", self._counts),
            ("muted", self._world),
            ("", self._changes),
            ("key", self._fate),
        ):
            self.on_refresh(functools.partial(_show, self.line(style), words))

    def _counts(self) -> str:
        world = self.game.world
        return _("Generation {generation} · Population {population}").format(
            generation=f"<b>{brief(world.generation)}</b>",
            population=f"<b>{brief(world.population)}</b>",
        )

    def _world(self) -> str:
        world, name = self.game.world, self.game.timeline.about.name
        if self.game.exercise:
            return ""
        size = world.grid.size_text(world.rule.dimensions, "×")
        parts = (
            _shortened(name, 32),
            _("Life") if world.rule == LIFE else world.rule.abridged,
            f"{size} {edge_name(world.grid)}".strip(),
            _pace_of(self.game),
        )
        return html.escape(" · ".join(filter(None, parts)))

    def _changes(self) -> str:
        game, theme = self.game, theme_of(self.game)
        if isinstance(probe := game.probe, WhatIf):
            if (now := probe.through(game.timeline.trail).get(game.world.generation)) is None:
                return ""
            gained = "■ " + _("Only in the what-if: {count:,}").format(count=now.gained.population)
            lost = "■ " + _("Only in the real run: {count:,}").format(count=now.lost.population)
        elif game.previewing and (counts := _births_and_deaths(game.world)):
            gained = "○ " + _("Births {count:,}").format(count=counts[0])
            lost = "× " + _("Deaths {count:,}").format(count=counts[1])
        else:
            return ""
        return f"{_tinted(gained, theme.birth)} &nbsp; {_tinted(lost, theme.death)}"

    def _fate(self) -> str:
        if isinstance(probe := self.game.probe, WhatIf):
            return html.escape(outcome_of(probe, self.game.timeline.trail))
        fate = self.game.timeline.fate
        if fate is None or self.game.exercise or not self.game.timeline.start.population:
            return ""
        _first, counts = self.game.timeline.run.populations.until(fate.since, None)
        if fate.kind == "scattered" and len(counts):
            words = _("Settled at generation {since} with {count} cells.")
            return words.format(since=fate.since, count=counts[-1])
        return describe_fate(fate)


def _pace_of(game: Game) -> str:
    size = game.step_from(game.world.generation)
    if game.look.doubling:
        words = _("Doubling, next step {size}")
    else:
        words = _("Stride {size}") if size == game.stride else _("Step {size}")
    return words.format(size=brief(size, 10)) if size > 1 or game.look.doubling else ""


def _show(label: QLabel, words: Callable[[], str]) -> None:
    label.setText(text := words())
    label.setVisible(bool(text))


def _tinted(text: str, colour: str) -> str:
    return f'<b style="color:{colour}">{text}</b>'


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


@functools.lru_cache(maxsize=1)
def _births_and_deaths(world: World) -> tuple[int, int] | None:
    then, nothing = next_world(world), Box((0, 0, 0), (1, 1, 1))
    box = world.grid.box or (world.bounds or nothing) | (then.bounds or world.bounds or nothing)
    if box.volume > _MOST_CELLS_TO_COUNT:
        return None
    before, after = world.window(box) == 1, then.window(box) == 1
    return int(np.count_nonzero(after > before)), int(np.count_nonzero(before > after))


class Explainer(Card):
    """What the cube that is pointed at belongs to, and why its cell will live or die."""

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._lines = self.line("counts"), self.line(), self.line("muted")
        self.hide()

    def explain(self, attention: Attention) -> None:
        game, theme, objects = self.game, theme_of(self.game), self.app.viewer.objects
        thing = objects.owner(*attention.cube) if attention.cube else None
        name = _tinted(html.escape(name_of(thing)), colour_of(thing, theme))
        facts = [detail_of(thing)] if thing else []
        if thing and thing.kind == "spaceship":
            facts = [describe_travel(thing.displacement, thing.period)]
        facts += [lifetime_of(thing)] if thing and game.view.stacks_time else []
        lines = ["", "", ""]
        if attention.cell and attention.explained:
            said = explain(game.world, attention.cell)
            tints = {"birth": theme.birth, "survival": theme.accent, "empty": theme.muted}
            verdict = _tinted(said.verdict, tints.get(said.outcome, theme.death))
            lines = [said.headline, verdict, " · ".join(filter(None, [name, *facts])) * bool(thing)]
            self.app.viewport.setAccessibleDescription(f"{said.headline} {said.verdict}")
        elif (
            attention.cube
            and (thing or game.view.stacks_time)
            and not (game.editor.ghost or game.is_secret or game.probe)
        ):
            layer = _("Generation {generation:,}").format(generation=attention.cube[1])
            known = thing or objects.layer(game.world)
            lines = [
                name if known else "",
                layer * game.view.stacks_time,
                " · ".join(filter(None, facts)),
            ]
        self.setVisible(any(lines))
        for label, text in zip(self._lines, lines, strict=True):
            label.setText(text)
            label.setVisible(bool(text))


class Choices(Card):
    """What can be done with the ghost, the selection, the what-if or the work in progress."""

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(8, 8, 8, 8)
        self.column.setSpacing(5)
        self._progress = QProgressBar(maximum=1000)
        self._progress.setMinimumWidth(280)
        self._progress.setAccessibleName(_("Progress"))
        self._tests: tuple[Callable[[], bool], ...] = (
            lambda: self.game.editor.ghost is not None,
            lambda: self.game.editor.selection is not None and not app.pointer.dragging,
            lambda: (
                isinstance(self.game.probe, WhatIf)
                and not (self.game.tracing or self.game.exercise)
            ),
            lambda: app.viewer.objects.lit is not None,
            lambda: self.is_working,
        )
        holding, selecting, wondering, lighting, waiting = self._tests
        self.row(*map(self._mode_button, PASTE_MODES), when=lambda: self.game.editor.paste)
        ghost = self.action("rotate"), self.action("flip"), self.action("place", "primary")
        self.row(*ghost, self.action("cancel"), when=holding)
        edits = ("copy", "cut", "delete", "rotate", "flip", "done")
        self.row(*(self.action(id, "tile") for id in edits), when=selecting)
        self.row(
            *(self.action(id, "segment") for id in ("advance", "advance-outside", "clear-outside")),
            when=lambda: selecting() and not self.game.exercise,
        )
        self.row(self.action("keep", "primary"), self.action("drop"), when=wondering)
        self.row(self.action("unlight"), when=lighting)
        stop = self.button(_("Cancel"), lambda: None, "close")
        stop.clicked.connect(lambda: app.perform(self._stop))  # it does not wait its turn
        self.row(self._progress, stop, when=waiting)

    @property
    def is_working(self) -> bool:
        app, game = self.app, self.game
        is_travelling = game.goal is not None and not game.playing
        return is_travelling or self._is_preparing or app.writer.task.progress > 0

    @property
    def _is_preparing(self) -> bool:
        return self.app.is_editing or self.app.opening.running

    def _mode_button(self, mode: PasteMode) -> QAbstractButton:
        game, (label, tip) = self.game, PASTE_MODES[mode]
        button = self.option(
            mode, _(label), lambda: game.editor.paste_mode, lambda m: game.editor.set_paste_mode(m)
        )
        button.setToolTip(f"{_(tip)}  ({key_name(ACTIONS['paste-mode'].keys[0])})")
        return button

    def refresh(self) -> None:
        self.setVisible(any(test() for test in self._tests))
        if self.isHidden():
            return
        super().refresh()
        share, words = self._state()
        self._progress.setMaximum(1000 if share else 0)  # with no range, it shows mere activity
        self._progress.setValue(round(1000 * share))
        self._progress.setFormat(_shortened(words, 40))

    def _state(self) -> tuple[float, str]:
        app, game, now = self.app, self.game, self.app.player.reached
        if self._is_preparing:
            return app.edits.progress or app.opening.progress, _("Preparing the board…") + " %p%"
        if game.goal is None or game.playing:
            return app.writer.task.progress, "%p%"
        if now == game.goal and game.probe:
            return game.probe.share(game.timeline.trail), "%p%"
        first = game.timeline.start.generation
        share = min(now - first, game.goal - first) / max(1, game.goal - first)
        return max(share, 1e-3), f"{brief(now, 10)} / {brief(game.goal, 10)}"

    def _stop(self) -> None:
        if self._is_preparing or (self.game.goal is not None and not self.game.playing):
            self.app.cancel_work()
            commands.stop(self.game)
        elif self.app.writer.task.progress:
            self.app.writer.cancel()


class Messages(Card):
    """One notice at a time."""

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(14, 6, 6, 6)
        self._words = self.text("")
        self._offer = self.button("", self._accept, style="primary")
        close = self.button(_("Close"), self._expire, "close", "icon")
        self._offer.setSizePolicy(close.sizePolicy())
        self.row(self._words, self._offer, close)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._expire)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        self._timer.stop()
        self.setVisible(notice is not None)
        if notice is None:
            return
        self._words.setText(_shortened(notice.text, _LONGEST_NOTICE))
        self._offer.setVisible(notice.offer is not None)
        if notice.offer:
            self._offer.setText(notice.offer[0])
            self._offer.setAccessibleName(notice.offer[0])
        self.setObjectName("error" if notice.error else "card")
        self.style().polish(self)
        if not notice.lasting:
            self._timer.start(
                _NOTICE_MS * (1 + bool(notice.offer)) + _NOTICE_MS_PER_LETTER * len(notice.text)
            )

    def natural_width(self) -> int:
        words = self._words.fontMetrics().size(0, self._words.text()).width()
        offer = 0 if self._offer.isHidden() else self._offer.sizeHint().width()
        return words + offer + 84

    def _expire(self) -> None:
        self.app.noticed.emit(None)

    def _accept(self) -> None:
        offer = self.app.notice.offer if self.app.notice else None
        self.app.noticed.emit(None)
        if offer:
            offer[1]()


class Signpost(Card):
    """Points the way to the cells when none is in the picture, and goes there."""

    _ARROWS = "→↗↑↖←↙↓↘"

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(0, 0, 0, 0)
        self._button = self.button(_("Go to the cells"), app.game.reframe, style="primary")
        self.row(self._button)
        self.angle = 0.0
        self.hide()

    def point(self, angle: float | None) -> None:
        self.setVisible(angle is not None)
        if angle is not None:
            self.angle, arrow = angle, self._ARROWS[round(angle / math.tau * 8) % 8]
            self._button.setText(f"{arrow}  {_('Go to the cells')}")


class OtherRule(Card):
    """So that nobody takes another rule's world for Life."""

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(14, 5, 5, 5)
        words = styled_label(_("This is not the rule of Life."), "")
        self.row(
            words,
            self.button(_("Back to Life"), lambda: board_commands.back_to_life(app), "restore"),
        )

    def refresh(self) -> None:
        self.setVisible(self.game.world.rule != LIFE)
