"""Reads apgcodes, the names that Catagolue gives objects, such as `xq4_153` for the glider."""

import dataclasses
import re

from life3d.engine import Cells
from life3d.errors import LifeError
from life3d.formats.document import Document, without_hash_lines
from life3d.formats.pattern import Pattern
from life3d.i18n import _, ngettext

_RULE = r"(?:map[\w+/]++(?:==(?:/[0-9]++)?)?|[\w-]++(?:/[\w-]++)*+)(?::[tp][0-9]++(?:,[0-9]++)?)?"
CODE = (
    r"(?P<prefix>x[spq][0-9]++|yl[0-9]++|ov|zz)_(?P<body>[0-9a-z_]*+)"
    rf"(?:(?:/|[?&]rule=)(?P<rule>{_RULE}))?"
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
        if not prefix.startswith("x"):
            raise LifeError(_("Only apgcodes that start with xs, xp or xq hold cells."))
        if "_" in body:
            raise LifeError(_("Multi-state apgcodes are not supported."))
        if not body or len(body) > _LONGEST or not body.isascii():
            raise LifeError(_("The apgcode is not well formed."))
        cells = _decode(body)
        if prefix.startswith("xs") and prefix[2:] != str(len(cells)):
            message = ngettext(
                "The apgcode draws {count} cell, which is not what its prefix says.",
                "The apgcode draws {count} cells, which is not what its prefix says.",
                len(cells),
            )
            raise LifeError(message.format(count=len(cells)))
    named = None
    if rule := code["rule"]:
        # After a rule in Catagolue's spelling comes a symmetry, and C4 is no count of states.
        whole = _WHOLE_RULE.match(rule)
        named = document.rule(whole[0] if whole else rule, code.start())
    else:
        document.warn_of_stray_rule(0)
    if not SOURCE.fullmatch(without_hash_lines(document.text)):
        document.unread = True
    about = document.about(line[0] for line in document.hash_lines())
    name = about.name or f"{prefix}_{body}"[:200]
    return document.pattern(cells, named, dataclasses.replace(about, name=name))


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
