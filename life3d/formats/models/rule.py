"""A model as a rule, with its parameters' values and its seed."""

import functools
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np

from life3d.engine import Cell, State, States
from life3d.engine.rules.chance import ChanceRule, Transition, draws
from life3d.engine.rules.neighbourhoods import OFFSETS
from life3d.engine.rules.rule import Mask
from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.formats.models.keys import Model, Parameter, model_of
from life3d.formats.text.messages import quoted
from life3d.formats.toml.tables import read_toml
from life3d.i18n import _

_BACKGROUND_SIZE = 0.8


@dataclass(frozen=True, repr=False)
class ModelRule(ChanceRule):
    id: str
    model: Model = field(hash=False)
    seed: int = 0

    has_ground = True

    @property
    def states(self) -> int:  # type: ignore[override]
        return len(self.model.state)

    def __str__(self) -> str:
        return self.id

    @property
    def abridged(self) -> str:
        return printable(str(self.model.name))[:32]

    def state(self, number: int) -> State:
        keys = self.model.state[number]
        return State(printable(str(keys)), keys.colour, _BACKGROUND_SIZE if keys.background else 1)

    def is_active(self, states: States, _before: States) -> Mask:
        return np.take([False, *(not each.background for each in self.model.state[1:])], states)

    @property
    def offsets(self) -> tuple[Cell, ...]:
        return OFFSETS[2, "V" if self.model.neighbours == 4 else ""]

    @functools.cached_property
    def transitions(self) -> tuple[Transition, ...]:
        model, number = self.model, self.model.number_of
        return tuple(
            Transition(
                number(each.cell),
                number(each.becomes),
                model.value_of(each.chance),
                number(each.beside) if each.beside else None,
                each.moves,
            )
            for each in model.transition
        )

    @property
    def definition(self) -> str:
        """It is percent-encoded, so that no reader of patterns can take a part for markup."""
        text = quote(self.model.model_dump_json(exclude_defaults=True), safe=',:"')
        return f"@RULE {self.id}\n@MODEL\n{self.seed} {text}\n"

    def with_seed(self, seed: int) -> "ModelRule":
        return ModelRule(self.id, self.model, seed % 2**64)

    def changed(self, **keys: object) -> "ModelRule":
        model = model_of(dict(self.model) | keys, Path(self.id))
        return ModelRule(self.id, model, self.seed)

    def parameter(self, id: str) -> Parameter:
        for each in self.model.parameter:
            if each.id == id:
                return each
        known = ", ".join(each.id for each in self.model.parameter)
        words = _("The model has no parameter {key}. It has these: {known}")
        raise LifeError(words.format(key=quoted(id), known=known))

    def with_value(self, id: str, value: float) -> "ModelRule":
        old = self.parameter(id)
        if not old.least <= value <= old.most:
            words = _("{key} must be from {least:g} to {most:g}, not {value:g}.")
            raise LifeError(words.format(key=id, least=old.least, most=old.most, value=value))
        every = self.model.parameter
        return self.changed(parameter=[p.changed(value=value) if p is old else p for p in every])

    def first_states(self, width: int, height: int) -> States:
        """A share is exact. With the same seed, a larger share keeps the cells of a smaller."""
        model, states = self.model, np.zeros((height, width), np.uint8)
        y, x = np.indices(states.shape)
        middle = (abs(x - width // 2) <= 1) & (abs(y - height // 2) <= 1)
        for number, start in enumerate(model.start):
            is_free = {"all": x >= 0, "left": x == 0, "middle": middle}[start.place]
            if start.among:
                is_free = is_free & (states == model.number_of(start.among))
            places = np.flatnonzero(is_free)
            order = np.argsort(draws(places, self.seed, -1, number), kind="stable")
            count = round(model.value_of(start.share) * len(places))
            states.put(places[order[:count]], model.number_of(start.state))
        return states


def read_model(path: Path, id: str = "") -> ModelRule:
    """Without an `id`, it gets one that no other family of rules can spell."""
    id = id or "model-" + re.sub(r"[^A-Za-z0-9]+", "-", path.stem)[:40]
    return ModelRule(id.strip("-"), model_of(read_toml(path), path))


def model_defined_by(id: str, line: str) -> ModelRule:
    """Read the last line of a `definition`."""
    seed, _space, text = line.partition(" ")
    try:
        data, number = json.loads(unquote(text)), int(seed)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise LifeError(_("The model that comes with this pattern is damaged."))
    return ModelRule(id, model_of(data, Path(id))).with_seed(number)
