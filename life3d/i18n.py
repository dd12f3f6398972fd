"""Translation. English is the source text; `locale/ja.po` holds the Japanese."""

import functools
import gettext
import io
import locale
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Language = Literal["en", "ja"]
LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "ja": "日本語"}

_language: Language = "en"


def language() -> Language:
    return _language


def other_language() -> Language:
    return "en" if language() == "ja" else "ja"


def set_language(chosen: Language) -> None:
    global _language
    _language = chosen


def system_language() -> Language:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), None) or locale.getlocale()[0] or ""
    return "ja" if name.lower().startswith("ja") else "en"


def _(text: str) -> str:
    """`text` in the current language. Fill placeholders afterwards, with `str.format`."""
    return translate(text, _language)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that suits `count`, in the current language."""
    return _catalogue(_language).ngettext(singular, plural, count)


def N_(text: str) -> str:
    """Mark `text` for translation where it is defined; `_` translates it where it is shown."""
    return text


def translate(text: str, into: Language) -> str:
    return _catalogue(into).gettext(text) if text else ""  # gettext keeps its header under ""


@dataclass(frozen=True)
class Plural:
    """Marks both forms of a text where it is defined, as `N_` marks a text that has one."""

    singular: str
    plural: str

    def form(self, count: int, into: Language | None = None) -> str:
        """The form that suits `count`; in the current language unless another is given."""
        return _catalogue(into or _language).ngettext(self.singular, self.plural, count)


@dataclass(frozen=True)
class Localized:
    """A text that comes from a file in both languages. `str` gives it in the current one."""

    en: str
    ja: str

    def __str__(self) -> str:
        return self.ja if _language == "ja" else self.en


@functools.cache
def _catalogue(of: Language) -> gettext.NullTranslations:
    if of == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compiled_catalogue(of)))


def compiled_catalogue(of: Language) -> bytes:
    """Only the browser, where compiling is slow, has a compiled copy. So none can go stale."""
    source = Path(__file__).parent / "locale" / f"{of}.po"
    if not source.exists():
        return source.with_suffix(".mo").read_bytes()
    import polib

    return polib.pofile(str(source)).to_binary()
