"""Reads and writes macrocell (.mc): a quadtree with one node a line.

Under a Life-like rule with two states, its leaves are pictures of 8x8 cells. Under any other, they
are the states of 2x2 cells. A rule file travels in lines that begin with `#@`, which Golly skips.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from life3d.engine import LIFE, Integers, LifeLikeRule, MarkedRule, Rule, States, World, limits
from life3d.engine.cells import distinct
from life3d.engine.editing.transform import states_under
from life3d.engine.stores import bits, tree_edits
from life3d.engine.stores.quadtree import TILE_BITS, Quadtree, joined_tiles, split_tiles
from life3d.engine.stores.tiles import TILE_BYTES, Tiles
from life3d.engine.worlds.plane import check_fits_tiles, tree_of
from life3d.errors import LifeError, LimitError
from life3d.formats.about import About
from life3d.formats.codecs.lif import named_rule, notes
from life3d.formats.codecs.plaintext import live_places
from life3d.formats.document import Document, origin_of, read_generation
from life3d.formats.limits import MAX_MACROCELL_LEVEL
from life3d.formats.pattern import Pattern, golly_origin
from life3d.formats.text.messages import quoted
from life3d.i18n import _

_NODE_LINE = re.compile(r"^[ \t]*+(?!#|\[M2\])(\S.*)", re.MULTILINE | re.IGNORECASE)
_GENERATION_LINE = re.compile(r"^[ \t]*+#G[ \t]++(.*)", re.MULTILINE)
_FRAME_LINE = re.compile(r"#FRAME[ \t]++[0-9]++[ \t]++([0-9]{1,10})")
_FRAME_COUNT = re.compile(r"#FRAMES[ \t]++([0-9]{1,10})")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[ \t]+".join([r"([0-9]{1,10})"] * 5))
_RULE_FILE_LINE = re.compile(r"^#@ ", re.MULTILINE)
_LEAF_LEVEL = 3
_BATCH = 256  # tiles that are held as bytes
_ROWS = [
    f"{octet:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for octet in range(256)
]


@dataclass
class _Nodes:
    """The nodes of a file, by its own numbers. Node 0 is an empty square of any size."""

    levels: list[int] = field(default_factory=lambda: [0])
    quarters: list[tuple[int, ...]] = field(default_factory=lambda: [(0, 0, 0, 0)])
    pictures: dict[int, str] = field(default_factory=dict)
    highest: int = 0  # of the states in its nodes of level 1, if it has such nodes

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
            self.highest = max(self.highest, 1, *quarters)
        known, lowest = len(self.levels), 1 if self.highest else _LEAF_LEVEL + 1
        is_made_well = level == 1 or not any(
            node and (node >= known or self.levels[node] != level - 1) for node in quarters
        )
        if level < lowest or not is_made_well or (self.highest and self.pictures):
            raise LifeError(_("A node must be made of earlier nodes of half its size."))
        _check_level(level)

    def tree(self, rule: Rule) -> Quadtree:
        """Build the last node's tree, and move it into place: Golly's is one row off centre."""
        layers = bits.layers_for(rule.states)
        if len(self.levels) == 1:
            return Quadtree.of(Tiles.empty(layers))
        if self.highest >= rule.states:
            message = _("Cell state {state} is too high for the rule {rule}.")
            raise LifeError(message.format(state=self.highest, rule=rule.abridged))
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
        if limits.is_page or layers > 1:  # a short line can stand for a whole tile
            limits.check_plane_bytes(int(np.count_nonzero(nodes)) * layers * TILE_BYTES // 2)
        if self.highest:
            batches = np.split(nodes, range(_BATCH, len(nodes), _BATCH))
            words = np.hstack([_tiles_of_states(quarters, batch, layers) for batch in batches])
        else:
            leaves = quarters[quarters[quarters[nodes]]].reshape(-1, 2, 2, 2, 2, 2, 2)
            octets = self._octets(len(quarters))[leaves].transpose(0, 1, 3, 5, 7, 2, 4, 6)
            words = np.ascontiguousarray(octets).reshape(1, -1, 512).view(np.uint64)
            words = np.pad(words, ((0, layers - 1), (0, 0), (0, 0))) if layers > 1 else words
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
        parents = (
            each for each, level in zip(self.quarters, self.levels, strict=True) if level > 1
        )
        used = {0, *frames, *(node for quarters in parents for node in quarters)}
        return not used.issuperset(range(len(self.levels) - 1))


def _tiles_of_states(quarters: Integers, nodes: Integers, layers: int) -> bits.Words:
    for _level in range(TILE_BITS):
        nodes = quarters[nodes]
    return bits.pack(joined_tiles(nodes.astype(np.uint8), 2), layers)[..., 0]


def uncommented(text: str) -> str:
    """Bare the lines of a rule file, if the text is of a macrocell file that carries one."""
    return _RULE_FILE_LINE.sub("", text) if "\n#@ @RULE" in text else text


def _check_level(level: int) -> None:
    if level > MAX_MACROCELL_LEVEL:
        message = _("A macrocell file can be at most 2^{limit} cells wide.")
        raise LimitError(message.format(limit=MAX_MACROCELL_LEVEL))


def read(document: Document) -> Pattern:
    named = named_rule(document)
    rule = document.chosen_rule or (named.rule if named else LIFE)
    own = named.rule if named and isinstance(named.rule, MarkedRule) else rule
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
        tree = nodes.tree(own)
    except LifeError as error:
        raise document.error(position, error) from None
    if own is not rule:
        tree = tree.recoded(states_under(rule, own), bits.layers_for(rule.states))
        document.unread = True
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
    """Return the text of a world that has a 2D rule."""
    tree = tree_of(world)
    x, y, _z = golly_origin(world.grid)
    tree = tree_edits.moved(tree, -x, -y - 1)
    _check_level(TILE_BITS + len(tree.levels))
    lines = ["[M2] (life3d)", f"#R {world.rule}{world.grid.suffix}"]
    if world.generation:
        lines.append(f"#G {world.generation}")
    lines += about.lines("#C Name: ", "#C Author: ", "#C ")
    has_pictures = isinstance(world.rule, LifeLikeRule) and world.rule.states == 2
    rule_file = [f"#@ {line}" for line in world.rule.definition.splitlines()]
    return "\n".join([*lines, *_lines(tree, has_pictures), *rule_file, ""])


def _lines(tree: Quadtree, has_pictures: bool) -> Iterator[str]:
    """Yield a line for each different square, the smallest first."""
    leaves, numbers = _pictures(tree) if has_pictures else _states(tree)
    yield from leaves
    written = len(leaves)
    for level in range(_LEAF_LEVEL + 1, TILE_BITS + len(tree.levels) + 1):
        above = level - TILE_BITS - 1
        quarters = numbers[tree.levels[above]] if above >= 0 else numbers.reshape(-1, 4)
        lines, numbers = _nodes(level, quarters, written)
        yield from lines
        written += len(lines)


def _nodes(level: int, quarters: Integers, written: int) -> tuple[list[str], Integers]:
    """The lines of the different rows of `quarters`, and each row's number. The first is empty."""
    nodes, which = distinct(quarters)
    lines = [f"{level} {a} {b} {c} {d}" for a, b, c, d in nodes[1:].tolist()]
    return lines, np.where(which > 0, which + written, 0)


def _pictures(tree: Quadtree) -> tuple[list[str], Integers]:
    """The lines of the different squares of 8x8 cells, and each square's number."""
    octets = tree.leaves.view(np.uint8).reshape(-1, 2, 2, 2, 8, 2, 2, 2)
    pictures = np.ascontiguousarray(octets.transpose(0, 1, 5, 2, 6, 3, 7, 4)).view(np.uint64)
    pictures, numbers = np.unique(pictures.ravel(), return_inverse=True)  # the empty one is 0
    squares = pictures[1:].view(np.uint8).reshape(-1, 8).tolist()
    return ["$".join([_ROWS[row] for row in rows]).rstrip("$") + "$" for rows in squares], numbers


def _states(tree: Quadtree) -> tuple[list[str], Integers]:
    """Like `_pictures`, with the lines of the smaller squares too."""
    squares = split_tiles(bits.unpack(tree.leaves[..., None]), 8).reshape(-1, 64)
    used = np.flatnonzero(squares.view(np.uint64).any(axis=1))
    different, which = np.unique(squares[np.append(0, used)].view("V64")[:, 0], return_inverse=True)
    halves = different.view(np.uint8).reshape(-1, *(2,) * 6).transpose(0, 1, 4, 2, 5, 3, 6)
    lines: list[str] = []
    numbers = halves.astype(np.int64)
    for level in range(1, _LEAF_LEVEL + 1):
        more, numbers = _nodes(level, numbers.reshape(-1, 4), len(lines))
        lines += more
    of_squares = np.zeros(len(squares), np.int64)
    of_squares[used] = numbers[which[1:]]
    return lines, of_squares
