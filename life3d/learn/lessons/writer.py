"""Makes the steps of a teacher's lesson from what is on the board."""

from collections.abc import Sequence
from typing import Any

from life3d.engine import World
from life3d.errors import LifeError, refuse
from life3d.i18n import _
from life3d.learn.layout import drawn_shape, shape_text, why_no_shape
from life3d.learn.lessons.lesson import Doing

_PLAYED = 30  # generations that a step plays, or lets the pupil play
_MARGINS: dict[Doing, int] = {"predict": 2, "draw": 8}  # empty squares round the shape
_USUAL_MARGIN = 6


def step_from(
    world: World, do: Doing, say: str, then: str, choices: Sequence[str], answer: int | None
) -> dict[str, Any]:
    """Return the step's keys. `answer` counts the choices from 1."""
    if not say.strip():
        raise LifeError(_("First write what the pupil is to read."))
    step: dict[str, Any] = {"do": do, "say": say.strip()}
    board: dict[str, Any] = {"size": [21, 13], "edge": "infinite"}
    if world.population or do not in ("draw", "write"):
        refuse(why_no_shape(world))
        shape, margin = drawn_shape(world), _MARGINS.get(do, _USUAL_MARGIN)
        board["size"] = [side + 2 * margin for side in shape.extent[:2]]
        board["shapes"] = [{"shape": shape_text(shape)}]
    if do == "play":
        step["until"] = _PLAYED
    if do == "choose":
        given = [choice.strip() for choice in choices if choice.strip()]
        if len(given) < 2 or (answer and not choices[answer - 1].strip()):
            raise LifeError(_("Write at least two choices, and the right one among them."))
        step["choices"] = given
        if answer:
            step["answer"] = given.index(choices[answer - 1].strip()) + 1
            step["until"] = _PLAYED
    return step | {"board": board} | ({"then": then.strip()} if then.strip() else {})


def lesson_from(title: str, steps: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Return the lesson's keys. If its last step has a right answer, that earns the tick."""
    *others, last = steps
    is_judged = last["do"] == "predict" or "answer" in last
    return {
        "version": 2,
        "title": title,
        "step": [*others, last | {"check": True} if is_judged else last],
    }
