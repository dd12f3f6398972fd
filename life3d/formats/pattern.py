"""What a pattern file holds."""

import functools
from dataclasses import dataclass

from life3d.engine import LIFE, Cell, Cells, Grid, Plane, Quadtree, Rule
from life3d.formats.about import UNTITLED, About


@dataclass(frozen=True)
class Pattern:
    """The cells, rule, grid and comments of a file, before they are made into a world.

    If there is a grid, the cells count from its corner. Those outside it are kept, since the user
    may ask for another grid.

    `unread` is true if the file held something that is not here, such as a second pattern
    or text round the pattern. Saving onto that file would destroy it.
    """

    content: Cells | Quadtree
    rule: Rule | None = None
    grid: Grid | None = None
    generation: int = 0
    about: About = UNTITLED
    warnings: tuple[str, ...] = ()
    unread: bool = False

    @functools.cached_property
    def cells(self) -> Cells:
        """List the cells. A macrocell file may hold too many, which raises a LimitError."""
        content = self.content
        return content if isinstance(content, Cells) else Plane(content, LIFE, 0).cells()


def golly_origin(grid: Grid | None) -> Cell:
    """The cell that Golly calls (0, 0): it counts from the middle of a grid's sides."""
    width, height = grid.sides if grid else (0, 0)
    return width // 2, height // 2, 0
