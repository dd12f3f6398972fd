"""The library: the user's folders of patterns, and Golly's, to search and to take from."""

import functools
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QSizePolicy

from life3d import storage
from life3d.engine import Report
from life3d.errors import LifeError
from life3d.formats import read_file
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.library.files import Listing, list_files, search_files
from life3d.library.folders import Folder, LibraryFolders
from life3d.views.colours.theme import theme_of
from life3d.widgets.style import text_size
from life3d.widgets.task import Task
from life3d.window import files
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.notice import Notice
from life3d.window.pages.library_list import FileRows

Branch = tuple[Folder, tuple[str, ...]]  # one of the library's folders, and a place in it

_DEEPEST_BRANCH = 3
_MOST_TROUBLES = 2


class Library(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self._stored, self._listing = LibraryFolders(storage.home()), Listing({})
        self._branches: list[Branch | None] = [None]  # the menu's rows; None stands for all
        self._scan = Task(self, app.perform)
        self._scan.changed.connect(self.refresh)
        self._add_controls()
        self._list = self.listing(_("Library"), lambda _row: None)
        self._list.setMinimumHeight(110)
        self._list.currentRowChanged.connect(self.refresh)
        self._list.activated.connect(lambda: app.request(self._open))
        self.rows = FileRows(self._list, theme_of(self.game))
        self.rows.previewed.connect(self.refresh)
        self.column.addWidget(self._list, 1)
        self._add_notes()

    def _add_controls(self) -> None:
        self._menu = QComboBox(maxVisibleItems=20)
        self._menu.setAccessibleName(_("Folder"))
        self._menu.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._menu.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._menu.addItem(_("All folders"))
        self._menu.activated.connect(lambda: self.act(self._menu, self._fill))
        add = self.button(_("Add a folder…"), self._ask_for_folder, "folder-plus-outline", "icon")
        remove = self.button(_("Remove this folder"), self._remove, "folder-minus-outline", "icon")
        self.row(self._menu, add, self.barred_when(remove, self._why_not_remove))
        self._search = self.field(_("Search"), lambda _text: self._list.setCurrentRow(0))
        self._search.setClearButtonEnabled(True)
        self._search.textChanged.connect(self._fill)
        self.row(self._search)

    def _add_notes(self) -> None:
        """Their height is fixed, so that no row moves between the halves of a double click."""
        notes = self.reading(_("About this pattern"))
        notes.setFixedHeight(6 * text_size(self.game.preferences.large_text) + 10)

        @functools.lru_cache(maxsize=1)  # setting the same text again would scroll it to the top
        def show(text: str) -> None:
            notes.setPlainText(text)

        self.on_refresh(lambda: show(self._notes()))
        self.row(notes)
        open_it = self.button(_("Open"), self._open, "folder-open-outline")
        hold = self.button(_("Take in hand"), self._hold, "hand-back-right-outline")
        hold.setToolTip(_("To place it among the cells of this board"))
        self.row(*(self.barred_when(b, self._why_not_take) for b in (open_it, hold)))

    @property
    def busy(self) -> bool:
        return self._scan.running or self.rows.busy

    def event(self, event: QEvent) -> bool:
        """Coming back to the page or the window finds the files that were saved meanwhile."""
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            if self.isVisible() and not self._scan.running:
                self._look()
        elif event.type() == QEvent.Type.Hide:
            self._scan.cancel()
        return super().event(event)

    def _look(self, then_at: Path | None = None) -> None:
        stored, earlier = self._stored, self._listing

        def scan(report: Report) -> Listing:
            try:
                return list_files(stored.folders(), earlier, report)
            except LifeError as error:
                return Listing({}, (str(error),))

        self._scan.start(scan, lambda listing: self._take(listing, then_at))

    def _take(self, listing: Listing, then_at: Path | None) -> None:
        if listing != self._listing or then_at:
            before, scrolled = self._branch, self._list.verticalScrollBar().value()
            self._listing, self._branches = listing, [None, *_branches_of(listing)]
            added = (b for b in self._branches if b and b[0].path == then_at)
            shown = next(added, before if before in self._branches else None)
            self._menu.clear()
            self._menu.addItems([_label_of(branch) for branch in self._branches])
            self._menu.setCurrentIndex(self._branches.index(shown))
            self._fill()
            self._list.doItemsLayout()
            self._list.verticalScrollBar().setValue(scrolled if shown == before else 0)
        self.refresh()

    @property
    def _branch(self) -> Branch | None:
        return self._branches[self._menu.currentIndex()]

    def _fill(self) -> None:
        if self._branch:
            folder, place = self._branch
            within = [f for f in self._listing.folders[folder] if f.place[: len(place)] == place]
        else:  # one folder may lie inside another
            within = [*{f.path: f for fs in self._listing.folders.values() for f in fs}.values()]
        self.rows.show(search_files(within, self._search.text()))
        self._list.scrollToTop()
        self.refresh()

    def _notes(self) -> str:
        if not (file := self.rows.chosen):
            return "\n".join([self._state(), *self._listing.troubles[:_MOST_TROUBLES]])
        if not (preview := self.rows.preview(file)):
            return _("Reading {file}…").format(file=file.name)
        about = preview.about
        labels = filter(None, (preview.summary, about.name, about.author))
        return "\n".join([*labels, *about.readable_comments, printable(file.path)])

    def _state(self) -> str:
        if self._scan.running and self._scan.progress > len(self.rows.files):
            return _("Looking for patterns… {count:,}").format(count=self._scan.progress)
        if not self._listing.folders:
            return _("Add a folder of pattern files. Golly's are shown too, if it is installed.")
        if self.rows.files:
            return _("Files: {count:,}. Double-click one to open it.").format(
                count=len(self.rows.files)
            )
        return _("No pattern matches.") if self._search.text() else _("No pattern files here.")

    def _ask_for_folder(self) -> None:
        dialog = files.file_dialog(self.app, _("Add a folder…"))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(lambda path: self.app.perform(lambda: self._add(Path(path))))
        dialog.open()

    def _add(self, path: Path) -> None:
        self._stored.add(path := path.resolve())
        self._search.clear()
        self._look(then_at=path)

    def _why_not_remove(self) -> str | None:
        is_whole = self._branch and len(self._branch[1]) == 1
        return None if is_whole else _("First choose one of the library's folders in the menu.")

    def _remove(self) -> None:
        if self._branch:
            folder, stored, app = self._branch[0], self._stored, self.app

            def undo() -> None:
                stored.add(folder.path)
                if page := app.window.findChild(Library):  # this one may have been made anew
                    page._look(then_at=folder.path)

            stored.remove(folder.path)
            self._look()
            words = _("Removed “{name}” from the library. Its files stay where they are.")
            notice = Notice(
                words.format(name=folder.name), (_("Undo"), undo), lasting=True, undoes=True
            )
            app.noticed.emit(notice)

    def _why_not_take(self) -> str | None:
        if not self.rows.chosen:
            return _("First choose a file in the list.")
        preview = self.rows.preview(self.rows.chosen)
        return preview.summary if preview and not preview.opens else None

    def _open(self) -> None:
        if file := self.rows.chosen:
            files.open_path(self.app, Path(file.path))

    def _hold(self) -> None:
        if file := self.rows.chosen:
            files.hold(self.app, lambda: read_file(file.path))


def _branches_of(listing: Listing) -> list[Branch]:
    """Each folder, and under it those inside that hold patterns."""
    return [
        (folder, branch)
        for folder, files in listing.folders.items()
        for branch in dict.fromkeys(
            place[:depth]
            for place in dict.fromkeys([(folder.name,), *(file.place for file in files)])
            for depth in range(1, _DEEPEST_BRANCH + 1)
        )
    ]


def _label_of(branch: Branch | None) -> str:
    return "    " * (len(branch[1]) - 1) + branch[1][-1] if branch else _("All folders")
