"""The tools that decide what a click or a drag does, and their keys."""

from life3d.app.app import App
from life3d.app.commands import board
from life3d.game import Tool, commands
from life3d.i18n import N_, _

TOOLS: dict[Tool, tuple[str, str, str]] = {
    "orbit": (N_("Orbit"), "rotate-orbit", N_("Drag to look around; click to toggle a cell")),
    "draw": (
        N_("Draw"),
        "pencil-outline",
        N_("Drag to draw; choose Orbit to look around"),
    ),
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
TOOL_KEYS: dict[Tool, str] = {
    "orbit": "O",
    "draw": "D",
    "erase": "E",
    "select": "Shift+S",
    "spotlight": "G",
    "ancestors": "Shift+A",
    "descendants": "Shift+D",
    "what-if": "W",
}


def take_tool(app: App, tool: Tool) -> None:
    game = app.game
    if tool == game.tool and not game.mode.teaches:  # a second time puts it down
        tool = "orbit"
    commands.take_tool(game, tool)
    if tool == "draw" and not (game.mode.teaches or game.is_volume):
        board.offer_drawing_from_above(app)
    elif tool != "orbit":
        app.notices.tell(_(TOOLS[tool][2]))
