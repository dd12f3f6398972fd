"""Makes the soup of an id. As on Catagolue, its cells are the bits of the id's SHA-256."""

import hashlib

import numpy as np

from life3d.engine import States
from life3d.errors import LifeError
from life3d.formats.text.messages import quoted
from life3d.i18n import _

PREFIX = "soup:"  # of a SOURCE

# Each is its steps, and whether the middle along x, y and z lies on a cell (1) or between two (0).
SYMMETRIES = {
    "C1": ("", (0, 0, 0)),
    "C2_1": ("2", (1, 1, 0)),
    "C2_2": ("2", (0, 1, 0)),
    "C2_4": ("2", (0, 0, 0)),
    "C4_1": ("4", (1, 1, 0)),
    "C4_4": ("4", (0, 0, 0)),
    "D2_+1": ("y", (0, 1, 0)),
    "D2_+2": ("y", (0, 0, 0)),
    "D2_x": ("/", (0, 0, 0)),
    "D4_+1": ("xy", (1, 1, 0)),
    "D4_+2": ("xy", (0, 1, 0)),
    "D4_+4": ("xy", (0, 0, 0)),
    "D4_x1": ("/2", (1, 1, 0)),
    "D4_x4": ("/2", (0, 0, 0)),
    "D8_1": ("/xy", (1, 1, 0)),
    "D8_4": ("/xy", (0, 0, 0)),
    "D2h_1": ("xyz", (1, 1, 1)),
    "D2h_8": ("xyz", (0, 0, 0)),
}


def symmetries_in(dimensions: int) -> list[str]:
    return [
        name for name, (steps, _odd) in SYMMETRIES.items() if dimensions == 3 or "z" not in steps
    ]


def symmetry_called(typed: str, dimensions: int) -> str:
    known = symmetries_in(dimensions)
    for name in known:
        if name.lower() == typed.lower():
            return name
    words = _("{text} is not one of these: {known}")
    raise LifeError(words.format(text=quoted(typed), known=", ".join(known)))


def soup_id(seed: str, number: int, symmetry: str) -> str:
    return f"{seed}{number}" + ("" if symmetry == "C1" else f"/{symmetry}")


def soup_states(id: str, dimensions: int) -> States:
    """Give them as `[z, y, x]`. Before its symmetry, a soup is 16x16 or 6x6x6."""
    text, _slash, symmetry = id.rpartition("/")
    if symmetry not in SYMMETRIES or "/" not in id:
        text, symmetry = id, "C1"
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    bits = np.unpackbits(np.frombuffer(digest, np.uint8))
    states = bits.reshape(1, 16, 16) if dimensions == 2 else bits[:216].reshape(6, 6, 6)
    steps, is_odd = SYMMETRIES[
        symmetry if symmetry == "C1" else symmetry_called(symmetry, dimensions)
    ]
    for step in steps:
        if step == "/":
            states = np.triu(states) | np.triu(states).swapaxes(1, 2)
            continue
        axes = (0, 1) if step in "24" else ("xyz".index(step),)
        for axis in axes:
            before = states.shape[2 - axis] - is_odd[axis]
            states = np.concatenate([0 * states.take(range(before), 2 - axis), states], 2 - axis)
        states = states | np.flip(states, tuple(2 - axis for axis in axes))
        if step == "4":
            states = states | np.rot90(states, axes=(1, 2))
    return states
