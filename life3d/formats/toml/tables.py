"""Reads TOML files that people write by hand, and explains each mistake in them."""

import contextlib
import copy
import difflib
import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from life3d.errors import LifeError, LimitError, system_reason
from life3d.formats import decode_text
from life3d.formats.text.messages import blaming
from life3d.formats.toml.hints import BACKSLASH_HINT, hint_for
from life3d.i18n import N_, Localized, _, language, ngettext

MAX_BYTES = 4 * 2**20
_MAX_MISTAKES = 30

Key = tuple[str | int, ...]
Complaint = Mapping[str, Any]  # one of pydantic's errors
Model = TypeVar("Model", bound=BaseModel)

_FILE_NAME = re.compile(r".+\.(rle3?|cells|life?|mc|gz|txt|toml|stl|obj|ply)\Z", re.I | re.S)
_LANGUAGE_CODES = {"jp": "ja", "japanese": "ja", "english": "en"}
_KINDS = {
    "string_type": N_("text in quotes"),
    "int_type": N_("a whole number"),
    "float_type": N_("a number"),
    "finite_number": N_("a number"),
    "bool_type": N_("true or false"),
    "list_type": N_("a list"),
    "tuple_type": N_("a list"),
    "dict_type": N_("a table"),
    "model_type": N_("a table"),
    "model_attributes_type": N_("a table"),
}
_CAUSES = {
    "missing": N_("this key is missing"),
    "greater_than": N_("should be more than {gt:.12g}, not {given}"),
    "greater_than_equal": N_("should be at least {ge:.12g}, not {given}"),
    "less_than": N_("should be less than {lt:.12g}, not {given}"),
    "less_than_equal": N_("should be at most {le:.12g}, not {given}"),
    "too_short": N_("has too few items: the least is {min_length}"),
    "too_long": N_("has too many items: the most is {max_length}"),
    "string_too_short": N_("is too short"),
    "string_too_long": N_("is longer than {max_length} characters"),
}


class Table(BaseModel):
    """Base of a file's models. A validator reports a mistake as a ValueError, translated."""

    # A model is built when it is first used, since building them all would slow the start.
    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True
    )

    def changed(self, **changes: object) -> Self:
        """Return a copy with these changes. Unlike `model_copy`, it checks the new values."""
        return self.model_validate(dict(self) | changes)


Line = Annotated[str, Field(min_length=1, max_length=300)]


class Translations(Table):
    """A text in English, Japanese or both."""

    en: Line | None = None
    ja: Line | None = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if not (self.en or self.ja):
            raise ValueError(_("give en, ja or both"))
        return self

    def __str__(self) -> str:
        return str(localized(self))


Words = Line | Translations  # `str` gives them in the current language


def localized(given: str | Translations) -> Localized:
    """Return the text in both languages. If it has only one, that serves for both."""
    if isinstance(given, str):
        return Localized(given, given)
    return Localized(given.en or given.ja or "", given.ja or given.en or "")


def toml_text(raw: bytes) -> str:
    """Decode a TOML file. For a Japanese user, Windows-1252 is not tried: kanji can pass for it."""
    return decode_text(raw, may_be_western=language() != "ja")


def read_toml(path: Path) -> dict[str, Any]:
    """Parse a TOML file. A mistake of syntax is explained with its line."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        message = _("{path} cannot be read: {reason}")
        raise LifeError(message.format(path=path, reason=system_reason(error))) from error
    if len(raw) > MAX_BYTES:
        message = _("{path}: a TOML file can be up to {limit} MB")
        raise LimitError(message.format(path=path, limit=MAX_BYTES >> 20))
    with blaming(str(path)):
        text = toml_text(raw)
        if not text.strip():
            raise LifeError(_("The file is empty."))
    try:
        data = tomllib.loads(text)
        # "patterns\new.rle" is valid TOML, and names a file with a line break in it.
        mangled = [(key, _(BACKSLASH_HINT)) for key in _mangled_paths(data, ())]
    except (ValueError, RecursionError) as error:
        raise LifeError(f"{path}: {_syntax_mistake(text, str(error))}") from error
    if mangled:
        raise mistakes_in(path, mangled)
    return data


def validate(model: type[Model], data: dict[str, Any], path: Path) -> Model:
    """Check `data` against `model`. A `version` field must be a Literal of the known versions."""
    _refuse_newer(model, data, path)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        data = _with_plain_characters(data, {_key_of(c, data) for c in error.errors()})
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise mistakes_in(path, _explained(model, data, error.errors())) from None


def has_tables(data: dict[str, Any], name: str) -> bool:
    """Whether there is a `[[name]]`, even misspelt, so that the right name can be suggested."""
    return any(isinstance(data[key], dict | list) and _closest(key, [name]) for key in data)


def mistakes_in(path: Path, mistakes: Sequence[tuple[Key, str]]) -> LifeError:
    """Make an error with a line for each key and cause. Items of a list are counted from 1."""
    lines = []
    for key, cause in mistakes[:_MAX_MISTAKES]:
        name = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key)
        lines.append(": ".join(filter(None, (str(path), _printable(name[1:]), cause))))
    if (more := len(mistakes) - _MAX_MISTAKES) > 0:
        words = ngettext("and {count} more mistake", "and {count} more mistakes", more)
        lines.append(words.format(count=more))
    return LifeError("\n".join(lines))


def _syntax_mistake(text: str, complaint: str) -> str:
    detail, _at, place = complaint.partition(" (at ")
    lines = text.rstrip(" \t\n").split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    usual = _("This is not valid TOML ({detail}).").format(detail=_printable(detail))
    cause = hint_for(lines[number - 1], detail) or usual
    located = _("line {number}: {cause}").format(number=number, cause=cause)
    return f"{located}\n  {_printable(lines[number - 1].strip())}"


def _mangled_paths(value: object, key: Key) -> Iterator[Key]:
    if isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _mangled_paths(item, (*key, part))
    elif isinstance(value, str) and set(value) & set("\b\t\n\f\r") and _FILE_NAME.match(value):
        yield key


def _with_plain_characters(data: dict[str, Any], refused: Iterable[Key]) -> dict[str, Any]:
    """Replace full-width characters in the refused values only, so that titles keep theirs."""
    data = copy.deepcopy(data)
    for key in filter(None, refused):
        holder: Any = data
        for part in key[:-1]:
            holder = holder[part]
        with contextlib.suppress(LookupError, TypeError):  # it is missing, or is no text
            holder[key[-1]] = unicodedata.normalize("NFKC", holder[key[-1]])
    return data


def _refuse_newer(model: type[BaseModel], data: dict[str, Any], path: Path) -> None:
    field = model.model_fields.get("version")
    version = data.get("version")
    known = [n for n in get_args(field.annotation) if isinstance(n, int)] if field else []
    if known and isinstance(version, int) and version > max(known):
        raise LifeError(
            _(
                "{path}: this file is for a newer life3d. It has version {version}, and this "
                "life3d reads up to version {known}. Please update life3d."
            ).format(path=path, version=_shown(version), known=max(known))
        )


def _explained(
    model: type[BaseModel], data: dict[str, Any], complaints: Iterable[Complaint]
) -> list[tuple[Key, str]]:
    """Turn pydantic's complaints into one cause for each key."""
    by_key = defaultdict(list)
    for complaint in complaints:
        by_key[_key_of(complaint, data)].append(complaint)
    tables = {key[:depth] for key in by_key for depth in range(len(key))}

    causes = {}
    misspelt = set()
    for key, found in by_key.items():
        # A value that may be of several kinds is faulted once for each. One that fits says more.
        telling = next((c for c in found if c["type"] not in _KINDS), None)
        if telling is None:
            if key not in tables:
                causes[key] = _wrong_kind(key, found)
        elif telling["type"] == "extra_forbidden":
            home = _home_of(model, key)
            if home is not None:
                misspelt.add((*home, key[-1]))
                causes[key] = _misplaced_key(home)
                continue
            known = _keys_at(model, key[:-1])
            meant = _closest(key[-1], known)
            misspelt.add((*key[:-1], meant or ""))
            causes[key] = _unknown_key(meant, known)
        else:
            causes[key] = _cause(telling)
    repeats = {key for key in misspelt & by_key.keys() if by_key[key][0]["type"] == "missing"}
    return [(key, cause) for key, cause in causes.items() if key not in repeats]


def _key_of(complaint: Complaint, data: Any) -> Key:
    """Where a complaint is in the file. Its own location also names the branches of unions."""
    key = []
    for part in complaint["loc"]:
        in_table = isinstance(data, dict) and part in data
        if in_table or (isinstance(data, list) and part in range(len(data))):
            key.append(part)
            data = data[part]
    if complaint["type"] == "missing":
        key.append(complaint["loc"][-1])
    return tuple(key)


def _keys_at(model: type[BaseModel], key: Key) -> list[str]:
    fields = _fields_of(model)
    for part in key:
        named = [annotation for name, annotation in fields if name == part]
        if named:
            fields = [field for annotation in named for field in _fields_of(annotation)]
    return list(dict(fields))


def _home_of(model: type[BaseModel], key: Key) -> Key | None:
    """The table that has a key of this name: one that lies round it, or one just inside."""
    table = key[:-1]
    outer = [table[:depth] for depth in reversed(range(len(table)))]
    inner = [(*table, name) for name in _keys_at(model, table)]
    return next((home for home in outer + inner if key[-1] in _keys_at(model, home)), None)


def _fields_of(annotation: object) -> list[tuple[str, object]]:
    """The fields of every model in an annotation such as `list[Caption] | None`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields.items()  # one that has no repr is not for typing
        return [(field.alias or name, field.annotation) for name, field in fields if field.repr]
    return [field for part in get_args(annotation) for field in _fields_of(part)]


def _closest(word: object, choices: Sequence[str]) -> str | None:
    typed = unicodedata.normalize("NFKC", word[:80]).lower() if isinstance(word, str) else ""
    typed = _LANGUAGE_CODES.get(typed, typed)
    return next(iter(difflib.get_close_matches(typed, choices, 1)), None)


def _unknown_key(meant: str | None, known: list[str]) -> str:
    if meant:
        return _("unknown key. Did you mean {meant}?").format(meant=meant)
    return _("unknown key. The keys here are: {known}").format(known=", ".join(known))


def _misplaced_key(home: Key) -> str:
    if not home:
        return _("this key belongs at the top of the file, above the first [table]")
    return _("this key belongs in the table {table}").format(table=_heading(home))


def _heading(key: Key) -> str:
    return ".".join(part for part in key if isinstance(part, str))


def _wrong_kind(key: Key, complaints: list[Complaint]) -> str:
    if complaints[0]["type"] == "list_type" and isinstance(complaints[0]["input"], dict):
        message = _("should be a list of tables, each under [[{table}]] with double brackets")
        return message.format(table=_heading(key))
    kinds = dict.fromkeys(_(_KINDS[complaint["type"]]) for complaint in complaints)
    return _should_be(_(" or ").join(kinds), complaints[0]["input"])


def _should_be(wanted: str, given: object) -> str:
    if isinstance(given, str) and re.fullmatch(r"-?\d+(\.\d+)?|true|false", given):
        message = _("should be {wanted}, not {given} in quotes")
        return message.format(wanted=wanted, given=_shown(given))
    return _("should be {wanted}, not {given}").format(wanted=wanted, given=_shown(given))


def _cause(complaint: Complaint) -> str:
    kind, given, context = complaint["type"], complaint["input"], complaint.get("ctx", {})
    if kind == "value_error":
        return str(context["error"])
    if kind in ("literal_error", "enum"):
        choices = re.split(", | or ", context["expected"].replace("'", '"'))
        cause = _should_be(_(" or ").join(choices), given)
        if meant := _closest(given, [choice[1:-1] for choice in choices if choice[0] == '"']):
            return _('{cause}. Did you mean "{meant}"?').format(cause=cause, meant=meant)
        return cause
    if kind in _CAUSES:
        return _(_CAUSES[kind]).format(given=_shown(given), **context)
    return _("{given} is not allowed here ({detail})").format(
        given=_shown(given), detail=_printable(complaint["msg"])
    )


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return _("a table") if isinstance(value, dict) else _("a list")
    if isinstance(value, int) and value.bit_length() > 200:  # Python refuses to print the longest
        return "…"
    return f'"{_printable(value)}"' if isinstance(value, str) else str(value).lower()


def _printable(text: str) -> str:
    """Make a part of the file safe for one line of a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:100])
    return shown + "…" if len(text) > 100 else shown
