"""The rule: presets, a toggle for each neighbour count, and a text field."""

from PySide6.QtWidgets import QAbstractButton, QComboBox, QGridLayout, QWidget

from life3d.catalog import Preset, presets
from life3d.engine import parse_rule_and_grid
from life3d.game import commands
from life3d.i18n import _
from life3d.window import board_commands
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller

_MOST_NEIGHBOURS = 26
_IN_A_ROW = 9


def preset_menu(form: Form, group: str, name: str) -> QComboBox:
    labels = {p: str(p.name) for p in presets() if p.group == group}

    def running() -> Preset | None:
        ours = form.game.timeline.about.name, form.game.world.rule
        return next((p for p in labels if (str(p.name), p.rule) == ours), None)

    def start(preset: Preset) -> None:
        commands.start_preset(form.game, preset)
        form.app.tell(str(preset.about))

    return form.menu(name, labels, running, start)


class RuleEditor(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        ready = self.section(_("Presets, each with a start of its own"))
        ready.row(preset_menu(ready, "rule", _("2D rules")))
        ready.row(preset_menu(ready, "volume", _("3D rules")))

        typed = self.section(_("Rule as text"))
        self._field = typed.field(
            _("Rule"), lambda text: board_commands.set_rule(app, *parse_rule_and_grid(text)[:2])
        )
        self._shown = ""
        typed.on_refresh(self._show_rule)
        typed.row(self._field)
        examples = _("Type a rule or its name, then press Enter. For example: {examples}")
        listed = "B36/S23, HighLife, 345/2/4, B2-a/S12, B2/S34H, B3/S23:K60,26*, 3D4,5/5"
        typed.row(typed.text(examples.format(examples=listed), "muted"))
        self._add_counts(self.section(_("Birth: live neighbours that fill an empty cell")), True)
        self._add_counts(self.section(_("Survival: live neighbours that keep a cell alive")), False)

    def _show_rule(self) -> None:
        """Only when it changes, so that a mistyped rule stays to be mended."""
        world = self.game.world
        is_usual = world.grid.wraps or world.edge in ("dead", "infinite")
        if (text := f"{world.rule}{'' if is_usual else world.grid.suffix}") != self._shown:
            self._shown = text
            self._field.setText(text)
            self._field.setCursorPosition(0)  # or a long rule would show only its end

    def _add_counts(self, form: Form, births: bool) -> None:
        grid = QGridLayout(holder := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for count in range(_MOST_NEIGHBOURS + 1):
            grid.addWidget(self._toggle(form, births, count), *divmod(count, _IN_A_ROW))
        form.row(holder)

    def _toggle(self, form: Form, births: bool, count: int) -> QAbstractButton:
        def is_on() -> bool:
            rule = self.game.world.rule
            return count in (rule.birth if births else rule.survival)

        def flip() -> None:
            rule = self.game.world.rule
            birth, survival = ({count}, set[int]()) if births else (set[int](), {count})
            board_commands.set_rule(
                self.app, rule.with_counts(rule.birth ^ birth, rule.survival ^ survival)
            )

        button = form.checked_when(form.button(str(count), flip, style="segment"), is_on)
        name = _("Birth on {count}") if births else _("Survival on {count}")
        button.setAccessibleName(name.format(count=count))
        return form.shown_when(button, lambda: count <= len(self.game.world.rule.offsets))
