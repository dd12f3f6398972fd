"""Reads apgcodes, the names that Catagolue gives objects, such as `xq4_153` for the glider."""

import dataclasses
import re
from collections import Counter

import numpy as np

from life3d.engine import LIFE, Cells, as_cell
from life3d.errors import LifeError
from life3d.formats.document import Document, without_hash_lines
from life3d.formats.pattern import Pattern
from life3d.i18n import _, ngettext

_RULE = r"(?:map[\w+/]++(?:==(?:/[0-9]++)?)?|[\w-]++(?:/[\w-]++)*+)(?::[tp][0-9]++(?:,[0-9]++)?)?"
CODE = (
    r"(?P<prefix>x[spq][0-9]++|yl[0-9]++|ov|(?P<ours>zz_[spq][0-9]++)|zz)_(?P<body>[0-9a-z_]*+)"
    rf"(?:(?:/|[?&]rule=)(?P<rule>(?(ours)[\w/,.+-]++|{_RULE})))?"
)
_CATAGOLUE = r"(?:https?://)?[\w.]*?catagolue[\w.]*+/object(?:/|\?apgcode=)"
# A SOURCE that is an apgcode, or the address of one. All that we need is in the address itself.
SOURCE = re.compile(rf"\s*+(?:{_CATAGOLUE})?{CODE}/?(?:[?#&]\S*+)?\s*+", re.I | re.A)
_IN_TEXT = re.compile(rf"^[ \t]*+[#!].*|\b{CODE}", re.I | re.A | re.M)
_WHOLE_RULE = re.compile(r"(?:g[0-9]++)?b[^/s]*+s[^/]*+", re.IGNORECASE)
_COLUMNS = re.compile(r"y.?|.")
_LONGEST = 100_000


def codes_in(text: str) -> list[re.Match[str]]:
    """Find each apgcode outside the comments once. Of two copies, one with a rule is kept."""
    codes: dict[str, re.Match[str]] = {}
    for code in _IN_TEXT.finditer(text):
        name = f"{code['prefix']}_{code['body']}".lower()
        if code["prefix"] and not (name in codes and codes[name]["rule"]):
            codes[name] = code
    return list(codes.values())


def read(document: Document, code: re.Match[str]) -> Pattern:
    prefix, body = code["prefix"].lower(), code["body"].lower()
    with document.at(code.start()):
        if not (prefix.startswith("x") or code["ours"]):
            raise LifeError(_("Only apgcodes that start with xs, xp or xq hold cells."))
        if "_" in body and not code["ours"]:
            raise LifeError(_("Multi-state apgcodes are not supported."))
        if not body or len(body) > _LONGEST or not body.isascii():
            raise LifeError(_("The apgcode is not well formed."))
        cells = _decode_planes(body) if code["ours"] else _decode(body)
        if prefix.startswith("xs") and prefix[2:] != str(len(cells)):
            message = ngettext(
                "The apgcode draws {count} cell, which is not what its prefix says.",
                "The apgcode draws {count} cells, which is not what its prefix says.",
                len(cells),
            )
            raise LifeError(message.format(count=len(cells)))
    named = None
    if spelt := code["rule"]:
        # After a rule in Catagolue's spelling comes a symmetry, and C4 is no count of states.
        whole = None if code["ours"] else _WHOLE_RULE.match(spelt)
        named = document.rule(whole[0] if whole else spelt, code.start())
    else:
        document.warn_of_stray_rule(0)
    rule = document.chosen_rule or (named.rule if named else LIFE)
    if code["ours"] and (rule.dimensions, rule.states) == (2, 2):
        raise document.error(code.start(), _("This code needs its rule, after a / or with --rule."))
    if not SOURCE.fullmatch(without_hash_lines(document.text)):
        document.unread = True
    about = document.about(line[0] for line in document.hash_lines())
    name = about.name or f"{prefix}_{body}"[:200]
    return document.pattern(cells, named, dataclasses.replace(about, name=name))


def _decode_planes(body: str) -> Cells:
    """Decode one of our own codes: a depth, and each layer for each bit of the states."""
    first, *planes = body.split("_")
    depth = int(first) if first.isdigit() and len(first) < 4 else 0
    if not (depth and 0 < len(planes) <= 8 * depth and len(planes) % depth == 0):
        raise LifeError(_("The apgcode is not well formed."))
    states = Counter[tuple[int, int, int]]()
    for number, plane in enumerate(planes):
        bit, z = divmod(number, depth)
        states.update(dict.fromkeys(map(as_cell, _decode(plane).moved((0, 0, z)).xyz), 1 << bit))
    return Cells(Cells.at(list(states)).xyz, np.array(list(states.values()), np.uint8))


def _decode(body: str) -> Cells:
    """Decode the cells. A character is a column of five, a few empty columns, or a new strip."""
    places: list[tuple[int, int, int]] = []
    x = top = 0
    for token in _COLUMNS.findall(body):
        if token == "y":
            raise LifeError(_("The apgcode is not well formed."))
        if token == "z":
            x = 0
            top += 5
        elif token in ("w", "x"):
            x += 2 if token == "w" else 3
        elif token[0] == "y":
            x += 4 + int(token[1], 36)
        else:
            places += [(x, top + row, 0) for row in range(5) if int(token, 32) >> row & 1]
            x += 1
    return Cells.at(places)
