"""Plays the open scene, and follows its file.

Each moment is worked out in the background and then shown by the user's own game, with no step of
undo. So whatever changes that game's board, be it an edit, Undo or another file, ends the scene.
"""

import functools
import math
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from life3d.app.event_loop import EventLoop, Timer
from life3d.app.job_queue import QUICK_SECONDS, Effect, JobQueue, Perform
from life3d.app.notices import Notices
from life3d.app.play.file_watch import FileWatch
from life3d.app.play.scene_worker import Moment, Resolution, SceneWorker
from life3d.errors import LifeError
from life3d.game import Look, LookOptions, Run
from life3d.i18n import _, language
from life3d.jobs import Job
from life3d.playback.narration import words_at
from life3d.playback.scene import Scene, load_scene
from life3d.playback.scene_writer import open_scene_writer, scene_writer
from life3d.views.lettering import ScreenText
from life3d.views.viewer import Viewer

NOTCHES = 10  # to a second; a paused scene is on one of them
_FRAME_SECONDS = 1 / 30
_LONGEST_FRAME = 0.5  # seconds of the scene; a slower machine plays more slowly
_MAY_BE_CHOSEN = set(LookOptions.model_fields) - {"view", "layers", "stride", "probe"}


class ScenePlayer:
    def __init__(
        self,
        viewer: Viewer,
        loop: EventLoop,
        perform: Perform,
        notices: Notices,
        check_shape: Callable[[str], None],
    ) -> None:
        self._viewer, self._game = viewer, viewer.game
        self._now = loop.clock
        self._perform = perform
        self._notices = notices
        self._check_shape = check_shape
        self._frames = JobQueue(loop, self._guarded, patience=QUICK_SECONDS)
        self._reading = JobQueue(loop, perform)
        self._timer = Timer(loop, lambda: self._guarded(self._work_out))
        self._watch = FileWatch(loop, lambda: perform(self.reload))
        self.path = Path()
        self._asked_at = 0.0
        self._drawn_pose = self._game.look.pose
        self.leave()

    def leave(self) -> None:
        """End the scene. The board stays as it is."""
        self._timer.stop()
        self._frames.cancel()
        self._reading.cancel()
        self._watch.watch()
        self.playing = False
        self.seconds = 0.0  # what is asked for; `moment` follows
        self.moment: Moment | None = None
        self.mistake = ""  # of the file as it is now
        self._worker: SceneWorker | None = None
        self._run: Run | None = None  # the game's, while it shows the scene
        self._drawing = ""  # the board that was made by editing the scene's
        self._first: Moment | None = None
        self._had_strayed = False

    @property
    def scene(self) -> Scene | None:
        return self._worker.scene if self._worker else None

    @property
    def is_busy(self) -> bool:
        return self._timer.is_active or self._frames.is_busy or self._reading.is_busy

    @property
    def is_behind(self) -> bool:
        """The moment that is asked for is not yet on screen."""
        return not self.playing and self.moment is not None and self.moment.seconds != self.seconds

    @property
    def has_strayed(self) -> bool:
        """The board's own controls have taken it to another generation than the scene's."""
        generation = self._game.world.generation
        return self.moment is not None and generation != self.moment.snapshot.present.generation

    def words(self) -> list[ScreenText]:
        """The title and the caption of the moment on screen."""
        if self.scene is None or self.moment is None or self.has_strayed:
            return []
        script, seconds = self.scene.script, self.moment.seconds
        return words_at(script, seconds, self._game.world, [language()], fading=self.playing)

    def begin(self, scene: Scene) -> None:
        """Take over a game that has just been given the scene's first moment."""
        self.leave()
        self._worker, self._run = SceneWorker(scene), self._game.timeline.run
        self.moment = self._first = Moment.of(self._game, self._viewer.motion, 0, self._size)
        self._drawn_pose = self._game.look.pose
        self._follow(scene.path.absolute())

    def note_change(self) -> None:
        game = self._game
        if self.scene is None:
            return
        if game.timeline.run is not self._run:
            is_edit = not game.editor.history.future  # Undo may bring back an older drawing
            self.leave()
            self._drawing = game.timeline.drawing if is_edit else ""
        elif game.playing:  # while a scene is open, it is the scene that plays
            game.pause()
            self.play()
        elif self.playing and game.goal not in (None, game.world.generation):
            self.stop()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        if self.scene and not self.playing:
            if self.seconds >= self.scene.script.length:
                self.seconds = 0
            self.playing, self._asked_at = True, math.inf
            self._timer.start(0)

    def pause(self) -> None:
        if self.playing:
            self.seek(math.ceil(self.seconds * NOTCHES) / NOTCHES)

    def seek(self, seconds: float) -> None:
        if self.scene:
            self.playing, self.seconds = False, min(seconds, self.scene.script.length)
            self._timer.start(0)

    def stop(self) -> None:
        """Stop right at the moment on screen."""
        self._timer.stop()
        self._frames.interrupt()
        self.playing, self.seconds = False, self.moment.seconds if self.moment else 0

    def _guarded(self, effect: Effect) -> None:
        def attempt() -> None:
            try:
                effect()
            except LifeError:  # the world has outgrown a limit
                self.stop()
                raise

        self._perform(attempt)

    @property
    def _size(self) -> Resolution:
        return self._viewer.rig.width, self._viewer.rig.height

    def _work_out(self) -> None:
        if (worker := self._worker) is None:
            return
        if self.playing:
            now, length = self._now(), worker.scene.script.length
            passed = min(max(now - self._asked_at, 0), _LONGEST_FRAME)
            self._asked_at = now
            self.seconds = min(self.seconds + passed, length)
            self.playing = self.seconds < length
        self._frames.interrupt()
        self._frames.add(
            worker.moment(self.seconds, self._size, playing=self.playing), self._arrive
        )

    def _arrive(self, moment: Moment) -> None:
        self._show(moment)
        if self.playing:
            spare = _FRAME_SECONDS - (self._now() - self._asked_at)
            self._timer.start(min(max(spare, 0.001), _FRAME_SECONDS))

    def _show(self, moment: Moment) -> None:
        game, viewer, last = self._game, self._viewer, self.moment
        if last is None or game.timeline.run is not self._run:
            return
        foot = viewer.rig.label_foot
        look = _with_choices(moment.look, last.look, game.look)
        game.show_moment(moment.snapshot, moment.trail, look)
        self._run, self.moment = game.timeline.run, moment
        viewer.rig.hold(lambda: moment.look.pose, foot, may_zoom=False)
        viewer.animate(0)  # or it would start the cubes growing anew
        vars(viewer.motion).update(vars(moment.motion))

    def note_frame(self) -> None:
        if self.has_strayed and not self._had_strayed:
            self._notices.tell(_("The board has left the scene. Play goes back to it."))
        elif self._had_strayed and not self.has_strayed:
            self._notices.dismiss()
        self._had_strayed = self.has_strayed
        moment = self.moment
        if moment and moment.size != self._size and self._drawn_pose == moment.look.pose:
            self._refit(moment)
        self._drawn_pose = self._game.look.pose

    def _refit(self, moment: Moment) -> None:
        """Fit the scene's own camera to a picture of another size."""
        if moment is self._first:  # which the rig refits by itself
            look = moment.look.changed(pose=self._game.look.pose)
            self.moment = self._first = replace(moment, size=self._size, look=look)
        elif not self.is_busy and self._game.world is moment.trail[-1]:
            self._timer.start(0)

    def _follow(self, path: Path) -> None:
        self.path, source = path, self.scene.script.source if self.scene else None
        pattern = [path.parent / source] if source else []
        self._watch.watch(path, *filter(os.path.isfile, pattern))

    def reload(self, path: Path | None = None, message: str = "") -> None:
        """Read the scene again, or from another `path`. The last good version stays until then."""
        if self.scene is None:
            return
        path = path or self.path
        self._follow(path)
        seconds, size = self.seconds, self._size

        def read() -> Job[Effect]:
            try:
                worker = SceneWorker(load_scene(path))
                at = min(seconds, worker.scene.script.length)
                moment = yield from worker.moment(at, size, playing=False)
            except LifeError as error:
                return functools.partial(self._refuse, error)
            return functools.partial(self._replace, worker, moment, message)

        self._reading.replace(read(), lambda apply: apply())

    def _refuse(self, error: LifeError) -> None:
        self.mistake = str(error).replace(f"{self.path.parent}{os.sep}", "")
        raise LifeError(f"{self.mistake}\n{_('The last good version stays on screen.')}")

    def _replace(self, worker: SceneWorker, moment: Moment, message: str) -> None:
        try:
            self._check_shape(moment.look.shape)
        except LifeError as error:
            self._refuse(error)
        scene, had = worker.scene, self.scene
        self._frames.cancel()
        self._worker, self.mistake, self._had_strayed = worker, "", False
        self.seconds = min(self.seconds, scene.script.length)
        self._show(moment)
        if had and had.script.source != scene.script.source:
            self._follow(self.path)
        if self.playing or self.is_behind:
            self._timer.start(0)
        message = message or _("Reloaded {file}.").format(file=self.path.name)
        self._notices.tell("\n".join((message, *scene.warnings)))

    def writer(self, path: Path) -> Callable[[], str]:
        """Return a call that saves the scene, or else the board with the words that it had.

        The call returns what the curator must be told of the scene's start.
        """
        game, moment = self._game, self.moment
        if moment is None:
            return scene_writer(game, path, origin=self.origin)
        is_first = moment.seconds == 0 and not self.has_strayed
        write = open_scene_writer(game, path, self.path, moment.look, with_camera=is_first)
        unmoved = _("It begins as it did. To begin it with a board, leave the scene before saving.")
        return (lambda: write() or unmoved) if self.has_strayed else write

    @property
    def origin(self) -> Path | None:
        """The scene that is open, or that the board was edited from."""
        is_edited = self._drawing and self._drawing == self._game.timeline.drawing
        return self.path if self.scene or is_edited else None


def _with_choices(staged: Look, staged_before: Look, shown: Look) -> Look:
    """What the user has chosen stays until the scene itself changes it, so that it can be saved."""
    same = (key for key in _MAY_BE_CHOSEN if getattr(staged, key) == getattr(staged_before, key))
    chosen = {key: getattr(shown, key) for key in same}
    if shown.colour_blind:
        chosen["colour_blind"] = True
    return staged.changed(**chosen)
