"""Each format, and each way in which real files stray from it."""

import codecs
import gzip
from pathlib import Path

import pytest

from life3d.catalog import place
from life3d.engine import parse_rule
from life3d.errors import LifeError
from life3d.formats import decode_text, read_file, read_pattern
from life3d.formats.codecs import rle_decode
from tests.formats.helpers import GLIDER, places, shifted, states
from tests.worlds import LOPSIDED

SAMPLES = Path(__file__).with_name("samples")
HIGHLIFE = parse_rule("B36/S23")
RLE = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@pytest.mark.parametrize(
    "data",
    [
        RLE,
        RLE.replace("\n", "\r"),
        RLE.replace("\n", "\r\r\n").encode() + b"\x1a",
        RLE.replace(" ", ""),
        RLE.replace(" ", "\xa0"),
        RLE.replace("\n", " "),
        RLE.upper(),
        RLE.translate(FULL_WIDTH),
        RLE.translate(FULL_WIDTH).encode("cp932"),
        *(RLE.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
        codecs.BOM_UTF16_BE + RLE.encode("utf-16-be"),
        gzip.compress(RLE.encode("utf-16"), mtime=0),
        "\n\n  " + RLE.replace("\n", "\n\t"),
        "Wow!\n3D prints next\nCode: Select all\n" + RLE,
        "[code]" + RLE + "[/code]",
        "```\n" + RLE + "```",
        "#P -1 -1\n#R -1 -1\n" + RLE,
        "#Life 1.05\n" + RLE,
        "#r 23/3\n" + RLE,
        "x = 0, y = 99999999999, skip = 1, rule = B36 / S23, fps = 20\nbo$2bo$3o!",
        "x = 3, y = 3, rule = HighLife,\nbo$\n#C Look! Here\n2\nb o$0003 o\n3!",
        "x = 3, y = 3, rule = B36/S23\n.A$2.x$oyz!",
        "#Life 1.05\n#R 23/36\n#P 1 0\n*\n\n.*\n#P 0 2\n***\n#P 2 1\n*\n*\n",
        "#R B36/S23\n#P\n.*\n..*\n***",
        "#Life 1.06\n#R B36/S23\n2 2\n 1 0\n\n2\t1\n0 2\n+1 2\n2 2\n",
        "[M2] (golly)\n#R B36/S23\n$$$.....*$......*$....***$\n",
    ],
    ids=lambda data: ascii(data)[:50],
)
def test_a_glider_and_its_rule_are_read_however_they_are_written(data):
    pattern = read_pattern(data)
    assert (places(pattern.cells), pattern.rule, pattern.warnings) == (GLIDER, HIGHLIFE, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RLE + "x = 9, y = 1, rule = B2/S\n9o!", "has 1 more pattern."),
        ("#r 23/36\nbo$2bo$3o!\nx = 9, y = 1, rule = B2/S\n9o!", "has 1 more pattern."),
    ],
)
def test_what_is_left_out_beside_the_glider_is_warned_of(text, words):
    pattern = read_pattern(text)
    assert (places(pattern.cells), pattern.rule) == (GLIDER, HIGHLIFE)
    (warning,) = pattern.warnings
    assert words in warning


def test_a_macrocell_with_a_timeline_is_whole_unless_frames_are_missing():
    first = "[M2]\n#FRAMES 2 0 2^2\n*$\n4 1 0 0 0\n#FRAME 0 2\n"
    whole = read_pattern(first + "**$\n4 3 0 0 0\n#FRAME 1 4\n")
    assert (len(whole.cells), whole.warnings) == (2, ())
    for cut in (first, first + "**$\n***$\n"):
        assert "cut short" in read_pattern(cut).warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o!",
        "!Name: Glider\n.O\n..O\nOOO\n",
        ".o.\n..o\nooo\n!the end",
        "!\n.*. \n! between\n..*\n***",
        "    .O\n    ..O\n    OOO",
        " O\n  O\nOOO",
        "#C a picture\n.O\n..O\nOOO",
        "！グライダー\n．Ｏ\n．．Ｏ\nＯＯＯ",
        " XQ4_456\n",
    ],
)
def test_files_that_name_no_rule(text):
    pattern = read_pattern(text)
    assert (places(pattern.cells), pattern.rule) == (GLIDER, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b!", set()),
        ("x = 0, y = 0\n!", set()),
        ("#Life 1.06\n", set()),
        ("!\nO\n\nO", {(0, 0), (0, 2)}),
        ("#Life 1.05\n#N\n#P -5 -7\n*\n\n.\n*", {(-5, -7), (-5, -5)}),
        ("1\n2bo3$o$$o!", {(12, 0), (0, 3), (0, 5)}),
        ("#CXRLE Pos=-9,4\no!", {(-9, 4)}),
        ("#C first\n#CXRLE Pos=-9,4\no!", {(0, 0)}),
        ("o1000000000000bo!", {(0, 0), (10**12 + 1, 0)}),
        ("xp2_1w1x1y01yz1zzg", {(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (0, 14)}),
        ("[M2]\n*$\n$.*$\n4 1 0 2 1\n", {(-8, -7), (-7, 2), (0, 1)}),
        (
            "[M2]\n*$\n" + "".join(f"{k} {k - 3} 0 0 0\n" for k in range(4, 90)) + "90 0 0 0 87",
            {(0, 1)},
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_where_cells_land(text, expected):
    assert places(read_pattern(text).cells) == {(x, y, 0) for x, y in expected}


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23:T11,8\nbo$2bo$3o!", (4, 3)),
        ("x = 0, y = 3, rule = B3/S23:T11,8\nbo$2bo$3o!", (0, 0)),
        ("x = 12, y = 3, rule = B3/S23:T11,8\nbo$2bo$3o!", (0, 0)),
        ("#CXRLE Pos=-4,1\nx = 3, y = 3, rule = B3/S23:T11,8\nbo$2bo$3o!", (1, 5)),
        ("#Life 1.05\n#R B3/S23:T11,8\n#P -4 1\n.*\n..*\n***", (1, 5)),
        ("#Life 1.06\n#R B3/S23:T11,8\n1 0\n2 1\n0 2\n1 2\n2 2", (5, 4)),
        ("[M2]\n#R B3/S23:T11,8\n.*$..*$***$", (1, 1)),
    ],
)
def test_a_grid_is_counted_from_its_corner(text, corner):
    pattern = read_pattern(text)
    assert (pattern.grid.edge, pattern.grid.size) == ("torus", (11, 8, 1))
    assert places(pattern.cells) == shifted(GLIDER, *corner)


def test_all_255_states():
    pattern = read_pattern("x = 0, y = 0, rule = /2/256\nAX2pA.yOq!")
    assert list(states(pattern.cells).values()) == [1, 24, 25, 25, 255, 1]


@pytest.mark.parametrize("piece", range(1, 9))
def test_the_pieces_in_which_data_is_decoded_leave_no_seam(monkeypatch, piece):
    text = "3D version=1\nx=0 y=0 z=0 rule=4/4/60/M\n12pA3.qB$11.2A2$pC2/$.x10B/3$A!"
    whole = states(read_pattern(text).cells)
    monkeypatch.setattr(rle_decode, "_CHUNK", piece)
    assert states(read_pattern(text).cells) == whole
    assert (len(whole), whole[15, 0, 0], whole[0, 3, 3]) == (28, 50, 1)


def test_generations_of_any_size():
    assert read_pattern(f"#CXRLE Gen={2**70}\no!").generation == 2**70
    assert read_pattern("[M2]\n#G 77\n*$").generation == 77


def test_rle3():
    pattern = read_pattern(
        "3D version=1 size=9 pos=1,2,3 gen=5 a=b\nx=2 y=2 z=3 rule=3d4,5/5\no$bo2/o!"
    )
    assert places(pattern.cells) == {(1, 2, 3), (2, 3, 3), (1, 2, 5)}
    assert (pattern.grid.edge, pattern.grid.size, pattern.generation) == ("torus", (9, 9, 9), 5)
    assert pattern.rule == parse_rule("4555")


@pytest.mark.parametrize(
    ("field", "side", "warns"), [("", 100, 0), ("size=1", 3, 1), ("size=300", 100, 1)]
)
def test_rle3_sizes_are_gollys(field, side, warns):
    pattern = read_pattern(f"3D version=1 {field}\nx=1 y=1 z=1\no!")
    assert (pattern.grid.size, len(pattern.warnings)) == ((side,) * 3, warns)


def test_the_samples_of_what_we_have_written_still_read():
    world = place(read_file(SAMPLES / "volume-life3d.1.rle3")).world
    assert (world.rule, world.edge, world.size) == (parse_rule("4/4/30/M"), "dead", (6, 5, 4))
    assert world.generation == 12
    expected = {(1, 2, 1): 1, (3, 2, 1): 2, (1, 3, 1): 29, (2, 3, 1): 29, (2, 2, 3): 3}
    assert states(world.cells()) == expected
    world = place(read_file(SAMPLES / "board.rle")).world
    assert (world.rule, world.edge, world.size) == (HIGHLIFE, "dead", (20, 10, 1))
    assert (world.generation, places(world.cells())) == (12, shifted(GLIDER, 6, 6))


@pytest.mark.parametrize("text", ["bo$2bo$3o", "[M2]\n*$\n**$\n4 1 0 0 0"])
def test_a_file_that_may_be_cut_short_opens_with_a_warning(text):
    (warning,) = read_pattern(text).warnings
    assert "cut short" in warning


@pytest.mark.parametrize(
    "text",
    [
        "#N Ship\n#O Kim\n#C one\n#C [[ ZOOM 4\n#C GPS 9 ]]\n#CXRLE Gen=1\n#c <b>two</b>\nx=1\no!",
        "#N Ship\n#O Kim\none\nx=1\no! <b>two</b> [[ STOP 3 ]]\nx = 1\no!",
        "!Name: Ship\n!Author: Kim\n!one\n! <b>two</b>\nO",
        "#Life 1.05\n#D Name: Ship\n#D Author: Kim\n#D one\n#N\n#P 0 0\n*\n#D <b>two</b>",
        "[M2]\n#R B3/S23\n#N Ship\n#O Kim\n#C one\n#C <b>two</b>\n*$",
    ],
)
def test_name_author_and_comments(text):
    pattern = read_pattern(text)
    assert (pattern.about.name, pattern.about.author) == ("Ship", "Kim")
    assert pattern.about.readable_comments == ("one", "<b>two</b>")


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("表示ソフト（Ａ）の試験！", "utf-8"),
        ("表示ソフト（Ａ）の試験！", "cp932"),
        ("銀河", "cp932"),
        ("船", "cp932"),
        ("Ekström and Frédéric’s café…", "cp1252"),
        ("Frédéric à Genève", "latin-1"),
    ],
)
def test_comments_keep_their_words(comment, encoding):
    assert read_pattern(f"#C {comment}\n{RLE}".encode(encoding)).about.comments == (comment,)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_byte_order_mark_is_refused_with_advice(encoding):
    with pytest.raises(LifeError, match="no byte-order mark, save it as UTF-8"):
        read_pattern(RLE.encode(encoding))


def test_a_very_short_latin1_comment_leaves_the_cells_alone():
    assert places(read_pattern(f"#C Frédéric\n{RLE}".encode("latin-1")).cells) == GLIDER


def test_comments_cannot_steer_a_terminal():
    assert read_pattern("#N a\x1b[2Jb\x85c\no!").about.name == "a [2Jb c"


def test_decode_text_unifies_line_ends():
    assert decode_text("あ\r\nb\rc\n".encode("utf-16")) == "あ\nb\nc\n"


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", None, "empty"),
        (b" \r\n\x1a", None, "empty"),
        ("Water the plants.\n", None, "not a pattern"),
        ("#C only a comment", None, "not a pattern"),
        ("1 2\n3 4\n", None, "not a pattern"),
        (bytes(range(256)), None, "not a pattern"),
        (b"PK\x03\x04", None, "zip"),
        (gzip.compress(RLE.encode(), mtime=0)[:-9], None, "incomplete"),
        (b"\x1f\x8b" + bytes(30), None, "damaged"),
        ("#MCell 4.20\n#BOARD wide\n#L A", 2, "#BOARD"),
        ("#C\nx = 1, y = 1, rule = MyTable\no!", 2, "MyTable.rule"),
        ("x = 1, y = 1, rule = B3/S23:K4*,4*\no!", 1, "Klein"),
        ("x = 1, y = 1, rule = B3/S23" + " " * 20_000 + "4\no!", 1, "too long"),
        ("x = 1, y = 1, rule: B36/S23\no!", 1, "not a whole number"),
        ("x = 1, y = 1\n", 1, "No cell data"),
        ("x = 1, y = 1\no$\n#C\n\no?o!", 5, "'?'"),
        ("x = 1, y = 1\no/o!", 2, "'/'"),
        ("x = 1, y = 1, rule = /2/3\nAB $\n\n B\nC!", 5, "state 3"),
        ("x = 1, y = 1, rule = /2/256\nyX!", 2, "state 264"),
        ("#CXRLE Gen=-1\no!", 1, "generation"),
        ("#CXRLE Pos=1\no!", 1, "2 numbers"),
        ("!\n.O\n.X", 3, "'X'"),
        ("!\n. O .", 2, "' '"),
        ("#Life 1.05\n#P 0 x\n*", 2, "'x'"),
        ("#Life 1.05\n#P 0 0\n3*", 3, "'3'"),
        ("#Life 1.06\n0 0\n1 1 1", 3, "2 numbers"),
        ("#Life 1.06\n0 0\n1.5 1", 3, "'1.5'"),
        ("[M2]\n*$\n5 1 0 0 0", 3, "earlier nodes"),
        ("[M2]\n4 1 0 0 0", 2, "earlier nodes"),
        ("[M2]\n1 0 1 2 3", 2, "state 3 is too high"),
        ("[M2]\n*********$", 2, "not a macrocell node"),
        ("3D version=2\nx=1 y=1 z=1\no!", 1, "version"),
        ("3D version=1\no!", 1, "missing"),
        ("3D version=life3d.1 size=4,4,4 edge=klein\nx=1\no!", 1, "klein"),
        ("3D version=1\nx=1 y=1 z=1 rule=B3/S23\no!", 2, "3D rule"),
        ("3D version=1\nx=1 y=1 z=1 rule=BusyBoxes\no!", 2, "BusyBoxes"),
        ("yl144_1_16_afb5", 1, "xs, xp or xq"),
        ("xp2_3_3", 1, "Multi-state"),
        ("xs5_33", 1, "4 cells"),
        ("xp2_7y", 1, "not well formed"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_the_file_the_line_and_the_cause(data, line, cause):
    with pytest.raises(LifeError) as refusal:
        read_pattern(data, "a.rle")
    assert str(refusal.value).startswith(f"a.rle, line {line}: " if line else "a.rle: ")
    assert cause in str(refusal.value)


def test_files_that_cannot_be_opened(tmp_path):
    with pytest.raises(LifeError, match=r"gone\.rle: There is no such file"):
        read_file(tmp_path / "gone.rle")
    with pytest.raises(LifeError, match=r"folder|cannot be read"):
        read_file(tmp_path)


@pytest.mark.parametrize(
    "text", ["x = 3, y = 1, r = {}\n3o!", "#R {}\nx = 3, y = 1\n3o!", "!Rule: {}\nOOO"]
)
def test_a_rule_named_where_it_does_not_count_is_warned_of(text):
    assert "B36/S23" in read_pattern(text.format("B36/S23")).warnings[0]
    assert read_pattern(text.format("B3/S23")).warnings == ()


def test_a_space_after_map_does_not_make_its_padding_a_field():
    pattern = read_pattern(f"x = 1, y = 1, rule = MAP {LOPSIDED[3:]}==:T0,9\no!")
    assert (str(pattern.rule), pattern.grid.suffix) == (LOPSIDED, ":T0,9")
