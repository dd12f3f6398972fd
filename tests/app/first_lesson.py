"""Does the first lesson as a pupil would, and prints the toolkits that it needed."""

import sys

from life3d.learn.course import FIRST_LESSON
from tests.app.headless import Headless
from tests.worlds import changing, neighbours, places


def do_step(pupil, step):
    cells = places(pupil.game.world)
    if step.do == "count":
        pupil.push(str(neighbours(cells, *step.point)))
    elif step.do == "choose":
        pupil.push(str(step.choices[(step.answer or 1) - 1]))
    elif step.do == "predict":
        for cell in changing(cells):
            pupil.click(*cell)
        pupil.push("Step")
    elif step.do == "step":
        pupil.push("Step")
    elif step.do == "draw" and step.outline:
        for cell in places(step.outlined(pupil.game.exercise.stage)):
            pupil.click(*cell)
    else:
        if step.do == "draw":
            start, end = pupil.pixel(14, 8), pupil.pixel(20, 8)
            pupil.touch(("press", start), ("move", end), ("lift", end))
        pupil.push("Play")
        pupil.wait(10)


pupil = Headless()
pupil.push("Start here")
steps = pupil.game.exercise.lesson.step
for number, step in enumerate(steps, 1):
    assert f"{number} / {len(steps)}\n{step.say}" in pupil.words()
    do_step(pupil, step)
    if number < len(steps):
        pupil.push("Next")
assert "You have finished this lesson." in pupil.words()
pupil.wait(2)
assert Headless().game.preferences.solved == {FIRST_LESSON}
toolkits = {"PySide6", "pyvista", "pyvistaqt", "vtk", "vtkmodules"} & sys.modules.keys()
print(sorted(toolkits))
