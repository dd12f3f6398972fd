"""Reads a rule file's @TABLE, and writes out its bound variables and its symmetries."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from life3d.engine.cells import ORIGIN
from life3d.engine.rules.lookup import Table
from life3d.engine.rules.neighbourhoods import OFFSETS
from life3d.engine.rules.rule import MAX_STATES
from life3d.errors import LimitError
from life3d.formats.rule_files.sections import Line, LineError, Section
from life3d.formats.text.messages import quoted
from life3d.i18n import _

MOST_TRANSITIONS = 400_000  # once they are written out

Set = int  # of states, a bit for each
Inputs = tuple[Set, ...]

_RINGS = {
    "vonNeumann": OFFSETS[2, "V"],
    "Moore": OFFSETS[2, ""],
    "hexagonal": OFFSETS[2, "H"],
    "oneDimensional": ((-1, 0, 0), (1, 0, 0)),
}
_SYMMETRIES = {
    "vonNeumann": ("rotate4", "rotate4reflect", "reflect_horizontal"),
    "Moore": ("rotate4", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"),
    "hexagonal": ("rotate2", "rotate3", "rotate6", "rotate6reflect"),
    "oneDimensional": ("reflect",),
}
_SETTING = re.compile(r"(n_states|neighborhood|symmetries)\s*+:\s*+(.*)")
_WORD = re.compile(r"[^\s,={}]++")


def read_table(section: Section) -> tuple[int, Table]:
    """Return the number of states, and the table."""
    reader = _Reader(section)
    for line in section[1:]:
        if re.match(r"var\s", line.text):
            reader.define(line)
        elif not _SETTING.fullmatch(line.text):
            reader.add(line)
    return reader.states, reader.table()


class _Reader:
    def __init__(self, section: Section) -> None:
        found = ((_SETTING.fullmatch(line.text), line) for line in section)
        settings = {
            setting[1]: line._replace(text=setting[2]) for setting, line in found if setting
        }
        if len(settings) < 3:
            raise section[0].error(_("A table begins with n_states, neighborhood and symmetries."))
        self.states = settings["n_states"].whole_number(settings["n_states"].text, 2, MAX_STATES)
        neighbourhood = _one_of(settings["neighborhood"], *_RINGS)
        self._symmetry = _one_of(
            settings["symmetries"], "none", "permute", *_SYMMETRIES[neighbourhood]
        )
        self._ring = _RINGS[neighbourhood]
        self._orders = _orders(self._symmetry, len(self._ring))
        self._variables: dict[str, tuple[int, ...]] = {}
        self._outputs: dict[Inputs, int] = {}  # in the order in which they are tried
        self._work_left = MOST_TRANSITIONS

    def _values(self, line: Line, word: str) -> tuple[int, ...]:
        if word in self._variables:
            return self._variables[word]
        if not word.isdigit():
            raise line.error(
                _("{text} is neither a state nor a variable.").format(text=quoted(word))
            )
        return (line.whole_number(word, 0, self.states - 1),)

    def define(self, line: Line) -> None:
        _var, *words = _WORD.findall(line.text)
        if len(words) < 2:
            raise line.error(_("Write a variable like var a={0,1,2}."))
        members = (value for word in dict.fromkeys(words[1:]) for value in self._values(line, word))
        self._variables[words[0]] = tuple(dict.fromkeys(members))

    def add(self, line: Line) -> None:
        words, length = _WORD.findall(line.text), len(self._ring) + 2
        if len(words) == 1 and self.states <= 10 and words[0].isdigit():
            words = list(words[0])
        if len(words) < length:
            message = _("A transition has {needed} entries here, not {count}.")
            raise line.error(message.format(needed=length, count=len(words)))
        words = words[:length]
        values = {word: self._values(line, word) for word in words}
        # The name that comes first in ASCII changes fastest.
        bound = sorted((word for word in values if words.count(word) > 1), reverse=True)
        if words[-1] not in bound and len(values[words[-1]]) > 1:
            raise line.error(
                _("The new state must be a number, or a variable that is also an input.")
            )
        self._spend(line, math.prod(len(values[word]) for word in bound))
        sets = {word: sum(1 << state for state in states) for word, states in values.items()}
        for chosen in itertools.product(*(values[word] for word in bound)):
            sets |= {word: 1 << state for word, state in zip(bound, chosen, strict=True)}
            cell, *ring, output = (sets[word] for word in words)
            for count, arranged in enumerate(self._arrangements(ring)):
                self._spend(line, bool(count))
                self._outputs.setdefault((cell, *arranged), output.bit_length() - 1)

    def _arrangements(self, ring: list[Set]) -> Iterator[Inputs]:
        if self._symmetry == "permute":
            return _rising(Counter(ring), 0)
        return (tuple(ring[place] for place in order) for order in self._orders)

    def _spend(self, line: Line, transitions: int) -> None:
        self._work_left -= transitions
        if self._work_left < 0:
            message = _("Written out, the table would have more than {limit:,} transitions.")
            raise LineError(line.number, LimitError(message.format(limit=MOST_TRANSITIONS)))

    def table(self) -> Table:
        inputs, words = (ORIGIN, *self._ring), -(-len(self._outputs) // 64)
        masks = np.zeros((words, len(inputs), self.states), np.uint64)
        for place, sets in enumerate(zip(*self._outputs, strict=True)):
            numbers = {each: number for number, each in enumerate(dict.fromkeys(sets))}
            which = np.array([numbers[each] for each in sets])
            for state in range(self.states):
                accepts = np.array([each >> state & 1 for each in numbers], np.bool_)[which]
                packed = np.packbits(np.pad(accepts, (0, -len(sets) % 64)), bitorder="little")
                masks[:, place, state] = packed.view(np.uint64)
        outputs = np.array([*self._outputs.values()], np.uint8)
        return Table(inputs, masks, outputs, is_sorted=self._symmetry == "permute")


def _one_of(line: Line, *known: str) -> str:
    if line.text not in known:
        message = _("{text} is not one of these: {known}")
        raise line.error(message.format(text=quoted(line.text), known=", ".join(known)))
    return line.text


def _orders(symmetry: str, size: int) -> list[list[int]]:
    """For each way of turning and mirroring the ring, where each neighbour comes from."""
    if symmetry == "reflect":
        return [[0, 1], [1, 0]]
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    mirrors = (1, -1) if "reflect" in symmetry else (1,)
    ways = itertools.product(mirrors, range(0, size, size // turns))
    return [[(mirror * place + turn) % size for place in range(size)] for mirror, turn in ways]


def _rising(sets: Counter[Set], least: int) -> Iterator[Inputs]:
    """Yield the orders of these sets that neighbours can match once they are sorted."""
    left = [each for each, count in sets.items() if count]
    if not left:
        yield ()
    elif all(each >> least for each in left):
        for first in left:
            rest = first >> least
            sets[first] -= 1
            for others in _rising(sets, least + (rest & -rest).bit_length() - 1):
                yield first, *others
            sets[first] += 1
