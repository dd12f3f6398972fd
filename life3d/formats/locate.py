"""Finds where each pattern lies in a text that may hold sentences and other patterns too.

What looks like cells is left to its reader even if it is damaged: an error is better than a
pattern that has lost a part.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from life3d.formats.codecs import apgcode, rle

Kind = Literal["macrocell", "mcell", "life", "rle3", "header", "runs", "picture", "apgcode"]

_SIZE = r"x[ \t]*+=[ \t]*+\d++[ \t]*+,?[ \t]*+y[ \t]*+=[ \t]*+\d++"
_ROW = r"[ \t]*+[.Oo*][.Oo* \t]*+"
_OPENING = re.compile(
    r"^[ \t]*+(?i:(?P<macrocell>\[m2\])|(?P<mcell>#mcell)|(?P<life>#life\b)"
    r"|(?P<rle3>3d[ \t]++(?=\w++[ \t]*+=))|(?P<header>x[ \t]*+=))"
    r"|^[ \t]*+[#!].*"
    rf"|(?P<picture>^(?=(?:[. \t]*+\n){{0,2}}+[. \t]*+[Oo*]){_ROW}\n(?:[ \t]*+\n)?{_ROW}$)"
    # An apgcode in a sentence, or just above a header, only names a pattern.
    rf"|(?P<apgcode>^[ \t]*+(?i:{apgcode.CODE})[ \t]*+\n(?=[ \t]*+(?:\n|\Z)))"
    # After other words on its line, a header needs more to tell it from prose about places.
    r"|(?i:(?P<late_rle3>3d[ \t]++version[ \t]*+=)"
    rf"|(?P<late_header>{_SIZE}(?=[ \t,]*+\w++[ \t]*+=|[ \t,]*+\n|[ \t]++\S*?[$!])))"
    r"|(?P<spaced_runs>^(?=[\dbo$ \t]*+(?:!|$))[\d$ \t]*+[bo][\dbo \t]*+\$)"
    r"|(?P<runs>[bo]\d*+\$|\$\d*+[bo]|[.A-X]\d*+\$\d*+[.A-Xp-y]|\d[bo]++[\d!]|[bo]\d++[bo]"
    r"|^[ \t]*+[bo]++!)",
    re.MULTILINE | re.ASCII,
)
_NEXT_FILE = r"(?i:\[m2\]|#mcell|#life\b|3d[ \t]++\w++[ \t]*+=|x[ \t]*+=)"
# A line with a word that no row of cells, list of places or node could hold.
_WORD = r"[A-Za-z][ac-np-wyz]|[ac-np-wyz][A-Za-z]|[A-Z]{2}(?<![BOX]{2})|[^\W\0-\x7f]|:|o\d*+[$!]"
_SENTENCE = rf"[ \t]*+(?![#!]|[.Oo*]*+\.[.Oo*])(?![.Oo* \t$\d-]*+$)(?:.*?(?:{_WORD})|\d+o!)"
_NO_PICTURE = re.compile(rf"^(?:{_SENTENCE}|[ \t]*+(?:{_NEXT_FILE}|--|[\dbo]++[$!])).*\n?", re.M)
_BELOW_PICTURE = re.compile(rf"^[ \t]*+!Name:|{_NO_PICTURE.pattern}", re.MULTILINE)
_BANNER = re.compile(rf"\n[ \t]*+{_NEXT_FILE}")
_CLOSING_WORDS = re.compile(rf"^(?:--|{_SENTENCE})", re.MULTILINE)
_CELLS_LINE = re.compile(r"^[ \t]*+[-+]?[.*Oo$\d][-+.*Oo$\d, \t]*+$", re.MULTILINE)
_CELLS_OR_COMMENT = re.compile(rf"{_CELLS_LINE.pattern}|^!", re.MULTILINE)
_ROW_OF_LIVE = re.compile(r"^[ \t]*+\.*+O[.O]++[ \t]*+$", re.MULTILINE)
_SPACE = re.compile(r"[\s!]|\Z")
_LABEL = re.compile(r".*(?:[\s:=|(\[\"'*>]|[^\0-\x7f])", re.DOTALL)
_NOT_OF_RUNS = re.compile(r"[^\dbo-zA-X.$]")
_COUNTED_RUN = re.compile(r"\d[bo]")
_PLAIN_RUNS = re.compile(r"[\dbo$ \t]*+|[\d.A-Xbo-z$]{30,}+")
# Prose after runs: a paragraph, or a line whose `!` would close them. Syntheses use x, y and z.
_STOP_OF_RUNS = re.compile(
    r"[!=\n](?:(?<!\n)|(?=[ \t]*+\n[^\n$#=\d]*+$|[^\n$#=\d!]*+!)"
    r"(?=\s*+[^\n!]*?[ac-np-w](?![A-X])))",
    re.MULTILINE,
)
# At most 4096 lines at a time, since a search holds the interpreter lock, which the window needs.
_PLAIN_LINES = re.compile(r"(?:\n?[\dbo$]++(?=\n)){1,4096}+")
_HASH = re.compile(r"[ \t]*+#")
_ANY_HEADER = re.compile(rf"^[ \t]*+x[ \t]*+=|{_SIZE}", re.MULTILINE | re.IGNORECASE)
_WORDS_OF_B_AND_O = ("b", "o", "bob", "boo")
_SHORTEST_UNMARKED = 12  # characters, for a word with no `$` or `!` to be taken for runs
_LONGEST_WORD = 2000


class Found(NamedTuple):
    """A pattern from `start` to `end`, its comments included. Its reader begins `at`."""

    kind: Kind
    start: int
    at: int
    end: int


def patterns_in(text: str) -> Iterator[Found]:
    """Yield the place of each pattern in `text`, in order."""
    start = position = 0
    while opening := _OPENING.search(text, position):
        if found := _pattern_at(text, opening, start):
            yield found
            start = position = max(found.end, opening.end())
        elif opening.lastgroup == "runs":
            position = max(_word_end(text, opening.end()), opening.end())
        else:
            position = opening.end()
    # One row alone is a picture only where nothing else is.
    if start == 0 and (row := _ROW_OF_LIVE.search(text)):
        yield _picture(text, 0, row.start())


def _pattern_at(text: str, opening: re.Match[str], start: int) -> Found | None:
    """The pattern that `opening` belongs to, if any. The one before it ends at `start`."""
    match opening.lastgroup:
        case "header" | "late_header" as group:
            at = opening.start(group)
            end = _end_below_header(text, at)
            is_prose = group == "late_header" and not _has_runs(text, at, end)
            return None if is_prose else Found("header", start, at, end)
        case "rle3" | "late_rle3" as group:
            header = rle.HEADER.search(text, opening.end())
            end = _end_below_header(text, header.start()) if header else len(text)
            return Found("rle3", opening.start(group), opening.start(group), end)
        case "runs":
            return _headerless(text, opening, start)
        case "spaced_runs":
            at = opening.start()
            return Found("runs", start, _first_run(text, start, at), _end_of_runs(text, at))
        case "apgcode":
            return Found("apgcode", opening.start(), opening.start(), opening.end())
        case "picture":
            return _picture(text, start, opening.start())
        case "macrocell" | "mcell" | "life" as kind:
            return _under_banner(text, kind, start, opening.start())
    return None


def _under_banner(text: str, kind: Kind, start: int, at: int) -> Found | None:
    """Find the end of a pattern that opens with a line such as `[M2]` or `#Life 1.06`."""
    following = _BANNER.search(text, at)
    end = following.start() if following else len(text)
    if following and kind == "life" and not _CELLS_LINE.search(text, at, end):
        return None  # only a comment above another format
    # Words below the last cells are prose, but among the cells they are a fault.
    words = _CLOSING_WORDS.search(text, _line_end(text, at), end)
    if words:
        below = _CELLS_OR_COMMENT.search(text, words.start(), end)
        if not below or below[0] == "!":
            end = words.start()
    first = _below_words(text, start, at) if kind == "life" else at
    return Found(kind, first, at, end)


def _picture(text: str, start: int, at: int) -> Found:
    below = _BELOW_PICTURE.search(text, at)
    end = below.start() if below else len(text)
    return Found("picture", _below_words(text, start, at), at, end)


def _below_words(text: str, start: int, end: int) -> int:
    """Return the position below the last sentence between `start` and `end`."""
    if start and text[start - 1] != "\n":
        start = min(_line_end(text, start) + 1, end)
    return max((line.end() for line in _NO_PICTURE.finditer(text, start, end)), default=start)


def _headerless(text: str, opening: re.Match[str], start: int) -> Found | None:
    """Find RLE data that has no header, unless the match is only a word that looks like it."""
    at = max(start, opening.start() - _LONGEST_WORD)
    if label := _LABEL.match(text, at, opening.start()):
        # What is glued in front is a label, unless it is runs with a stray character after them.
        glued = label[0].split()[-1] if not label[0][-1].isspace() else ""
        is_damage = _COUNTED_RUN.search(glued) and len(_NOT_OF_RUNS.findall(glued)) <= 1
        at = label.end() - (len(glued) if is_damage else 0)
    stop = _word_end(text, opening.end() - 1)
    word = text[at : min(stop, at + _LONGEST_WORD)]
    is_marked = "$" in word or text.startswith("!", stop)
    strays = len(_NOT_OF_RUNS.findall(word))
    if strays > 1 + len(word) // 10 or not (is_marked or len(word) >= _SHORTEST_UNMARKED):
        return None
    if "_" in word or (strays and not ("$" in word or len(word) >= 4 * _SHORTEST_UNMARKED)):
        return None  # an apgcode, or a part of an address
    end = _end_of_runs(text, at)
    is_above_header = not text.startswith("!", end - 1) and rle.HEADER.match(text, end)
    if is_above_header and _NOT_OF_RUNS.search(text, at, _line_end(text, at)):
        return None  # a title that quotes some runs
    return Found("runs", start, _first_run(text, start, at), end)


def _first_run(text: str, start: int, at: int) -> int:
    """Find where the runs begin. If they were wrapped or spaced, that is before `at`."""
    first = end = at
    while end >= start:
        line_start = max(text.rfind("\n", start, end) + 1, start)
        line = text[line_start:end].strip()
        if not _PLAIN_RUNS.fullmatch(line) and not line.startswith("#"):
            last_word = line.split()[-1]
            is_prose = last_word.isdigit() or last_word in _WORDS_OF_B_AND_O
            if not is_prose and _PLAIN_RUNS.fullmatch(last_word):
                first = text.rfind(last_word, line_start, end)
            break
        if line.isdigit() and text.count("\n", end, first) > 1:
            break  # a year or a number of a list, since a split count leaves no empty line
        if line and not line.startswith("#"):
            first = line_start
        end = line_start - 1
    return first


def _end_below_header(text: str, at: int) -> int:
    line_end = _line_end(text, at)
    return text.find("!", at, line_end) + 1 or _end_of_runs(text, line_end)


def _end_of_runs(text: str, position: int) -> int:
    """Find the end of RLE data: past its `!`, or else at a new header or a paragraph of prose."""
    line_start = position
    while plain := _PLAIN_LINES.match(text, position):
        position = plain.end()
    while stop := _STOP_OF_RUNS.search(text, position):
        if stop[0].isspace():
            return stop.start()
        line_start = max(text.rfind("\n", position, stop.start()) + 1, line_start)
        if not _HASH.match(text, line_start):
            if stop[0] == "!":
                return stop.end()
            if _ANY_HEADER.search(text, line_start, _line_end(text, stop.end())):
                return line_start
        position = _line_end(text, stop.end())
    return len(text)


def _has_runs(text: str, at: int, end: int) -> bool:
    return text.find("$", at, end) >= 0 or text.endswith(("o!", "b!", "A!", "\n!"), at, end)


def _word_end(text: str, position: int) -> int:
    space = _SPACE.search(text, position)
    return space.start() if space else len(text)


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return end if end >= 0 else len(text)
