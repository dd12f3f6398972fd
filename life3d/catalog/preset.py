"""Rules, each with a start that shows it well. The data is in preset.toml."""

import functools
from dataclasses import dataclass
from typing import Literal

from life3d.catalog.named import entry, read_tables
from life3d.catalog.placing import parse_size
from life3d.catalog.soup import random_cells
from life3d.engine import Box, Cells, Edge, Grid, Rule, Size, parse_rule
from life3d.formats import About, Pattern, read_pattern
from life3d.i18n import Localized


@dataclass(frozen=True)
class Preset:
    """Its start is a catalog `entry`, or `rle`, or a soup of some `density`."""

    id: str
    group: str  # "rule", "volume" or "tower"
    name: Localized
    about: Localized
    rule: Rule
    edge: Edge
    size: Size | None = None
    length: int | None = None  # the generations worth watching, where more would spoil it
    entry: str = ""
    rle: str = ""
    density: float = 0.0
    soup: Size | None = None  # a patch in the middle; without it a soup fills the world

    @property
    def view(self) -> Literal["tower"] | None:
        """The view that it is made for, if it needs one."""
        return "tower" if self.group == "tower" else None

    def pattern(self, seed: int, size: Size | None = None) -> Pattern:
        """The start, in the middle of its own grid or of one of `size`."""
        cells = self._cells(seed, size or self.size)
        if self.size:
            cells = cells.centred_on(Box((0, 0, 0), self.size).middle)
        about = About(str(self.name), comments=(str(self.about),))
        return Pattern(cells, self.rule, Grid.of(self.edge, self.size), about=about)

    def _cells(self, seed: int, size: Size | None) -> Cells:
        if self.entry:
            return entry(self.entry).cells
        if self.rle:
            return read_pattern(f"x = 0, y = 0\n{self.rle}!", rule=self.rule).cells
        patch = self.soup or size
        assert patch is not None
        return random_cells(Box((0, 0, 0), patch), self.density, seed)


@functools.cache
def presets() -> tuple[Preset, ...]:
    found = []
    for id, table in read_tables("preset.toml").items():
        table.update({key: parse_size(table[key]) for key in ("size", "soup") if key in table})
        found.append(Preset(id, rule=parse_rule(table.pop("rule")), **table))
    return tuple(found)
