"""Rules that look up a cell's next state from the states of the 3x3 cells round it.

Golly's tables and trees are such rules, and so are History and its relatives. One kernel and one
HashLife serve them all.
"""

import functools
from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine.cells import ORIGIN, Cell, States, distinct
from life3d.engine.rules.neighbourhoods import OFFSETS
from life3d.engine.rules.rule import LocalRule, Mask, State
from life3d.i18n import _

Summary = TypeVar("Summary", bound=Hashable)

_FEW_WORDS = 4  # a longer table is searched only once for each different neighbourhood


@dataclass(frozen=True, eq=False)
class Tree:
    """A decision tree. Each input in turn picks the next node, and the last picks the state."""

    inputs: tuple[Cell, ...]
    nodes: NDArray[np.int32]  # [node, state]; the last node is the root

    @classmethod
    def built(
        cls,
        inputs: tuple[Cell, ...],
        states: int,
        begin: Callable[[int], Summary],
        read: Callable[[Summary, int], Summary],
        decide: Callable[[Summary], int],
    ) -> "Tree":
        """Make the tree of a rule that reads its inputs one by one into a short summary."""
        rows: dict[tuple[int, ...], int] = {}

        @functools.cache
        def node(summary: Summary, left: int) -> int:
            if not left:
                return decide(summary)
            row = tuple(node(read(summary, state), left - 1) for state in range(states))
            return rows.setdefault(row, len(rows))

        root = tuple(node(begin(state), len(inputs) - 1) for state in range(states))
        return cls(inputs, np.array([*rows, root], np.int32))

    def look_up(self, columns: Sequence[States]) -> States:
        states = np.int32(self.nodes.shape[1])
        found = self.nodes[-1].take(columns[0])
        for column in columns[1:]:
            found = self.nodes.take(found * states + column)
        return found.astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Table:
    """Transitions, of which the first that matches wins. With none, the cell stays as it is."""

    inputs: tuple[Cell, ...]  # the cell itself first
    masks: NDArray[np.uint64]  # [word, input, state]: a bit for each transition that accepts it
    outputs: States
    is_sorted: bool = False  # the neighbours are put in rising order first

    def look_up(self, columns: Sequence[States]) -> States:
        rows = np.stack([column.ravel() for column in columns])
        if self.is_sorted:
            rows[1:].sort(axis=0)
        if len(self.masks) <= _FEW_WORDS:
            return self._matched(rows).reshape(columns[0].shape)
        different, which = distinct(rows.T.astype(np.int64))
        return self._matched(different.T.astype(np.uint8))[which].reshape(columns[0].shape)

    def _matched(self, rows: States) -> States:
        found, left = rows[0].copy(), np.arange(rows.shape[1])
        for word, masks in enumerate(self.masks):
            matches = functools.reduce(np.bitwise_and, map(np.take, masks, rows))
            is_hit = matches != 0
            hits = matches[is_hit]
            first = np.bitwise_count(~hits & (hits - np.uint64(1)))
            found[left[is_hit]] = self.outputs[64 * word :][first]
            left, rows = left[~is_hit], rows[:, ~is_hit]
        return found


class LookupRule(LocalRule):
    reach = 1

    @property
    @abstractmethod
    def lookup(self) -> Tree | Table: ...

    @property
    def can_leap(self) -> bool:
        return True

    def next_states(self, padded: States, _corner: Cell, _generation: int) -> States:
        height, width = (side - 2 for side in padded.shape)
        columns = [padded[1 + y :, 1 + x :][:height, :width] for x, y, _z in self.lookup.inputs]
        return self.lookup.look_up(columns)


@dataclass(frozen=True, repr=False)
class FileRule(LookupRule):
    """A rule from a .rule file, which `formats/rule_files` reads."""

    name: str
    text: str  # of a file that gives this very rule, with its colours and names
    states: int = field(compare=False)
    transitions: Tree | Table = field(compare=False)
    colours: tuple[str, ...] = field(compare=False)  # by state
    labels: tuple[str, ...] = field(compare=False)  # by state; empty where it has none

    def __str__(self) -> str:
        return self.name

    @property
    def definition(self) -> str:
        return self.text

    @property
    def lookup(self) -> Tree | Table:
        return self.transitions

    def state(self, number: int) -> State:
        usual = _("State {number}").format(number=number) if number else _("Empty")
        label = self.labels[number]
        return State(_(label) if label else usual, self.colours[number])

    def is_alive(self, states: ArrayLike) -> Mask:
        return np.not_equal(states, 0)

    def is_active(self, states: States, before: States) -> Mask:
        return (states != before) & (states != 0)

    @property
    def offsets(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.lookup.inputs if cell != ORIGIN)

    @property
    def is_hexagonal(self) -> bool:
        return set(self.offsets) == set(OFFSETS[2, "H"])

    @property
    def soup_states(self) -> range:
        return range(1, self.states)
