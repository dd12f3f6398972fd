"""The library: the user's folders of patterns, and Golly's, to search and to take from."""

from pathlib import Path

from life3d import storage
from life3d.app.app import App
from life3d.app.commands import clipboard, opening
from life3d.app.controls import Button, Control, Field, Item, Listing, Notes, Row, menu_of
from life3d.app.job_queue import JobQueue
from life3d.app.notices import Notice
from life3d.app.panel.patterns.previews import Previews
from life3d.errors import LifeError
from life3d.formats import read_file
from life3d.formats.about import printable
from life3d.i18n import _, ngettext
from life3d.jobs import Job
from life3d.library.files import FileIndex, PatternFile, scan_folders, search_files
from life3d.library.folders import Folder, LibraryFolders

Branch = tuple[Folder, tuple[str, ...]]  # one of the library's folders, and a place in it

_DEEPEST_BRANCH = 3
_MOST_TROUBLES = 2


class LibraryPage:
    def __init__(self, app: App) -> None:
        self._app = app
        self._stored = LibraryFolders(storage.home())
        self.scans = JobQueue(app.loop, app.perform)
        self._previews = Previews(app.loop, app.front.refresh)
        self._found = FileIndex({})
        self._plain_items: dict[str, Item] = {}  # by path; made once, so that typing is quick
        self._branches: list[Branch] = []
        self._branch: Branch | None = None  # None stands for all
        self._chosen: PatternFile | None = None
        self._in_sight = range(0)
        self._search("")

    @property
    def is_busy(self) -> bool:
        return self.scans.is_busy or self._previews.is_busy

    def look(self, added: Path | None = None) -> None:
        """List the files anew, and then show the folder that has been `added`."""
        self.scans.replace(self._scanning(), lambda found: self._take(found, added))

    def _scanning(self) -> Job[FileIndex]:
        try:
            return (yield from scan_folders(self._stored.folders(), self._found))
        except LifeError as error:
            return FileIndex({}, (str(error),))

    def _take(self, found: FileIndex, added: Path | None) -> None:
        if found != self._found or added:
            self._found, self._branches = found, _branches_of(found)
            every = (file for in_folder in found.folders.values() for file in in_folder)
            self._plain_items = {file.path: Item(file.name) for file in every}
            kept = self._branch if self._branch in self._branches else None
            self._show_branch(next((b for b in self._branches if b[0].path == added), kept))

    def _show_branch(self, branch: Branch | None) -> None:
        self._branch = branch
        self._search(self._query)

    def _search(self, query: str) -> None:
        folders = self._found.folders
        if self._branch:
            folder, place = self._branch
            within = [file for file in folders[folder] if file.place[: len(place)] == place]
        else:  # one folder may lie inside another
            within = list({file.path: file for each in folders.values() for file in each}.values())
        self._query = query
        self.files = search_files(within, query)
        self._items = [self._plain_items[file.path] for file in self.files]
        paths = [file.path for file in self.files]
        is_kept = self._chosen and self._chosen.path in paths
        self._mark(paths.index(self._chosen.path) if self._chosen and is_kept else None)

    def _mark(self, row: int | None) -> None:
        self._row = row if self.files else None
        self._chosen = None if self._row is None else self.files[self._row]

    def controls(self) -> list[Control]:
        in_sight = {row: self.files[row] for row in self._in_sight if row < len(self.files)}
        self._previews.want([*filter(None, [self._chosen]), *in_sight.values()])
        listing = Listing(_("Library"), self._items, self._row, mark=self._mark, open=self._open)
        listing.picture_size, listing.query = 40, f"{self._branch} {self._query}"
        listing.on_sight = self._note_sight
        listing.details = {row: self._previews.item(file) for row, file in in_sight.items()}
        search = Field(_("Search"), self._query, lambda _text: self._mark(0), self._search)
        # The notes keep one height, so that no row moves between the halves of a double click.
        notes = Notes(_("About this pattern"), self._notes(), lines=4)
        return [self._folder_row(), search, listing, notes, self._buttons()]

    def _note_sight(self, rows: range) -> None:
        self._in_sight = rows
        self._app.front.refresh()

    def _folder_row(self) -> Row:
        labels: dict[Branch | None, str] = {None: _("All folders")}
        labels |= {b: "    " * (len(b[1]) - 1) + b[1][-1] for b in self._branches}
        add = Button(_("Add a folder…"), self._ask_for_folder, "folder-plus-outline", "icon")
        remove = Button(_("Remove this folder"), self._remove, "folder-minus-outline", "icon")
        if not (self._branch and len(self._branch[1]) == 1):
            remove.why_disabled = _("First choose one of the library's folders in the menu.")
        return Row(menu_of(_("Folder"), labels, self._branch, self._show_branch), add, remove)

    def _buttons(self) -> Row:
        open_it = Button(_("Open"), lambda: self._open(self._row), "folder-open-outline")
        hold = Button(_("Take in hand"), self._take_in_hand, "hand-back-right-outline")
        hold.tip = _("To place it among the cells of this board")
        if self._chosen is None:
            open_it.why_disabled = hold.why_disabled = _("First choose a file in the list.")
        elif (preview := self._previews.get(self._chosen)) and not preview.opens:
            open_it.why_disabled = hold.why_disabled = preview.summary
        return Row(open_it, hold)

    def _notes(self) -> str:
        file = self._chosen
        if file is None:
            return "\n".join([self._state(), *self._found.troubles[:_MOST_TROUBLES]])
        preview = self._previews.get(file)
        if preview is None:
            return _("Reading {file}…").format(file=file.name)
        about = preview.about
        labels = filter(None, (preview.summary, about.name, about.author))
        return "\n".join([*labels, *about.readable_comments, printable(file.path)])

    def _state(self) -> str:
        if self.files:
            return ngettext(
                "{count:,} file. Double-click it to open it.",
                "{count:,} files. Double-click one to open it.",
                len(self.files),
            ).format(count=len(self.files))
        if self.scans.is_busy:
            return _("Looking for patterns…")
        if not self._found.folders:
            return _("Add a folder of pattern files. Golly's are shown too, if it is installed.")
        return _("No pattern matches.") if self._query else _("No pattern files here.")

    def _ask_for_folder(self) -> None:
        self._app.front.ask_for_folder(_("Add a folder…"), lambda path: self._add(path.resolve()))

    def _add(self, folder: Path) -> None:
        self._stored.add(folder)
        self._search("")
        self.look(folder)

    def _remove(self) -> None:
        if self._branch:
            folder = self._branch[0]
            self._stored.remove(folder.path)
            self.look()
            words = _("Removed “{name}” from the library. Its files stay where they are.")
            undo = _("Undo"), lambda: self._add(folder.path)
            notice = Notice(words.format(name=folder.name), undo, lasting=True, undoes=True)
            self._app.notices.show(notice)

    def _open(self, row: int | None) -> None:
        if row is not None:
            opening.open_path(self._app, Path(self.files[row].path))

    def _take_in_hand(self) -> None:
        if file := self._chosen:
            clipboard.take_in_hand(self._app, lambda: read_file(file.path))


def _branches_of(found: FileIndex) -> list[Branch]:
    """List each folder, and under it those inside that hold patterns."""
    branches: dict[Branch, None] = {}
    for folder, in_folder in found.folders.items():
        for place in dict.fromkeys([(folder.name,), *(file.place for file in in_folder)]):
            for depth in range(1, _DEEPEST_BRANCH + 1):
                branches[folder, place[:depth]] = None
    return list(branches)
