"""A pattern's name, author and comments, which are only ever plain text."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass

from life3d.formats.limits import MAX_COMMENT_LINES

# Golly cuts lines at 20,000 bytes and would read the rest of a comment as cells.
_LONGEST_LINE = 2000
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LABELLED = re.compile(r"(name|author)\s*:(.*)", re.IGNORECASE)
_VIEWER_SCRIPT = re.compile(r"\[\[\s.*?(?:\]\]|\Z)", re.DOTALL)
_HASH_MARK = re.compile(r"#([CcDNO](?![a-z]{2}))?")
_NOT_FOR_PEOPLE = re.compile(r"#(?:CXRLE|Life\b|[PRrG](?![A-Za-z]{2})|FRAMES?\b)")


@dataclass(frozen=True)
class About:
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    def lines(self, name_mark: str, author_mark: str, comment_mark: str) -> list[str]:
        """The lines that open a file. No text can break out of its line."""
        labels = ((name_mark, self.name), (author_mark, self.author))
        lines = [mark + printable(text[:_LONGEST_LINE]) for mark, text in labels if text.strip()]
        for comment in self.comments:
            for line in comment.splitlines() or [""]:
                starts = range(0, len(line) or 1, _LONGEST_LINE)
                lines += [comment_mark + printable(line[i : i + _LONGEST_LINE]) for i in starts]
        return [line.rstrip() for line in lines]


UNTITLED = About()


def printable(text: str) -> str:
    """`text` without anything that would steer a terminal or break a line."""
    return _UNPRINTABLE.sub(" ", text)


def read_about(lines: Iterable[str]) -> About:
    """From a file's `#` lines, and from free text such as `Name: Glider`."""
    labels: dict[str, str] = {}
    comments = []
    for line in itertools.islice(lines, MAX_COMMENT_LINES):
        line = printable(line[:_LONGEST_LINE]).strip()
        if _NOT_FOR_PEOPLE.match(line) or line == "#N":
            continue
        label = None
        if mark := _HASH_MARK.match(line):
            label = {"N": "name", "O": "author"}.get(mark[1])
            line = line[mark.end() :].removeprefix(" ")
        value = line
        if not label and (labelled := _LABELLED.match(line)):
            label, value = labelled[1].lower(), labelled[2]
        if label and label not in labels:
            labels[label] = value.strip()
        else:
            comments.append(line)
    return About(labels.get("name", ""), labels.get("author", ""), _without_scripts(comments))


def _without_scripts(comments: list[str]) -> tuple[str, ...]:
    """Hide LifeViewer's `[[ ZOOM 4 ]]`, and the lines that held nothing else."""
    marked = _VIEWER_SCRIPT.sub("\0", "\n".join(comments)).split("\n")
    kept = (line.replace("\0", "").rstrip() for line in marked if not line or line.strip("\0 "))
    text = "\n".join(kept).strip("\n")
    return tuple(text.split("\n")) if text else ()
