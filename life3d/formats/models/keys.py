"""The keys of a model's file, and the mistakes that lie between them."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from life3d.engine import Edge
from life3d.formats.toml.tables import (
    Key,
    Table,
    Words,
    has_tables,
    mistakes_in,
    read_toml,
    validate,
)
from life3d.i18n import _

MOST_TRANSITIONS = 30
_TAKEN = "seed", "generation"  # by the columns of an experiment


def _is_a_word(text: str) -> str:
    if not text.isidentifier() or len(text) > 24:
        raise ValueError(_("should be one word of up to 24 letters"))
    return text


def _is_a_colour(text: str) -> str:
    if len(text) != 7 or text[0] != "#" or text[1:].lower().strip("0123456789abcdef"):
        raise ValueError(_('should be a colour such as "#2e9e4f"'))
    return text


Id = Annotated[str, AfterValidator(_is_a_word)]
Share = Annotated[float, Field(ge=0, le=1)]


class Named(Table):
    id: Id
    name: Words | None = None

    def __str__(self) -> str:
        return str(self.name or self.id)


class StateKeys(Named):
    colour: Annotated[str, AfterValidator(_is_a_colour)] = "#9aa5c0"
    background: bool = False  # a tower shows it only at its foot


class Parameter(Named):
    value: Share
    least: Share = 0
    most: Share = 1


class Start(Table):
    """Gives `state` to a share of the cells that lie in `place` and are `among` that state."""

    state: str
    share: Share | str = 1
    among: str | None = None
    place: Literal["all", "left", "middle"] = "all"


class Sentence(Table):
    cell: str
    beside: str | None = None
    moves: bool = False
    becomes: str
    chance: Share | str = 1


class Design(Table):
    """An experiment, as far as the user chooses it. It plots the state `watch`."""

    vary: str = "density"
    least: Share = 0.1
    most: Share = 0.9
    trials: Annotated[int, Field(ge=1, le=100)] = 20
    generations: Annotated[int, Field(ge=1, le=100_000)] = 200
    watch: str | None = None
    measure: Literal["share", "reach", "crossing"] = "share"


class Model(Table):
    version: Literal[1]
    name: Words
    about: Words | None = None
    neighbours: Literal[4, 8] = 4
    size: Annotated[list[Annotated[int, Field(ge=1)]], Field(min_length=2, max_length=2)]
    edge: Edge = "dead"
    view: Literal["board", "tower"] = "board"
    state: Annotated[list[StateKeys], Field(min_length=2, max_length=10)]  # the first is empty
    parameter: Annotated[list[Parameter], Field(max_length=10)] = Field(default_factory=list)
    start: Annotated[list[Start], Field(max_length=10)] = Field(default_factory=list)
    transition: Annotated[list[Sentence], Field(max_length=MOST_TRANSITIONS)]
    experiment: Design = Field(default_factory=Design)

    def number_of(self, state: str) -> int:
        return [each.id for each in self.state].index(state)

    def value_of(self, share: float | str) -> float:
        """A number stands for itself, and a word for a parameter."""
        values = {each.id: each.value for each in self.parameter}
        return values[share] if isinstance(share, str) else share

    def starts_with(self, parameter: str) -> bool:
        return any(each.share == parameter for each in self.start)


def is_model_file(path: str | Path) -> bool:
    if not (str(path).lower().endswith(".toml") and os.path.isfile(path)):
        return False
    data = read_toml(Path(path))
    return has_tables(data, "transition") or isinstance(data.get("state"), list)


def model_of(data: dict[str, Any], path: Path) -> Model:
    model = validate(Model, data, path)
    if mistakes := list(_mistakes(model)):
        raise mistakes_in(path, mistakes)
    return model


def _mistakes(model: Model) -> Iterator[tuple[Key, str]]:
    states, parameters = ([each.id for each in named] for named in (model.state, model.parameter))
    known = dict.fromkeys(("state", "among", "cell", "beside", "becomes", "watch"), states)
    known |= dict.fromkeys(("share", "chance", "vary"), parameters)
    tables: dict[Key, Table] = {("experiment",): model.experiment}
    tables |= {("start", n): each for n, each in enumerate(model.start)}
    tables |= {("transition", n): each for n, each in enumerate(model.transition)}
    for place, table in tables.items():
        for key in sorted(table.model_fields_set & known.keys()):
            if isinstance(word := getattr(table, key), str) and word not in known[key]:
                words = _("should be one of these: {known}")
                yield (*place, key), words.format(known=", ".join(known[key]))
    for name, ids in (("state", states), ("parameter", parameters)):
        for index, id in enumerate(ids):
            if id in ids[:index] or id in _TAKEN or (name == "parameter" and id in states):
                yield (name, index, "id"), _("this word is in use already")
    for index, state in enumerate(model.state):
        if str(state) in map(str, model.state[:index]):
            yield ("state", index, "name"), _("this word is in use already")
    for index, each in enumerate(model.parameter):
        if not each.least <= each.value <= each.most or each.least == each.most:
            yield ("parameter", index, "value"), _("should lie between least and most")
    for index, sentence in enumerate(model.transition):
        if sentence.moves and sentence.cell == states[0]:
            yield ("transition", index, "moves"), _("an empty cell cannot move")
