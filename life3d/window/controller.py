"""What every control acts through: the game, its player and picture, and a way to tell the user."""

import functools
import os
from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from life3d.engine import Box, World
from life3d.errors import LifeError, NoRoomError, NotNowError
from life3d.formats import brief
from life3d.game import Game, PlayRequest
from life3d.i18n import N_, Language, _, set_language
from life3d.learn.classroom.classroom import Pupil
from life3d.learn.course import Course, shipped_course
from life3d.learn.journal import Journal
from life3d.learn.lessons.session import lesson_in
from life3d.learn.puzzles.session import puzzle_in
from life3d.saves.shelf import Shelf
from life3d.views.pointer import Pointer
from life3d.views.viewer import Viewer
from life3d.widgets.gestures import Gestures
from life3d.widgets.gl_surface import draws_in_software
from life3d.widgets.player import Player
from life3d.widgets.sound import Sound
from life3d.widgets.task import Task
from life3d.widgets.viewport import Viewport
from life3d.window.file_writer import FileWriter
from life3d.window.notice import Notice, Offer
from life3d.window.scene_player import ScenePlayer

_WORTH_A_WORD = 30  # generations


class Controller(QObject):
    changed = Signal()
    progressed = Signal()  # a long job has come further
    page_wanted = Signal(str)  # its name, or "name/part"
    discovered = Signal(object)  # catalog entries
    noticed = Signal(object)  # a Notice, or None to take the last one away

    def __init__(self, game: Game, shelf: Shelf, window: QWidget, journal: Journal) -> None:
        super().__init__(window)
        self.game, self.shelf, self.window, self.journal = game, shelf, window, journal
        self.pupil = journal if isinstance(journal, Pupil) else None
        self.viewport = Viewport(game, window, copying=draws_in_software())
        self.gestures = Gestures(self.viewport, self.request)
        self.player = Player(game, self)
        self.task = Task(self, self.perform)  # questions about the board
        self.opening = Task(self, self.request)  # another board; the latest wish replaces the last
        self.edits = Task(self, self.perform)  # large ones, in order
        self.writer = FileWriter(Task(self, self.perform), self.noticed.emit)
        for task in (self.task, self.opening, self.edits, self.writer.task):
            task.changed.connect(self.changed)
            task.changed.connect(self.progressed)
        game.attach_worker(self.edits.submit)
        self.requests: deque[Callable[[], object]] = deque()  # that wait for an edit to end
        self._request_timer = QTimer(self, interval=5)
        self._request_timer.timeout.connect(self._take_request)
        self.autosave_failure = ""
        self.is_sending = not journal.home.send()  # some work has yet to reach the class folder
        self.scene_player = ScenePlayer(self.viewport, self.perform, self)
        self.scene_player.told.connect(self.tell)
        self.changed.connect(self.scene_player.notice_changes)
        self.sound = Sound()
        self._has_told = False
        self.is_new = False  # this is the person's very first window, and nothing has happened yet
        self.next_pupil = False  # the window is closing so that another name can be chosen
        self.notice: Notice | None = None
        self.noticed.connect(lambda notice: setattr(self, "notice", notice))
        self.copied: tuple[str, Box] | None = None  # a selection's text, and its margins
        self.folder = Path.cwd()  # where the next file dialog opens
        self.viewer.attend, self.viewer.shows_legend = self.pointer.attention, True
        self._heard = game.timeline.run, game.world.generation, self._success()
        self.player.changed.connect(self._on_change)
        self.player.arrived.connect(self._on_arrival)
        self.player.halted.connect(self._on_halt)
        self.player.failed.connect(self._on_error)
        slower = N_("This graphics driver refused the fast drawer, so large scenes will be slower.")
        self.viewport.fell_back.connect(lambda: self.tell(_(slower)))

    @functools.cached_property
    def course(self) -> Course:
        return shipped_course().with_files(self.course_files(), self.file_records)

    def course_files(self) -> list[Path]:
        own = self.game.preferences.puzzle_file
        shared = self.pupil.classroom.files() if self.pupil else []
        is_another = os.path.isfile(own) and Path(own) not in map(Path.resolve, shared)
        return [*shared, Path(own)] if is_another else shared

    @property
    def file_records(self) -> Path:
        """Where the names that a teacher's files have had are noted."""
        return self.pupil.classroom.work if self.pupil else self.journal.home.folder / "teachers"

    @property
    def viewer(self) -> Viewer:
        return self.viewport.viewer

    @property
    def pointer(self) -> Pointer:
        return self.gestures.pointer

    @property
    def is_editing(self) -> bool:
        return self.edits.running or bool(self.requests)

    @property
    def unsaved(self) -> list[str]:
        """Why some work is not on the disk, a sentence for each cause."""
        return [*filter(None, [self.autosave_failure]), *self.writer.failures.values()]

    def request(self, effect: Callable[[], object]) -> None:
        """Do what the user asks for, once the edits that they asked for earlier are done."""
        if self.is_editing:
            self.requests.append(effect)
            self._request_timer.start()
        else:
            self.perform(effect)

    def _take_request(self) -> None:
        if not self.requests:
            self._request_timer.stop()
        elif not self.edits.running:
            self.perform(self.requests.popleft())

    def cancel_work(self) -> None:
        """Give up opening and editing, with all that was waiting for them."""
        self.requests.clear()
        self.opening.cancel()
        self.edits.cancel()

    def perform(self, effect: Callable[[], object]) -> None:
        """Run `effect` now, and show what came of it."""
        before, notice = self.game.world, self.notice
        try:
            effect()
            if self.notice is notice:
                self._tell_of_new_count(before)
        except NoRoomError as error:
            self._offer_room(error, effect)
        except NotNowError as error:
            self.tell(str(error))
        except LifeError as error:
            self._on_error(error)
        finally:
            self.viewer.obey()
            self.player.hurry()
            self._on_change()

    def _tell_of_new_count(self, before: World) -> None:
        """Other Life programs go on counting, so it is said once."""
        game, below = self.game, self.game.timeline.below
        is_edit = not game.world.generation and game.timeline.drawing and not game.exercise
        stands_on_it = before.is_deep or (below and below[-1].generation == before.generation - 1)
        if is_edit and stands_on_it and before.generation >= _WORTH_A_WORD and not self._has_told:
            words = _("An edit starts the count again. Undo goes back to generation {generation}.")
            self.tell(words.format(generation=brief(before.generation)))
            self._has_told = True

    def tell(self, text: str, offer: Offer | None = None) -> None:
        self.noticed.emit(Notice(text, offer) if text else None)

    def clear(self) -> None:
        """Take away the notice and the keyboard's cursor, which belonged to what came before."""
        self.noticed.emit(None)
        self.pointer.cursor_shown = False

    def set_language(self, language: Language) -> None:
        self.game.prefer(language=language)
        set_language(language)

    def _offer_room(self, error: NoRoomError, retry: Callable[[], object]) -> None:
        def enlarge() -> None:
            self.game.editor.enlarge(error.needed)
            retry()

        self.noticed.emit(Notice(str(error), (_("Use a larger board"), enlarge), lasting=True))

    def _on_error(self, error: LifeError) -> None:
        self.noticed.emit(Notice(str(error), error=True, lasting=True))

    def _on_arrival(self, play_request: PlayRequest) -> None:
        if play_request.playing and play_request.goal == self.game.timeline.best_until:
            self.tell(_("This start is at its best here. Press Play to go on."))

    def _on_halt(self) -> None:
        if not self.game.world.population:
            self.tell(_("Stopped: all cells are gone."))
        else:
            self.tell(_("Stopped: nothing changes any more."))

    def _on_change(self) -> None:
        if self.game.exercise:
            self.game.exercise.observe()
        self._play_sound()
        self.viewport.refresh()
        self.changed.emit()

    def _play_sound(self) -> None:
        game = self.game
        run, generation, success = self._heard
        now = self._heard = game.timeline.run, game.world.generation, self._success()
        self.sound.enabled = game.preferences.sound
        if now[2] is not None and now[2] != success:
            self.sound.play("solve" if now[2] else "fail")
        elif now[0] is not run:
            self.sound.play("place")
        elif abs(now[1] - generation) == 1:
            self.sound.play("step")

    def _success(self) -> bool | None:
        """Of the puzzle's answer or the lesson's step, once it is known."""
        if attempt := puzzle_in(self.game):
            return attempt.verdict.passed if attempt.verdict else None
        return (lesson.task.done or None) if (lesson := lesson_in(self.game)) else None

    def close(self) -> None:
        self.scene_player.close()
        self.player.close()
        self._request_timer.stop()
        for task in (self.task, self.opening, self.edits, self.writer.task):
            task.close()
        self.sound.close()
        self.viewport.close()
