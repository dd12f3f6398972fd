"""Reads a roster that was pasted from a spreadsheet, and compares and sorts pupils' names."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from life3d.errors import LifeError
from life3d.i18n import _

LONGEST_NAME = 40
MOST_PUPILS = 200

_NUMBER = re.compile(r"(\d+)")
_HEADING = re.compile(
    r"(生徒|児童)?(氏名|名前|なまえ)|(出席)?番号|(full|first|last)?name|no\.?|number"
)


def clean_name(typed: str) -> str:
    name = " ".join("".join(c for c in typed if c.isprintable() or c.isspace()).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise LifeError(_("A name has 1 to {most} letters.").format(most=LONGEST_NAME))
    return name


def key_of(name: str) -> str:
    """Spell a name one way, however its widths, cases and spaces were typed."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def in_natural_order(name: str) -> list[str | int]:
    """A key for sorting, by which 2番 comes before 10番."""
    parts = _NUMBER.split(unicodedata.normalize("NFKC", name).casefold())
    return [int(part) if index % 2 else part.strip() for index, part in enumerate(parts)]


def read_roster(text: str) -> list[str]:
    """Take each row as one pupil, with its cells joined. A row of headings is left out."""
    names: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        cells = [cell.strip() for cell in re.split(r"[\t,]", line) if cell.strip()]
        if not cells or (not names and any(_HEADING.fullmatch(key_of(cell)) for cell in cells)):
            continue
        try:
            name = clean_name(" ".join(cells))
        except LifeError as error:
            words = _("Row {number}: {cause} Paste only the columns of numbers and names.")
            raise LifeError(words.format(number=number, cause=error)) from None
        if key_of(name) in names:
            words = _("{name} is on the roster twice. Add a number to tell them apart.")
            raise LifeError(words.format(name=name))
        names[key_of(name)] = name
    if len(names) > MOST_PUPILS:
        raise LifeError(_("A class can have up to {most} pupils.").format(most=MOST_PUPILS))
    return sorted(names.values(), key=in_natural_order)


def on_roster(typed: str, roster: Sequence[str]) -> str | None:
    """Find the one pupil who is meant by a name, or by a number with or without one."""
    numbers, letters = _parts(typed)

    def is_meant(name: str) -> bool:
        its_numbers, its_letters = _parts(name)
        has_number = not numbers or its_numbers[-len(numbers) :] == numbers
        return bool(numbers or letters) and has_number and letters in ("", its_letters)

    found = [name for name in roster if key_of(name) == key_of(typed)]
    found = found or [name for name in roster if is_meant(name)]
    return found[0] if len(found) == 1 else None


def number_in(name: str) -> int | str:
    """A pupil's own number comes after those of the year and the class."""
    numbers, _letters = _parts(name)
    return numbers[-1] if numbers else ""


def likeliest(name: str, roster: Sequence[str]) -> str | None:
    """Find the one pupil who has at least this number, or else this name."""
    numbers, letters = _parts(name)
    return on_roster(" ".join(map(str, numbers)), roster) or on_roster(letters, roster)


def corrected(old: str, added: Sequence[str]) -> str | None:
    """Find the new row that is the `old` one with another number, or with a slip mended."""
    numbers, letters = _parts(old)
    same_number = (name for name in added if _parts(name)[0] == numbers)
    # A number alone proves nothing, since next year's pupil will have it too.
    alike = [
        name
        for name in same_number
        if SequenceMatcher(None, letters, _parts(name)[1]).ratio() >= 2 / 3
    ]
    return on_roster(letters, added) or (alike[0] if len(alike) == 1 else None)


def _parts(name: str) -> tuple[list[int], str]:
    plain = re.sub(r"(?<=\d)\s*[年組番.]", " ", unicodedata.normalize("NFKC", name))
    return [int(number) for number in _NUMBER.findall(plain)], key_of(_NUMBER.sub("", plain))
