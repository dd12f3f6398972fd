"""Reads a rule in any of its spellings, with Golly's grid suffix."""

import re
import unicodedata
from typing import NamedTuple

from life3d.engine.cells import Size
from life3d.engine.grids.grid import Grid
from life3d.engine.limits import check_grid
from life3d.engine.rules.life_like import (
    MAP_NEIGHBOURHOODS,
    Conditions,
    LifeLikeRule,
    any_arrangement,
)
from life3d.engine.rules.neighbourhoods import LETTERS
from life3d.engine.rules.rule import Rule
from life3d.errors import LifeError
from life3d.i18n import N_, _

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
    "briansbrain": "/2/3",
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
    r"w\d+": N_("One-dimensional Wolfram rules are not supported."),
    r"r\d+,.*|\d+(,\d+){4}": N_("Larger than Life rules are not supported."),
    r"(busyboxes|bb)w?": N_("Busy Boxes rules are not supported."),
    r"(g\d+)?r\d+b\d+t\d+s\d+t\d+\w*": N_("Larger than Life rules are not supported."),
    r"(?=.*\d-?[omp])[\dbscgomp/_-]+h": N_("Hexagonal rules with letters are not supported."),
    r"(?=.*\d)(?=.*[bs/])[\dbscgxyz/]+l[eviop]?": N_("Triangular rules are not supported."),
    r"ms?,?d?\d+([,;]\d+){15}": N_("Margolus rules are not supported."),
    r"nw-?\d+,nn.*": N_("Weighted rules are not supported."),
    r"b\d*/?s\d*/?f\d*/?k\d*/?l\d*": N_("BSFKL rules are not supported."),
    r"[^|]+\|[^|]+": N_("Alternating rules are not supported."),
    r".+investigator": N_("Investigator rules are not supported."),
}

_SIDE = r"(?:[0-9](?:-?[aceijknqrtwyz]+)?)*"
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
    annotated: bool  # A History or Super rule: odd states are alive, even ones empty.

    @property
    def size(self) -> Size | None:
        return self.grid.size if self.grid else None


def parse_rule(text: str) -> Rule:
    parsed = parse_rule_and_grid(text)
    if ":" in _folded(text):
        raise _refusal(text, _("Give the rule without a grid; the edge and size are set apart."))
    return parsed.rule


def parse_rule_and_grid(text: str) -> RuleText:
    body, colon, suffix = _folded(text).partition(":")
    plain = re.sub(r"(history|super)$", "", body)
    try:
        rule = _rule(plain)
        if plain != body and (rule.states, rule.dimensions) != (2, 2):
            raise LifeError(_("History and Super go only with two-state 2D rules."))
        if colon and rule.dimensions == 3:
            raise LifeError(_("A grid suffix goes only with 2D rules."))
        grid = Grid.parse(suffix) if colon else None
    except LifeError as error:
        raise _refusal(text, str(error)) from None
    if grid:
        check_grid(grid, 2)
    return RuleText(rule, grid, annotated=plain != body)


def _folded(text: str) -> str:
    """In lower case, but for a MAP's digits, whose end is then always marked with `==`."""
    text = "".join(unicodedata.normalize("NFKC", text).split()).translate(_TYPED_IN_KANA)
    text = re.sub(r"(?<=[0-9*])ー", "-", text)  # elsewhere it is a letter, as in ライフゲーム
    if match := re.match(rf"{_MAP}(?:history|super)?(?::|$)", text, re.IGNORECASE | re.ASCII):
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
    for spelling, cause in _OTHER_FAMILIES.items():
        if re.fullmatch(spelling, text[:_LONGEST]):
            raise LifeError(_(cause))
    if text.startswith("map"):
        raise LifeError(_fault_of_map(text[3:]))
    rule = _solid_rule(text) or _flat_rule(text) if len(text) <= _LONGEST else None
    if rule:
        return rule
    if re.fullmatch(r"(?![bs]\d)[^\W\d][^/]*", text):
        raise LifeError(_("The name is unknown, and rule tables are not supported."))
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
            return LifeLikeRule(
                _conditions(match["birth"] or ""),
                _conditions(match["survival"] or ""),
                states=int(match["states"] or 2),
                neighbourhood=match["letter"].upper(),
            )
    return None


def _conditions(side: str) -> Conditions:
    terms = set(re.findall(r"([0-9])(-?)([a-z]*)", side))
    conditions = set()
    for digit, minus, letters in sorted(terms):
        if sum(term[0] == digit for term in terms) > 1:
            raise LifeError(_("The count {count} is given more than once.").format(count=digit))
        every = LETTERS[int(digit)] if letters and digit != "9" else frozenset()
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
