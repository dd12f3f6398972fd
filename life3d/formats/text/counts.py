"""Reads and writes large whole numbers in the ways that people do."""

import math
import re
import unicodedata
from decimal import Decimal

from life3d.errors import LifeError, LimitError
from life3d.formats.limits import MAX_GENERATION_DIGITS
from life3d.i18n import _

MOST_DIGITS = 16  # that are shown where there is little room

_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_PLAIN = re.compile(r"\+?(\d+(_\d+)*|\d{1,3}([, ]\d{3})+)")
_SCIENTIFIC = re.compile(r"\d{1,30}(\.\d{1,30})?e\+?\d{1,4}")
_POWER = re.compile(r"(\d{1,30}) ?\^ ?(\d{1,4})")


def parse_count(text: str) -> int:
    """Read a number such as 1,000,000, 1e6, 2^20 or 35328*16, in full-width characters too."""
    plain = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text)).lower()
    plain = plain.replace("、", ",").replace("。", ".").replace("**", "^").replace("×", "*")
    factors = [_factor(part.strip()) for part in plain.split("*", 2)]
    if None in factors:
        message = _("{text} is not a whole number such as 1103, 1,000,000, 1e6 or 2^20.")
        raise LifeError(message.format(text=repr(text[:40])))
    count = math.prod(factor or 0 for factor in factors)
    if count >= 10**MAX_GENERATION_DIGITS:
        message = _("A number can have up to {limit:,} digits.")
        raise LimitError(message.format(limit=MAX_GENERATION_DIGITS))
    return count


def _factor(text: str) -> int | None:
    if power := _POWER.fullmatch(text):
        return int(int(power[1]) ** int(power[2]))
    if not (_PLAIN.fullmatch(text) or _SCIENTIFIC.fullmatch(text)):
        return None
    count, parts = Decimal(re.sub("[_, ]", "", text)).as_integer_ratio()
    return count if parts == 1 else None


def brief(count: int, digits: int = MOST_DIGITS) -> str:
    """Write a number in full up to `digits` digits, and beyond that as 1.27e30."""
    if abs(count) < 10**digits:
        return f"{count:,}"
    mantissa, exponent = f"{Decimal(count):.2e}".split("e+")
    return f"{mantissa.rstrip('0').rstrip('.')}e{exponent}"


def exact_and_short(count: int) -> str:
    """Write a number for a narrow field, so that `parse_count` reads it back exactly."""
    if count >= 10**6 and count.bit_count() == 1:
        return f"2^{count.bit_length() - 1}"
    short = brief(count, 6)
    return short if Decimal(short.replace(",", "")) == count else f"{count:,}"
