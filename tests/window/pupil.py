"""Does lessons and puzzles through the real window, working out the answers by itself."""

from PySide6.QtWidgets import QAbstractButton, QLabel

from life3d.engine import LIFE
from life3d.game.looks.look import Spot
from life3d.game.looks.view_table import VIEWS
from life3d.i18n import _
from tests import reference
from tests.worlds import places

QUICK = 0.004  # seconds a generation


def next_of(world):
    cells = reference.as_dict(world.cells())
    return {cell[:2] for cell in reference.step(cells, LIFE, world.edge, world.size, 0)}


def neighbours(world, x, y):
    return sum(max(abs(a - x), abs(b - y)) == 1 for a, b in places(world))


def check_coach(life):
    """Nothing on the card is clipped, and it has not grown over the board."""
    coach = life.card("exercise")
    assert coach.height() == (210 if life.game.preferences.large_text else 158), life.texts()
    for label in filter(QLabel.isVisible, coach.findChildren(QLabel)):
        assert label.heightForWidth(label.width()) <= label.height(), label.text()
    for button in filter(QAbstractButton.isVisible, coach.findChildren(QAbstractButton)):
        assert button.fontMetrics().horizontalAdvance(button.text()) < button.width(), button.text()


def play(life, until):
    """The card's Play, hurried."""
    life.game.set_look(pace=QUICK)
    life.coach("Play", settle=False)  # a slow machine never rests while it plays
    life.until(until)
    life.app.perform(life.game.pause)
    life.settle()


def predict(life):
    for cell in places(life.world) ^ next_of(life.world):
        life.click(*cell)
    life.coach("Step")


def do_step(life):
    lesson = life.game.exercise
    step, task = lesson.lesson.step[lesson.step], lesson.task
    if step.do == "count":
        life.coach(str(neighbours(life.world, *step.point)))
    elif step.do == "choose":
        life.coach(str(step.choices[(step.answer or 1) - 1]))
    elif step.do == "predict":
        predict(life)
    elif step.do == "practise":
        for _round in range(2):
            predict(life)
            life.coach("Next")
        predict(life)
    elif step.do == "step":
        for _generation in range((step.until or life.world.generation + 1) - life.world.generation):
            life.coach("Step")
    elif step.do == "play":
        play(life, lambda: task.done)
    elif step.do == "draw" and step.outline:
        for cell in places(step.outlined(lesson.stage)):
            life.click(*cell)
    elif step.do == "draw":
        life.drag(life.pixel(14, 8), life.pixel(20, 8))
        play(life, lambda: task.done)
    elif step.do == "write":
        life.type(_("Write it in your own words"), "0.6")
    elif step.do in ("experiment", "improve"):
        life.push(*[_("Add a sentence")] * (step.do == "improve"), _("Experiment"))
        life.control(_("Trials at each value")).setValue(1)
        life.coach("Run the experiment")
        life.until(lambda: task.done)
        life.settle()
    elif step.do == "view":
        life.coach(VIEWS[step.to].label_for(life.world.edge))
    elif step.do == "trace":
        layer = life.game.timeline.trail[-1 if step.tool == "ancestors" else 2]
        click_cube(life, *max(places(layer), key=lambda cell: cell[::-1]), layer.generation)
    else:
        for length in range(1, 13):
            life.push(_("A row of {length}").format(length=length))
            play(life, lambda length=length: length in task.table)


def click_cube(life, x, y, generation):
    """On its front face."""
    life.click(x, y + 0.49, generation - life.world.generation + 0.5)


def place_piece(life, shape):
    wanted = places(shape.cells((0, 0, 0)))
    life.click(shape.at[0] + 1, shape.at[1] + 1)
    for _turn in range(shape.turns):
        life.push(_("Rotate"))
    life.push(_("Place"))
    assert wanted <= places(life.world)


def answer(life, puzzle):
    if isinstance(spot := puzzle.example, Spot):
        life.press(*["B"] * (puzzle.height - spot.generation))
        life.click(*spot.cell, 1)
    elif puzzle.piece:
        for shape in puzzle.example:
            place_piece(life, shape)
    else:
        cells = puzzle.solution if puzzle.height else puzzle.solution.rotated().moved((1, 0, 0))
        for cell in sorted(places(cells), key=lambda cell: cell[1]):
            life.click(*cell)


def check(life):
    life.click_on(life.control(_("Check"), QAbstractButton))
    life.until(lambda: life.game.playing or life.game.exercise.verdict)
    if life.game.playing:
        life.game.play(life.game.goal, QUICK)  # the same check, played quicker
    life.settle()
