"""Lists the presets: rules, each with a start that shows it well. The data is in preset.toml."""

import functools
from dataclasses import dataclass
from typing import Literal

from life3d.catalog.named import entry, read_tables
from life3d.catalog.placing import parse_size
from life3d.catalog.soup import random_cells
from life3d.engine import Box, Cells, Grid, Rule, Size
from life3d.formats import About, Pattern, read_pattern
from life3d.formats.rule_files.finder import shipped_rule
from life3d.i18n import Localized

_VIEWS: dict[str, Literal["tower", "surface"]] = {"tower": "tower", "surface": "surface"}


@dataclass(frozen=True)
class Preset:
    """A rule and a start for it: a catalog `entry`, or `rle`, or a soup of some `density`."""

    id: str
    group: str  # "rule", "volume", "tower" or "surface"
    name: Localized
    about: Localized
    rule: Rule
    grid: Grid
    length: int | None = None  # the generations worth watching, where more would spoil it
    entry: str = ""
    rle: str = ""
    density: float = 0.0
    soup: Size | None = None  # a patch in the middle; without it a soup fills the world

    @property
    def view(self) -> Literal["tower", "surface"] | None:
        """The view that it is made for, if it needs one."""
        return _VIEWS.get(self.group)

    def pattern(self, seed: int, size: Size | None = None) -> Pattern:
        """The start, in the middle of its own grid or of one of `size`."""
        cells = self._cells(seed, size or self.grid.size)
        if any(self.grid.sides):
            cells = cells.centred_on(Box((0, 0, 0), self.grid.size_or((0, 0, 1))).middle)
        about = About(str(self.name), comments=(str(self.about),))
        return Pattern(cells, self.rule, self.grid, about=about)

    def _cells(self, seed: int, size: Size | None) -> Cells:
        if self.entry:
            return entry(self.entry).cells
        if self.rle:
            return read_pattern(f"x = 0, y = 0\n{self.rle}!", rule=self.rule).cells
        patch = self.soup or size
        assert patch is not None
        return random_cells(Box((0, 0, 0), patch), self.density, seed, self.rule)


@functools.cache
def presets() -> tuple[Preset, ...]:
    found = []
    for id, table in read_tables("preset.toml").items():
        table.update({key: parse_size(table[key]) for key in ("size", "soup") if key in table})
        named = shipped_rule(table.pop("rule"))
        grid = named.grid or Grid.of(table.pop("edge"), table.pop("size", None))
        found.append(Preset(id, rule=named.rule, grid=grid, **table))
    return tuple(found)
