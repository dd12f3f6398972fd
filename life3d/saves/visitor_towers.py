"""A visitor's tower, as a link and the kiosk's garden store it: a drawing, and its colours."""

from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from life3d.catalog import place
from life3d.engine import LIFE, PLANE, Trail, World, make_world
from life3d.errors import LifeError
from life3d.formats import compact_text, read_pattern
from life3d.formats.link_text import link_text
from life3d.formats.toml.tables import Table
from life3d.game import Vectors
from life3d.game.looks.look import SMOOTH, PaletteName

HEIGHT = 72  # generations
FIRST_SHOWN = 5  # to others: the generation at which a word that was drawn can no longer be read
WIDEST = 64  # cells
LONGEST_NAME = 40  # letters, so that the link of any drawing makes a QR code that scans


def _small(drawing: str) -> str:
    try:
        world = place(read_pattern(drawing, "a drawing")).world
    except LifeError as error:
        raise ValueError(str(error)) from error
    is_life = (world.rule, world.grid, world.generation) == (LIFE, PLANE, 0)
    if not (is_life and world.bounds and world.bounds.reach <= WIDEST):
        raise ValueError("this is no drawing of a visitor")
    return drawing


class VisitorTower(Table):
    drawing: Annotated[str, Field(max_length=WIDEST**2), AfterValidator(_small)]  # as RLE
    palette: PaletteName = "sunset"
    museum: Annotated[str, Field(max_length=LONGEST_NAME)] = ""

    @classmethod
    def of(cls, world: World, palette: PaletteName, museum: str = "") -> "VisitorTower":
        cells = world.cells()
        assert cells.bounds
        at_origin = make_world(cells.moved([-each for each in cells.bounds.corner]), LIFE, PLANE)
        drawing = "".join(compact_text(at_origin)[1].partition("rule = B3/S23")[2].split())
        return cls(drawing=drawing, palette=palette, museum=museum[:LONGEST_NAME])

    @property
    def world(self) -> World:
        return place(read_pattern(self.drawing)).world

    @property
    def fragment(self) -> str:
        """What follows the `#` of its link."""
        return f"drawing={link_text(self)}"


def tower_look(palette: PaletteName) -> dict[str, object]:
    """The options with which a visitor's tower is shown everywhere."""
    plain = {"view": "tower", "layers": HEIGHT + 1, "colour": "time", "guides": False}
    return plain | {"shape": SMOOTH, "glow": True, "palette": palette}


def layers_from(start: World) -> Trail:
    """The whole tower. It ends early if its cells die out."""
    layers = [start]
    while layers[-1].generation < HEIGHT and layers[-1].population:
        layers.append(layers[-1].step())
    return tuple(layers)


def middles_of(layers: Trail) -> Vectors:
    """The middles of all the cells of a tower."""
    return np.vstack(
        [world.cells().xyz + np.array([0.5, 0.5, z]) for z, world in enumerate(layers)]
    )
