"""Puts a model's transitions into words."""

from life3d.formats.about import printable
from life3d.formats.models.keys import Model, Sentence
from life3d.i18n import _


def in_words(model: Model, sentence: Sentence) -> str:
    """A sentence that only catches what the one before has left says so."""
    index = next((n for n, each in enumerate(model.transition) if each is sentence), 0)
    follows = index and model.transition[index - 1].cell == sentence.cell
    words = _plain_words(model, sentence)
    return _("Otherwise: {sentence}").format(sentence=words) if follows else words


def _plain_words(model: Model, sentence: Sentence) -> str:
    names = {each.id: str(each) for each in (*model.state, *model.parameter)}
    if sentence.moves:
        does = _("moves right if there is room, and is then “{state}”")
    else:
        does = _("stays as it is") if sentence.becomes == sentence.cell else _("becomes “{state}”")
    beside = chance = ""
    if sentence.beside:
        beside = _(" beside “{state}”").format(state=names[sentence.beside])
    if isinstance(sentence.chance, str):
        words = _(", with chance {value:g} ({parameter})")
        chance = words.format(
            value=model.value_of(sentence.chance), parameter=names[sentence.chance]
        )
    elif sentence.chance < 1:
        chance = _(", with chance {value:g}").format(value=sentence.chance)
    does = does.format(state=names[sentence.becomes])
    whole = _("“{cell}”{beside} {does}{chance}.")
    return printable(
        whole.format(cell=names[sentence.cell], beside=beside, does=does, chance=chance)
    )
