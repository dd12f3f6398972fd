"""The rule's controls: presets, a text field, and a switch for each count of neighbours."""

from collections.abc import Callable, Set
from functools import partial

from life3d.app.app import App
from life3d.app.commands import board
from life3d.app.controls import Button, Control, Field, Row, Text, heading, in_rows
from life3d.app.panel.fields import preset_menu
from life3d.engine import LifeLikeRule, Rule
from life3d.formats import RuleFinder
from life3d.i18n import _

_EXAMPLES = "B36/S23, 345/2/4, B2-a/S12, B2/S34H, LifeHistory, WireWorld, W30, Bosco, 3D4,5/5"
_IN_A_ROW = 9


def rule_editor(app: App) -> list[Control]:
    world = app.game.world
    advice = _("Type a rule or its name, then press Enter. For example: {examples}")
    return [
        heading(_("Presets, each with a start of its own")),
        preset_menu(app, "rule", _("2D rules")),
        preset_menu(app, "volume", _("3D rules")),
        heading(_("Rule as text")),
        rule_field(app),
        Text(advice.format(examples=_EXAMPLES), "muted"),
        *(_counts(app, world.rule) if isinstance(world.rule, LifeLikeRule) else []),
    ]


def rule_field(app: App) -> Field:
    world = app.game.world
    has_usual_grid = world.grid.wraps or world.edge in ("dead", "infinite")
    return Field(
        _("Rule"),
        str(world.rule) if has_usual_grid else f"{world.rule}{world.grid.suffix}",
        lambda text: board.set_rule(app, *RuleFinder.knowing(world.rule).parse(text)),
    )


def _counts(app: App, rule: LifeLikeRule) -> list[Control]:
    def flip(birth: set[int], survival: set[int]) -> None:
        if isinstance(now := app.game.world.rule, LifeLikeRule):
            board.set_rule(app, now.with_counts(now.birth ^ birth, now.survival ^ survival))

    return [
        heading(_("Birth: live neighbours that fill an empty cell")),
        *_switches(rule, rule.birth, lambda count: flip({count}, set()), _("Birth on {count}")),
        heading(_("Survival: live neighbours that keep a cell alive")),
        *_switches(rule, rule.survival, lambda n: flip(set(), {n}), _("Survival on {count}")),
    ]


def _switches(rule: Rule, chosen: Set[int], flip: Callable[[int], None], name: str) -> list[Row]:
    buttons = []
    for count in range(len(rule.offsets) + 1):
        label, effect = name.format(count=count), partial(flip, count)
        buttons.append(Button(label, effect, "", "segment", count in chosen, face=str(count)))
    return in_rows(buttons, _IN_A_ROW)
