"""Reads and checks the files of lessons. Those that come with life3d are in `shipped`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from life3d.catalog import random_world
from life3d.catalog.models import model_world, tuned
from life3d.engine import LIFE, Box, Cells, Edge, Grid, World, empty_world, make_world
from life3d.engine.editing.transform import bottle_of
from life3d.errors import LifeError
from life3d.formats.rule_files.finder import MODELS, shipped_model
from life3d.formats.toml.tables import (
    Key,
    Table,
    Words,
    has_tables,
    localized,
    mistakes_in,
    read_toml,
    validate,
)
from life3d.game import VIEWS, cell_of
from life3d.game.looks.view_table import ProbeTool, ViewName
from life3d.i18n import _
from life3d.learn.layout import Pair, Shape, Shapes, Sides, laid_out

SHIPPED = Path(__file__).with_name("shipped")

Doing = Literal[
    "count",
    "choose",
    "predict",
    "practise",
    "write",
    "step",
    "play",
    "draw",
    "view",
    "trace",
    "rows",
    "experiment",
    "improve",
]

# The keys that each kind of step needs, and those that it may have.
_KEYS: dict[Doing, tuple[set[str], set[str]]] = {
    "count": ({"point"}, {"check"}),
    "choose": ({"choices"}, {"answer", "point", "until", "check"}),
    "predict": (set(), {"check"}),
    "write": (set(), {"point", "until"}),
    "practise": (set(), set()),
    "step": (set(), {"until", "point"}),
    "play": (set(), {"until", "point"}),
    "draw": (set(), {"outline", "cells"}),
    "view": ({"to"}, set()),
    "trace": ({"tool"}, set()),
    "rows": (set(), set()),
    "experiment": (set(), set()),
    "improve": (set(), set()),
}
_LEAST_TOWER = 4  # generations
_OF_LIFE = ("count", "predict", "draw")
_OF_A_MODEL = ("experiment", "improve")
_OWN_BOARD = ("practise", "rows")


def _fits_a_button(choice: Words) -> Words:
    texts = localized(choice)
    if max(len(text) + sum(not c.isascii() for c in text) for text in (texts.en, texts.ja)) > 28:
        raise ValueError(_("a choice can have up to 28 letters, or 14 in Japanese"))
    return choice


_Choice = Annotated[Words, AfterValidator(_fits_a_button)]


class StepBoard(Table):
    """The board with which a step begins."""

    size: Sides = Field(default_factory=lambda: [9, 9])  # on the plane, the part that is shown
    edge: Edge = "dead"
    shapes: Shapes = Field(default_factory=list)
    soup: Annotated[float, Field(gt=0, le=1)] | None = None
    seed: Annotated[int, Field(ge=0)] | None = None
    skip: Annotated[int, Field(ge=0, le=256)] = 0  # generations played before the step begins
    model: str | None = None  # a shipped one, which brings its own size, edge and cells
    set: dict[str, float] = Field(default_factory=dict)  # its parameters

    @model_validator(mode="after")
    def _has_a_model_or_cells(self) -> Self:
        if self.model is None and not self.set:
            return self
        if self.model not in MODELS:
            raise ValueError(
                _("model should be one of these: {known}").format(known=", ".join(MODELS))
            )
        if self.shapes or self.soup:
            raise ValueError(_("a model lays its own cells"))
        try:
            self.world()
        except LifeError as error:
            raise ValueError(str(error)) from error
        return self

    @model_validator(mode="after")
    def _holds_its_shapes(self) -> Self:
        if self.edge == "sphere" and self.size[0] != self.size[1]:
            raise ValueError(_("a sphere needs a square size"))
        cells = laid_out(self.shapes, self.box.middle)
        if len(cells.within(self.box)) < len(cells):
            raise ValueError(_("a shape lies outside the board's size"))
        return self

    @property
    def box(self) -> Box:
        return Box((0, 0, 0), (*self._sides, 1))

    @property
    def _sides(self) -> tuple[int, int]:
        is_models = self.model and "size" not in self.model_fields_set
        width, height = (
            shipped_model(self.model).model.size if self.model and is_models else self.size
        )
        return width, height

    @property
    def grid(self) -> Grid:
        size = self.box.size
        if self.model and "edge" not in self.model_fields_set:
            return Grid.of(shipped_model(self.model).model.edge, size)
        return bottle_of(size) if self.edge == "klein" else Grid.of(self.edge, size)

    def world(self) -> World:
        if self.model:
            return model_world(tuned(shipped_model(self.model), self.set, self.seed), self.grid)
        cells = laid_out(self.shapes, self.box.middle)
        if self.soup:
            return random_world(LIFE, self.grid, self.box.size, self.soup, self.seed).edited(cells)
        return make_world(cells, LIFE, self.grid)


class Step(Table):
    """One step of a lesson: what is said, what the pupil does, and how the board looks."""

    say: Words
    do: Doing
    then: Words | None = None  # said once it is done
    board: StepBoard | None = None

    view: ViewName | None = None
    layers: Annotated[int, Field(ge=2, le=256)] | None = None
    labels: bool | None = None
    trails: bool | None = None
    preview: bool | None = None
    speed: Annotated[float, Field(ge=0.2, le=200)] | None = None  # generations a second

    point: Pair | None = None
    choices: Annotated[list[_Choice], Field(min_length=2, max_length=4)] | None = None
    answer: Annotated[int, Field(ge=1)] | None = None
    until: Annotated[int, Field(ge=1, le=5000)] | None = None
    outline: Shape | None = None
    cells: Annotated[int, Field(ge=1, le=200)] | None = None
    to: ViewName | None = None
    tool: ProbeTool | None = None
    check: bool = False  # one of the last questions, which earn the tick

    @model_validator(mode="after")
    def _has_the_keys_of_its_kind(self) -> Self:
        needed, optional = _KEYS[self.do]
        every = {key for both in _KEYS.values() for keys in both for key in keys}
        if missing := needed - self.model_fields_set:
            raise ValueError(_('do = "{do}" needs {key}').format(do=self.do, key=min(missing)))
        allowed = needed | optional | (set() if self.do in _OWN_BOARD else {"board"})
        if extra := self.model_fields_set & {*every, "board"} - allowed:
            raise ValueError(_('do = "{do}" takes no {key}').format(do=self.do, key=min(extra)))
        if (self.answer or 0) > len(self.choices or ()):
            raise ValueError(_("answer counts the choices from 1, and there are not so many"))
        if self.check and not (self.board and (self.answer or self.do != "choose")):
            raise ValueError(_("check = true needs a board of its own, and a right answer"))
        return self

    @property
    def sets_board(self) -> bool:
        return bool(self.board) or self.do in _OWN_BOARD

    @property
    def look(self) -> dict[str, object]:
        keys = {"view", "layers", "labels", "trails", "preview"}
        pace = {"pace": 1 / self.speed} if self.speed else {}
        return self.model_dump(include=keys, exclude_none=True) | pace

    def outlined(self, board: Box) -> Cells:
        return self.outline.cells(board.middle) if self.outline else Cells.at([])


class Lesson(Table):
    version: Literal[1, 2]  # 2 adds own words, the last questions, and models
    title: Words
    step: Annotated[list[Step], Field(min_length=1, max_length=40)]

    @property
    def length(self) -> int:
        """Count the steps. Of the last questions, most pupils need only one."""
        return len(self.step) - max(0, sum(step.check for step in self.step) - 1)


def load_lesson(path: Path) -> Lesson:
    return lesson_of(read_toml(path), path)


def lesson_of(data: dict[str, Any], path: Path) -> Lesson:
    lesson = validate(Lesson, data, path)
    if mistakes := list(_mistakes(lesson)):
        raise mistakes_in(path, mistakes)
    return lesson


def _mistakes(lesson: Lesson) -> Iterator[tuple[Key, str]]:
    """Yield the mistakes that show only when the steps are taken in turn."""
    board = None
    view: ViewName = "board"
    generation: int | None = 0
    for index, step in enumerate(lesson.step):
        if index and lesson.step[index - 1].check and not step.check:
            yield ("step", index), _("only another step with check = true may follow one")
        if step.sets_board:
            board, view = step.board, "board"
            generation = board.skip if board else 0
        if step.do in _OWN_BOARD:
            continue
        if board is None:
            yield ("step", index, "board"), _("this step needs a board, as none is left before it")
            return
        view = step.view or view
        if (
            step.board
            and step.do not in ("draw", "write")
            and not (board.shapes or board.soup or board.model)
        ):
            yield ("step", index, "board"), _("The pattern has no cells.")
        if step.do in (_OF_LIFE if board.model else _OF_A_MODEL):
            words = (
                _('do = "{do}" does not go with a model')
                if board.model
                else _('do = "{do}" needs a board with a model')
            )
            yield ("step", index), words.format(do=step.do)
        if step.point and not board.box.holds(cell_of(step.point)):
            yield ("step", index, "point"), _("this lies outside the board")
        if not board.box.holds(step.outlined(board.box).xyz).all():
            yield ("step", index, "outline"), _("this lies outside the board")
        for shown in filter(None, (view, step.to)):
            if why_not := VIEWS[shown].obstacle(empty_world(LIFE, board.grid)):
                yield ("step", index), why_not
        if step.do == "trace" and view != "tower":
            yield ("step", index), _('do = "trace" needs view = "tower"')
        if step.to == view:
            yield ("step", index, "to"), _("this view is shown already")
        if (step.cells or 0) > board.box.volume and board.edge != "infinite":
            yield ("step", index, "cells"), _("the board has not so many squares")
        if step.do == "trace" and generation is not None and generation < _LEAST_TOWER:
            yield ("step", index), _("there is no tower to trace yet: give skip, or play first")
        if step.until and generation is None:
            yield ("step", index, "until"), _("after free play, the generation is not known")
        elif step.until and step.until <= (generation or 0):
            words = _("generation {generation} has been reached already")
            yield ("step", index, "until"), words.format(generation=generation)
        view = step.to or view
        generation = _generation_after(step, generation)


def _generation_after(step: Step, before: int | None) -> int | None:
    """Return the generation after a step, or None if the pupil may play at will."""
    if step.do in _OF_A_MODEL:
        return None
    if step.do == "draw":
        return 0 if step.outline else None
    if step.until or step.do == "play" or before is None:
        return step.until
    return before + 1 if step.do in ("step", "predict") else before


def is_lesson(data: dict[str, Any]) -> bool:
    return has_tables(data, "step")
