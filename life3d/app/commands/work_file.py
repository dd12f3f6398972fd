"""Saves all of the user's work as one file, and opens such a file beside what they have."""

from pathlib import Path

from life3d.app.app import App
from life3d.formats import blaming, read_bytes
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.journal import Journal
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.save_file import Save
from life3d.saves.work_file import WORK_ENDING, Work, add_work, pack_work, read_work
from life3d.storage import write_atomically


def ask_to_save(app: App) -> None:
    def write(path: Path) -> None:
        app.autosave.save_now()
        board = app.records.my_boards.as_kept(Save.of(app.game))
        job = in_one_go(lambda: write_atomically(path, pack_work(app.records.home, board)))
        app.writer.write(path.name, job)

    filters = [f"{_('My work')} (*{WORK_ENDING})"]
    app.front.ask_for_file(_("Save all my work"), filters, write, _("my work") + WORK_ENDING)


def read(path: Path) -> Work:
    data = read_bytes(path)
    with blaming(str(path)):
        return read_work(data)


def add(app: App, work: Work) -> None:
    game, records = app.game, app.records
    game.end_exercise()
    app.autosave.save_now()
    before = Journal(records.home).earlier
    add_work(records.home, work)
    gained = Journal(records.home).earlier.since(before)
    records.journal.earlier = records.journal.earlier.plus(gained)
    game.achieve(gained)
    records.bookmarks = BookmarkFiles(records.home)
    game.left_at.update(records.bookmarks.stored)
