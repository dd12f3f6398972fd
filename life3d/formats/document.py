"""Holds a pattern file while it is being read, and makes errors that point into its text."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from life3d.engine import (
    LIFE,
    PLANE,
    Cell,
    Cells,
    Integers,
    Quadtree,
    Rule,
    RuleText,
)
from life3d.errors import LifeError
from life3d.formats.about import About, read_about
from life3d.formats.limits import (
    MAX_COMMENT_CHARACTERS,
    MAX_COMMENT_LINES,
    MAX_GENERATION_DIGITS,
    check_coordinates,
    too_far,
)
from life3d.formats.pattern import Pattern, golly_origin
from life3d.formats.rule_files.finder import RuleFinder
from life3d.formats.text.messages import located, quoted
from life3d.i18n import _

_HASH_LINE = re.compile(r"^[ \t]*+#.*", re.MULTILINE)
_INTEGER = re.compile(r"([-+]?)([0-9]+)")
_STRAY_RULE = re.compile(
    r"(?:\brules?[ \t]*[:=]|\br[ \t]*=|#R )[ \t]*(MAP[\w+/]*|[\w-]*/[\w/-]*)", re.I | re.A
)
_RULE_IN_PROSE = re.compile(
    r"\b((?i:b[0-8][\w-]{0,80}/?s[\w/-]*|s[0-8][\w-]{0,80}/b[\w/-]*|highlife)"
    r"|[A-Z][a-z]+Life|MAP[\w+/]{22,})\b",
    re.A,
)
STRAY_RULE_REACH = 20_000
_LONGEST_RULE = 20_000  # a neighbourhood with weights has a digit for each cell
_SCRIPTED_EDITS = ("PASTE", "RANDOMIZE", "KILLGLIDERS")  # LifeViewer's commands that change cells


@dataclass
class Document:
    """The text of one pattern, what the user chose for it, and the warnings so far."""

    text: str
    origin: str = ""
    chosen_rule: Rule | None = None  # beats the file's
    grid_is_chosen: bool = False  # so an unsupported grid in the file is ignored
    rules: RuleFinder = field(default_factory=RuleFinder)
    lines_above: int = 0  # in the file, if the text is only a part of it
    prose: str = ""  # what was pasted along with the pattern
    warnings: list[str] = field(default_factory=list)
    unread: bool = False  # something has been left out of the pattern

    def error(self, position: int, cause: str | LifeError, lines_below: int = 0) -> LifeError:
        """Make an error that names the line at `position`, or one so many lines below it."""
        line = self.lines_above + self.text.count("\n", 0, position) + lines_below + 1
        return located(LifeError(cause) if isinstance(cause, str) else cause, self.origin, line)

    @contextlib.contextmanager
    def at(self, position: int) -> Iterator[None]:
        """Blame the line at `position` for any error in the block."""
        try:
            yield
        except LifeError as error:
            raise self.error(position, error) from None

    def hash_lines(self, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        """Find the `#` lines. The cell data after the last one, perhaps megabytes, is skipped."""
        last = self.text.rfind("#", start, end)
        stop = self.text.find("\n", last, end) if last >= 0 else start
        if stop < 0:
            stop = end or len(self.text)
        return _HASH_LINE.finditer(self.text, start, stop)

    def about(self, lines: Iterable[str]) -> About:
        """What the comment lines say, with a warning if they pass the limit."""
        kept: list[str] = []
        room = MAX_COMMENT_CHARACTERS
        for line in lines:
            if len(kept) == MAX_COMMENT_LINES or len(line) > room:
                self.leave_out(_("The comments are too long, and their end was left out."))
                break
            kept.append(line)
            room -= len(line)
        return read_about(kept)

    def leave_out(self, warning: str) -> None:
        """Warn that a part of the file is not read."""
        self.warnings.append(warning)
        self.unread = True

    def rule(self, text: str, position: int) -> RuleText:
        """The rule and grid that the file names, as far as the user has not overruled them."""
        with self.at(position):
            if len(text) > _LONGEST_RULE:
                raise LifeError(_("The rule is too long."))
            try:
                return self.rules.parse(text)
            except LifeError:
                (name, colon, grid), rules = text.partition(":"), self.rules
                if self.chosen_rule and not _is_runnable(name, rules):
                    name, rules = str(self.chosen_rule), RuleFinder.knowing(self.chosen_rule)
                if self.grid_is_chosen and not _is_runnable(name + colon + grid, rules):
                    return rules.parse(name)
                return rules.parse(name + colon + grid)

    def warn_of_stray_rule(self, end: int) -> None:
        """Warn if the prose or the text before `end` names a rule that will not be run."""
        found = _STRAY_RULE.search(self.text, 0, min(end, STRAY_RULE_REACH))
        found = found or _STRAY_RULE.search(self.prose) or _RULE_IN_PROSE.search(self.prose)
        text = found[1] if found and len(found[1]) < _LONGEST_RULE and not self.chosen_rule else ""
        if _is_runnable(text, self.rules) and self.rules.parse(text).rule != LIFE:
            message = _("The file mentions the rule {rule}, but not as its rule, so Life is run.")
            self.warnings.append(message.format(rule=text))

    def pattern(
        self, cells: Cells | Quadtree, named: RuleText | None, about: About, generation: int = 0
    ) -> Pattern:
        """The pattern of a file whose `cells` count from the corner of its grid, if it has one."""
        rule = self.chosen_rule or (named.rule if named else None)
        grid = named.grid if named and named.grid != PLANE else None
        words = about.script_words
        message = _(
            "The viewer script's {command} was not followed, so LifeViewer shows other cells."
        )
        edits = [message.format(command=edit) for edit in _SCRIPTED_EDITS if edit in words]
        warnings = (*self.warnings, *edits)
        return Pattern(cells, rule, grid, generation, about, warnings, self.unread)


def origin_of(named: RuleText | None) -> Cell:
    """The cell that a file under this rule calls (0, 0)."""
    return golly_origin(named.grid if named else None)


def without_hash_lines(text: str) -> str:
    """Empty the `#` lines, so that the other lines keep their numbers."""
    return _HASH_LINE.sub("", text) if "#" in text else text


def read_coordinate(text: str) -> int:
    number = _INTEGER.fullmatch(text.strip())
    if not number:
        raise LifeError(_("{text} is not a whole number.").format(text=quoted(text.strip())))
    digits = number[2].lstrip("0") or "0"
    if len(digits) > 18:
        raise too_far()
    return int(number[1] + digits)


def read_coordinates(text: str, count: int) -> list[int]:
    """Read `count` numbers, with commas or spaces between them."""
    words = text.replace(",", " ").split(maxsplit=count)
    if len(words) != count:
        message = _("Expected {count} numbers, but found {text}.")
        raise LifeError(message.format(count=count, text=quoted(text.strip())))
    numbers = [read_coordinate(word) for word in words]
    check_coordinates(*numbers)
    return numbers


def read_generation(text: str) -> int:
    digits = text.strip().replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= MAX_GENERATION_DIGITS):
        raise LifeError(_("{text} is not a generation count.").format(text=quoted(text.strip())))
    return int(digits)


def distinct_cells(x: Integers, y: Integers) -> Cells:
    """Live cells at those places, each once."""
    order = np.lexsort((x, y))
    x, y = x[order], y[order]
    first = np.ones(len(x), bool)
    first[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
    return flat_cells(x[first], y[first])


def flat_cells(x: Integers, y: Integers) -> Cells:
    return Cells.at(np.stack([x, y, np.zeros_like(x)]).T)


def _is_runnable(text: str, rules: RuleFinder) -> bool:
    try:
        rules.parse(text)
    except LifeError:
        return False
    return True
