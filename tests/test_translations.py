"""Every string that the source marks has a Japanese text with the same placeholders."""

import re
from pathlib import Path

import polib
import pytest
from babel.messages.extract import extract_from_dir

import life3d

PACKAGE = Path(life3d.__file__).parent
ENTRIES = [e for file in (PACKAGE / "locale/ja").glob("*.po") for e in polib.pofile(str(file))]


@pytest.fixture(scope="module")
def marked():
    found = extract_from_dir(PACKAGE, keywords={"_": None, "N_": None})
    return {text: f"{file}:{line}" for file, line, text, *_rest in found}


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
