"""What every control acts through: the game, its player and picture, and a way to tell the user."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from life3d.engine import Box, World
from life3d.errors import LifeError, NoRoomError
from life3d.formats import About
from life3d.game.game import Game
from life3d.game.run import Run
from life3d.game.settings import ViewName
from life3d.i18n import Language, _, set_language
from life3d.learn import attempt
from life3d.views.pointer import Pointer
from life3d.views.viewer import Viewer
from life3d.widgets.gestures import Gestures
from life3d.widgets.gl_surface import draws_in_software
from life3d.widgets.player import Player
from life3d.widgets.sound import Sound
from life3d.widgets.task import Task
from life3d.widgets.viewport import Viewport


@dataclass(frozen=True)
class Notice:
    text: str
    offer: tuple[str, Callable[[], object]] | None = None  # a button's label and effect
    error: bool = False
    run: Run | None = None  # it is true of this run only, so the next edit takes it away
    lasting: bool = False  # it stays until it is dismissed or replaced


class Controller(QObject):
    changed = Signal()
    noticed = Signal(object)  # a Notice, or None to take the last one away

    def __init__(self, game: Game, window: QWidget) -> None:
        super().__init__(window)
        self.game, self.window = game, window
        self.viewport = Viewport(game, window, copying=draws_in_software())
        self.gestures = Gestures(self.viewport, self.perform)
        self.player = Player(game, self)
        self.task = Task(self, self.perform)
        self.task.changed.connect(self.changed)
        self.sound = Sound()
        self.folder = Path.cwd()  # where the next file dialog opens
        self.marked_objects: tuple[World, tuple[Box, ...]] | None = None  # a census row's
        self._best_until: tuple[Run, int] | None = None  # where a preset is best stopped
        self._heard = game.timeline.run, game.world.generation, attempt.verdict_shown(game)
        self.player.changed.connect(self._on_change)
        self.player.halted.connect(self._on_halt)
        self.player.failed.connect(self._on_error)
        self.viewport.fell_back.connect(self._on_fallback)

    @property
    def viewer(self) -> Viewer:
        return self.viewport.viewer

    @property
    def pointer(self) -> Pointer:
        return self.gestures.pointer

    def perform(self, effect: Callable[[], object]) -> None:
        """Run one thing that the user asked for, and show what came of it."""
        before = self.game.world
        try:
            effect()
        except NoRoomError as error:
            self._offer_room(error, effect)
        except LifeError as error:
            self._on_error(error)
        finally:
            world, self.game.editor.tool = self.game.world, self.game.tool
            if (world.size, world.rule.dimensions) != (before.size, before.rule.dimensions):
                self.viewer.meet_new_shape(before)
            self._on_change()

    def tell(self, text: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        self.noticed.emit(Notice(text, offer))

    def open(self, world: World, about: About | None = None, until: int | None = None) -> None:
        """Put another world in place of this one, undoably."""
        self.player.pause()
        self.noticed.emit(None)
        attempt.leave(self.game)
        self.game.editor.cancel()
        self.game.settings.show_plainly(self.game.settings.view)
        self.game.editor.replace(world, about)
        self.game.editor.centre_cursor()
        self._best_until = (self.game.timeline.run, until) if until else None
        self.viewer.frame_all(glide=False)

    def toggle_play(self) -> None:
        if self.game.playing or self.player.goal is not None:
            self.player.pause()
            return
        self.noticed.emit(None)
        run, until = self._best_until or (None, 0)
        stops = run is self.game.timeline.run and self.game.world.generation < until
        self.player.play(until if stops else None)
        if stops:
            self.player.then = lambda: self.tell(
                _("This start is at its best here. Press Play to go on.")
            )

    def show_view(self, view: ViewName) -> None:
        if self.game.can_show(view):
            self.viewer.show(view)
            if view == "tower":
                self.player.refill()

    def set_language(self, language: Language) -> None:
        self.game.settings.language = language
        set_language(language)

    def _offer_room(self, error: NoRoomError, retry: Callable[[], object]) -> None:
        def enlarge() -> None:
            self.game.editor.enlarge(error.needed)
            retry()

        self.noticed.emit(Notice(str(error), (_("Use a larger board"), enlarge), lasting=True))

    def _on_error(self, error: LifeError) -> None:
        self.noticed.emit(Notice(str(error), error=True, lasting=True))

    def _on_fallback(self) -> None:
        self.tell(
            _("This graphics driver refused the fast drawer, so large scenes will be slower.")
        )

    def _on_halt(self) -> None:
        if not self.game.world.population:
            self.tell(_("Stopped: all cells are gone."))
        else:
            self.tell(_("Stopped: nothing changes any more."))

    def _on_change(self) -> None:
        attempt.collect_success(self.game)
        self._play_sound()
        self.viewport.refresh()
        self.changed.emit()

    def _play_sound(self) -> None:
        game = self.game
        run, generation, verdict = self._heard
        now = self._heard = game.timeline.run, game.world.generation, attempt.verdict_shown(game)
        self.sound.enabled = game.settings.sound
        if now[2] is not None and now[2] is not verdict:
            self.sound.play("solve" if now[2].passed else "fail")
        elif now[0] is not run:
            self.sound.play("place")
        elif abs(now[1] - generation) == 1:
            self.sound.play("step")

    def close(self) -> None:
        self.player.close()
        self.task.close()
        self.sound.close()
        self.viewport.close()
