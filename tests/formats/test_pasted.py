"""Patterns as people paste them: in markup, among sentences, and several at once."""

import contextlib
import html
import itertools
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life3d.catalog import load, place
from life3d.engine import parse_rule
from life3d.errors import LifeError
from life3d.formats import About, pattern_text, read_file, read_pattern
from tests.formats.helpers import GLIDER, places

HIGHLIFE = parse_rule("B36/S23")
RLE = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"
BARE = "bo$2bo$3o!"
GLIDERS = {
    RLE: HIGHLIFE,
    f"#N Glider\n#C It's `small`, like 2o$2o! is\n{RLE}\n#C [[ ZOOM 4 ]]": HIGHLIFE,
    RLE.replace("\n", " "): HIGHLIFE,
    BARE: None,
    "bo\n$2b\no$3o!": None,
    "#r 23/36\nbo$2bo$3o!": HIGHLIFE,
    "!Name: Glider\n.O\n..O\nOOO": None,
    ".O.\n..O\nOOO": None,
    "#Life 1.05\n#R 23/36\n#P 0 0\n.*\n..*\n***": HIGHLIFE,
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2": None,
    "[M2] (golly)\n#R B36/S23\n$$$.....*$......*$....***$": HIGHLIFE,
    "3D version=1 size=9\nx=3 y=3 z=1 rule=3D4,5/5\nbo$2bo$3o!": parse_rule("4555"),
}
WRAPPERS = [
    "```{}```",
    "```\n{}\n```",
    "Look!\n```rle\n{}\n```\nwow!",
    "```text\n{}```",
    "~~~\n{}\n~~~",
    "Use `o` for alive: `{}`!",
    "[code]{}[/code]",
    '[quote="Kim"]I found it:\n[CODE=rle]\n{}\n[/CODE][/quote] Nice.',
    "{{{{LV:Viewer|{}}}}}",
    "{{{{EmbedViewer\n|rle =\n{}\n|position = center\n}}}}",
    "Code: Select all\n\n{}",
    "CODE: SELECT ALL{}",
    "コード: 全て選択\n{}",
    "<pre>{}</pre>",
    '<p>See:</p>\n<pre class="rle"><code>{}\n</code></pre>\n<p>Bye</p>',
    "I found this in 1970.\n{}\n\nWhat do you think?",
    "wow\n{}",
    "Wow!\n\n{}",
    "これを見てください。\n{}\nどうですか？",
]


def shape(pattern):
    return places(pattern.cells.moved(-pattern.cells.xyz.min(axis=0)))


def outcome(text):
    pattern = read_pattern(text)
    return shape(pattern), pattern.rule, pattern.warnings


def more(count):
    more = "1 more pattern" if count == 1 else f"{count} more patterns"
    return (f"Only the first pattern was opened. The text has {more}.",)


def quoted(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_every_format_opens_in_every_wrapper(wrapper):
    for text, rule in GLIDERS.items():
        pasted = wrapper.format(text)
        for variant in (pasted, quoted(pasted), f"Kim wrote:\n{quoted(pasted, '> > ')}\n-- \nKim"):
            assert outcome(variant) == (GLIDER, rule, ()), variant


@pytest.mark.parametrize("lines", ["{}<br>", "{}<br />\n", "<div><span>{}</span></div>"])
def test_the_source_of_a_web_page(lines):
    for text, rule in GLIDERS.items():
        escaped = html.escape(text).replace(" ", "&nbsp;").replace("$", "&#36;")
        body = "".join(map(lines.format, escaped.split("\n")))
        page = f"<!DOCTYPE html>\n<html><script>\nx = 5;\n</script><body>{body}</body></html>"
        assert outcome(page) == (GLIDER, rule, ()), page


@pytest.mark.parametrize(
    "text",
    [
        f"Try this: {RLE}",
        f"これです→{RLE}どうぞ",
        f'"{RLE}"',
        f"{{{{EmbedViewer|rle = {RLE}|position = center}}}}",
        f"Put it at x = 4, y = 7\n{RLE}",
        f"2o$2o and a boat\n{RLE}",
        f"***\nxs14_69bo8a6\n...\n{RLE}",
        f"Micro$oft pays $5billion for https://example.org/3b5b2a4bo9f\n{RLE}",
        "x = 3, y = 3, rule = B36/S23\n```\nbo$2bo$3o!\n```",
        "`x = 3, y = 3, rule = B36/S23`\n`bo$2bo$3o!`",
        "x = 3, y = 3, rule = B36/S23\n\nbo$2bo$\n\n3o!",
        "x = 3, y = 3, rule = B36/S23\n\nbo$2bo$\n\nxyo!",
        "xq4_456/b36s23",
        "`xq4_456/B36/S23`",
        "See https://catagolue.hatsya.com/object/xq4_456/b36s23.",
        "[xq4_456](https://catagolue.hatsya.com/object/xq4_456/b36s23)",
    ],
)
def test_talk_that_touches_or_resembles_a_pattern(text):
    assert outcome(text) == (GLIDER, HIGHLIFE, ())


@pytest.mark.parametrize(
    "before",
    ["1. ", "period 4 ", "RLE:", "グライダーは", "(", "Hi bob "]
    + [f"{line}\n" for line in ("p30", "RLE", "sorry", "Top 10", "...", "2024\n", "You too.")],
)
def test_talk_above_headerless_data_adds_no_cells(before):
    pattern = read_pattern(before + BARE)
    assert (places(pattern.cells), pattern.warnings) == (GLIDER, ())


def test_headerless_data_keeps_its_first_runs():
    expected = places(read_pattern("2o3b2o$bo!").cells)
    for text in (
        "Here: 2o3b\n2o$bo!",
        "Here:\n2o 3b 2o $ bo!",
        "Here: oobbb\n2o$bo!",
        "2\no3b\n\n2o$bo!",
    ):
        assert places(read_pattern(text).cells) == expected


@pytest.mark.parametrize(
    ("between", "wrapper"),
    [("\n\nand this one:\n\n", "{}"), ("\n", "```{}```"), (" or ", "[code]{}[/code]")],
)
def test_the_first_pattern_opens_and_the_others_are_counted(between, wrapper):
    others = ["x = 2, y = 2, rule = B2/S\n2o$2o!", "5o!", "!Name: Block\nOO\nOO", "#Life 1.06\n0 0"]
    for (first, rule), other in itertools.product(GLIDERS.items(), others):
        text = between.join(map(wrapper.format, (first, other, other)))
        assert outcome(text) == (GLIDER, rule, more(2)), text


@pytest.mark.parametrize("text", GLIDERS)
def test_files_that_are_joined_stay_apart(text):
    if not text.startswith("."):  # two bare pictures are one
        assert outcome(f"{text}\n{text}\n") == (GLIDER, GLIDERS[text], more(1))


def test_apgcodes_are_counted():
    assert outcome("xq4_456, xs4_33 and xp2_7") == (GLIDER, None, more(2))
    assert outcome("xq4_456\nxs4_33\n\nx = 3, y = 1\n3o!") == (GLIDER, None, more(2))
    assert outcome("```xq4_456```\n```\n3o!\n```") == (GLIDER, None, more(1))


@pytest.mark.parametrize(
    "text",
    [
        "```bo$2bo$3o```wow!",
        "bo$2bo$3o\n\nwow!",
        "bo$2bo$3o\nwow!",
        "x = 3, y = 3\nbo$2bo$3o\nx = 1, y = 1\no!",
    ],
)
def test_a_missing_end_mark_is_not_taken_from_what_follows(text):
    cells, _rule, warnings = outcome(text)
    assert cells == GLIDER and "cut short" in warnings[0]


@pytest.mark.parametrize(
    "text",
    ["In B36/S23:\n```{}```", "HighLife has `{}`", "{} works in b36s23", "rule: 23/36\n{}"],
)
@pytest.mark.parametrize("data", [BARE, "xq4_456"])
def test_a_rule_that_is_only_talked_of_is_warned_of(text, data):
    cells, rule, (warning,) = outcome(text.format(data))
    assert (cells, rule) == (GLIDER, None) and "mentions the rule" in warning


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Look:\n\n```rle\nx = 1, y = 1\no?o!\n```\n3o!", 5, "'?'"),
        ("Look:\n> 2bo$3a$\n> bo$3o!", 2, "'a'"),
        ("2o3b…2o$bo!", 1, "'…'"),
        ("Look:\n.X.\n..O\nOOO", 2, "'X'"),
        ("#Life 1.06\n0 0\nand then\n1 1", 3, "'and'"),
        ("Look:\n[code]x = 1, y = 1, rule = MyTable\no![/code]\n3o!", 2, "MyTable"),
        ("xq4_153/mytable", 1, "mytable"),
    ],
)
def test_a_damaged_pattern_is_refused_at_its_own_line(text, line, cause):
    with pytest.raises(LifeError) as refusal:
        read_pattern(text)
    assert str(refusal.value).startswith(f"Line {line}: ") and cause in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["wow!", "Sorry, `no` luck!", "```\n```", "<p>It is $5.</p>", "See `pop100`."]
)
def test_talk_alone_is_no_pattern(text):
    with pytest.raises(LifeError, match="not a pattern"):
        read_pattern(text)


PIECES = [
    *"`!$#.*O>-&\n\n  ",
    *["```", "[code]", "{{a|", "}}", "<pre>", "<br>", "&#0;", ": Select all", "wow", "語", "\f"],
    *["x = 1, y = 1", ", rule = ", "B3/S23", "bo$", "3o!", "12", "1 2", "OO\nOO", "xp2_7", "/"],
    *["#Life 1.05", "#Life 1.06", "#P", "[M2]", "#FRAME 0 9", "3D version=1", "!Name:", "\u2028"],
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_jumble_opens_or_is_refused(text):
    with contextlib.suppress(LifeError):
        read_pattern(text)


def test_markup_in_comments_stays_there():
    comments = ("```x = 1, y = 1", "<pre>3o!</pre><br>&amp;", "> {{a|b}}", "Code: Select all")
    about = About("`a`", "[code]", comments)
    pattern = read_pattern(pattern_text(place(read_pattern(RLE)).world, about))
    assert (pattern.about, places(pattern.cells), pattern.warnings) == (about, GLIDER, ())


@pytest.mark.parametrize(
    "source",
    [
        "xq4_456/b36s23",
        "ｘｑ４＿４５６／ｂ３６ｓ２３",
        "https://catagolue.hatsya.com/object/xq4_456/b36s23",
        "http://catagolue.appspot.com/object/xq4_456/b36s23/C4#comments",
        "catagolue.hatsya.com/object?apgcode=xq4_456&rule=b36s23",
    ],
)
def test_a_catagolue_address_is_a_source_and_is_not_fetched(source, monkeypatch):
    monkeypatch.delattr("socket.socket")
    world, _about, warnings = load(source)
    assert (places(world.cells()), world.rule, warnings) == (GLIDER, HIGHLIFE, ())
    assert load(source, rule="Seeds").world.rule == parse_rule("B2/S")


def test_another_address_is_not_a_missing_file():
    with pytest.raises(LifeError, match="downloads nothing"):
        load("https://example.org/glider.rle")


def test_a_file_whose_lines_were_joined():
    pattern = read_file(Path(__file__).with_name("samples") / "wiki-one-line.txt")
    assert (len(pattern.cells), str(pattern.rule)) == (12, "B36/S23")
    assert (pattern.about.name, pattern.about.author) == ("Loaf and glider", "A. Sample")
    assert pattern.about.comments == ("Copied from a talk page, which joins the lines.",)


@pytest.mark.parametrize("above", ["", "#CXRLE Pos=0,0 #N Row ", "```\n#C see xq4_153 "])
def test_joined_lines_whose_first_row_was_wrapped(above):
    pattern = read_pattern(f"{above}x = 90, y = 2, rule = B36/S23 {'bo' * 35} {'bo' * 10}$o!")
    assert (len(pattern.cells), str(pattern.rule)) == (46, "B36/S23")


def test_a_pattern_that_a_comment_quotes_is_not_the_files():
    assert len(read_pattern("#C like x = 2, y = 2 2o$2o!\n3o").cells) == 3


@pytest.mark.parametrize("text", ["00.\n0.0", "O0.\nO.O", "110\n101", "##.\n#.#\n.#.", "■□\n□■"])
def test_a_picture_in_other_marks_is_refused(text):
    with pytest.raises(LifeError, match="Draw a live cell as the letter O"):
        read_pattern(text)
