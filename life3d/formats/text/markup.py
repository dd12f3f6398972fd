"""Removes the markup that chat, forums, wikis, mail and web pages put round a pattern."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from life3d.formats.text.encoding import fold_to_ascii

_MAIL_QUOTE = re.compile(r"^(?:[ \t]*+>)++ ?", re.MULTILINE)
_SIGN_OF_HTML = re.compile(r"</?(?i:pre|code|br|p|div|span|textarea|html|body)[\s/>]")
_HTML_BREAK = re.compile(r"(?i:<br\s*+/?>|</(?:p|div|li|tr|h[1-6])>)(?:[ \t]*+\n)?")
_HTML_UNSEEN = re.compile(r"(?is)<(script|style)\b[^<>]*+>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)")
_HTML_TAG = re.compile(r"(?i)</?(?!pre\b|code\b|textarea\b)[a-z!][a-z0-9]*+(?:[\s/][^<>]*+)?>")
_HTML_ENTITY = re.compile(r"&#?\w{1,10};")

_LANGUAGE = r"(?:[ \t]*+(?![BObo]++\s)[A-Za-z]{1,12}(?=[ \t]*+\n))?"
# Each branch starts with a plain character, so that megabytes of cell data are passed quickly.
_MARK = re.compile(
    rf"````*+{_LANGUAGE}|~~~~*+{_LANGUAGE}|`"
    r"|\{\{++(?:[^{}|\n]{1,60}\|)?|\}\}++"
    r"|\[/?(?i:code|quote|spoiler|pre|tt|viewer)(?:[= ][^\[\]\n]*+)?\]"
    r"|</?(?i:pre|code|textarea|nowiki|syntaxhighlight|source|tt)(?:\s[^<>]*+)?>"
    r"|: ?(?i:select all)(?![ \t]*+\n)"
)
_COMMENT_MARK = re.compile(r"[ \t]*+[#!]")
_LINE_ENDS = re.compile(r"[ \t]*+(?:\n|\Z)")


class Block(NamedTuple):
    text: str
    lines_above: int


def blocks_of(text: str) -> Iterator[Block]:
    """Split `text` at code fences and the like. Comments keep any markup that they hold."""
    if ">" in text:
        text = _MAIL_QUOTE.sub("", text)
    if any(not in_comment for _sign, in_comment in _found(_SIGN_OF_HTML, text)):
        text = _without_html(text)
    start = lines_above = 0
    for mark, in_comment in _found(_MARK, text):
        rest_of_line = _LINE_ENDS.match(text, mark.end())
        # Markup that has been opened may close in a comment, but a lone ` there quotes a word.
        if not in_comment or (start and (mark[0] != "`" or rest_of_line)):
            ending = "" if mark[0] == "`" else "\n"  # only a backtick leaves its sentence open
            yield Block(text[start : mark.start()] + ending, lines_above)
            end = rest_of_line.end() if rest_of_line else mark.end()
            lines_above += text.count("\n", start, end)
            start = end
    yield Block(text[start:], lines_above)


def _found(spelling: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each match, and whether its line is a comment."""
    searched = 0
    in_comment = bool(_COMMENT_MARK.match(text))
    last = max(map(text.rfind, "`~{}[]<>:&"))  # below that line, cell data need not be searched
    for match in spelling.finditer(text, 0, text.find("\n", last + 1) + 1 or len(text)):
        line = text.rfind("\n", searched, match.start())
        if line >= 0:
            in_comment = bool(_COMMENT_MARK.match(text, line + 1))
        searched = match.start()
        yield match, in_comment


def _without_html(text: str) -> str:
    """The text as a browser shows it, but for the tags round code."""
    text = _HTML_BREAK.sub("\n", text)
    for unseen in (_HTML_UNSEEN, _HTML_TAG):
        text = unseen.sub(lambda tag: "\n" * tag[0].count("\n"), text)
    return fold_to_ascii(_HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
