"""Reads and writes macrocell (.mc): a quadtree with one node a line, and 8x8 leaves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from life3d.engine import States, World, limits
from life3d.engine.cells import distinct
from life3d.engine.stores import tree_edits
from life3d.engine.stores.quadtree import TILE_BITS, Quadtree
from life3d.engine.stores.tiles import TILE_BYTES, Tiles
from life3d.engine.worlds.plane import check_fits_tiles, tree_of
from life3d.errors import LifeError, LimitError
from life3d.formats.about import About
from life3d.formats.codecs.lif import named_rule, notes
from life3d.formats.codecs.plaintext import live_places
from life3d.formats.limits import MAX_MACROCELL_LEVEL
from life3d.formats.pattern import Pattern, golly_origin
from life3d.formats.text.document import Document, origin_of, quoted, read_generation
from life3d.i18n import _

_NODE_LINE = re.compile(r"^[ \t]*+(?!#|\[M2\])(\S.*)", re.MULTILINE | re.IGNORECASE)
_GENERATION_LINE = re.compile(r"^[ \t]*+#G[ \t]++(.*)", re.MULTILINE)
_FRAME_LINE = re.compile(r"#FRAME[ \t]++[0-9]++[ \t]++([0-9]{1,10})")
_FRAME_COUNT = re.compile(r"#FRAMES[ \t]++([0-9]{1,10})")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[ \t]+".join([r"([0-9]{1,10})"] * 5))
_LEAF_LEVEL = 3
_ROWS = [
    f"{octet:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for octet in range(256)
]


@dataclass
class _Nodes:
    """The nodes of a file, by its own numbers. Node 0 is an empty square of any size."""

    levels: list[int] = field(default_factory=lambda: [0])
    quarters: list[tuple[int, ...]] = field(default_factory=lambda: [(0, 0, 0, 0)])
    pictures: dict[int, str] = field(default_factory=dict)

    def add(self, line: str) -> None:
        if _LEAF.fullmatch(line):
            self.pictures[len(self.levels)] = line + "$" * (8 - line.count("$"))
            level = _LEAF_LEVEL
            quarters = [0, 0, 0, 0]
        elif branch := _BRANCH.fullmatch(line):
            level, *quarters = map(int, branch.groups())
            self._check(level, quarters)
        else:
            raise LifeError(_("{text} is not a macrocell node.").format(text=quoted(line)))
        self.levels.append(level)
        self.quarters.append(tuple(quarters))

    def _check(self, level: int, quarters: list[int]) -> None:
        if level == 1:
            raise LifeError(_("Multi-state macrocell files are not supported. Save it as RLE."))
        known = len(self.levels)
        if level <= _LEAF_LEVEL or any(
            node and (node >= known or self.levels[node] != level - 1) for node in quarters
        ):
            raise LifeError(_("A node must be made of earlier nodes of half its size."))
        _check_level(level)

    def tree(self) -> Quadtree:
        """Build the last node's tree, and move it into place: Golly's is one row off centre."""
        if len(self.levels) == 1:
            return Quadtree.of(Tiles.empty())
        shift = 2 ** (self.levels[-1] - 1)
        nodes = np.array([len(self.levels) - 1])
        # A square smaller than ours becomes the first corner of one.
        padding = [(nodes[0] + i, 0, 0, 0) for i in range(TILE_BITS + 1 - self.levels[-1])]
        quarters = np.array(self.quarters + padding)
        nodes += len(padding)
        levels = []
        for _level in range(self.levels[-1] + len(padding) - TILE_BITS):
            nodes, which = np.unique(quarters[nodes], return_inverse=True)
            levels.append(which.reshape(-1, 4))
        if limits.is_page:  # a short line can stand for a whole tile
            limits.check_plane_bytes(int(np.count_nonzero(nodes)) * TILE_BYTES)
        leaves = quarters[quarters[quarters[nodes]]].reshape(-1, 2, 2, 2, 2, 2, 2)
        octets = self._octets(len(quarters))[leaves].transpose(0, 1, 3, 5, 7, 2, 4, 6)
        words = np.ascontiguousarray(octets).reshape(-1, 512).view(np.uint64)
        shift = (shift << len(padding)) - shift
        tree = Quadtree.pruned(words, levels[::-1])
        if limits.is_page:  # before the move, which can make every tile different
            check_fits_tiles(tree)
        return tree_edits.moved(tree, shift, shift + 1)

    def _octets(self, count: int) -> States:
        """The eight rows of each leaf. All are decoded at once, as one tall picture."""
        columns, rows = live_places("".join(self.pictures.values()).replace("$", "\n"))
        octets = np.zeros((count, 8), np.uint8)
        sums = np.bincount(rows.astype(np.intp), 1 << columns, 8 * len(self.pictures))
        octets[list(self.pictures)] = sums.reshape(-1, 8)
        return octets

    def has_unused_nodes(self, frames: list[int]) -> bool:
        """Tell whether the file was cut short: only its frames and last node may lack a parent."""
        used = {node for quarters in self.quarters for node in quarters}.union(frames)
        return not used.issuperset(range(len(self.levels) - 1))


def _check_level(level: int) -> None:
    if level > MAX_MACROCELL_LEVEL:
        message = _("A macrocell file can be at most 2^{limit} cells wide.")
        raise LimitError(message.format(limit=MAX_MACROCELL_LEVEL))


def read(document: Document) -> Pattern:
    named = named_rule(document)
    generation = 0
    if line := _GENERATION_LINE.search(document.text):
        with document.at(line.start()):
            generation = read_generation(line[1])
    nodes = _Nodes()
    position = 0
    try:
        for line in _NODE_LINE.finditer(document.text):
            position = line.start()
            nodes.add(line[1].rstrip())
        tree = nodes.tree()
    except LifeError as error:
        raise document.error(position, error) from None
    if any(origin_of(named)):
        tree = tree_edits.moved(tree, *origin_of(named)[:2])
    frames = [int(node) for node in _FRAME_LINE.findall(document.text)]
    promised = _FRAME_COUNT.search(document.text)
    if frames or promised:
        document.unread = True
    if nodes.has_unused_nodes(frames):
        document.leave_out(_("Some macrocell nodes are not used, so it may be cut short."))
    elif promised and len(frames) < int(promised[1]):
        document.warnings.append(_("Some timeline frames are missing, so it may be cut short."))
    about = document.about(notes(document, _GENERATION_LINE, _FRAME_LINE, _FRAME_COUNT))
    return document.pattern(tree, named, about, generation)


def write(world: World, about: About) -> str:
    """Return the text of a world that has a 2D rule with two states."""
    tree = tree_of(world)
    x, y, _z = golly_origin(world.grid)
    tree = tree_edits.moved(tree, -x, -y - 1)
    _check_level(TILE_BITS + len(tree.levels))
    lines = ["[M2] (life3d)", f"#R {world.rule}{world.grid.suffix}"]
    if world.generation:
        lines.append(f"#G {world.generation}")
    return "\n".join([*lines, *about.lines("#C Name: ", "#C Author: ", "#C "), *_lines(tree), ""])


def _lines(tree: Quadtree) -> Iterator[str]:
    """Yield a line for each different square, the smallest first."""
    octets = tree.leaves.view(np.uint8).reshape(-1, 2, 2, 2, 8, 2, 2, 2)
    pictures = np.ascontiguousarray(octets.transpose(0, 1, 5, 2, 6, 3, 7, 4)).view(np.uint64)
    pictures, numbers = np.unique(pictures.ravel(), return_inverse=True)  # the empty one is 0
    for rows in pictures[1:].view(np.uint8).reshape(-1, 8).tolist():
        yield "$".join([_ROWS[row] for row in rows]).rstrip("$") + "$"
    written = len(pictures) - 1
    for level in range(_LEAF_LEVEL + 1, TILE_BITS + len(tree.levels) + 1):
        above = level - TILE_BITS - 1
        quarters = numbers[tree.levels[above]] if above >= 0 else numbers.reshape(-1, 4)
        nodes, which = distinct(quarters)
        yield from (f"{level} {a} {b} {c} {d}" for a, b, c, d in nodes[1:].tolist())
        numbers = np.where(which > 0, which + written, 0)
        written += len(nodes) - 1
