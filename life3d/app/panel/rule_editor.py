"""The rule's controls: presets, a text field, and a switch for each count of neighbours."""

from collections.abc import Callable, Set
from functools import partial

from life3d.app.app import App
from life3d.app.commands import board
from life3d.app.controls import Button, Control, Field, Row, Text, heading, in_rows
from life3d.app.panel.fields import preset_menu
from life3d.engine import Rule, parse_rule_and_grid
from life3d.engine.rules.life_like import life_like
from life3d.i18n import _

_EXAMPLES = "Life, B36/S23, HighLife, 345/2/4, B2-a/S12, B2/S34H, B3/S23:K60,26*, 3D4,5/5"
_IN_A_ROW = 9


def rule_editor(app: App) -> list[Control]:
    world, rule = app.game.world, life_like(app.game.world.rule)
    has_usual_grid = world.grid.wraps or world.edge in ("dead", "infinite")
    advice = _("Type a rule or its name, then press Enter. For example: {examples}")

    def flip_birth(count: int) -> None:
        now = life_like(app.game.world.rule)
        board.set_rule(app, now.with_counts(now.birth ^ {count}, now.survival))

    def flip_survival(count: int) -> None:
        now = life_like(app.game.world.rule)
        board.set_rule(app, now.with_counts(now.birth, now.survival ^ {count}))

    return [
        heading(_("Presets, each with a start of its own")),
        preset_menu(app, "rule", _("2D rules")),
        preset_menu(app, "volume", _("3D rules")),
        heading(_("Rule as text")),
        Field(
            _("Rule"),
            str(rule) if has_usual_grid else f"{rule}{world.grid.suffix}",
            lambda text: board.set_rule(app, *parse_rule_and_grid(text)[:2]),
        ),
        Text(advice.format(examples=_EXAMPLES), "muted"),
        heading(_("Birth: live neighbours that fill an empty cell")),
        *_switches(rule, rule.birth, flip_birth, _("Birth on {count}")),
        heading(_("Survival: live neighbours that keep a cell alive")),
        *_switches(rule, rule.survival, flip_survival, _("Survival on {count}")),
    ]


def _switches(rule: Rule, chosen: Set[int], flip: Callable[[int], None], name: str) -> list[Row]:
    buttons = []
    for count in range(len(rule.offsets) + 1):
        label, effect = name.format(count=count), partial(flip, count)
        buttons.append(Button(label, effect, "", "segment", count in chosen, face=str(count)))
    return in_rows(buttons, _IN_A_ROW)
