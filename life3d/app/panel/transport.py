"""The controls that are always in sight: play, step, the timeline, the speed and the view."""

from life3d.app.app import App
from life3d.app.buttons import action_button, section_opener, view_buttons
from life3d.app.controls import CheckBox, Control, Field, Number, Row, Slider, Space, labelled
from life3d.app.panel.fields import count_field
from life3d.game import PACES, Game, commands
from life3d.i18n import _
from life3d.learn.lessons.session import lesson_in

_NOTCHES = 1_000_000  # a run can outgrow a slider's 32 bits


def transport(app: App) -> list[Control]:
    rewind, preview = (action_button(app, id, "segment") for id in ("rewind", "preview"))
    controls: list[Control]
    if lesson_in(app.game):  # its card has Play and Step; two rows keep the page below in place
        controls = [preview, rewind]
    else:
        play = Row(action_button(app, "play", "primary"), action_button(app, "step"))
        controls = [play, Row(rewind, preview)]
    back, full_screen = (action_button(app, id, "icon") for id in ("back", "full-screen"))
    controls += [Row(back, _timeline(app.game), full_screen), *_speed(app)]
    views: list[Control] = [*view_buttons(app)] or [Space()]
    camera = (action_button(app, id, "icon") for id in ("top", "fit"))
    return [*controls, Row(*views, *camera, id="views")]


def _timeline(game: Game) -> Slider:
    first = game.timeline.start.generation
    length = game.timeline.furthest - first
    notches = min(length, _NOTCHES)
    return Slider(
        _("Timeline"),
        (game.world.generation - first) * notches // max(1, length),
        notches,
        lambda notch: game.head_for(first + notch * length // max(1, notches)),
        why_disabled=None if length else _("Nothing has been played yet."),
    )


def _speed(app: App) -> list[Control]:
    """The four usual speeds, and folded under them all other ways to go faster or slower."""
    game = app.game
    opener = section_opener(app, "speed", _("Other speeds"))
    opener.style = "icon"
    controls: list[Control] = [Row(*(action_button(app, id, "segment") for id in PACES), opener)]
    if not opener.checked:
        return controls
    name = _("Seconds a generation")
    pace = Number(name, game.look.pace, (0, 60), lambda pace: game.set_look(pace=pace), 0.05)
    controls.append(labelled(pace))
    if not game.mode.teaches:
        controls.append(labelled(_step_size(game), _doubling(game)))
    return controls


def _step_size(game: Game) -> Field:
    tip = _("The generations that Play and Step take at a time, such as 30 or 2^20")
    return count_field(_("Step size"), game.look.step, lambda size: game.set_look(step=size), tip)


def _doubling(game: Game) -> CheckBox:
    return CheckBox(
        _("Doubling"),
        game.look.doubling,
        lambda on: commands.set_doubling(game, on),
        tip=_("Each step is as long as all before it"),
    )
