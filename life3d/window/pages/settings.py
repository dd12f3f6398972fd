"""Looks, sound and comfort."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from life3d.game import SHAPES
from life3d.i18n import _
from life3d.render.drawers.shapes import MESH_ENDINGS, cell_mesh
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.files import ask_for_file


class Settings(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        game = self.game
        theme = self.section(_("Theme"))
        theme.row(theme.choice("theme", {"dark": _("Dark"), "light": _("Light, for projectors")}))
        shape = self.section(_("Shape of a cell"))
        mesh = shape.button(_("Mesh file…"), self._ask_for_mesh, style="segment")
        shape.checked_when(mesh, lambda: game.look.shape not in SHAPES)
        shape.row(shape.choice("shape", {"cube": _("Cube"), "sphere": _("Sphere")}), mesh)
        comfort = self.section(_("Comfort"))
        comfort.row(self._switch(comfort, "sound", _("Sound")))
        label, safe = _("Colour-blind-safe colours"), lambda: game.look.colour_blind
        comfort.row(comfort.check(label, safe, lambda on: game.set_look(colour_blind=on)))
        comfort.row(self._switch(comfort, "large_text", _("Larger text")))
        comfort.row(self._switch(comfort, "reduced_motion", _("Reduced motion")))
        comfort.row(comfort.action("full-screen", "item"))

    def _switch(self, form: Form, name: str, label: str) -> QWidget:
        game = self.game
        return form.check(
            label, lambda: getattr(game.preferences, name), lambda on: game.prefer(**{name: on})
        )

    def _ask_for_mesh(self) -> None:
        endings = " ".join(f"*{ending}" for ending in MESH_ENDINGS)
        ask_for_file(self.app, _("Shape of a cell"), [f"{_('Meshes')} ({endings})"], self._use_mesh)

    def _use_mesh(self, path: Path) -> None:
        cell_mesh.cache_clear()  # the file may have been mended since
        cell_mesh(file := str(path.resolve()))
        self.game.set_look(shape=file)
