"""Breaks English and Japanese text into even lines, at the places where a reader would pause."""

import functools
import itertools
import math
from collections.abc import Callable

import budoux

_NEVER_FIRST = set(
    "、。，．・：；？！…‥ー〜～々ゝゞヽヾ）」』】〕〉》］｝”’％"
    "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;?!)]}%"
)
_NEVER_LAST = set("（「『【〔〈《［｛“‘([{")
_PAUSES = set("、。！？,.:;?!")
_JAPANESE = budoux.load_default_japanese_parser()

# The costs of breaks. A line that falls short by half the width costs 0.25.
_AT_A_PAUSE, _BETWEEN_WORDS, _INSIDE_A_WORD, _LAST_RESORT = 0, 0.15, 3, 20
_A_LINE = 1


def broken(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Break `text` into lines no wider than `width`. A line break in the text is kept."""
    paragraphs = (" ".join(line.split()) for line in text.splitlines())
    return [line for words in paragraphs if words for line in _balanced(words, width, measure)]


def _balanced(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Find the breaks whose total cost is least."""
    edges = [0.0, *itertools.accumulate(map(functools.cache(measure), text))]
    phrase_ends = set(itertools.accumulate(map(len, _JAPANESE.parse(text))))
    best = [(0.0, 0)]  # for each end of a line: the cost so far, and where that line starts
    for end in range(1, len(text) + 1):
        right = edges[end - 1] if text[end - 1] == " " else edges[end]
        cost, line_start = math.inf, end - 1
        for start in reversed(range(end)):
            spare = 1 - (right - edges[start]) / width
            if spare < 0 and start < end - 1:
                break
            cost, line_start = min((cost, line_start), (best[start][0] + _A_LINE + spare**2, start))
        if end < len(text):
            cost += _break_cost(text[end - 1], text[end], end in phrase_ends)
        best.append((cost, line_start))
    lines, end = [], len(text)
    while end:
        lines.append(text[best[end][1] : end].strip())
        end = best[end][1]
    return [line for line in reversed(lines) if line]


def _break_cost(before: str, after: str, ends_phrase: bool) -> float:
    if after in _NEVER_FIRST or before in _NEVER_LAST:
        return _LAST_RESORT
    if before.isascii() and after.isascii() and " " not in (before, after):
        return _LAST_RESORT
    if before in _PAUSES:
        return _AT_A_PAUSE
    if " " in (before, after) or (ends_phrase and after != "（"):  # an aside stays with its word
        return _BETWEEN_WORDS
    return _INSIDE_A_WORD
