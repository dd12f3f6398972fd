"""Splits the text of a rule file into its sections, and finds rule files within a post."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from life3d.errors import LifeError, LimitError
from life3d.formats.text.messages import located, quoted
from life3d.i18n import _

MOST_BYTES = 16 * 2**20

_SECTION = re.compile(r"^[ \t]*+@([A-Z]++)\b.*+", re.MULTILINE)
# It runs to the next rule, or to the first line of a pattern.
_EMBEDDED = re.compile(
    r"^[ \t]*+@RULE[ \t]++(\S++).*+"
    r"(?:\n(?![ \t]*+(?:@RULE\b|#CXRLE|\[M2\]|x[ \t]*+=[ \t]*+\d)).*+)*+",
    re.MULTILINE,
)


class Line(NamedTuple):
    number: int
    text: str  # without its comment

    def error(self, cause: str) -> "LineError":
        return LineError(self.number, LifeError(cause))

    def whole_number(self, word: str, least: int, most: int) -> int:
        if not (
            word.isascii() and word.isdigit() and len(word) < 10 and least <= int(word) <= most
        ):
            message = _("{text} is not a number from {least} to {most}.")
            raise self.error(message.format(text=quoted(word), least=least, most=most))
        return int(word)


class LineError(Exception):
    def __init__(self, number: int, cause: LifeError) -> None:
        self.number, self.cause = number, cause


Section = tuple[Line, ...]  # the first is its heading


@dataclass(frozen=True)
class RuleFile:
    text: str
    origin: str = ""  # the file's name, for messages
    lines_above: int = 0

    def without_names(self) -> "RuleFile":
        return replace(self, text=self.text.replace("@NAMES", "@UNUSED"))

    def sections(self) -> dict[str, Section]:
        """List them in order, by name. A repeated one is skipped."""
        if len(self.text) > MOST_BYTES:
            message = _("A rule file can hold up to {limit} MB.").format(limit=MOST_BYTES >> 20)
            raise located(LimitError(message), self.origin)
        found: dict[str, list[Line]] = {}
        lines: list[Line] = []
        for number, text in enumerate(self.text.split("\n"), self.lines_above + 1):
            if heading := _SECTION.match(text):
                lines = [Line(number, f"@{heading[1]}")]
                found.setdefault(heading[1], lines)
            elif text := text.partition("#")[0].strip():
                lines.append(Line(number, text))
        return {name: tuple(lines) for name, lines in found.items()}


def take_out_rules(text: str, origin: str, lines_above: int) -> tuple[str, dict[str, RuleFile]]:
    """Return the text with empty lines in place of the rules that it holds, and those by name."""
    rules: dict[str, RuleFile] = {}
    searched = 0

    def take(found: re.Match[str]) -> str:
        nonlocal searched, lines_above
        lines_above += text.count("\n", searched, found.start())
        searched = found.start()
        rules.setdefault(found[1], RuleFile(found[0], origin, lines_above))
        return "\n" * found[0].count("\n")

    return (_EMBEDDED.sub(take, text) if "@RULE" in text else text), rules
