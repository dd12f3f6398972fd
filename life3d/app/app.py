"""One person's game, with all that plays it, edits it, saves it and talks to them about it."""

import os
from collections import deque
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from life3d.app.controls import Card
from life3d.app.discoverer import Discoverer
from life3d.app.event_loop import EventLoop, Timer
from life3d.app.front import Front
from life3d.app.input.board_gestures import BoardGestures
from life3d.app.input.gestures import Gestures
from life3d.app.input.pointer import Pointer
from life3d.app.job_queue import QUICK_SECONDS, Effect, JobQueue
from life3d.app.lab import Lab
from life3d.app.navigation import Navigation
from life3d.app.notices import Notice, Notices
from life3d.app.play.player import Player
from life3d.app.play.scene_player import ScenePlayer
from life3d.app.presentation import Presentation
from life3d.app.sounds import Sounds
from life3d.app.writing.autosave import Autosave, Records
from life3d.app.writing.file_writer import FileWriter
from life3d.engine import Box, World
from life3d.errors import LifeError, NoRoomError, NotNowError
from life3d.formats import brief
from life3d.formats.about import printable
from life3d.game import Game, PlayRequest, StepResult
from life3d.game.editing.editor import Edit
from life3d.i18n import _, language
from life3d.jobs import finish
from life3d.learn.classroom.classroom import Pupil
from life3d.learn.course import Course, shipped_course
from life3d.playback.show_file import ShowFile
from life3d.views.viewer import Viewer

_WORTH_A_WORD = 30  # generations
_RETRY_SECONDS = 0.005


class Share(NamedTuple):
    fragment: str  # what follows the `#` of a link
    world: World  # that it was made of
    is_copied: bool = False


class App:
    """Everything that the user asks for goes through `request`."""

    def __init__(self, game: Game, records: Records, front: Front, loop: EventLoop) -> None:
        self.game, self.records, self.front, self.loop = game, records, front, loop
        self.pupil = records.journal if isinstance(records.journal, Pupil) else None
        self.classroom = self.pupil.classroom if self.pupil else None  # with the teacher's files
        self.notices = Notices(loop, front.refresh)
        self.navigation: Navigation = Navigation(
            is_pupil=self.pupil is not None, has_desk=not self.is_in_browser
        )

        self.viewer = Viewer(game, 1, 1)
        self.pointer = Pointer(self.viewer)
        self.viewer.attend = self.pointer.attention
        self.viewer.shows_legend = True
        self.gestures = Gestures(BoardGestures(self.pointer, self.request, front.redraw))
        self.presentation = Presentation(self.viewer, loop, front.refresh)

        self.questions = self.new_queue()  # about the board; the latest replaces the last
        self.edits = self.new_queue()  # large ones, in order
        self.opening = JobQueue(loop, self.request, front.refresh, QUICK_SECONDS)
        self.writer = FileWriter(self.new_queue(), self.notices)
        self.requests: deque[Effect] = deque()  # that wait for an edit to end
        self._request_timer = Timer(loop, self._take_request)
        game.attach_worker(self._edit)

        self.player = Player(game, loop, self.show_change, self._tell_how_play_ended)
        self.scenes = ScenePlayer(self.viewer, loop, self.perform, self.notices, front.check_shape)
        self.autosave = Autosave(game, records, loop, front.refresh)
        self.discoverer = Discoverer(game, loop, self.perform)
        self.lab = Lab(game, JobQueue(loop, self.perform, front.refresh))
        self._sounds = Sounds(game, front.play_sound)

        self.first_world: World | None = None  # of a new user, who is welcomed while it is shown
        self.copied: tuple[str, Box] | None = None  # a selection's text, and its margins
        self.share: Share | None = None
        self.show: ShowFile | None = None  # that is being edited
        self.storage_failure = ""  # why a browser does not keep what is saved
        self.is_cut_off = False  # from the teacher's server
        self.dialog: Callable[[], Card] | None = None  # lists a card that must be dealt with first
        self._has_told_of_count = self._had_probe = False

    def new_queue(self) -> JobQueue:
        return JobQueue(self.loop, self.perform, self.front.refresh, QUICK_SECONDS)

    @cached_property
    def course(self) -> Course:
        return self.read_course()

    def read_course(self) -> Course:
        """Read the teacher's files, and today's list."""
        course = shipped_course().with_files(self.course_files(), self.file_records)
        return course.for_today(self.classroom.current_plan().today if self.classroom else ())

    def course_files(self) -> list[Path]:
        """The files of lessons and puzzles in the class folder, and one that the user opened."""
        own = self.game.preferences.puzzle_file
        shared = self.classroom.files() if self.classroom else []
        is_another = os.path.isfile(own) and Path(own) not in map(Path.resolve, shared)
        return [*shared, Path(own)] if is_another else shared

    def teachers_boards(self) -> list[Path]:
        return self.classroom.boards() if self.classroom else []

    @property
    def is_in_browser(self) -> bool:
        """Whether the user's folders are out of reach, and with them exports and the library."""
        return bool(self.front.page_address)

    @property
    def file_records(self) -> Path:
        """Where the names that a teacher's files have had are noted."""
        return self.pupil.classroom.work if self.pupil else self.records.home.folder / "teachers"

    @property
    def title(self) -> str:
        names = []
        if file := self.game.timeline.file:
            names.append(printable(file.name))
        if self.pupil:
            names.append(self.pupil.name)
        return "life3d · " + (" · ".join(names) or _("The Game of Life"))

    @property
    def speaks_plainly(self) -> bool:
        """Whether to keep Life's English jargon, such as "c/4", to the Study page."""
        return self.pupil is not None or language() == "ja"

    @property
    def is_editing(self) -> bool:
        return self.edits.is_busy or bool(self.requests)

    @property
    def is_busy(self) -> bool:
        """Whether anything that the user asked for is still being worked out."""
        queues = self.questions, self.opening, self.writer.jobs
        return self.player.is_busy or self.is_editing or any(jobs.is_busy for jobs in queues)

    @property
    def unsaved(self) -> list[str]:
        """Why some work is not on the disk, a sentence for each cause."""
        causes = self.autosave.failure, self.storage_failure, *self.writer.failures.values()
        return [cause for cause in causes if cause]

    def request(self, effect: Effect) -> None:
        """Do what the user asks for, once the edits that they asked for earlier are done."""
        if self.is_editing:
            self.requests.append(effect)
            self._request_timer.start(_RETRY_SECONDS)
        else:
            self.perform(effect)

    def _take_request(self) -> None:
        if self.requests:
            self._request_timer.start(_RETRY_SECONDS)
            if not self.edits.is_busy:
                self.perform(self.requests.popleft())

    def _edit(self, edit: Edit, is_slow: bool) -> None:
        if is_slow or self.edits.is_busy:
            if self.scenes.playing:
                self.scenes.stop()  # or the world would have moved on before the answer came
            self.edits.add(edit, lambda apply: apply())
        else:
            finish(edit)()

    def cancel_work(self) -> None:
        """Give up opening and editing, with all that was waiting for them."""
        self.requests.clear()
        self.opening.cancel()
        self.edits.cancel()

    def perform(self, effect: Effect) -> None:
        """Run `effect` now, and show what came of it, or why it was refused."""
        before, notice = self.game.world, self.notices.current
        try:
            effect()
            if self.notices.current is notice:
                self._tell_of_new_count(before)
        except NoRoomError as error:
            self._offer_room(error, effect)
        except NotNowError as error:
            self.notices.tell(str(error))
        except LifeError as error:
            self.notices.show_error(str(error))
        finally:
            self.viewer.obey()
            self.player.hurry()
            self.show_change()

    def show_change(self) -> None:
        """Let everything that follows the game catch up with it."""
        self.game.mode.observe()
        self.lab.note_change()
        self.scenes.note_change()
        self.notices.drop_outdated(self.game)
        self._tell_of_lost_probe()
        self.autosave.note_change()
        self.discoverer.note_change()
        self._sounds.note_change()
        if self.game.timeline.start is not self.first_world or self.game.editor.ghost:
            self.first_world = None
        self.front.redraw()
        self.front.refresh()

    def note_frame(self) -> None:
        """The front calls this after it has drawn a frame."""
        self.scenes.note_frame()
        self.autosave.note_frame()
        if self.pointer.carry_ghost():  # the camera may have moved under a resting pointer
            self.front.redraw()

    def save_all(self) -> bool:
        """Stop and save, before closing. Return False while edits or files are still under way."""
        self.game.pause()
        self.opening.cancel()
        if self.is_editing or self.writer.jobs.is_busy:
            self.notices.tell(_("life3d will close when it has finished saving."))
            return False
        self.viewer.rig.land()
        self.autosave.save_now()
        return True

    def clear(self) -> None:
        """Take away the notice and the keyboard's cursor, which belonged to what came before."""
        self.notices.dismiss()
        self.pointer.cursor_shown = False

    def _tell_of_lost_probe(self) -> None:
        game, had_probe = self.game, self._had_probe
        self._had_probe, asked = game.probe is not None, game.look.probe
        if had_probe and asked and asked.generation < game.timeline.trail[0].generation:
            words = _(
                "Generation {generation:,} has left the tower, and with it what was traced there."
            )
            back = _("Go back"), lambda: game.head_for(asked.generation + game.look.layers - 1)
            self.notices.show(Notice(words.format(generation=asked.generation), back, lasting=True))

    def _tell_of_new_count(self, before: World) -> None:
        """Other Life programs go on counting after an edit, so the difference is told once."""
        game, below = self.game, self.game.timeline.below
        if self._has_told_of_count or game.mode.teaches or before.generation < _WORTH_A_WORD:
            return
        is_edit = not game.world.generation and game.timeline.drawing
        stands_on_it = before.is_deep or (below and below[-1].generation == before.generation - 1)
        if is_edit and stands_on_it:
            words = _("An edit starts the count again. Undo goes back to generation {generation}.")
            self.notices.tell(words.format(generation=brief(before.generation)))
            self._has_told_of_count = True

    def _offer_room(self, error: NoRoomError, retry: Effect) -> None:
        def enlarge() -> None:
            self.game.editor.enlarge(error.needed)
            retry()

        self.notices.show(Notice(str(error), (_("Use a larger board"), enlarge), lasting=True))

    def _tell_how_play_ended(self, request: PlayRequest, result: StepResult) -> None:
        if result.error:
            self.notices.show_error(str(result.error))
        elif result.halted and not self.game.world.population:
            self.notices.tell(_("Stopped: all cells are gone."))
        elif result.halted:
            self.notices.tell(_("Stopped: nothing changes any more."))
        elif request.playing and request.goal == self.game.timeline.best_until:
            self.notices.tell(_("This start is at its best here. Press Play to go on."))
