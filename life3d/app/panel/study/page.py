"""The Study page: the chart, going to any generation, the fate and the census."""

from functools import partial

from life3d.app.app import App
from life3d.app.buttons import action_button
from life3d.app.controls import (
    Button,
    Chart,
    CheckBox,
    Control,
    Field,
    Notes,
    Row,
    Text,
    disabled,
    heading,
)
from life3d.app.panel.fields import key_of_chart
from life3d.app.panel.study.census import CensusList
from life3d.app.panel.study.identify import Identifier
from life3d.app.plots.run import plot_of
from life3d.engine import HistoryRule, LifeLikeRule, World
from life3d.errors import LifeError
from life3d.formats import parse_count
from life3d.formats.text.counts import MOST_DIGITS
from life3d.game import commands
from life3d.i18n import _
from life3d.views.colours.theme import theme_of


class StudyPage:
    def __init__(self, app: App) -> None:
        self._app, self._game = app, app.game
        self._identifier = Identifier(app)
        self._census = CensusList(app)

    def controls(self) -> list[Control]:
        app, game = self._app, self._game
        goal = Field(_("Go to generation"), enter=self._go, button=_("Go"))
        goal.tip = _("Such as 1103, 1e6 or 2^40")
        fate = _("Identify the selection") if game.editor.selection else _("Find the fate")
        questions = Row(
            Button(fate, self._identifier.identify, id="fate"),
            Button(_("Count objects"), self._census.take),
        )
        return [
            heading(_("Population")),
            Chart(_("Population"), game.world, lambda: plot_of(game.timeline, theme_of(game))),
            *key_of_chart(game),
            Row(goal, action_button(app, "csv", "icon")),
            *_exact_counts(game.world),
            *self._envelope(),
            heading(_("Identify")),
            *disabled([questions], self._why_not_ask()),
            *self._answer(),
            *self._census.controls(),
        ]

    def _envelope(self) -> list[Control]:
        game, rule = self._game, self._game.world.rule
        is_on = isinstance(rule, HistoryRule)
        fits = isinstance(rule, LifeLikeRule) and (rule.states, rule.dimensions) == (2, 2)
        if not (is_on or (fits and not rule.blinks)):
            return []
        box = CheckBox(
            _("History: mark every cell that has lived"),
            is_on,
            partial(commands.show_envelope, game),
        )
        return disabled([box], game.mode.why_fixed())

    def _why_not_ask(self) -> str | None:
        game = self._game
        if game.mode.secret:
            return _("Not now: it would show the answer.")
        if self._app.questions.is_busy or (game.goal is not None and not game.playing):
            return _("Wait until the work in progress is done.")
        return None

    def _answer(self) -> list[Control]:
        jobs = self._app.questions
        if jobs.is_busy:
            words = _("Working… {done:,}").format(done=jobs.progress.reached)
            return [Row(Text(words, "muted"), Button(_("Cancel"), jobs.cancel))]
        return self._identifier.controls(self._count_at)

    def _go(self, text: str) -> None:
        generation, first = parse_count(text), self._game.timeline.start.generation
        if generation < first:
            raise LifeError(_("This run begins at generation {first:,}.").format(first=first))
        self._game.head_for(generation, is_jump=True)

    def _count_at(self, generation: int) -> None:
        self._game.head_for(generation, is_jump=True)
        self._app.player.on_arrival(lambda: self._app.perform(self._census.take))


def _exact_counts(world: World) -> list[Control]:
    """Show the counts in full, ready to be copied, where the picture has to round them."""
    if max(world.generation, world.population) < 10**MOST_DIGITS:
        return []
    text = _("Generation {generation} · Population {population}").format(
        generation=f"{world.generation:,}", population=f"{world.live_population:,}"
    )
    # Spaces let the lines break between the groups of digits.
    return [Notes(_("Exact counts"), text.replace(",", " ").replace(" · ", "\n"), lines=6)]
