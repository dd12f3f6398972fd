"""Comments survive reading and writing, and what is left unread is known."""

import pickle
from pathlib import Path

import pytest

import life3d
from life3d.catalog import load, place
from life3d.cli import main
from life3d.formats import About, pattern_text, read_file, read_pattern, write_pattern

SAMPLES = Path(__file__).with_name("samples")
RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
SCRIPTED = (
    '[[ ZOOM 8 LABEL 3 3 8 "input here" THEME Book ]]',
    "see [[ Gosper glider gun ]] on the wiki",
    "matrix [[ 1 2",
    "important note one",
    "important note two",
)
ENDINGS = [".rle", ".rle3", ".cells", ".mc", ".rle.gz"]


def saved_and_read(about, path):
    write_pattern(
        load("bays-4555-glider" if path.suffix == ".rle3" else "glider").world, path, about
    )
    pattern = read_file(path)
    assert not pattern.unread
    return pattern.about


def test_scripts_are_kept_but_not_shown():
    about = load(SAMPLES / "script-comments.rle").about
    assert about == About("Glider", "", SCRIPTED)
    assert about.readable_comments == SCRIPTED[1:]


def test_an_unclosed_script_hides_nothing():
    about = About(comments=("[[ ZOOM 2", "a note", "[[ GPS 9 ]]", "another"))
    assert about.readable_comments == ("[[ ZOOM 2", "a note", "another")


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    "comments",
    [
        SCRIPTED,
        ("a drawing:", "   /\\", "", "  /__\\"),
        ("#P 1 2", "#R-pentomino", "#C twice", "!", "#Life is good", "Name: another"),
        ("word " * 3000 + "end",),
        tuple(f"line {n}" for n in range(5000)),
    ],
    ids=["scripts", "indented", "marks", "long", "many"],
)
def test_every_format_gives_the_comments_back(tmp_path, ending, comments):
    about = About("Glider", "Richard Guy", comments)
    assert saved_and_read(about, tmp_path / f"a{ending}") == about


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_line_too_long_for_golly_is_broken_between_words(tmp_path, ending):
    words = [f"語{n}" for n in range(9000)]
    about = saved_and_read(About(" ".join(words)), tmp_path / f"a{ending}")
    assert " ".join([about.name, *about.comments]).split() == words
    assert max(len(line.encode()) for line in (about.name, *about.comments)) < 19_000


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        (f"#R-pentomino's child\n#Life is good\n{RLE}", ("R-pentomino's child", "Life is good")),
        (f"#P 4 -2\n{RLE}", ("P 4 -2",)),
        (f"Try this: {RLE}", ("Try this:",)),
        ("#Life 1.05\n#D one\n#N\n#P 0 0\n!two\n.*\n**", ("one", "two")),
        ("#Life 1.06\n#D [[ GPS 9 ]]\n#R 23/3\n0 0", ("[[ GPS 9 ]]",)),
        ("#C found in a soup\nxq4_153", ("found in a soup",)),
    ],
)
def test_no_note_is_taken_for_a_setting(text, comments):
    pattern = read_pattern(text)
    assert (pattern.about.comments, pattern.unread) == (comments, False)


def test_a_script_that_adds_cells_is_kept_and_warned_of():
    opened = load(SAMPLES / "viewer-paste.rle")
    assert opened.world.population == 4
    assert "PASTE was not followed" in opened.warnings[0]
    assert "#C [[ PASTE shot -9 -10 ZOOM 8 ]]" in pattern_text(opened.world, opened.about)
    assert not read_pattern(f'#C PASTE it [[ LABEL 0 0 4 "now PASTE it" ]]\n{RLE}').warnings


@pytest.mark.parametrize("ending", [".rle", ".mc"])
def test_a_command_and_a_script_pass_the_comments_on(tmp_path, ending):
    first, second = tmp_path / f"a{ending}", tmp_path / f"b{ending}"
    assert main(["run", str(SAMPLES / "script-comments.rle"), "-g", "4", "-o", str(first)]) == 0
    world = life3d.load(first).step(4).moved(1, 1).rotated().flipped()
    world = pickle.loads(pickle.dumps(world.placed(life3d.load("block"), 9, 9)))
    life3d.save(world, second, author="Kim")
    assert read_file(second).about == About("Glider", "Kim", SCRIPTED)
    assert life3d.loads(life3d.dumps(world)).comments == SCRIPTED
    assert read_pattern(life3d.dumps(world, name="", comments=())).about == About()


def test_one_string_is_one_comment(tmp_path):
    glider = life3d.load("glider")
    life3d.save(glider, tmp_path / "a.rle", comments="my note")
    assert read_file(tmp_path / "a.rle").about.comments == ("my note",)
    assert read_pattern(life3d.dumps(glider, comments="my note")).about.comments == ("my note",)


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "marks-and-second.rle").read_text(),
        f"{RLE}\n{RLE}",
        f"Look:\n```\n{RLE}\n```",
        "My glider, from Tuesday\n.O.\n..O\nOOO",
        ".O.\n..O\nOOO\nThat was it.",
        "#C a note\n[M2]\n.*$..*$***$",
        "[M2]\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n**$\n#FRAME 1 2",
        "[M2]\n*$\n**$",
        "I found xq4_153 today",
        "x = 1, y = 1, colour = red\no!",
        f"#C a note\n#CXRLE Gen=7\n{RLE}",
        "#CXRLE Pos=0,0\nx = 9, y = 1, rule = B3/S23:P4,4\n9o!",
        "3D version=1 size=200\nx=1 y=1 z=1\no!",
    ],
)
def test_what_was_left_out_is_known(text):
    assert place(read_pattern(text)).unread


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "script-comments.rle").read_text(),
        f"\n#CXRLE Pos=1,1 Gen=7\nA title\n{RLE} and a remark\n\nand another\n",
        "x = 2, y = 1, rule = LifeHistory\nAD!",
        "bo$2bo$3o",
        "!Name: Glider\r\n.O\r\n..O\r\nOOO\r\n",
        "[M2] (golly 4.3)\n#R B3/S23\n#G 5\n.*$..*$***$\n",
        "xq4_153\n",
    ],
)
def test_a_file_that_was_read_whole_has_nothing_unread(text):
    assert not place(read_pattern(text)).unread
