"""Every string that the source marks has a Japanese text with the same placeholders."""

import errno
import os
import re
import runpy
from pathlib import Path

import pytest

from life3d import i18n
from life3d.analysis.fate.describe import describe_pace
from life3d.engine import LIFE, PLANE, Cells, make_world
from life3d.errors import LifeError, system_reason
from life3d.formats.toml.tables import read_toml
from life3d.learn.puzzles.writer import puzzle_from

MESSAGES = runpy.run_path(str(Path(__file__).parents[1] / "scripts/messages"))
ENTRIES = [entry for entry in MESSAGES["read_catalogue"]() if entry.id]


@pytest.fixture(scope="module")
def marked():
    return MESSAGES["marked_texts"]()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_no_string_is_untranslated(marked):
    assert marked - {entry.id for entry in ENTRIES if all(forms(entry.string))} == set()


def test_no_translation_is_left_over(marked):
    assert [entry.id for entry in ENTRIES if entry.id not in marked] == []


def test_translations_keep_their_placeholders():
    def names(text):
        return set(re.findall(r"\{(\w*)", forms(text)[-1]))

    assert [entry.id for entry in ENTRIES if names(entry.id) != names(entry.string)] == []


def test_the_program_reads_what_the_catalogue_holds():
    i18n.set_language("ja")
    for entry in ENTRIES:
        read = i18n.ngettext(*entry.id, 2) if entry.pluralizable else i18n._(entry.id)
        assert [read] == forms(entry.string)


@pytest.mark.parametrize("name", ["ENOSPC", "EROFS", "EACCES", "EPERM", "EIO", "EISDIR", "EINVAL"])
def test_the_common_reasons_of_the_system_are_translated(name):
    i18n.set_language("ja")
    number = getattr(errno, name)
    assert not re.search("[a-z]", system_reason(OSError(number, os.strerror(number))))


def test_a_file_that_cannot_be_read_gives_its_reason_in_japanese(tmp_path):
    i18n.set_language("ja")
    with pytest.raises(LifeError, match="フォルダーが見つかりません"):
        read_toml(tmp_path / "gone.toml")


@pytest.mark.parametrize(
    ("cells", "period", "english", "japanese"),
    [
        (1, 1, "1 cell in each generation", "1世代で1マス進む"),
        (1, 4, "1 cell in 4 generations", "4世代で1マス進む"),
        (2, 7, "2 cells in 7 generations", "7世代で2マス進む"),
    ],
)
def test_one_and_many_in_both_languages(cells, period, english, japanese):
    for language, words in (("en", english), ("ja", japanese)):
        i18n.set_language(language)
        assert describe_pace((cells, 0, 0), period) == words


@pytest.mark.parametrize(("count", "english"), [(1, "1 cell that is"), (2, "2 cells that are")])
def test_a_deferred_plural_is_worded_in_both_languages(count, english):
    row = make_world(Cells.at([(x, 0, 0) for x in range(count)]), LIFE, PLANE)
    task = puzzle_from(row, "Row")["task"]
    assert task["en"].startswith(f"Place {english} ")
    assert task["ja"].startswith(f"セルを{count}個置いて")
