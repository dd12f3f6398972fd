"""The desk's part for making a puzzle, a short lesson or a worksheet's shapes from the board."""

import itertools
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit

from life3d.app.app import App
from life3d.app.buttons import action_button, tool_row
from life3d.app.controls import (
    Button,
    Control,
    Field,
    Picture,
    Row,
    Space,
    Text,
    menu_of,
    segments,
    shortened,
)
from life3d.app.job_queue import Effect
from life3d.app.thumbnails import Thumbnail
from life3d.engine import LIFE, Grid, empty_world
from life3d.errors import LifeError, refuse
from life3d.formats.toml.tables import read_toml, validate
from life3d.game import Bookmark, commands
from life3d.i18n import N_, _
from life3d.learn.course import LESSON, Unit
from life3d.learn.layout import cells_of, drawn_shape, shape_text, why_no_shape
from life3d.learn.lessons.lesson import Doing, lesson_of
from life3d.learn.lessons.session import LessonSession
from life3d.learn.lessons.writer import lesson_from, step_from
from life3d.learn.puzzles.puzzle import Puzzle
from life3d.learn.puzzles.session import PuzzleSession
from life3d.learn.puzzles.writer import puzzle_from
from life3d.storage import file_name_for, write_atomically
from life3d.widgets.worksheet import check_shapes
from life3d.window.desk.open_class import OpenClass

_STEPS: dict[Doing, str] = {
    "write": N_("Write in their own words"),
    "choose": N_("Choose an answer"),
    "predict": N_("Predict the next generation"),
    "play": N_("Play the board"),
    "draw": N_("Draw and play"),
}
_CHOICES = 4
_DRAFT = ".draft.toml"  # in the class folder, where pupils do not see it


class MakePart:
    def __init__(self, app: App, open_class: OpenClass) -> None:
        self._app, self._class = app, open_class
        self._kind = "puzzle"
        self._typed: dict[str, str] = {}
        self._doing: Doing = "write"
        self._answer: int | None = None
        self._thumbnails: dict[str, Thumbnail] = {}

    def sheet(self) -> list[Control]:
        """There is none, since the board must stay in sight."""
        return []

    def controls(self) -> list[Control]:
        app = self._app
        if app.game.exercise:
            return [
                Text(_("This is what a pupil sees."), "muted"),
                action_button(app, "leave", "primary"),
            ]
        labels = {"puzzle": _("Puzzle"), "lesson": _("Lesson"), "sheet": _("Worksheet")}
        parts = {"puzzle": self._puzzle, "lesson": self._lesson, "sheet": self._shapes}
        drawing = Row(
            *tool_row(app, "draw").children,
            Button(_("Small board"), self._lay_small_board, "checkerboard", "tile"),
            action_button(app, "undo", "tile"),
        )
        return [
            Row(*segments(labels, self._kind, partial(setattr, self, "_kind"))),
            drawing,
            *parts[self._kind](),
        ]

    def _lay_small_board(self) -> None:
        game = self._app.game
        commands.open_world(game, empty_world(LIFE, Grid("dead", (16, 12, 1))), view="board")
        game.reframe(game.view.square_on, glide=False)
        commands.take_tool(game, "draw")

    def _field(self, key: str, label: str) -> Field:
        keep = partial(self._typed.__setitem__, key)
        return Field(label, self._typed.get(key, ""), keep, keep, id=key)

    def _text(self, key: str) -> str:
        return self._typed.get(key, "").strip()

    def _title(self) -> str:
        if not self._text("title"):
            raise LifeError(_("First type a title."))
        return self._text("title")

    def _puzzle(self) -> list[Control]:
        def keys() -> dict[str, Any]:
            world = self._app.game.timeline.start
            return puzzle_from(world, self._title(), self._text("task"), self._text("hint"))

        def checked() -> Puzzle:
            return validate(Puzzle, keys(), Path(_("Puzzle"))).changed(id="preview/1")

        def give() -> None:
            checked()
            self._give({"version": 2, "puzzle": [keys()]})

        return [
            Text(_("Draw an answer. Pupils must make as many cells end the same way."), "muted"),
            self._field("title", _("Title")),
            self._field("task", _("Wording (or leave it to life3d)")),
            self._field("hint", _("Hint (or leave it to life3d)")),
            self._last_buttons(lambda: self._preview(checked()), give),
        ]

    def _lesson(self) -> list[Control]:
        steps = self._draft()
        labels = {doing: _(label) for doing, label in _STEPS.items()}
        controls: list[Control] = [self._field("title", _("Title"))]
        for index, step in enumerate(steps):
            others = steps[:index] + steps[index + 1 :]
            remove = Button(_("Delete"), partial(self._keep_draft, others), "close", "icon")
            controls.append(Row(Text(shortened(f"{index + 1}. {step['say']}", 40)), remove))
        controls += [
            menu_of(
                _("What the pupil does"), labels, self._doing, partial(setattr, self, "_doing")
            ),
            self._field("say", _("What the pupil reads")),
            *(self._choices() if self._doing == "choose" else []),
            self._field("then", _("What is said afterwards (if anything)")),
            Button(_("Add a card with this board"), self._add_step, "plus"),
        ]

        def give() -> None:
            self._give(self._lesson_keys(steps))
            self._keep_draft([])

        def preview() -> None:
            self._preview(lesson_of(self._lesson_keys(steps), Path(_("Lesson"))))

        return [*controls, self._last_buttons(preview, give)] if steps else controls

    def _choices(self) -> list[Control]:
        numbers = range(1, _CHOICES + 1)
        fields = [
            self._field(f"choice {n}", _("Choice {number}").format(number=n)) for n in numbers
        ]
        labels: dict[int | None, str] = {None: _("A guess: no answer is wrong")}
        labels |= {n: _("The right one is choice {number}").format(number=n) for n in numbers}
        answer = menu_of(_("Right answer"), labels, self._answer, partial(setattr, self, "_answer"))
        return [Row(*fields[:2]), Row(*fields[2:]), answer]

    def _add_step(self) -> None:
        choices = [self._text(f"choice {number + 1}") for number in range(_CHOICES)]
        world, words = self._app.game.timeline.start, (self._text("say"), self._text("then"))
        steps = [*self._draft(), step_from(world, self._doing, *words, choices, self._answer)]
        lesson_of(lesson_from("?", steps), Path(_("Lesson")))
        self._keep_draft(steps)
        self._typed = {"title": self._typed.get("title", "")}

    def _lesson_keys(self, steps: list[dict[str, Any]]) -> dict[str, Any]:
        keys = lesson_from(self._title(), steps)
        lesson_of(keys, Path(_("Lesson")))
        return keys

    def _draft(self) -> list[dict[str, Any]]:
        folders = self._class.folders
        return (
            read_toml(folders[0] / _DRAFT)["step"]
            if folders and (folders[0] / _DRAFT).is_file()
            else []
        )

    def _keep_draft(self, steps: list[dict[str, Any]]) -> None:
        write_atomically(
            self._class.needed().folder / _DRAFT, tomlkit.dumps({"step": steps}).encode()
        )

    def _last_buttons(self, preview: Effect, give: Effect) -> Row:
        return Row(
            Button(_("Try it as a pupil"), preview),
            Button(_("Give it to the class"), give, style="primary"),
        )

    def _preview(self, unit: Unit) -> None:
        self._app.clear()
        if isinstance(unit, Puzzle):
            PuzzleSession(self._app.game, unit)
        else:
            LessonSession(self._app.game, unit, Bookmark(id=f"{LESSON}preview/"))

    def _give(self, keys: dict[str, Any]) -> None:
        """Write it into the class folder under a new name, and add it to today's list."""
        classroom, title = self._class.needed(), self._title()
        paths = (classroom.folder / f"{file_name_for(title)}-{n}.toml" for n in itertools.count(1))
        before = classroom.course().units
        write_atomically(
            next(path for path in paths if not path.exists()), tomlkit.dumps(keys).encode()
        )
        new = [id for id in classroom.course().units if id not in before]
        self._class.replan(today=[*classroom.plan.today, *new])
        self._typed = {}
        self._app.notices.tell(_("“{title}” is now on today's list.").format(title=title))

    def _shapes(self) -> list[Control]:
        shapes = self._class.classroom.plan.shapes if self._class.classroom else []

        def add() -> None:
            world = self._app.game.world
            refuse(why_no_shape(world))
            check_shapes(more := [*shapes, shape_text(drawn_shape(world))])
            self._class.replan(shapes=more)

        controls: list[Control] = [
            Text(
                _("Your shapes take the first places on the worksheet. Print it from Prepare."),
                "muted",
            ),
            Button(_("Add the shape on the board"), add, "plus"),
        ]
        for index, shape in enumerate(shapes):
            picture = self._thumbnails.setdefault(shape, Thumbnail(cells_of(shape)))
            remove = partial(self._class.replan, shapes=shapes[:index] + shapes[index + 1 :])
            parts = (
                Picture(str(index + 1), picture),
                Space(),
                Button(_("Delete"), remove, "close", "icon"),
            )
            controls.append(Row(*parts))
        return controls
