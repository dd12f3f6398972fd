"""Reads the three spellings of Larger than Life and HROT, and lays out their neighbourhoods."""

import re

import numpy as np

from life3d.engine import limits
from life3d.engine.cells import Integers
from life3d.engine.rules.larger import LargerRule, Ranges
from life3d.errors import LifeError
from life3d.i18n import _

LOOKS_LARGER = re.compile(r"r\d+,.*|\d+(,\d+){4}")

_COUNT = r"\d{1,12}"
_EVANS = re.compile(",".join([f"({_COUNT})"] * 5))
_START = rf"r(?P<range>{_COUNT}),c(?P<states>{_COUNT}),(?:m(?P<middle>[01]),)?"
_RANGE = rf"{_COUNT}(?:(?:\.\.|-){_COUNT})?"
_LIST = rf"(?:{_RANGE}(?:,{_RANGE})*+)?"
_SPELLING = re.compile(rf"{_START}s(?P<survival>{_LIST}),b(?P<birth>{_LIST})(?:,n(?P<shape>.+))?")
_CUSTOM = re.compile(r"([@w])([0-9a-f]+)([hl]?)(?:,([0-9a-f]+))?")


def larger_rule(text: str) -> LargerRule:
    """`text` is in lower case."""
    if short := _EVANS.fullmatch(text):
        text = "r{0},c0,m1,s{3}..{4},b{1}..{2},nm".format(*short.groups())
    parts = _SPELLING.fullmatch(text)
    if not parts:
        raise LifeError(_("Write it like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8."))
    reach, states, shape = int(parts["range"]), max(int(parts["states"]), 2), parts["shape"] or "m"
    limits.check_rule_reach(2 * reach if shape == "l" else reach)
    if custom := _CUSTOM.fullmatch(shape):
        weights, lattice = _custom_weights(custom[1], custom[2], reach), custom[3].upper()
        values = tuple(int(digit, 16) for digit in custom[4] or "")
        if values and len(values) != states:
            raise LifeError(_("After the weights, give one digit for each state."))
        spelt = custom[1].upper() + custom[2] + lattice + (f",{custom[4]}" if values else "")
    else:
        weights, spelt, values = _named_weights(shape, reach), shape.upper(), ()
        lattice = {"H": "H", "A": "H", "3": "H", "L": "L"}.get(spelt, "")
    if not shape.startswith(("w", "g")):
        weights[len(weights) // 2, len(weights) // 2] = parts["middle"] == "1"
    survival, birth = _ranges(parts["survival"]), _ranges(parts["birth"])
    most = int(weights.clip(0).sum()) * max(values, default=1)
    if (highest := max((high for _low, high in survival + birth), default=0)) > most + 1:
        message = _("A cell has {limit} neighbours here, so it cannot count {count}.")
        raise LifeError(message.format(limit=most, count=highest))
    if parts["middle"]:
        start = f"R{reach},C{states if states > 2 else 0},M{parts['middle']}"
        text = f"{start},S{_spelt(survival, '..')},B{_spelt(birth, '..')},N{spelt}"
    else:
        text = f"R{reach},C{states},S{_spelt(survival, '-')},B{_spelt(birth, '-')}"
        text += "" if spelt == "M" else f",N{spelt}"
    return LargerRule(text, states, weights, birth, survival, lattice, values)


def _ranges(items: str) -> Ranges:
    """Sort them, and join those that touch."""
    joined: list[tuple[int, int]] = []
    ends = [[int(end) for end in re.findall(r"\d+", item)] for item in items.split(",") if item]
    for low, high in sorted((each[0], each[-1]) for each in ends):
        if low > high:
            raise LifeError(_("The range {range} runs backwards.").format(range=f"{low}-{high}"))
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(joined[-1][1], high)
        else:
            joined.append((low, high))
    return tuple(joined)


def _spelt(ranges: Ranges, dash: str) -> str:
    """Golly needs both ends of a range with two dots, even if they are the same."""
    return ",".join(str(a) if a == b and dash == "-" else f"{a}{dash}{b}" for a, b in ranges)


def _named_weights(letter: str, r: int) -> Integers:
    reach = 2 * r if letter == "l" else r
    y, x = np.indices((2 * reach + 1,) * 2, np.int64) - reach
    across, down = abs(x), abs(y)
    shapes = {
        "m": lambda: across >= 0,
        "n": lambda: across + down <= r,
        "c": lambda: x**2 + y**2 <= r**2 + r,
        "2": lambda: x**2 + y**2 <= r**2,
        "+": lambda: x * y == 0,
        "x": lambda: across == down,
        "*": lambda: (x * y == 0) | (across == down),
        "#": lambda: (across == 1) | (down == 1),
        "b": lambda: (x + y) % 2 == 1,
        "d": lambda: (x + y) % 2 == 0,
        "h": lambda: abs(x - y) <= r,
        "a": lambda: (x * y == 0) | (x == y),
        "3": lambda: ((x * y == 0) & (x + y < 0)) | ((x == y) & (x > 0)),
        "g": lambda: (r + 1 - across) * (r + 1 - down),
        "l": lambda: (down <= r) & (across <= np.where(y >= 0, 2 * r - y, 2 * r + 1 + y)),
    }
    if letter not in shapes:
        message = _("There is no neighbourhood N{letter}.")
        raise LifeError(message.format(letter=letter[:20].upper()))
    return shapes[letter]().astype(np.int64)  # type: ignore[no-untyped-call]


def _custom_weights(kind: str, digits: str, reach: int) -> Integers:
    side = 2 * reach + 1
    lengths = [(side**2 - 1) // 4] if kind == "@" else [side**2, 2 * side**2]
    if len(digits) not in lengths:
        message = _("This neighbourhood needs {needed} digits, not {count}.")
        raise LifeError(message.format(needed=lengths[0], count=len(digits)))
    if kind == "@":
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
        return np.insert(bits, len(bits) // 2, 0).astype(np.int64).reshape(side, side)
    each = len(digits) // side**2
    numbers = np.array([int(digits[at : at + each], 16) for at in range(0, len(digits), each)])
    sign = 1 << (4 * each - 1)
    return np.where(numbers & sign, sign - numbers, numbers).astype(np.int64).reshape(side, side)
