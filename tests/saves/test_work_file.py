import time
from pathlib import Path

import pytest

from life3d.game import Achievements
from life3d.saves.work_file import WORK_ENDING
from tests.app.headless import Headless
from tests.worlds import places

SAMPLE = Path(__file__).with_name("samples") / "work-1.life3dwork"


def open_file(user, path):
    user.push("File", "Open…")
    user.answer_with_file(path)
    user.wait(2)


def save_work(user, path):
    user.push("File", "Save all my work…")
    user.answer_with_file(path)
    user.wait(2)


def populations(user):
    return sorted(board.label.population for board in user.app.records.my_boards.boards())


def test_a_file_of_version_1_brings_its_boards_and_progress():
    user = Headless()
    open_file(user, SAMPLE)
    assert (user.game.world.population, populations(user)) == (3, [3])
    assert Headless().game.preferences.solved == {"still-4"}
    assert len(user.game.left_at["still-4"].work[0].cells) == 4


def test_an_old_file_takes_nothing_from_later_work(tmp_path):
    user, file = Headless(), tmp_path / f"mine{WORK_ENDING}"
    user.push("Reset")
    user.click(30, 30)
    user.do(lambda: user.game.achieve(Achievements(attempts={"hoop": 1})))
    save_work(user, file)
    user.click(34, 30)
    user.do(lambda: user.game.achieve(Achievements(attempts={"hoop": 1})))
    for _twice in range(2):
        open_file(user, file)
    assert (places(user.game.world), populations(user)) == ({(30, 30)}, [1, 2])
    assert Headless().game.preferences.attempts == {"hoop": 2}


@pytest.mark.parametrize("length", [0, 100, -30])
def test_a_damaged_file_is_refused_whole(tmp_path, length):
    (file := tmp_path / f"cut{WORK_ENDING}").write_bytes(SAMPLE.read_bytes()[:length])
    user = Headless()
    before = user.game.world
    open_file(user, file)
    assert "cut.life3dwork: This file of work is damaged" in user.words()
    assert (user.game.world, populations(user)) == (before, [])


def test_a_later_file_adds_to_an_earlier_one_that_was_opened_first(tmp_path, monkeypatch):
    user, files = Headless(), [tmp_path / f"{id}{WORK_ENDING}" for id in ("hoop", "pillar")]
    for file in files:
        user.do(lambda file=file: user.game.achieve(Achievements(solved=frozenset([file.stem]))))
        save_work(user, file)
        time.sleep(0.02)  # a file's time is only so fine
    monkeypatch.setenv("LIFE3D_HOME", str(tmp_path / "elsewhere"))
    other = Headless()
    for file in files:
        open_file(other, file)
    assert other.game.preferences.solved == {"hoop", "pillar"}
