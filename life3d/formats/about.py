"""A pattern's name, author and comments, which are only ever plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

# Golly cuts lines at 20,000 bytes and would read the rest of a comment as cells.
_LONGEST_LINE = 19_000
_PART_OF_LINE = re.compile(r".{1,4500}(?: |\Z)|.{4500}")  # a character has up to four bytes
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LABELLED = re.compile(r"(name|author)\s*:(.*)", re.IGNORECASE)
# A script opens with a command in capitals or a quoted message, unlike a wiki's [[ Glider ]].
_VIEWER_SCRIPT = re.compile(r'\[\[\s++(?:[A-Z][A-Z0-9]*+\s|")(?:(?!\[\[\s|\]\]).)*+\]\]', re.DOTALL)
_QUOTED = re.compile(r'"[^"]*+"')
_HASH_MARK = re.compile(r"\s*+#([CcDNO](?![a-z]{2}))?")


@dataclass(frozen=True)
class About:
    """The words of a pattern file. Save `comments`, but show `readable_comments` to people."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    @property
    def readable_comments(self) -> tuple[str, ...]:
        """The comments without LifeViewer's `[[ ZOOM 4 ]]`, and without lines of nothing else."""
        marked = _VIEWER_SCRIPT.sub("\0", "\n".join(self.comments)).split("\n")
        kept = (line.replace("\0", "").rstrip() for line in marked if not line or line.strip("\0 "))
        return _without_empty_ends(kept)

    @property
    def script_words(self) -> list[str]:
        """The commands and arguments of the LifeViewer scripts, apart from quoted messages."""
        scripts = " ".join(_VIEWER_SCRIPT.findall("\n".join(self.comments)))
        return _QUOTED.sub(" ", scripts).split()

    def lines(self, name_mark: str, author_mark: str, comment_mark: str) -> list[str]:
        """Format the comment lines that open a file. No text can break out of its line."""
        labels = ((name_mark, self.name), (author_mark, self.author))
        texts = [(mark, text) for mark, text in labels if text.strip()]
        for comment in self.comments:
            texts += [(comment_mark, line) for line in comment.splitlines() or [""]]
        lines = []
        for mark, text in texts:
            first, *rest = _wrapped(printable(text))
            lines += [mark + first, *(comment_mark + part for part in rest)]
        return [line.rstrip() for line in lines]


UNTITLED = About()


def printable(text: str) -> str:
    """Replace every character that would steer a terminal or break a line with a space."""
    return _UNPRINTABLE.sub(" ", text)


def read_about(lines: Iterable[str]) -> About:
    """Collect the name, author and comments from `#` and `!` lines and from free text."""
    labels: dict[str, str] = {}
    comments = []
    for line in lines:
        line = printable(line).rstrip()
        label = None
        if mark := _HASH_MARK.match(line):
            label = {"N": "name", "O": "author"}.get(mark[1])
            line = line[mark.end() :].removeprefix(" ")
        elif line.lstrip().startswith("!"):
            line = line.lstrip()[1:].removeprefix(" ")
        value = line
        if not label and (labelled := _LABELLED.match(line)):
            label, value = labelled[1].lower(), labelled[2]
        if label and not labels.get(label):
            labels[label] = value.strip()
        else:
            comments.append(line)
    return About(labels.get("name", ""), labels.get("author", ""), _without_empty_ends(comments))


def _wrapped(line: str) -> list[str]:
    """Break a line that Golly would cut, at a space if it has one."""
    return [line] if len(line.encode()) <= _LONGEST_LINE else _PART_OF_LINE.findall(line)


def _without_empty_ends(lines: Iterable[str]) -> tuple[str, ...]:
    text = "\n".join(lines).strip("\n")
    return tuple(text.split("\n")) if text else ()
