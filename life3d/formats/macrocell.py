"""Two-state macrocell (.mc): a quadtree, one node a line, whose leaves are 8x8 pictures."""

import re
from dataclasses import dataclass, field

import numpy as np

from life3d.engine import MAX_COORDINATE, MAX_POPULATION, Cell, Cells, Integers
from life3d.engine.limits import check_population
from life3d.errors import LifeError
from life3d.formats.about import read_about
from life3d.formats.document import Document, flat_cells, origin_of, quoted, read_generation
from life3d.formats.life105 import named_rule
from life3d.formats.limits import too_far
from life3d.formats.pattern import Pattern
from life3d.formats.picture import live_places
from life3d.i18n import _

_NODE_LINE = re.compile(r"^[ \t]*+(?!#|\[M2\])(\S.*)", re.MULTILINE | re.IGNORECASE)
_GENERATION_LINE = re.compile(r"^[ \t]*+#G[ \t]++(.*)", re.MULTILINE)
_FRAME_LINE = re.compile(r"#FRAME[ \t]++[0-9]++[ \t]++([0-9]{1,10})")
_FRAME_COUNT = re.compile(r"#FRAMES[ \t]++([0-9]{1,10})")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[ \t]+".join([r"([0-9]{1,10})"] * 5))
_LEAF_LEVEL = 3
_LEAVES_AT_ONCE = 2**15  # numpy.repeat holds the interpreter lock, which the window needs
_WIDEST_LEVEL = MAX_COORDINATE.bit_length() + 1
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


@dataclass
class _Tree:
    """Lists indexed by node. Node 0 is an empty square of any size."""

    levels: list[int] = field(default_factory=lambda: [0])
    populations: list[int] = field(default_factory=lambda: [0])
    quarters: list[tuple[int, ...]] = field(default_factory=lambda: [(0, 0, 0, 0)])
    pictures: dict[int, str] = field(default_factory=dict)

    def add(self, line: str) -> None:
        if _LEAF.fullmatch(line):
            self.pictures[len(self.levels)] = line + "$" * (8 - line.count("$"))
            level, quarters, population = _LEAF_LEVEL, [0, 0, 0, 0], line.count("*")
        elif branch := _BRANCH.fullmatch(line):
            level, *quarters = map(int, branch.groups())
            self._check(level, quarters)
            population = sum(self.populations[node] for node in quarters)
        else:
            raise LifeError(_("{text} is not a macrocell node.").format(text=quoted(line)))
        self.levels.append(level)
        self.quarters.append(tuple(quarters))
        self.populations.append(min(population, MAX_POPULATION + 1))

    def _check(self, level: int, quarters: list[int]) -> None:
        if level == 1:
            raise LifeError(_("Multi-state macrocell files are not supported. Save it as RLE."))
        known = len(self.levels)
        if level <= _LEAF_LEVEL or any(
            node and (node >= known or self.levels[node] != level - 1) for node in quarters
        ):
            raise LifeError(_("A node must be made of earlier nodes of half its size."))

    def cells(self, origin: Cell) -> Cells:
        check_population(self.populations[-1])
        if not self.populations[-1]:
            return Cells.at([])
        level, squares = self._squares_within_reach()
        nodes, x, y = np.array(squares, np.int64).T
        quarters, populations = np.array(self.quarters), np.array(self.populations)
        for half in (2**below for below in range(level - 1, _LEAF_LEVEL - 1, -1)):
            parent, quarter = np.nonzero((populations > 0)[quarters][nodes])
            nodes = quarters[nodes[parent], quarter]
            x, y = x[parent] + half * (quarter & 1), y[parent] + half * (quarter >> 1)
        # Golly's tree is one row off centre.
        x, y = x + origin[0], y + origin[1] + 1
        parts = (slice(at, at + _LEAVES_AT_ONCE) for at in range(0, len(nodes), _LEAVES_AT_ONCE))
        return Cells.joined([self._leaf_cells(nodes[part], x[part], y[part]) for part in parts])

    def _squares_within_reach(self) -> tuple[int, list[tuple[int, int, int]]]:
        """Walk down until corners fit 64 bits: a small pattern may sit in a vast empty square."""
        level = self.levels[-1]
        if level > 1000:
            raise too_far()
        corner = -(2 ** (level - 1))
        squares = [(len(self.levels) - 1, corner, corner)]
        while level > _WIDEST_LEVEL:
            level -= 1
            side = 2**level
            squares = [
                (node, x + dx * side, y + dy * side)
                for parent, x, y in squares
                for node, (dx, dy) in zip(self.quarters[parent], _QUARTERS, strict=True)
                if self.populations[node]
            ]
            if any(x not in (-side, 0) or y not in (-side, 0) for _node, x, y in squares):
                raise too_far()
        return level, squares

    def _leaf_cells(self, leaves: Integers, x: Integers, y: Integers) -> Cells:
        # The leaves in use are decoded once each, as one tall picture.
        used, which = np.unique(leaves, return_inverse=True)
        picture = "".join(self.pictures[leaf] for leaf in used.tolist())
        columns, rows = live_places(picture.replace("$", "\n"))
        sizes = np.bincount(rows // 8)
        counts = sizes[which]
        skips = np.cumsum(sizes)[which] - np.cumsum(counts)
        marks = np.repeat(skips, counts) + np.arange(counts.sum())
        return flat_cells(
            np.repeat(x, counts) + columns[marks], np.repeat(y, counts) + rows[marks] % 8
        )


def read(document: Document) -> Pattern:
    named, generation = named_rule(document), 0
    if line := _GENERATION_LINE.search(document.text):
        with document.at(line.start()):
            generation = read_generation(line[1])
    tree, position = _Tree(), 0
    try:
        for line in _NODE_LINE.finditer(document.text):
            position = line.start()
            tree.add(line[1].rstrip())
        cells = tree.cells(origin_of(named))
    except LifeError as error:
        raise document.error(position, error) from None
    frames = [int(node) for node in _FRAME_LINE.findall(document.text)]
    promised = _FRAME_COUNT.search(document.text)
    if _has_loose_nodes(tree, frames):
        document.warnings.append(_("Some macrocell nodes are not used, so it may be cut short."))
    elif promised and len(frames) < int(promised[1]):
        document.warnings.append(_("Some timeline frames are missing, so it may be cut short."))
    about = read_about(line[0] for line in document.hash_lines())
    return document.pattern(cells, named, about, generation)


def _has_loose_nodes(tree: _Tree, frames: list[int]) -> bool:
    """There is no closing mark, but in a whole file only frames and the last node lack a parent."""
    used = {node for quarters in tree.quarters for node in quarters}.union(frames)
    return not used.issuperset(range(len(tree.levels) - 1))
