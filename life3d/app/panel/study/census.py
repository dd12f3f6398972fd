"""Lists the census of the board. An object in it can be marked, copied, kept or opened alone."""

from life3d.analysis import UNIDENTIFIED, CensusRow
from life3d.app.app import App
from life3d.app.commands import opening, saving
from life3d.app.controls import Button, CheckBox, Control, Item, Listing, Row, disabled
from life3d.app.notices import Notice
from life3d.app.thumbnails import Thumbnail
from life3d.catalog import Opened, count_objects, name_of_code, place
from life3d.engine import World, exactly, limits
from life3d.formats import About, Pattern, pattern_text
from life3d.game import commands
from life3d.i18n import _, language

_MOST_ROWS = 300
_ROOM = 10  # cells on each side of an object that has a volume to itself


class CensusList:
    def __init__(self, app: App) -> None:
        self._app, self._game = app, app.game
        self._world: World | None = None  # that the rows are true of
        self._rows: list[tuple[CensusRow, Thumbnail]] = []
        self._marked: int | None = None
        self._shows_codes = language() == "en"  # they read as English

    def take(self) -> None:
        """Count the objects of the world on screen."""
        self._game.pause()
        world = self._game.world
        if world.population:
            self._app.questions.replace(count_objects(world), lambda rows: self._fill(world, rows))
        else:
            self._app.notices.tell(_("There are no cells to count."))

    def _fill(self, world: World, rows: list[CensusRow]) -> None:
        self._world, self._marked = world, None
        self._rows = [(row, Thumbnail(row.example)) for row in rows[:_MOST_ROWS]]
        if len(rows) > _MOST_ROWS:
            message = _("Showing the commonest {shown} of {kinds:,} kinds.")
            self._app.notices.tell(message.format(shown=_MOST_ROWS, kinds=len(rows)))

    def controls(self) -> list[Control]:
        if self._world is not self._game.world or not self._rows:
            return []
        buttons = Row(
            Button(_("Copy"), self._copy, style="segment"),
            Button(_("Keep"), self._keep, style="segment"),
            Button(_("Open alone"), self._open_alone, style="segment"),
        )
        reason = _("Choose an object in the list first.") if self._marked is None else None
        items = [self._item(row, picture) for row, picture in self._rows]
        return [
            *disabled([buttons], reason),
            Listing(_("Objects"), items, self._marked, mark=self._mark, picture_size=34),
            CheckBox(_("Show apgcodes"), self._shows_codes, self._show_codes),
        ]

    def _item(self, row: CensusRow, picture: Thumbnail) -> Item:
        code = row.code if self._shows_codes and row.code != UNIDENTIFIED else ""
        return Item(
            f"{row.count:,} × {name_of_code(row.code, row.name)}  {code}".strip(),
            picture,
            tip=code[:200],
        )

    def _show_codes(self, on: bool) -> None:
        self._shows_codes = on

    def _mark(self, row: int) -> None:
        self._marked = row
        boxes = (cells.bounds for cells in self._rows[row][0].objects)
        self._app.pointer.marked = self._game.world, tuple(filter(None, boxes))

    def _marked_alone(self) -> Opened:
        """Put the marked object on the plane, or in the middle of a small volume."""
        row, world = self._rows[self._marked or 0][0], self._game.world
        assert row.example.bounds
        cells = row.example.moved(-exactly(row.example.bounds.corner))
        side = min(max(row.example.bounds.size) + 2 * _ROOM, limits.MAX_VOLUME_SIDE)
        phase = world.generation % 2 if world.rule.blinks else 0
        pattern = Pattern(
            cells, world.rule, generation=phase, about=About(name_of_code(row.code, row.name))
        )
        return place(pattern, size=(side, side, side) if self._game.is_volume else None)

    def _copy(self) -> None:
        world, about, _warnings = self._marked_alone()
        self._app.front.write_clipboard(pattern_text(world, about))
        self._app.notices.tell(_("Copied as RLE: {name}").format(name=about.name))

    def _keep(self) -> None:
        saving.keep_world(self._app, self._marked_alone())

    def _open_alone(self) -> None:
        game, opened = self._game, self._marked_alone()
        whole, look = game.timeline.snapshot, game.look
        opening.show_opened(self._app, opened)
        text = _("Opened alone: {name}").format(name=opened.about.name)
        back = _("Back to the whole"), lambda: commands.open_snapshot(game, whole, look)
        self._app.notices.show(Notice(text, back, run=game.timeline.run, lasting=True))
