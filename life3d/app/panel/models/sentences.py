"""A model's sentences, which are changed and added to with menus."""

from collections.abc import Callable
from functools import partial

from life3d.app.controls import (
    Button,
    CheckBox,
    Control,
    Number,
    Row,
    Text,
    disabled,
    labelled,
    menu_of,
)
from life3d.formats.about import printable
from life3d.formats.models.keys import MOST_TRANSITIONS, Model, Sentence
from life3d.formats.models.rule import ModelRule
from life3d.formats.models.sentences import in_words
from life3d.game import Game, commands
from life3d.i18n import _

_FIRST_CHANCE = 0.1


class SentencesPart:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._open: int | None = None  # the sentence whose menus are shown

    def controls(self, rule: ModelRule) -> list[Control]:
        model, controls = rule.model, list[Control]()
        for index, sentence in enumerate(model.transition):
            is_open, name = (
                index == self._open,
                _("Change sentence {number}").format(number=index + 1),
            )
            icon = "check" if is_open else "pencil-outline"
            opener = Button(name, partial(self._toggle, index), icon, "icon", is_open)
            controls.append(Row(Text(f"{index + 1}. {in_words(model, sentence)}"), opener))
            if is_open:
                controls += self._menus(model, index)
        add = Button(_("Add a sentence"), partial(self._add, model), "plus")
        if len(model.transition) == MOST_TRANSITIONS:
            add.why_disabled = _("A model can have up to {limit} sentences.").format(
                limit=MOST_TRANSITIONS
            )
        words = _(
            "In each generation, a cell follows the first sentence that comes true for it. "
            "“Beside” means one of its {count} neighbours."
        )
        note = Text(words.format(count=model.neighbours), "muted")
        return [*disabled([*controls, add], self._game.mode.why_not_tune()), note]

    def _menus(self, model: Model, index: int) -> list[Control]:
        sentence = model.transition[index]

        def setter(key: str) -> Callable[[object], None]:
            return lambda value: self._splice(index, 1, sentence.changed(**{key: value}))

        states: dict[object, str] = {each.id: printable(str(each)) for each in model.state}
        number = (
            sentence.chance
            if isinstance(sentence.chance, float) and sentence.chance < 1
            else _FIRST_CHANCE
        )
        chances: dict[object, str] = {1: _("Always"), number: _("A number")}
        chances |= {each.id: printable(str(each)) for each in model.parameter}
        controls: list[Control] = [
            labelled(menu_of(_("A cell that is"), states, sentence.cell, setter("cell"))),
            labelled(
                menu_of(
                    _("Beside"), {None: _("Anything")} | states, sentence.beside, setter("beside")
                )
            ),
            labelled(menu_of(_("Becomes"), states, sentence.becomes, setter("becomes"))),
            labelled(menu_of(_("Chance"), chances, sentence.chance, setter("chance"))),
        ]
        if sentence.chance == number:
            controls.append(
                labelled(Number(_("From 0 to 1"), number, (0, 1), setter("chance"), 0.05))
            )
        for parameter in (each for each in model.parameter if each.id == sentence.chance):
            span, tune = (parameter.least, parameter.most), partial(self._tune, parameter.id)
            controls.append(
                labelled(Number(printable(str(parameter)), parameter.value, span, tune, 0.05))
            )
        up = Button(_("Move up"), partial(self._move_up, model, index), "arrow-up")
        remove = Button(_("Remove"), partial(self._remove, index), "delete-outline")
        moves = CheckBox(_("It moves right, if there is room"), sentence.moves, setter("moves"))
        controls += [moves] if any(each.moves for each in model.transition) else []
        return [*controls, Row(*([up] if index else []), remove)]

    def _tune(self, id: str, value: float) -> None:
        commands.tune(self._game, lambda rule: rule.with_value(id, value))

    def _toggle(self, index: int) -> None:
        self._open = None if index == self._open else index

    def _add(self, model: Model) -> None:
        """It comes first, where no other sentence can stand in its way."""
        old, new = model.state[-1].id, model.state[min(2, len(model.state) - 2)].id
        self._splice(0, 0, Sentence(cell=old, becomes=new, chance=_FIRST_CHANCE))
        self._open = 0

    def _move_up(self, model: Model, index: int) -> None:
        self._splice(index - 1, 2, model.transition[index], model.transition[index - 1])
        self._open = index - 1

    def _remove(self, index: int) -> None:
        self._splice(index, 1)
        self._open = None

    def _splice(self, first: int, count: int, *new: Sentence) -> None:
        def change(rule: ModelRule) -> ModelRule:
            old = rule.model.transition
            return rule.changed(transition=[*old[:first], *new, *old[first + count :]])

        commands.tune(self._game, change)
