"""Every string that the source marks has a Japanese text with the same placeholders."""

import ast
import re
from pathlib import Path

import polib
import pytest

import life3d

PACKAGE = Path(life3d.__file__).parent
ENTRIES = [e for file in (PACKAGE / "locale/ja").glob("*.po") for e in polib.pofile(str(file))]


@pytest.fixture(scope="module")
def marked():
    return {
        node.args[0].value: f"{file.name}:{node.lineno}"
        for file in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in ("_", "N_")
        and isinstance(node.args[0], ast.Constant)
    }


def test_no_string_is_untranslated(marked):
    translated = {entry.msgid for entry in ENTRIES if entry.msgstr}
    assert {text: place for text, place in marked.items() if text not in translated} == {}


def test_no_translation_is_left_over(marked):
    assert [entry.msgid for entry in ENTRIES if entry.msgid not in marked] == []


def test_translations_keep_their_placeholders():
    def names(text):
        return set(re.findall(r"\{(\w*)", text))

    assert [entry.msgid for entry in ENTRIES if names(entry.msgid) != names(entry.msgstr)] == []


def test_a_string_has_one_translation():
    chosen = {entry.msgid: entry.msgstr for entry in ENTRIES}
    assert [entry.msgid for entry in ENTRIES if chosen[entry.msgid] != entry.msgstr] == []
