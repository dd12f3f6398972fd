"""Saves the user's work in the background, soon after each change."""

import math
from functools import partial

from life3d.app.event_loop import EventLoop, Timer
from life3d.app.job_queue import Effect, JobQueue
from life3d.engine import World
from life3d.errors import LifeError, UnwritableError
from life3d.game import Game
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.learn.journal import Journal
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.my_boards import MyBoards
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save

_DELAY = 0.8  # seconds
_SHORT_DELAY = 0.05
_RETRY_DELAY = 3.0

Drawings = dict[str, Save | None]  # by id: the latest state, or None if all edits were undone


class Records:
    """The files in which one person's work is kept."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.home = journal.home
        self.my_boards = MyBoards(self.home)
        self.resume = ResumeFile(self.home)
        self.bookmarks = BookmarkFiles(self.home)


class Autosave:
    def __init__(self, game: Game, records: Records, loop: EventLoop, on_news: Effect) -> None:
        """`on_news` is called when `failure`, `is_sending` or the list of boards has changed."""
        self._game = game
        self._records = records
        self._on_news = on_news
        self._jobs = JobQueue(loop)
        self._timer = Timer(loop, self._save)
        self.failure = ""
        self.is_sending = not records.home.send()  # some work has yet to reach the class folder
        self._written: Save | None = None
        self._waits_for_a_frame = False
        self._next_delay = _DELAY  # after the write that is under way
        self._drawings: Drawings = {}  # that are still to be put in My boards
        self._drawn: set[str] = set()  # in this window, and not undone
        self._stored_starts: dict[str, World] = {
            id: save.start for id, save in self._in_hand().items()
        }

    def wait_for_a_change(self) -> None:
        """Do not save the game until it differs from how it is first drawn."""
        self._written = Save.of(self._game)
        self._waits_for_a_frame = True

    def note_change(self) -> None:
        in_hand = self._in_hand()
        undone = (self._game.editor.history.undone_drawings() & self._drawn) - in_hand.keys()
        self._drawings |= in_hand | dict.fromkeys(undone)
        self._drawn = (self._drawn | in_hand.keys()) - undone
        self._save_later()

    def note_frame(self) -> None:
        """A frame has been drawn, so the camera may have moved."""
        if self._waits_for_a_frame:
            self._written = Save.of(self._game)
            self._waits_for_a_frame = False
        self._save_later()

    def save_now(self) -> None:
        """Save all that there is, and wait for it."""
        self._jobs.wait(math.inf)
        self.note_change()
        self._save(closing=True)
        self._jobs.wait(math.inf)

    def save_soon(self) -> None:
        """Do not wait for further changes, but only for the next frame to be shown."""
        self._next_delay = _SHORT_DELAY
        self._timer.start(_SHORT_DELAY)

    def _save_later(self) -> None:
        if not self._timer.is_active:
            self._timer.start(_DELAY)

    def _in_hand(self) -> dict[str, Save]:
        """The drawings that can be edited now: the free board's, and a lesson's."""
        boards = [Save.of(self._game)]
        if self._game.exercise and self._game.exercise.draws_freely:
            boards.append(Save.on_screen(self._game))
        return {board.record.drawing: board for board in boards if board.record.drawing}

    def _due_drawings(self, closing: bool) -> Drawings:
        """A drawing is stored after each edit, and how far it was played when it is left."""
        in_hand = self._in_hand()
        self._stored_starts = {
            id: start for id, start in self._stored_starts.items() if id in in_hand
        }
        return {
            id: drawing
            for id, drawing in self._drawings.items()
            if closing or drawing is None or drawing.start is not self._stored_starts.get(id)
        }

    def _save(self, *, closing: bool = False) -> None:
        if self._jobs.is_busy:
            return
        self._next_delay = _DELAY
        game, records, my_boards = self._game, self._records, self._records.my_boards
        save = Save.of(game)
        due = self._due_drawings(closing)
        bookmarks = records.bookmarks.changed(game.bookmarks)
        writes: list[Effect] = [partial(records.bookmarks.store, each) for each in bookmarks]
        if records.journal.is_behind(game.preferences):
            writes.append(partial(records.journal.record, game.preferences))
        for id, drawing in due.items():
            writes.append(
                partial(my_boards.keep, drawing) if drawing else partial(my_boards.withdraw, id)
            )
        if due or save != self._written:
            writes.append(lambda: records.resume.store(my_boards.as_kept(save)))
        if writes or self.is_sending:
            self._written = save
            self._jobs.add(self._write(writes), lambda outcome: self._finish(due, *outcome))

    def _write(self, writes: list[Effect]) -> Job[tuple[list[LifeError], bool]]:
        """Return what failed, and whether all has reached the user's folder."""
        errors = []
        for write in writes:
            yield Progress()
            try:
                write()
            except LifeError as error:
                errors.append(error)
        return errors, self._records.home.send()

    def _finish(self, drawings: Drawings, errors: list[LifeError], is_sent: bool) -> None:
        may_mend = any(isinstance(error, UnwritableError) for error in errors)
        if may_mend:
            self._written = None
        else:
            self._take_as_stored(drawings)
        self.failure = _words_for(errors[0]) if errors else ""
        self.is_sending = not is_sent
        self._timer.start(_RETRY_DELAY if may_mend or self.is_sending else self._next_delay)
        self._on_news()

    def _take_as_stored(self, drawings: Drawings) -> None:
        for id, drawing in drawings.items():
            if drawing:
                self._stored_starts[id] = drawing.start
            if self._drawings[id] == drawing:
                del self._drawings[id]


def _words_for(error: LifeError) -> str:
    cause = error.reason if isinstance(error, UnwritableError) else str(error)
    return _("Your work is not saved: {cause}.").format(cause=cause.rstrip(".。"))
