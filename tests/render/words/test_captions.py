import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from life3d.render.words.caption_lines import broken
from life3d.render.words.captions import captioned, plates_for
from life3d.views.colours.theme import DARK
from life3d.views.lettering import ScreenText


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("It fits.", 20, ["It fits."]),
        ("one two three four five six", 24, ["one two three", "four five six"]),
        ("It walks! This is a glider.", 22, ["It walks!", "This is a glider."]),
        ("kept\n  apart ", 40, ["kept", "apart"]),
        ("歩きました！これがグライダーです。", 12, ["歩きました！", "これがグライダーです。"]),
        ("新しいグライダーを撃ち出します", 10, ["新しいグライダーを", "撃ち出します"]),
        ("答えは1103世代です", 9, ["答えは", "1103世代です"]),
        ("グライダー銃を作り続ける機械です。", 14, ["グライダー銃を", "作り続ける機械です。"]),
        ("進むかたちを「宇宙船」とよぶ", 8, ["進むかたちを", "「宇宙船」とよぶ"]),
    ],
)
def test_lines_break_where_a_reader_would_pause(text, width, lines):
    assert broken(text, width, len) == lines


@given(
    st.lists(st.sampled_from(["あ", "字。", "ショ", "「語」", "ab ", "ター、"])), st.integers(4, 12)
)
def test_no_line_is_too_wide_or_starts_with_a_closing_mark(pieces, width):
    lines = broken(text := "".join(pieces), width, len)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    for line in lines:
        assert len(line) <= width
        assert line[0] not in "。、」ーョ"
        assert line[-1] != "「"


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280), (3840, 2160)])
@pytest.mark.parametrize("text", ["A long caption. " * 8, "とても長い説明の文です。" * 6, "W" * 90])
def test_a_caption_stays_in_the_lower_half_of_the_picture(size, text):
    plates = plates_for([ScreenText("caption", (text, "beneath"))], size, DARK)
    letters = np.asarray(captioned(Image.new("RGB", size), plates)).max(axis=2) > 100
    y, x = np.nonzero(letters)
    assert 0 < x.min() < x.max() < size[0] - 10
    assert size[1] / 2 < y.min() < y.max() < size[1] - 10


def test_words_are_painted_as_strongly_as_asked():
    black = Image.new("RGB", (640, 360))
    brightest = [
        np.asarray(
            captioned(
                black, plates_for([ScreenText("caption", ("Hill",), opacity)], black.size, DARK)
            )
        ).max()
        for opacity in (0, 0.5, 1)
    ]
    assert brightest == pytest.approx([0, 128, 255], abs=8)


@pytest.mark.skipif(not shutil.which("fc-match"), reason="needs fontconfig")
@pytest.mark.parametrize("letters", ["אב", "سم", "łę"])
def test_a_script_that_the_japanese_font_lacks_is_not_shown_as_boxes(letters):
    one, other = (
        captioned(
            Image.new("RGB", (640, 360)),
            plates_for([ScreenText("title", (letter,))], (640, 360), DARK),
        )
        for letter in letters
    )
    assert one != other


@pytest.mark.skipif(not shutil.which("fc-match"), reason="needs fontconfig")
@pytest.mark.parametrize("place", ["title", "caption"])
@pytest.mark.parametrize(
    "texts",
    [
        ("東京 Tōkyō", "京都 Tōkyō"),
        ("エルデシュ（Erdős）の問題", "エルデシュ（Erdős）の予想"),
        ("エルデシュ（Erdős）の問題", "エルデシュ（Erdűs）の問題"),
    ],
)
def test_japanese_and_accented_letters_in_one_line_are_not_boxes(place, texts):
    black = Image.new("RGB", (640, 360))
    one, other = (
        captioned(black, plates_for([ScreenText(place, (text,))], black.size, DARK))
        for text in texts
    )
    assert one != other
