"""Does the first lesson as a pupil would, and prints the toolkits that it needed."""

import sys

from life3d.learn.course import FIRST_LESSON
from tests.app.headless import Headless
from tests.app.pupil import do_step

pupil = Headless()
pupil.push("Start here")
lesson = pupil.game.exercise.lesson
steps = lesson.step[: lesson.length]
for number, step in enumerate(steps, 1):
    assert f"{number} / {len(steps)}" in pupil.words() and str(step.say) in pupil.words()
    do_step(pupil)
    if number < len(steps):
        pupil.push("Next")
assert "You have finished this lesson." in pupil.words()
pupil.wait(2)
assert Headless().game.preferences.solved == {FIRST_LESSON}
toolkits = {"PySide6", "pyvista", "pyvistaqt", "vtk", "vtkmodules"} & sys.modules.keys()
print(sorted(toolkits))
