"""Past a limit comes a refusal, before the memory is taken."""

import gzip
import tracemalloc

import pytest

from life3d.catalog import load
from life3d.errors import LimitError
from life3d.formats import limits, read_file, read_pattern, write_pattern


def macrocell(leaf, node, top):
    return f"[M2]\n{leaf}\n" + "".join(f"{k} {node.format(k - 3)}\n" for k in range(4, top + 1))


def peak_bytes_of_refusal(work):
    tracemalloc.start()
    try:
        with pytest.raises(LimitError):
            work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "text",
    [
        "999999999999o!",
        "9" * 5000 + "o!",
        "9999o$" * 10_000 + "!",
        "999999999999999999bo!",
        "o" + "999999999999$" * 20_000 + "o!",
        f"#CXRLE Pos={2**40},0\n2o!",
        f"#CXRLE Pos={'9' * 5000},0\no!",
        "#Life 1.06\n0 99999999999999",
        "#Life 1.06\n0 " + "9" * 30,
        "#Life 1.05\n#P 99999999999999 0\n*",
        macrocell("*$", "0 0 0 {0}", limits.MAX_MACROCELL_LEVEL + 1),
        "x = 1, y = 1, rule = B3/S23:T2000000000,2000000000\no!",
    ],
    ids=lambda text: ascii(text)[:30],
)
def test_a_small_file_cannot_ask_for_much(text):
    assert peak_bytes_of_refusal(lambda: read_pattern(text)) < 10e6


@pytest.mark.parametrize(
    ("text", "population"),
    [
        (macrocell("********$" * 8, "{0} {0} {0} {0}", 30), 4**30),
        (macrocell("*$", "{0} 0 0 0", 100), 1),
        (macrocell("*$", "0 0 0 {0}", 2000), 1),
    ],
    ids=["full", "far", "very far"],
)
def test_a_vast_macrocell_is_read_but_never_listed(text, population):
    assert read_pattern(text).content.population == population
    assert peak_bytes_of_refusal(lambda: read_pattern(text).cells) < 10e6


def test_a_gzip_bomb():
    bomb = gzip.compress(b"o" * 2**20) * 1000
    assert peak_bytes_of_refusal(lambda: read_pattern(bomb)) < 10e6


def test_a_file_past_the_limit_is_not_even_read(tmp_path):
    with (tmp_path / "big.rle").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert peak_bytes_of_refusal(lambda: read_file(tmp_path / "big.rle")) < 1e6


@pytest.mark.parametrize("source", ["glider", "random", "life"])
def test_a_huge_size(source):
    assert peak_bytes_of_refusal(lambda: load(source, size="99999x99999")) < 10e6


@pytest.mark.parametrize(
    ("line", "kept"),
    [("#C more", limits.MAX_COMMENT_LINES), ("#" * 1000, limits.MAX_COMMENT_CHARACTERS // 1000)],
    ids=["many", "long"],
)
def test_endless_comments_are_cut_off_with_a_warning(line, kept):
    pattern = read_pattern(f"{line}\n" * (kept + 1) + "x = 1, y = 1\no!")
    assert (len(pattern.about.comments), len(pattern.cells), pattern.unread) == (kept, 1, True)
    assert pattern.warnings == ("The comments are too long, and their end was left out.",)


@pytest.mark.desktop("the kernels' speed")
def test_rle_that_would_be_too_long_is_refused_before_it_is_encoded(tmp_path, monkeypatch):
    breeder = load("breeder").world.step(60_000)  # 13 MB of RLE
    monkeypatch.setattr("life3d.formats.writing.pattern_text", lambda *_args: "encoded")
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 12 * 2**20)
    with pytest.raises(LimitError, match=r"more than 12 MB\. Save as \.mc"):
        write_pattern(breeder, tmp_path / "a.rle")
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 15 * 2**20)
    write_pattern(breeder, tmp_path / "a.rle")
    assert (tmp_path / "a.rle").read_text() == "encoded"
