import os
import subprocess
import sys

import pypdfium2
import pytest

from life3d.widgets.worksheet import exercises
from tests.learn.puzzles.test_puzzles import step
from tests.worlds import places

DOTS = 4  # to a millimetre


def sheet(folder, *options):
    """The page, from a process that has no display."""
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-m", "life3d", "worksheet", *options, "-o", "a.pdf"]
    subprocess.run(command, cwd=folder, env=bare, check=True)
    with pypdfium2.PdfDocument((folder / "a.pdf").read_bytes()) as pdf:
        [page] = pdf
        assert page.get_size() == pytest.approx((595, 842), abs=1)
        return page.render(DOTS * 25.4 / 72).to_pil().convert(
            "L"
        ), page.get_textpage().get_text_range()


def shaded(picture, number, is_next):
    row, column = divmod(number, 2)
    left, top = 15 + column * 95.4 + is_next * 46.8, 89 + row * 50
    corners = {
        (x, y): (left + x * 6.3 + 0.7, top + y * 6.3 + 0.7) for x in range(6) for y in range(6)
    }
    return {c for c, (x, y) in corners.items() if picture.getpixel((x * DOTS, y * DOTS)) < 220}


def test_the_answer_sheet_shows_the_next_generation_of_each_exercise(tmp_path):
    questions, words = sheet(tmp_path, "--seed", "7", "--lang", "ja")
    answers, _words = sheet(tmp_path, "--seed", "7", "--answers")
    assert "プリント" in words
    for number in range(8):
        now = shaded(questions, number, False)
        assert len(now) > 2
        assert shaded(answers, number, False) == now
        assert shaded(questions, number, True) == set()
        assert shaded(answers, number, True) == step(now)


def test_each_seed_gives_other_exercises():
    assert len({frozenset(places(exercises(seed)[-1])) for seed in range(10)}) == 10
