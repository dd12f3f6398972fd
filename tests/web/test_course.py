"""Finishes every lesson and puzzle in Chromium, by touch alone."""

import pytest

from life3d import i18n
from life3d.engine import Box
from life3d.game.looks.look import Spot
from life3d.game.looks.view_table import VIEWS
from life3d.i18n import _
from life3d.learn.course import LESSON, shipped_course
from tests.web.browser import PHONE, TABLET, UPRIGHT
from tests.worlds import changing, neighbours, places

UNITS = shipped_course().units
LESSONS = [id for id in UNITS if id.startswith(LESSON)]
PUZZLES = [id for id in UNITS if id not in LESSONS]
CARD = "#exercise"


def is_done(tab):
    return tab.ask("game.exercise.task.done")


def play(tab, is_far_enough):
    tab.ask("game.set_look(pace=0.004)")  # as Fast does, but sooner still
    tab.push(_("Play"), within=CARD, settle=False)
    tab.until(is_far_enough)
    tab.ask("app.perform(game.pause)")
    tab.settle()


def predict(tab):
    tab.tap(*changing(tab.cells))
    tab.push(_("Step"), within=CARD)


def trace(tab, step):
    layer = f"game.timeline.trail[{-1 if step.tool == 'ancestors' else 2}]"
    cells, generation = tab.ask(f"({layer}.cells().xyz.tolist(), {layer}.generation)")
    x, y, _z = max(cells, key=lambda cell: cell[::-1])
    tab.tap((x, y + 0.49, generation - tab.counts[0] + 0.5))  # on its front face


def do_step(tab, step):
    if step.do == "count":
        tab.push(str(neighbours(tab.cells, *step.point)), within=CARD)
    elif step.do == "choose":
        tab.push(str(step.choices[(step.answer or 1) - 1]), within=CARD)
    elif step.do == "predict":
        predict(tab)
    elif step.do == "practise":
        for _round in range(2):
            predict(tab)
            tab.push(_("Next"), within=CARD)
        predict(tab)
    elif step.do == "step":
        tab.push(*[_("Step")] * (step.until - tab.counts[0] if step.until else 1), within=CARD)
    elif step.do == "play":
        play(tab, lambda: is_done(tab))
    elif step.do == "draw" and step.outline:
        stage = Box(*map(tuple, tab.ask("(game.exercise.stage.corner, game.exercise.stage.size)")))
        tab.tap(*places(step.outlined(stage)))
    elif step.do == "draw":
        tab.drag((tab.pixel(14, 8), tab.pixel(20, 8)))
        play(tab, lambda: is_done(tab))
    elif step.do == "write":
        tab.page.get_by_label(_("Write it in your own words")).fill("0.6")
        tab.push(_("Done"), within=CARD)
    elif step.do in ("experiment", "improve"):
        tab.push(*[_("Add a sentence")] * (step.do == "improve"), _("Experiment"), within="#panel")
        tab.page.get_by_label(_("Trials at each value")).fill("1")
        tab.page.keyboard.press("Enter")
        tab.push(_("Run the experiment"), within=CARD)
        tab.until(lambda: is_done(tab))
        tab.settle()
    elif step.do == "view":
        tab.push(VIEWS[step.to].label_for(tab.ask("game.world.edge")), within=CARD)
    elif step.do == "trace":
        trace(tab, step)
    else:
        for length in range(1, 13):
            tab.push(_("A row of {length}").format(length=length))
            play(tab, lambda length=length: tab.ask(f"{length} in game.exercise.task.table"))


def check_card(tab):
    """All of the card is on the screen, with nothing to scroll."""
    assert tab.page.locator(CARD).evaluate(
        "card => card.scrollHeight <= card.clientHeight && card.scrollWidth <= card.clientWidth"
    ), tab.words(CARD)


@pytest.mark.parametrize(
    ("ids", "size", "language"), [(LESSONS[::2], PHONE, "ja"), (LESSONS[1::2], UPRIGHT, "en")]
)
def test_every_lesson_is_finished_by_touch(visit, ids, size, language):
    i18n.set_language(language)
    tab = visit("", size, locale=language)
    for id in ids:
        tab.links_to(f"lesson={id.removeprefix(LESSON)}")
        for index, step in enumerate(UNITS[id].step[: UNITS[id].length]):
            if index:
                tab.push(_("Next"), within=CARD)
            assert tab.ask("(game.exercise.id, game.exercise.step)") == [id, index]
            assert str(step.say)[:3].replace("Cli", "Tap") in tab.words(CARD)
            check_card(tab)
            do_step(tab, step)
            check_card(tab)
    assert tab.reload().ask("sorted(game.preferences.solved)") == sorted(ids)


def answer(tab, puzzle):
    if isinstance(spot := puzzle.example, Spot):
        tab.push(*[_("Step back")] * (puzzle.height - spot.generation), within="#panel")
        tab.tap((*spot.cell, 1))
    elif puzzle.piece:
        for shape in puzzle.example:
            tab.tap((shape.at[0] + 1, shape.at[1] + 1))
            tab.push(*[_("Rotate")] * shape.turns, _("Place"))
    else:
        cells = puzzle.solution if puzzle.height else puzzle.solution.rotated().moved((1, 0, 0))
        for cell in sorted(places(cells), key=lambda cell: cell[1]):
            tab.tap(cell)


@pytest.mark.parametrize(
    ("ids", "size", "language"), [(PUZZLES[::2], PHONE, "en"), (PUZZLES[1::2], TABLET, "ja")]
)
def test_every_puzzle_is_solved_by_touch(visit, ids, size, language):
    i18n.set_language(language)
    tab = visit("", size, locale=language)
    for id in ids:
        tab.links_to(f"lesson={id}")
        answer(tab, UNITS[id])
        assert id not in tab.ask("list(game.preferences.solved)")
        tab.push(_("Check"), settle=False)
        tab.until(lambda: tab.ask("bool(game.playing or game.exercise.verdict)"))
        tab.ask("game.playing and game.play(game.goal, 0.004)")  # the same check, played quicker
        tab.settle()
        assert id in tab.ask("list(game.preferences.solved)"), tab.words(CARD)
        check_card(tab)
    assert tab.reload().ask("sorted(game.preferences.solved)") == sorted(ids)
