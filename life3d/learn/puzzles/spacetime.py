"""Judges the goals in a tower: hoops for a glider to fly through, and a pillar to be spared."""

from typing import Annotated

import numpy as np
from pydantic import Field

from life3d.catalog import census
from life3d.engine import Box, Cell, World, as_cell
from life3d.formats.toml.tables import Table
from life3d.i18n import _
from life3d.learn.layout import Pair

MAX_HEIGHT = 128  # generations
_SLACK = 1  # cells that a ship's middle may be off a hoop's


class Hoop(Table):
    at: Pair  # its middle
    generation: Annotated[int, Field(ge=1, le=MAX_HEIGHT)]

    @property
    def place(self) -> Cell:
        return self.at[0], self.at[1], self.generation

    def nearest_ship(self, world: World) -> Cell | None:
        """Return the middle of the ship that is nearest to the hoop, with the generation as z."""
        rows = [row for row in census(world) if row.code.startswith("xq")]
        boxes = [cells.bounds for row in rows for cells in row.objects]
        middles = [as_cell((*box.middle[:2], world.generation)) for box in boxes if box]
        return min(middles, key=self._gap, default=None)

    def _gap(self, ship: Cell) -> int:
        return int(np.abs(np.subtract(ship[:2], self.at)).max())

    def holds(self, ship: Cell | None) -> bool:
        return ship is not None and self._gap(ship) <= _SLACK

    def miss(self, ship: Cell | None, first: Cell | None) -> str | None:
        """Say how `ship` misses the hoop, if it does. `first` is where the nearest ship began."""
        if ship is None:
            crashed = _("The gliders crash before generation {generation}.")
            words = crashed if first else _("At generation {generation} there is no glider.")
            return words.format(generation=self.generation)
        if self.holds(ship):
            return None
        dx, dy = ship[0] - self.at[0], ship[1] - self.at[1]
        across = _("{count} to the right") if dx > 0 else _("{count} to the left")
        along = _("{count} in front") if dy > 0 else _("{count} behind")
        parts = [words.format(count=abs(by)) for words, by in ((across, dx), (along, dy)) if by]
        words = _("At generation {generation} the glider is off the hoop: {how_far}.")
        words = words.format(generation=self.generation, how_far=_(" and ").join(parts))
        if first and self._gap(ship) >= self._gap(first) > _SLACK + 1:
            return f"{words} {_('Rotate it, so that its arrows point at the circle.')}"
        return words


def first_hit(start: World, pillar: Box, top: int) -> int | None:
    """The first generation in which a cell of `pillar` has changed."""
    world, whole = start, start.window(pillar)
    while world.generation < top:
        world = world.step()
        if not np.array_equal(world.window(pillar), whole):
            return world.generation
    return None
