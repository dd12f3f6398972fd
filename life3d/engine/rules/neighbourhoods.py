"""Lists which cells are neighbours, and Hensel's letters for their arrangements."""

import itertools

from life3d.engine.cells import Cell

# Clockwise from north. An arrangement is a byte in which bit i tells whether RING[i] is alive.
RING: tuple[Cell, ...] = (
    (0, -1, 0),
    (1, -1, 0),
    (1, 0, 0),
    (1, 1, 0),
    (0, 1, 0),
    (-1, 1, 0),
    (-1, 0, 0),
    (-1, -1, 0),
)
_CUBE = tuple((x, y, z) for z, y, x in itertools.product((-1, 0, 1), repeat=3) if x or y or z)


def _off_on_axes(count: int) -> tuple[Cell, ...]:
    return tuple(cell for cell in _CUBE if sum(map(abs, cell)) == count)


# Keyed by dimensions, and by the letter that ends the rule in Golly's spelling.
OFFSETS: dict[tuple[int, str], tuple[Cell, ...]] = {
    (2, ""): RING,
    (2, "V"): RING[::2],
    (2, "H"): tuple(cell for cell in RING if cell[0] + cell[1]),
    (3, ""): _CUBE,
    (3, "F"): _off_on_axes(1),
    (3, "E"): _off_on_axes(2),
    (3, "C"): _off_on_axes(3),
    (3, "H"): _off_on_axes(1) + tuple(cell for cell in _off_on_axes(2) if sum(cell) == 0),
}

# One arrangement of each letter, as places on the ring.
_EXAMPLES = (
    "c1 e0 a01 c13 e02 i04 k03 n15 a012 c135 e024 i017 j016 k025 n013 q015 r014 y035 a0123 c1357 "
    "e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145"
)
_HEXAGONAL_EXAMPLES = "o01 m02 p03 o012 m013 p024"


def _letter_of_each_arrangement(examples: str, size: int, turn: int) -> tuple[str, ...]:
    """The ring has `size` cells, and looks the same when it is turned by `turn` of them."""
    letters, turns = [""] * 2**size, range(0, size, turn)
    for example, by, mirror in itertools.product(examples.split(), turns, (1, -1)):
        letter, places = example[0], example[1:]
        arrangement = sum(1 << (mirror * int(place) + by) % size for place in places)
        letters[arrangement] = letter
        if len(places) < size / 2:
            letters[-1 - arrangement] = letter
    return tuple(letters)


# Both are keyed by the neighbourhood's letter.
LETTER_OF = {
    "": _letter_of_each_arrangement(_EXAMPLES, 8, 2),
    "H": _letter_of_each_arrangement(_HEXAGONAL_EXAMPLES, 6, 1),
}
LETTERS = {
    neighbourhood: tuple(
        frozenset("".join(letter for at, letter in enumerate(letters) if at.bit_count() == count))
        for count in range(10)
    )
    for neighbourhood, letters in LETTER_OF.items()
}
