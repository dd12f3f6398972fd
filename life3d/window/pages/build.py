"""The first page: cells, size, edge and rule. What a newcomer does not need is folded away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel

from life3d.catalog import Choices
from life3d.engine import Edge, Grid
from life3d.game import Tool, commands
from life3d.game.editing.cell_editor import Mirror
from life3d.game.looks.view_table import view_for
from life3d.i18n import N_, _
from life3d.window import board_commands
from life3d.window.actions import ON_THE_FREE_BOARD, with_a_stride
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.pages.rule_editor import RuleEditor

SIZES = (24, 48, 64, 96, 256)
_EDGES: dict[Edge, tuple[str, str]] = {
    "torus": (N_("Torus"), N_("What leaves by one edge comes back by the opposite one")),
    "dead": (N_("Dead edge"), N_("All beyond the edge stays empty")),
    "infinite": (N_("Infinite"), N_("A plane with no edge at all")),
}
_SURFACES: dict[Edge, tuple[str, str]] = {
    "tube": (N_("Tube"), N_("Endless one way, and joined the other way")),
    "strip": (N_("Strip"), N_("Endless one way, between two dead edges")),
    "moebius": (N_("Möbius strip"), N_("Left and right are joined with a twist; the rest is dead")),
    "klein": (N_("Klein bottle"), N_("Like a torus, but one pair of edges is joined with a twist")),
    "cross": (N_("Cross-surface"), N_("Both pairs of edges are joined with a twist")),
    "sphere": (N_("Sphere"), N_("The top is joined to the left, and the bottom to the right")),
}
_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "orbit": (N_("Orbit"), "rotate-orbit", N_("Drag to look around; click to toggle a cell")),
    "draw": (N_("Draw"), "pencil-outline", N_("Drag to draw or erase; right-drag to look around")),
    "erase": (N_("Erase"), "eraser", N_("Click a cube to remove it")),
    "select": (
        N_("Select"),
        "selection-drag",
        N_("Drag to select; drag or use the arrows to move"),
    ),
    "spotlight": (
        N_("Spotlight"),
        "spotlight-beam",
        N_("Click an object to light it and fade the rest"),
    ),
    "ancestors": (N_("Ancestors"), "arrow-down-bold-outline", N_("Click a cube to see its causes")),
    "descendants": (
        N_("Descendants"),
        "arrow-up-bold-outline",
        N_("Click a cube to see its effects"),
    ),
    "what-if": (
        N_("What if"),
        "source-branch",
        N_("Click a cube to take it out of the past; Shift+click to add one beside it"),
    ),
}
_MIRRORS: dict[Mirror, str] = {
    "off": N_("Off"),
    "left-right": N_("Left-right"),
    "up-down": N_("Up-down"),
    "both": N_("Both"),
}
_SOUP_SIDES = 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 32
_SOUP_MIRRORS = N_("No mirror"), N_("1 mirror"), N_("2 mirrors"), N_("3 mirrors")


def edge_name(grid: Grid) -> str:
    name = _((_EDGES | _SURFACES)[grid.edge][0])
    return (
        _("{name}, shifted by {count}").format(name=name, count=grid.shift) if grid.shift else name
    )


def tool_buttons(form: Form, *tools: Tool) -> list[QAbstractButton]:
    game = form.game

    def take(tool: Tool) -> None:
        if tool == game.tool and not game.exercise:  # a second click puts it down
            tool = "orbit"
        commands.take_tool(game, tool)
        if tool != "orbit":
            form.app.tell(_(_TOOLS[tool][2]))

    def button(tool: Tool) -> QAbstractButton:
        label, picture, tip = _TOOLS[tool]
        button = form.option(tool, _(label), lambda: game.tool, take, picture)
        button.setToolTip(_(tip))
        form.barred_when(button, lambda: None if tool in game.view.tools else with_a_stride(game))
        return form.shown_when(button, lambda: tool in view_for(game.look.view, game.world).tools)

    return [button(tool) for tool in tools]


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        start = self.section(_("Start with"))
        start.row(*(start.action(id, "tile") for id in ("random", "gun", "reset")))
        soup = start.action("soup", "segment")
        start.row(soup, when=lambda: self.game.is_volume)
        start.row(*self._soup_menus(start), when=lambda: self.game.is_volume)
        edit = self.section(_("Edit"))
        edit.row(*tool_buttons(edit, "orbit", "draw", "erase", "select", "spotlight"))
        edit.row(
            edit.action("select-all"),
            edit.action("shrink"),
            when=lambda: self.game.tool == "select" and not self.game.exercise,
        )
        edit.row(edit.action("undo"), edit.action("redo"), edit.action("keep-board"))
        world = self.barred_when(
            self.section(_("Size and edge")), lambda: ON_THE_FREE_BOARD(self.game)
        )
        world.row(*(self._size_button(world, side) for side in SIZES))
        world.row(*(self._edge_button(world, edge) for edge in _EDGES))
        world.row(self._surface_menu(world), when=lambda: not self.game.is_volume)
        if not app.pupil:
            rules = self.folded(_("Change the rule"))
            rules.include(RuleEditor(app))
            rules.barred_when(rules, lambda: ON_THE_FREE_BOARD(self.game))
            self._add_more(self.folded(_("More")))
        self.column.addStretch()

    def _soup_menus(self, form: Form) -> tuple[QComboBox, QComboBox]:
        """A choice makes a new soup at once, which shows what the menu is for."""
        game = self.game

        def choose(**choice: int) -> None:
            game.prefer(**choice)
            commands.small_soup(game)

        side = form.menu(
            _("Size of the small soup"),
            {side: _("Side {side}").format(side=side) for side in _SOUP_SIDES},
            lambda: game.preferences.soup_side,
            lambda side: choose(soup_side=side),
        )
        mirrors = form.menu(
            _("Symmetry of the small soup"),
            {count: _(label) for count, label in enumerate(_SOUP_MIRRORS)},
            lambda: game.preferences.soup_mirrors,
            lambda count: choose(soup_mirrors=count),
        )
        for menu in (side, mirrors):
            menu.setToolTip(menu.accessibleName())
        return side, mirrors

    def _size_button(self, form: Form, side: int) -> QAbstractButton:
        def size() -> tuple[int, int, int]:
            return side, side, side if self.game.is_volume else 1

        def is_chosen() -> bool:
            grid = self.game.world.grid
            return grid.room is not None and grid.size_or(size()) == size()

        button = form.button(
            str(side), lambda: board_commands.reshape(self.app, size=size()), style="segment"
        )
        button.setToolTip(_("{side} cells a side").format(side=side))
        return form.checked_when(button, is_chosen)

    def _edge_button(self, form: Form, edge: Edge) -> QAbstractButton:
        game, (label, tip) = self.game, _EDGES[edge]
        button = form.option(
            edge, _(label), lambda: game.world.edge, lambda e: board_commands.reshape(self.app, e)
        )
        button.setToolTip(_(tip))
        return form.barred_when(
            button,
            lambda: (
                _("A volume cannot be infinite.") if edge == "infinite" and game.is_volume else None
            ),
        )

    def _surface_menu(self, form: Form) -> QComboBox:
        game = self.game
        menu = form.menu(
            _("Other surfaces"),
            {edge: _(label) for edge, (label, _tip) in _SURFACES.items()},
            lambda: game.world.edge,
            lambda edge: board_commands.reshape(self.app, edge),
        )
        for index, (_label, tip) in enumerate(_SURFACES.values()):
            menu.setItemData(index, _(tip), Qt.ItemDataRole.ToolTipRole)
        return menu

    def _add_more(self, more: Form) -> None:
        game = self.game

        def set_mirror(mirror: Mirror) -> None:
            game.editor.set_mirror(mirror, commands.middle_of_view(game))

        name = _("Seconds a generation")
        seconds = more.number(
            name, (0, 60), lambda: game.look.pace, lambda pace: game.set_look(pace=pace), 3
        )
        more.row(QLabel(name), seconds)
        name = _("Random density (%)")
        density = more.number(
            name,
            (0, 100),
            lambda: round(game.preferences.density * 100),
            lambda percent: game.prefer(density=percent / 100),
        )
        more.row(QLabel(name), density)
        mirror = more.section(_("Mirror drawing"))
        mirror.row(
            *(
                mirror.option(m, _(label), lambda: game.editor.mirror, set_mirror)
                for m, label in _MIRRORS.items()
            )
        )
        self._add_any_size(more.section(_("Any size"), lambda: self.game.exercise is None))

    def _add_any_size(self, form: Form) -> None:
        def resize(text: str) -> None:
            size = Choices.of(None, text, None).size_for(self.game.world.rule)
            board_commands.reshape(self.app, size=size)

        field = form.field(_("Such as 200x120"), resize)
        form.row(field, form.button(_("Resize"), field.returnPressed.emit))
