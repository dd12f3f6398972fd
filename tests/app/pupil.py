"""Does lessons and puzzles with no screen, working out the answers by itself."""

from life3d.app.commands import exercises
from tests.app.headless import Headless
from tests.worlds import changing, neighbours, places


def run_experiment(pupil, trials):
    pupil.push("Experiment")
    pupil.do(lambda: pupil.control("Trials at each value").change(trials))
    pupil.push("Run the experiment")


def do_step(pupil):
    step = pupil.game.exercise.lesson.step[pupil.game.exercise.step]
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
        pupil.push(*["Step"] * (step.until - pupil.game.world.generation if step.until else 1))
    elif step.do == "write":
        pupil.do(lambda: pupil.control("Write it in your own words").enter("About 0.6"))
    elif step.do in ("experiment", "improve"):
        pupil.push(*["Add a sentence"] * (step.do == "improve"))
        run_experiment(pupil, trials=1)
    elif step.do == "view":
        pupil.push(pupil.game.exercise.task.choices[0])
    elif step.do == "draw" and step.outline:
        for cell in places(step.outlined(pupil.game.exercise.stage)):
            pupil.click(*cell)
    else:
        if step.do == "draw":
            start, end = pupil.pixel(14, 8), pupil.pixel(20, 8)
            pupil.touch(("press", start), ("move", end), ("lift", end))
        pupil.push("Play")
        pupil.wait(10)


def begin(pupil, id):
    pupil.do(lambda: exercises.begin(pupil.app, id))


def do_steps(pupil, count):
    for _step in range(count):
        do_step(pupil)
        pupil.push("Next")


def do_lesson(pupil, id):
    begin(pupil, id)
    do_steps(pupil, pupil.game.exercise.lesson.length - 1)
    do_step(pupil)


def miss(pupil):
    """Pick a wrong answer."""
    lesson = pupil.game.exercise
    step = lesson.lesson.step[lesson.step]
    pupil.push("8" if step.do == "count" else lesson.task.choices[step.answer % len(step.choices)])


def try_cells(pupil, *cells):
    for cell in cells:
        pupil.click(*cell)
    pupil.push("Check")
    pupil.wait(30)


def seated(classroom, name):
    return Headless(pupil=classroom.admit(name, f"device of {name}"))
