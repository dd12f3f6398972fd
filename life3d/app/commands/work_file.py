"""Saves all of the user's work as one file, and opens such a file beside what they have."""

from pathlib import Path

from life3d.app.app import App
from life3d.formats import blaming, read_bytes
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.classroom.plan import digest_of
from life3d.learn.classroom.seats import device_key
from life3d.learn.journal import Journal
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.save_file import Save
from life3d.saves.work_file import WORK_ENDING, Signature, Work, add_work, pack_work, read_work
from life3d.storage import file_name_for, write_atomically


def ask_to_save(app: App) -> None:
    _ask(app, _("Save all my work"), _("my work"), None)


def ask_to_hand_in(app: App) -> None:
    assert app.pupil
    name, class_id = app.pupil.name, app.pupil.classroom.folder.name  # as the page names it
    signature = Signature(name=name, class_id=class_id, device=digest_of(device_key()))
    _ask(app, _("Hand in…"), file_name_for(name), signature)


def _ask(app: App, title: str, name: str, signature: Signature | None) -> None:
    def write(path: Path) -> None:
        app.autosave.save_now()
        home, board = app.records.home, app.records.my_boards.as_kept(Save.of(app.game))

        def pack() -> str | None:
            write_atomically(path, pack_work(home, board, signature))
            words = _("Saved {file}. Now give that file to your teacher.")
            return words.format(file=path.name) if signature else None

        app.writer.write(path.name, in_one_go(pack))

    app.front.ask_for_file(title, [f"{_('My work')} (*{WORK_ENDING})"], write, name + WORK_ENDING)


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
