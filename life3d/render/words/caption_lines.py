"""Breaking English and Japanese text into even lines, at the places where a reader would pause."""

import functools
import itertools
import math
import re
from collections.abc import Callable

_NEVER_FIRST = set(
    "、。，．・：；？！…‥ー〜～々ゝゞヽヾ）」』】〕〉》］｝”’％"
    "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;?!)]}%"
)
_NEVER_LAST = set("（「『【〔〈《［｛“‘([{")
_PAUSES = set("、。！？,.:;?!")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_JAPANESE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")

# The costs of breaks. A line that falls short by half the width costs 0.25.
_AT_A_PAUSE, _BETWEEN_WORDS, _INSIDE_A_WORD, _LAST_RESORT = 0, 0.15, 3, 20
_A_LINE = 1


def broken(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """The lines of `text`, none wider than `width`. A line break in the text is kept."""
    paragraphs = (" ".join(line.split()) for line in text.splitlines())
    return [line for words in paragraphs if words for line in _balanced(words, width, measure)]


def _balanced(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    edges = [0.0, *itertools.accumulate(map(functools.cache(measure), text))]
    best: list[tuple[float, int]] = [(0.0, 0)]  # for each end: its cost, and its line's start
    for end in range(1, len(text) + 1):
        choice, right = (math.inf, end - 1), edges[end - (text[end - 1] == " ")]
        for start in reversed(range(end)):
            if (spare := 1 - (right - edges[start]) / width) < 0 and start < end - 1:
                break
            choice = min(choice, (best[start][0] + _A_LINE + spare**2, start))
        cost = _break_cost(text[end - 1], text[end]) if end < len(text) else 0
        best.append((choice[0] + cost, choice[1]))
    lines, end = [], len(text)
    while end:
        lines.append(text[best[end][1] : end].strip())
        end = best[end][1]
    return [line for line in reversed(lines) if line]


def _break_cost(before: str, after: str) -> float:
    if after in _NEVER_FIRST or before in _NEVER_LAST:
        return _LAST_RESORT
    if not (_JAPANESE.match(before) or _JAPANESE.match(after)):
        if after != " ":
            return _BETWEEN_WORDS if before == " " else _LAST_RESORT
        return _AT_A_PAUSE if before in _PAUSES else _BETWEEN_WORDS
    if before in _PAUSES or before == " ":
        return _AT_A_PAUSE
    if after == "（":  # an aside stays with its word
        return _INSIDE_A_WORD
    # A phrase ends in kana, and the next one mostly starts with something else.
    if (_HIRAGANA.match(before) and not _HIRAGANA.match(after)) or after in _NEVER_LAST:
        return _BETWEEN_WORDS
    return _BETWEEN_WORDS if before == "を" else _INSIDE_A_WORD
