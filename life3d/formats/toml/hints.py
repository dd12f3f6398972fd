"""Guesses why a line is not valid TOML, and says so in words for whoever typed it."""

import re
import tomllib
import unicodedata

from life3d.i18n import N_, _

_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*'|#.*)""")
BACKSLASH_HINT = N_(
    "Between double quotes, \\ starts a special character. "
    "Write a path with / instead, or put it between 'single quotes'."
)
_JAPANESE_MARKS = str.maketrans("、。ー−〜【】", ",.--~[]")

# Each is searched for in a line whose texts have been emptied to "". The first that is found wins.
_HINTS = {
    r"^\s*```": N_("This mark comes from a chat or a web page. Delete its line."),
    r"""^[^"']*(""[^"']*)*["'][^"']*$""": N_(
        "A quote is not closed. Text that runs over several lines needs three quotes at each end."
    ),
    r'""\w.*""': N_("For a quote inside text, write a \\ before it."),
    r"^\s*[\w.]+\s*:": N_("Write = between a key and its value."),
    r"=\s*$": N_("The value is missing after =."),
    r"=\s*(True|False|TRUE|FALSE)\s*([,}]|$)": N_("Write true and false in small letters."),
    r"(?i)=\s*(yes|no)\s*$": N_("Write true or false."),
    r"\b\d{4}[-/.]\d\d?[-/.]\d\d?\b(?<!\d{4}-\d\d-\d\d)": N_("Write a date like 2031-01-01."),
    r"^[^=]+=\s*-?(\d+,\d[\d,]*|\.\d+|\d+\.|[\d.]+ ?(%|s|sec|seconds|秒))\s*$": N_(
        "Write a number like 0.5 or 1000, with no comma or unit. A list needs brackets: [3, 2]."
    ),
    r'^[^=]+=\s*(\(|(""|-?\d+)\s*,\s*\S)': N_("A list needs square brackets, like [3, 2]."),
    r'=\s*[\[{].*(""|\d) +(""|[\w-])': N_("Put a comma between the items."),
    r'=(.*[\[,])?\s*(?!true\b|false\b)[^\W\d][^="]*([],}]|$)|^\s*[\w.]+\s*=\s*\d[^"]*$': N_(
        'Text needs quotes around it, like "this".'
    ),
}


def hint_for(line: str, complaint: str) -> str | None:
    """Return a hint for `line`, or None. `complaint` is what tomllib said of it."""
    bare = _QUOTED.sub(lambda found: "" if found[0][0] == "#" else '""', line[:1000])
    if re.search("[“”‘’＂＇「」]", bare):
        return _('Use plain quotes " ", not curly or full-width ones.')
    if "\u3000" in bare:
        return _("There is a full-width space. Use a plain one.")
    if re.search("[\xa0\u2007\u202f]", bare):
        return _("There is a no-break space, as web pages have. Use a plain one.")
    if unseen := re.search("[\xad\u2000-\u200f\u205f\u2060\ufeff]", bare):
        message = _("There is a special space or an invisible character (U+{code:04X}). Remove it.")
        return message.format(code=ord(unseen[0]))
    if re.search(r"\\|hex value", complaint) and "\\" in line:
        return _(BACKSLASH_HINT)
    # In text that lacks its quotes, such a mark is only a part of the text.
    words = r"[^\W\0-\x7fー０-ｚ].*"
    if wide := re.search("[！-～、。ー−〜【】]", re.sub(words, "", bare)):
        plain = unicodedata.normalize("NFKC", wide[0]).translate(_JAPANESE_MARKS)
        message = _("{wide} is a full-width character. Type {plain} instead.")
        return message.format(wide=wide[0], plain=plain)
    if "overwrite" in complaint or "twice" in complaint:
        return _("This key or table is given twice.")
    if complaint.startswith("Invalid date"):
        return _("There is no such date.")
    if _is_valid(line) or (complaint == "Unclosed array" and "[" not in bare):
        return _("Above this line, a comma, a closing bracket or closing quotes are missing.")
    return next((_(hint) for sign, hint in _HINTS.items() if re.search(sign, bare)), None)


def _is_valid(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
