"""A pupil who starts while the class folder is away cannot see their earlier work."""

import pytest

from life3d.app.commands import exercises
from life3d.learn.classroom.classroom import Classroom
from tests.app.headless import Headless
from tests.worlds import places


def sit_down(folder, unit):
    classroom = Classroom(folder, may_be_away=True)
    classroom.join()
    pupil = Headless(pupil=classroom.pupil("Aoi"))
    pupil.greeting = pupil.words()
    pupil.do(lambda: exercises.begin(pupil.app, unit))
    return pupil


@pytest.mark.parametrize("is_back_in_time", [False, True])
def test_new_work_does_not_replace_the_earlier(tmp_path, is_back_in_time):
    (folder := tmp_path / "class").mkdir()
    first = sit_down(folder, "blink-3")
    first.click(0, 0)
    first.click(1, 0)
    first.app.save_all()

    away = folder.rename(tmp_path / "away")
    second = sit_down(folder, "blink-3")
    assert "Your earlier work is safe" in second.greeting
    if is_back_in_time:
        away.rename(folder)
    second.click(2, 0)
    second.app.save_all()
    if not is_back_in_time:
        away.rename(folder)

    third = sit_down(folder, "blink-3")
    assert places(third.game.world) == {(0, 0), (1, 0), (2, 0)}
    third.click(0, 0)
    third.app.save_all()
    assert places(sit_down(folder, "blink-3").game.world) == {(1, 0), (2, 0)}
