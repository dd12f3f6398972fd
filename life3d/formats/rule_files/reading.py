"""Makes a rule from the rule files of one name. A file may give only colours and names."""

import functools
import re
from collections.abc import Iterable

import numpy as np

from life3d.engine.rules.lookup import FileRule, Table, Tree
from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.formats.rule_files.sections import LineError, RuleFile, Section
from life3d.formats.rule_files.table import read_table
from life3d.formats.rule_files.tree import read_tree
from life3d.formats.text.messages import located
from life3d.i18n import _

_NUMBERS = re.compile(r"(?:[0-9]{1,3}(?:[\s,]++|$)){4,6}")
_LABEL = re.compile(r"([0-9]{1,3})\s++(.+)")
_MARKUP = re.compile(r"[`~{}\[\]<>&]")  # which a pattern's reader would take out of a saved rule
_LONGEST_LABEL = 40
_RED, _YELLOW = (255, 0, 0), (255, 255, 0)


def rule_of(
    name: str, files: Iterable[RuleFile], looks: Iterable[RuleFile] = ()
) -> FileRule | None:
    """The first of `files` with a table or a tree counts. `looks` give what is still missing."""
    found: dict[str, Section] = {}
    for file in files:
        sections = file.sections()
        found = sections | found
        if kind := next((name for name in sections if name in ("TABLE", "TREE")), None):
            break
    else:
        if found:
            raise located(LifeError(_("The rule has neither @TABLE nor @TREE.")), file.origin)
        return None
    try:
        states, transitions = _read(kind, sections[kind])
    except LineError as error:
        raise located(error.cause, file.origin, error.number) from None
    for other in looks:
        found = other.sections() | found
    colours, labels = (
        _colours(found.get("COLORS", ()), states),
        _labels(found.get("NAMES", ()), states),
    )
    lines = [f"@RULE {name}", *(line.text for line in sections[kind]), "@COLORS"]
    lines += [f"{n} {r} {g} {b}" for n, (r, g, b) in enumerate(colours)]
    lines += ["@NAMES", *(f"{n} {label}" for n, label in enumerate(labels) if label)]
    spelt = tuple(f"#{bytes(colour).hex()}" for colour in colours)
    return FileRule(name, "\n".join([*lines, ""]), states, transitions, spelt, labels)


@functools.lru_cache(maxsize=8)
def _read(kind: str, section: Section) -> tuple[int, Tree | Table]:
    transitions: Tree | Table
    states, transitions = read_table(section) if kind == "TABLE" else read_tree(section)
    if transitions.look_up([np.zeros(1, np.uint8)] * len(transitions.inputs)).any():
        raise section[0].error(_("Empty space must stay empty, but this rule fills it."))
    return states, transitions


def _colours(section: Section, states: int) -> list[list[int]]:
    colours = np.zeros((states, 3), np.uint8)
    colours[1:] = np.linspace(_RED, _YELLOW, states - 1).round()
    for line in section[1:]:
        found = _NUMBERS.match(line.text)
        numbers = [min(int(word), 255) for word in re.findall("[0-9]+", found[0])] if found else []
        if len(numbers) == 6:
            colours[1:] = np.linspace(numbers[:3], numbers[3:], states - 1).round()
        elif numbers and numbers[0] < states:
            colours[numbers[0]] = numbers[1:4]
    return colours.tolist()


def _labels(section: Section, states: int) -> tuple[str, ...]:
    found = filter(None, (_LABEL.match(line.text) for line in section[1:]))
    labels = {int(each[1]): _MARKUP.sub("", printable(each[2])) for each in found}
    return tuple(labels.get(state, "")[:_LONGEST_LABEL].strip() for state in range(states))
