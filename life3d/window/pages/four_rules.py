"""The rule, what it means and where it came from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from life3d.engine import LIFE, Box, Cell, Cells, Edge, Grid, World, make_world
from life3d.formats import read_pattern
from life3d.i18n import N_, _
from life3d.views.colours.theme import theme_of
from life3d.widgets.thumbnails import thumbnail
from life3d.window.bound_controls import Form, side_by_side
from life3d.window.controller import Controller

_RULES = (
    (
        N_("Birth"),
        N_("An empty cell with exactly 3 live neighbours comes alive."),
        "o$2bo$bo!",
        "ring",
    ),
    (N_("Survival"), N_("A live cell with 2 or 3 live neighbours lives on."), "o$b2o!", "frame"),
    (N_("Underpopulation"), N_("A live cell with 0 or 1 live neighbours dies."), "o$bo!", "cross"),
    (
        N_("Overcrowding"),
        N_("A live cell with 4 or more live neighbours dies."),
        "obo$b2o$o!",
        "cross",
    ),
)
_NOTATION = N_(
    "This is written B3/S23: Birth on 3, Survival on 2 or 3. Other numbers make other worlds."
)
_AT_ONCE = N_(
    "Every cell counts its neighbours first, and only then do all change together. "
    "If they took turns, the first to change would upset the count of the next, "
    "and the result would depend on the order."
)
_EDGES = N_(
    "On a torus, what leaves by one edge comes back by the opposite one, as this glider does. "
    "With a dead edge, all outside stays empty. The infinite plane has no edge."
)
_NO_WINNER = N_(
    "Life has no opponent, no score and no winner. You choose the first cells; "
    "the rule does the rest, and you watch and discover."
)
_ORIGIN = N_(
    "The mathematician John Conway devised Life in 1970, and Martin Gardner's column in "
    "Scientific American made it famous that October. Conway offered 50 dollars to whoever could "
    "settle whether a pattern can grow for ever. Bill Gosper's group won it in November, "
    "with the glider gun."
)


class FourRules(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        rules = self.section()
        rules.row(rules.text(_("Each cell looks at the eight cells around it.")))
        for name, rule, rle, mark in _RULES:
            words = Form(app)
            words.column.setContentsMargins(6, 0, 0, 0)
            words.column.setSpacing(0)
            words.row(words.text(_(name), "key"))
            words.row(words.text(_(rule)))
            rules.row(self._diagram(_world(rle, 3, "dead"), 54, _(name), mark), words)

        blinker = _world("3o!", 5, "dead", (1, 2, 0))
        self._topic(_("All cells change at once"), _(_AT_ONCE), [blinker.step(n) for n in range(3)])
        glider = _world("bo$2bo$3o!", 7, "torus", (4, 1, 0))
        self._topic(_("The edges"), _(_EDGES), [glider.step(n) for n in (0, 4, 12)])
        self._topic(_("A game that nobody wins"), _(_NO_WINNER), [])
        self._topic(_("Where it came from"), _(_ORIGIN), [])
        self._topic(_("Other rules"), _(_NOTATION), [])

    def _topic(self, title: str, words: str, film: list[World]) -> None:
        topic = self.folded(title)
        if film:
            parts: list[QWidget] = []
            for world in film:
                arrow = QLabel("→", alignment=Qt.AlignmentFlag.AlignCenter)
                parts += [arrow, self._diagram(world, 72, title)]
            topic.row(side_by_side(*parts[1:]))
        topic.row(topic.text(words))

    def _diagram(self, world: World, side: int, name: str, mark: str = "") -> QLabel:
        box, marks = Box((0, 0, 0), world.size or (1, 1, 1)), {(1, 1): mark} if mark else None
        label = QLabel()
        label.setAccessibleName(name)
        label.setPixmap(thumbnail(world.cells(), theme_of(self.game), side, box, marks))
        label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return label


def _world(rle: str, side: int, edge: Edge, corner: Cell = (0, 0, 0)) -> World:
    cells: Cells = read_pattern(rle).cells
    return make_world(cells.moved(corner), LIFE, Grid.of(edge, (side, side, 1)))
