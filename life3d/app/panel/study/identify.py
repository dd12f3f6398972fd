"""Identifies the selection, or else the whole run."""

from collections.abc import Callable
from typing import NamedTuple

from life3d import catalog
from life3d.analysis import Fate, describe_details, describe_fate, find_fate
from life3d.app.app import App
from life3d.app.controls import Button, Control, Notes, Text
from life3d.engine import LIFE, Box, World
from life3d.errors import NotNowError
from life3d.game.selection import selected_world
from life3d.i18n import _

_LOOK_AHEAD = 20_000  # generations
_MOST_WATCHED = 200_000


class _Answer(NamedTuple):
    subject: tuple[World, Box | None]  # what it is true of
    world: World
    limit: int
    fate: Fate
    name: str | None


class Identifier:
    def __init__(self, app: App) -> None:
        self._app, self._game = app, app.game
        self._answer: _Answer | None = None

    @property
    def _subject(self) -> tuple[World, Box | None]:
        box = self._game.editor.selection
        return self._game.world if box else self._game.timeline.start, box

    def identify(self) -> None:
        game = self._game
        start, box = self._subject
        if box:
            world = selected_world(game)
            if not world.population:
                raise NotNowError(_("There are no cells in the selection."))
            self._look(world, _LOOK_AHEAD)
            return
        passed = game.world.generation - start.generation
        # What was leapt over can be far more than could ever be watched.
        is_leapt = game.world.can_leap and passed > _MOST_WATCHED
        self._look(start, _LOOK_AHEAD + (0 if is_leapt else passed))

    def _look(self, world: World, limit: int) -> None:
        subject = self._subject

        def take(fate: Fate) -> None:
            self._answer = _Answer(subject, world, limit, fate, catalog.name_of(world, fate))

        self._app.questions.replace(find_fate(world, limit), take)

    def controls(self, count_at: Callable[[int], None]) -> list[Control]:
        answer = self._answer
        if answer is None or answer.subject != self._subject:
            return []
        fate, is_whole = answer.fate, answer.subject[1] is None
        name = str(catalog.entry(answer.name).name) if answer.name else ""
        controls: list[Control] = [Text(name, "title"), Text(describe_fate(fate), "clue")]
        if details := describe_details(fate):
            controls.append(Notes(_("Details"), "\n".join(details), lines=5))
        if fate.code:
            controls.append(Button(_("Copy the code"), lambda: self._copy(answer), "content-copy"))
        if fate.kind == "unsettled" and not fate.growth:
            further = _("Look as far as {count:,}").format(count=10 * answer.limit)
            controls.append(
                Button(further, lambda: self._look(answer.world, 10 * answer.limit), "telescope")
            )
        elif (
            is_whole
            and fate.kind not in ("unsettled", "extinct")
            and fate.since != self._game.world.generation
        ):
            controls.append(
                Button(_("Go there and count"), lambda: count_at(fate.since), "arrow-right")
            )
        return controls

    def _copy(self, answer: _Answer) -> None:
        rule = answer.world.rule
        self._app.front.write_clipboard(
            f"{answer.fate.code}" + ("" if rule == LIFE else f"/{rule}")
        )
        self._app.notices.tell(_("The code is copied."))
