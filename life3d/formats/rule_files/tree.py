"""Reads a rule file's @TREE."""

import numpy as np

from life3d.engine.rules.lookup import Tree
from life3d.engine.rules.rule import MAX_STATES
from life3d.formats.rule_files.sections import Line, Section
from life3d.i18n import _

_SIDES = (0, -1, 0), (-1, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 0)
_INPUTS = {4: _SIDES, 8: ((-1, -1, 0), (1, -1, 0), (-1, 1, 0), (1, 1, 0), *_SIDES)}
_SETTINGS = {"num_states": (2, MAX_STATES), "num_neighbors": (4, 8), "num_nodes": (1, 10**8)}


def read_tree(section: Section) -> tuple[int, Tree]:
    """Return the number of states, and the tree."""
    heading, *lines = section
    settings = {}
    for line in lines[: len(_SETTINGS)]:
        key, _equals, value = (part.strip() for part in line.text.partition("="))
        if key in _SETTINGS:
            settings[key] = line.whole_number(value, *_SETTINGS[key])
    if len(settings) < len(_SETTINGS) or settings["num_neighbors"] not in _INPUTS:
        raise heading.error(
            _("A tree begins with num_states, num_neighbors (4 or 8) and num_nodes.")
        )
    states, inputs = settings["num_states"], _INPUTS[settings["num_neighbors"]]
    levels: list[int] = []
    nodes = [_node(line, states, levels) for line in lines[len(_SETTINGS) :]]
    if len(nodes) != settings["num_nodes"] or levels[-1] != len(inputs):
        raise section[-1].error(_("The tree does not end with its root, as the last of num_nodes."))
    return states, Tree(inputs, np.array(nodes, np.int32))


def _node(line: Line, states: int, levels: list[int]) -> list[int]:
    """Add its level to those of the nodes before it."""
    first, *words = line.text.split()
    level = line.whole_number(first, 1, 9)
    entries = [
        line.whole_number(word, 0, (states if level == 1 else len(levels)) - 1) for word in words
    ]
    if len(entries) != states or (level > 1 and {levels[each] for each in entries} != {level - 1}):
        raise line.error(_("A node has an entry for each state, which is one level lower."))
    levels.append(level)
    return entries
