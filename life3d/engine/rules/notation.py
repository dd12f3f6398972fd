"""Reads a rule in any of its spellings, with Golly's grid suffix."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from life3d.engine.cells import Size
from life3d.engine.grids.grid import Grid
from life3d.engine.limits import check_grid
from life3d.engine.rules.larger import LargerRule
from life3d.engine.rules.larger_notation import LOOKS_LARGER, larger_rule
from life3d.engine.rules.lenia import LeniaRule
from life3d.engine.rules.life_like import (
    MAP_NEIGHBOURHOODS,
    Conditions,
    LifeLikeRule,
    any_arrangement,
)
from life3d.engine.rules.marked import MARKED_RULES
from life3d.engine.rules.neighbourhoods import LETTERS
from life3d.engine.rules.rule import Rule
from life3d.engine.rules.wolfram import WolframRule
from life3d.errors import LifeError
from life3d.i18n import N_, _

# Finds a rule by its name. If it is told that the name must exist, it refuses a missing one.
Finder = Callable[[str, bool], Rule | None]

_LONGEST = 400
_TYPED_IN_KANA = str.maketrans("、・−‐–", ",/---")  # what a Japanese keyboard makes of these keys

# In lower case, without spaces or punctuation.
_NAMES = {
    "life": "b3/s23",
    "conway": "b3/s23",
    "conwayslife": "b3/s23",
    "gameoflife": "b3/s23",
    "conwaysgameoflife": "b3/s23",
    "ライフゲーム": "b3/s23",
    "2x2": "b36/s125",
    "34life": "b34/s34",
    "amoeba": "b357/s1358",
    "anneal": "b4678/s35678",
    "antilife": "b0123478/s01234678",
    "assimilation": "b345/s4567",
    "bosco": "r5,c0,m1,s34..58,b34..45,nm",
    "briansbrain": "/2/3",
    "bugs": "r5,c0,m1,s34..58,b34..45,nm",
    "coagulations": "b378/s235678",
    "coral": "b3/s45678",
    "dayandnight": "b3678/s34678",
    "daynight": "b3678/s34678",
    "diamoeba": "b35678/s5678",
    "dotlife": "b3/s023",
    "drylife": "b37/s23",
    "eightlife": "b3/s238",
    "flock": "b3/s12",
    "fredkin": "b1357/s02468",
    "frogs": "12/34/3",
    "gnarl": "b1/s1",
    "highlife": "b36/s23",
    "honeylife": "b38/s238",
    "justfriends": "b2-a/s12",
    "lifewithoutdeath": "b3/s012345678",
    "livefreeordie": "b2/s0",
    "longlife": "b345/s5",
    "maze": "b3/s12345",
    "mazectric": "b3/s1234",
    "morley": "b368/s245",
    "move": "b368/s245",
    "pedestrianlife": "b38/s23",
    "pseudolife": "b357/s238",
    "replicator": "b1357/s1357",
    "seeds": "b2/s",
    "serviettes": "b234/s",
    "stains": "b3678/s235678",
    "starwars": "345/2/4",
    "tlife": "b3/s2-i34q",
    "walledcities": "b45678/s2345",
}
_OTHER_FAMILIES = {
    r"(busyboxes|bb)w?": N_("Busy Boxes rules are not supported."),
    r"(g\d+)?r\d+b\d+t\d+s\d+t\d+\w*": N_(
        "Write it like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8."
    ),
    r"(?=.*\d)(?=.*[bs/])[\dbscgxyz/]+l[eviop]?": N_("Triangular rules are not supported."),
    r"ms?,?d?\d+([,;]\d+){15}": N_("Margolus rules are not supported."),
    r"nw-?\d+,nn.*": N_("Weighted rules are not supported."),
    r"b\d*/?s\d*/?f\d*/?k\d*/?l\d*": N_("BSFKL rules are not supported."),
    r"[^|]+\|[^|]+": N_("Alternating rules are not supported."),
}

_SIDE = r"(?:[0-9](?:-?[aceijkmnopqrtwyz]+)?)*"
_BIRTH, _SURVIVAL = rf"(?P<birth>{_SIDE})", rf"(?P<survival>{_SIDE})"
_ENDING = r"(?:/[cg]?(?P<states>[0-9]+))?(?P<letter>[vh]?)"
_FLAT_SPELLINGS = (
    rf"b{_BIRTH}(?:(?:/s?|s){_SURVIVAL})?{_ENDING}",
    rf"s{_SURVIVAL}(?:(?:/b?|b){_BIRTH})?{_ENDING}",
    rf"{_SURVIVAL}/b?{_BIRTH}{_ENDING}",
    rf"{_BIRTH}/s{_SURVIVAL}{_ENDING}",
    rf"g(?P<states>[0-9]+)/?b{_BIRTH}/?s{_SURVIVAL}(?P<letter>[vh]?)",
)
# `/3` could be two more digits, so it is their number that tells where they end.
_MAP_DIGITS = "|".join(f"[A-Za-z0-9+/]{{{length}}}" for length in MAP_NEIGHBOURHOODS)
_MAP_ENDING = r"(?:==)?(?:/[cg]?(?P<states>[0-9]{1,3}))?"
_MAP = rf"map(?P<digits>{_MAP_DIGITS}){_MAP_ENDING}"
_RANGE = r"[0-9]{1,3}(?:(?:\.\.|-)[0-9]{1,3})?"
_LIST = rf"((?:{_RANGE}(?:,{_RANGE})*)?)"
_SOLID_LETTERS = {"m": "", "moore": "", "n": "F", "v": "F", "vn": "F"}


class RuleText(NamedTuple):
    """All that the spelling of a rule says."""

    rule: Rule
    grid: Grid | None

    @property
    def size(self) -> Size | None:
        return self.grid.size if self.grid else None


class UnknownRuleError(LifeError):
    """The text is no spelling that life3d knows, though it could name a rule file."""


def parse_rule(text: str, find: Finder | None = None) -> Rule:
    parsed = parse_rule_and_grid(text, find)
    if ":" in _folded(text):
        raise _refusal(text, _("Give the rule without a grid; the edge and size are set apart."))
    return parsed.rule


def parse_rule_and_grid(text: str, find: Finder | None = None) -> RuleText:
    """What is no spelling is taken for a name, and given to `find`."""
    body, colon, suffix = _folded(text).partition(":")
    try:
        rule = _spelt_or_found(body, text.partition(":")[0].strip(), find)
        if colon and rule.dimensions == 3:
            raise LifeError(_("A grid suffix goes only with 2D rules."))
        grid = _grid_for(rule, suffix) if colon else None
    except LifeError as error:
        raise _refusal(text, str(error)) from None
    if grid:
        check_grid(grid, 2)
    return RuleText(rule, grid)


def _spelt_or_found(folded: str, name: str, find: Finder | None) -> Rule:
    try:
        return _with_marks(folded)
    except LifeError as error:
        if find and (found := find(name, isinstance(error, UnknownRuleError))):
            return found
        raise


def _with_marks(text: str) -> Rule:
    for suffix, family in MARKED_RULES.items():
        if text.endswith(suffix):
            base = _rule(text.removesuffix(suffix))
            if not isinstance(base, LifeLikeRule):
                message = _("{suffix} goes only with two-state 2D rules that do not blink.")
                raise LifeError(message.format(suffix=family.suffix))
            return family(base)
    return _rule(text)


def _grid_for(rule: Rule, suffix: str) -> Grid:
    """As in Golly, a board under Larger than Life is at least twice the range across."""
    if not isinstance(rule, LargerRule):
        return Grid.parse(suffix)
    grid = Grid.parse({"t": "t400", "p": "p400"}.get(suffix, suffix))
    if grid.size is None:
        return grid
    width, height = (max(side, 2 * rule.reach) for side in grid.sides)
    return Grid.of(grid, (width, height, 1))


def _folded(text: str) -> str:
    """In lower case, but for a MAP's digits, whose end is then always marked with `==`."""
    text = "".join(unicodedata.normalize("NFKC", text).split()).translate(_TYPED_IN_KANA)
    text = re.sub(r"(?<=[0-9*])ー", "-", text)  # elsewhere it is a letter, as in ライフゲーム
    if match := re.match(
        rf"{_MAP}(?:history|super|investigator)?(?::|$)", text, re.IGNORECASE | re.ASCII
    ):
        return f"map{match['digits']}==" + text[match.end("digits") :].lower().removeprefix("==")
    return text.lower()


def _refusal(text: str, cause: str) -> LifeError:
    shown = "".join(c for c in text.strip()[:61] if c.isprintable())
    shown = shown if len(shown) <= 60 else shown[:60] + "…"
    return LifeError(_("Cannot run the rule “{rule}”. {cause}").format(rule=shown, cause=cause))


def _rule(text: str) -> Rule:
    if match := re.fullmatch(_MAP, text):
        return LifeLikeRule.of_map(
            match["digits"], int(match["states"]) if match["states"] else None
        )
    text = _NAMES.get(re.sub(r"['’&_-]", "", text), text)
    if wolfram := re.fullmatch(r"w([0-9]{1,9})", text):
        return WolframRule.of(int(wolfram[1]))
    if LOOKS_LARGER.fullmatch(text):
        return larger_rule(text)
    if text.partition(",")[0] == "lenia":
        return LeniaRule.parse(text)
    for spelling, cause in _OTHER_FAMILIES.items():
        if re.fullmatch(spelling, text[:_LONGEST]):
            raise LifeError(_(cause))
    if text.startswith("map"):
        raise LifeError(_fault_of_map(text[3:]))
    rule = _solid_rule(text) or _flat_rule(text) if len(text) <= _LONGEST else None
    if rule:
        return rule
    if re.fullmatch(r"(?![bs]\d)[^\W\d][^/]*", text):
        raise UnknownRuleError(_("The name is unknown."))
    raise LifeError(_("Write it like B3/S23, 345/2/4 or 3D4,5/5."))


def _fault_of_map(text: str) -> str:
    digits = re.sub(rf"{_MAP_ENDING}$", "", text)
    if stranger := re.search(r"[^a-z0-9+/]", digits):
        message = _("A MAP rule is written with letters, digits, + and /, so {mark} is misplaced.")
        return message.format(mark=repr(stranger[0]))
    message = _("MAP must be followed by 86, 22 or 6 characters, not {count}.")
    return message.format(count=len(digits))


def _flat_rule(text: str) -> Rule | None:
    for spelling in _FLAT_SPELLINGS:
        if match := re.fullmatch(spelling, text.replace("_", "/")):
            neighbourhood = match["letter"].upper()
            return LifeLikeRule(
                _conditions(match["birth"] or "", neighbourhood),
                _conditions(match["survival"] or "", neighbourhood),
                states=int(match["states"] or 2),
                neighbourhood=neighbourhood,
            )
    return None


def _conditions(side: str, neighbourhood: str) -> Conditions:
    terms = set(re.findall(r"([0-9])(-?)([a-z]*)", side))
    conditions = set()
    for digit, minus, letters in sorted(terms):
        if sum(term[0] == digit for term in terms) > 1:
            raise LifeError(_("The count {count} is given more than once.").format(count=digit))
        every = LETTERS.get(neighbourhood, LETTERS[""])[int(digit)] if letters else frozenset()
        if strangers := set(letters) - every:
            message = _("There is no arrangement {count}{letter}.")
            raise LifeError(message.format(count=digit, letter=min(strangers)))
        chosen = every - set(letters) if minus else frozenset(letters)
        if chosen == every:
            conditions.add((int(digit), ""))
        elif chosen:
            conditions.add((int(digit), "".join(sorted(chosen))))
    return frozenset(conditions)


def _solid_rule(text: str) -> Rule | None:
    if match := re.fullmatch(r"(?:life)?([0-9])([0-9])([0-9])([0-9])", text):
        text = "3d{}..{}/{}..{}".format(*match.groups())
    match = re.fullmatch(rf"3d{_LIST}/{_LIST}()([mfvceh]?)", text)
    match = match or re.fullmatch(rf"{_LIST}/{_LIST}/([0-9]+)/(moore|vn|[mnfvceh])", text)
    if not match:
        return None
    survival, birth, states, letter = match.groups()
    letter = _SOLID_LETTERS.get(letter, letter.upper())
    return LifeLikeRule(_counts(birth), _counts(survival), int(states or 2), 3, letter)


def _counts(items: str) -> Conditions:
    counts: list[int] = []
    for item in filter(None, items.split(",")):
        ends = [int(end) for end in re.findall(r"\d+", item)]
        if ends[0] > ends[-1]:
            raise LifeError(_("The range {range} runs backwards.").format(range=item))
        counts += range(ends[0], ends[-1] + 1)
    return any_arrangement(counts)
