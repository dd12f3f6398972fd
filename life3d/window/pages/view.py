"""How the world is shown: the tower and its tools, a volume's slice, the camera, settings."""

from PySide6.QtWidgets import QLabel, QWidget

from life3d.analysis import WhatIf
from life3d.engine import Box
from life3d.game import MAX_LAYERS, PROBE_TOOLS, commands
from life3d.game.looks.view_table import Colouring
from life3d.i18n import N_, _
from life3d.views.threshold import grain_of
from life3d.window.actions import with_a_stride
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.pages.build import tool_buttons
from life3d.window.pages.rule_editor import preset_menu
from life3d.window.pages.settings import Settings

_CROWD = 5000  # cells; a tower of fewer can be seen into
_COLOURINGS: dict[Colouring, str] = {
    "kind": N_("Kind"),
    "age": N_("Age"),
    "time": N_("Time"),
    "state": N_("State"),
    "height": N_("Height"),
    "distance": N_("Distance"),
}


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        game = self.game
        self.column.setContentsMargins(12, 10, 12, 10)
        scene, settings = self.parts({"scene": _("Picture"), "settings": _("Settings")})
        settings.include(Settings(app))
        colours = scene.section(_("Colour by"))
        colours.row(*(self._colour_button(colours, colouring) for colouring in _COLOURINGS))
        colours.row(colours.action("labels"), colours.action("trails"))
        colours.row(
            colours.action("arrows"), when=lambda: game.world.grid.seams and not game.view.solid
        )
        self._add_tower(scene.section(_("Tower"), lambda: game.view.stacks_time))
        self._add_volume(scene.section(_("Volume"), lambda: game.is_volume))
        follow = scene.section(
            _("Camera follows"),
            lambda: (
                not game.exercise and (app.viewer.rig.following != "off" or not game.world.size)
            ),
        )
        following = {"off": _("Nothing"), "pattern": _("All cells"), "body": _("Main body")}
        follow.row(follow.choice("follow", following, then=game.reframe))
        starts = scene.section(_("Worth seeing in 3D"), lambda: not game.exercise)
        starts.row(preset_menu(starts, "tower", _("Towers")))
        starts.row(preset_menu(starts, "surface", _("Surfaces")))
        starts.row(preset_menu(starts, "volume", _("3D rules")))
        self.column.addStretch()

    def _colour_button(self, form: Form, colouring: Colouring) -> QWidget:
        game, label = self.game, _(_COLOURINGS[colouring])
        button = form.option(
            colouring, label, lambda: game.colouring, lambda c: game.set_look(colour=c)
        )
        return form.shown_when(button, lambda: colouring in game.view.colourings)

    def _add_tower(self, tower: Form) -> None:
        def set_depth(depth: float) -> None:
            self.game.set_look(layers=int(depth))
            self.game.reframe()

        depth = tower.number(_("Layers"), (2, MAX_LAYERS), lambda: self.game.look.layers, set_depth)
        depth.setSingleStep(16)
        tower.row(QLabel(_("Layers")), depth)
        self._add_stride(tower)
        tower.row(*tool_buttons(tower, *PROBE_TOOLS))
        why_not = tower.text(lambda: with_a_stride(self.game) or "", "muted")
        tower.row(why_not, when=lambda: self.game.stride > 1)
        counts = tower.reading(_("Cells that differ"))
        tower.row(counts, when=lambda: isinstance(self.game.probe, WhatIf))

        def list_differences() -> None:
            probe, line = self.game.probe, _("Generation {generation:,}, differences: {count:,}")
            found = probe.through(self.game.timeline.trail) if isinstance(probe, WhatIf) else {}
            text = "\n".join(line.format(generation=g, count=d.count) for g, d in found.items())
            if text != counts.toPlainText():
                counts.setPlainText(text)

        tower.on_refresh(list_differences)

    def _add_stride(self, tower: Form) -> None:
        game = self.game
        stride = tower.count(
            _("Stride"), lambda: game.stride, lambda n: commands.set_stride(game, n)
        )
        stride.setToolTip(_("Generations from one layer to the next, such as 30, 1e6 or 2^20"))
        whole = tower.button(_("Whole run"), lambda: commands.stride_over_the_run(game))
        whole.setToolTip(_("Choose the stride with which the tower reaches down to the start"))
        tower.row(QLabel(_("Stride")), stride, whole, when=lambda: not game.exercise)

        def grain() -> int:
            return grain_of(
                game.look, self.app.viewer.view.footprint() or Box((0, 0, 0), (1, 1, 1))
            )

        threshold = tower.slider(
            _("Hide the parts that are thinner than this share of the densest"),
            lambda: (0, 100),
            lambda: round(100 * game.look.threshold),
            lambda percent: game.set_look(threshold=percent / 100),
        )
        share = tower.text(lambda: f"{game.look.threshold:.0%}", "muted")
        share.setFixedWidth(share.fontMetrics().horizontalAdvance("100% "))
        tower.row(
            QLabel(_("Threshold")),
            threshold,
            share,
            when=lambda: game.stride > 1 or game.look.threshold or game.world.population > _CROWD,
        )
        side = tower.count(_("In squares of"), grain, lambda n: game.set_look(grain=n))
        tower.row(QLabel(_("In squares of")), side, when=lambda: game.look.threshold)

    def _add_volume(self, volume: Form) -> None:
        game = self.game

        def move_slice(layer: int) -> None:
            game.set_look(slice=layer)

        def span() -> tuple[int, int]:
            return 0, (game.world.size or (1, 1, 1))[2] - 1

        volume.row(volume.action("slicing"), volume.action("cutaway"))
        layer = volume.slider(_("Move the slice"), span, lambda: game.editor.cursor[2], move_slice)
        number = volume.text(lambda: f"z = {game.editor.cursor[2]}", "muted")
        number.setFixedWidth(number.fontMetrics().horizontalAdvance("z = 000000"))
        volume.row(layer, number, when=lambda: game.look.slice is not None)
