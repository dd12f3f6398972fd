"""Reads and writes Golly's spelling of a grid, such as K40*+1,20, with M for a Möbius strip."""

import re
from typing import Literal, NamedTuple, get_args

from life3d.engine.grids.seams import Sides
from life3d.errors import LifeError
from life3d.i18n import _

Edge = Literal["torus", "dead", "infinite", "klein", "moebius", "sphere", "cross", "tube", "strip"]

_BOARDS: dict[str, Edge] = {
    "T": "torus",
    "P": "dead",
    "K": "klein",
    "M": "moebius",
    "S": "sphere",
    "C": "cross",
}
_ENDLESS: dict[str, Edge] = {"T": "tube", "P": "strip"}
_LETTERS = {edge: letter for letter, edge in (*_BOARDS.items(), *_ENDLESS.items())}
_SIDE = r"([0-9]{1,20})(\*?)([+-][0-9]{1,20})?"


class Spelling(NamedTuple):
    edge: Edge
    sides: Sides
    axis: int  # of the side that is starred, shifted or endless
    shift: int

    def __str__(self) -> str:
        if self.edge == "infinite":
            return ""
        words = [str(side) for side in self.sides]
        if self.edge == "klein":
            words[self.axis] += "*"
        if self.shift:
            words[self.axis] += f"{self.shift:+}"
        return _LETTERS[self.edge] + (words[0] if self.edge == "sphere" else ",".join(words))


def parse_edge(name: object) -> Edge:
    for edge in get_args(Edge):
        if isinstance(name, str) and name == edge:
            return edge
    message = _("The edge must be one of {edges}, not {edge}.")
    raise LifeError(message.format(edges=", ".join(get_args(Edge)), edge=name))


def read_grid(text: str) -> Spelling:
    match = re.fullmatch(rf"([{''.join(_BOARDS)}]){_SIDE}(?:,{_SIDE})?", text.upper())
    if not match or (match[1] == "S" and match[5]):
        raise LifeError(_("Write the grid like :T30,20, :P30,20, :K30*,20 or :S30."))
    letter, sides = match[1], (int(match[2]), int(match[5] or match[2]))
    stars, shifts = [bool(match[3]), bool(match[6])], [int(match[4] or 0), int(match[7] or 0)]
    if all(stars) or (any(stars) and letter != "K"):
        raise LifeError(_("Only a Klein bottle takes a star, and only on one side."))
    axis = int(stars[1] or bool(shifts[1] and not stars[0]))
    can_shift = all(sides) and (letter == "T" or stars[axis])
    if shifts[1 - axis] or (shifts[axis] and not can_shift):
        raise LifeError(
            _("A shift goes on one side of a torus, or on the starred side of a Klein bottle.")
        )
    if all(sides):
        # Golly twists the left and right of a Klein bottle that has no star.
        axis = int(not stars[0]) if letter == "K" else axis
        return Spelling(_BOARDS[letter], sides, axis, shifts[axis])
    if letter not in _ENDLESS:
        raise LifeError(_("Only the grids :T and :P can have an endless side of 0."))
    return Spelling(_ENDLESS[letter] if any(sides) else "infinite", sides, sides.index(0), 0)
