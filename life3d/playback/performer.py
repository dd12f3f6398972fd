"""Plays a scene, for the window, the kiosk and films: the generation and camera of each moment."""

from life3d.engine import Cell
from life3d.game import Game, Snapshot, commands
from life3d.game.looks.look import OF_A_SHOW, cell_of
from life3d.jobs import Job, Progress, finish
from life3d.pacer import Pacer
from life3d.playback.camerawork import Camerawork
from life3d.playback.files.keys import Change
from life3d.playback.releasing import released
from life3d.playback.scene import Scene, pace_of
from life3d.views.viewer import Viewer

_READING_SECONDS = 6.0
_RUN_UP_SECONDS = 6.0
_TICK = 0.1  # seconds of the scene, in which it is skipped through
_BATCH_SECONDS = 0.1  # of work
_FRAMES_TO_GROW = 3  # with fewer to a generation, a newborn cube would only be seen tiny
_EMPTY_SECONDS, _SETTLED_SECONDS = 1.0, 4.0
_LONGEST_ASH_PERIOD = 6  # blinkers beside a pulsar


class Performer:
    """Time passes only in `advance`, so the same calls always give the same performance.

    The viewer's own animations are the caller's to run.
    """

    def __init__(self, scene: Scene, viewer: Viewer) -> None:
        """`viewer` shows a fresh `scene.game()`."""
        self.scene, self.viewer, self.game = scene, viewer, viewer.game
        self.seconds = 0.0
        self._changes = list(scene.script.change)
        self._settled_at: float | None = None
        self.game.set_look(follow="off")  # the camerawork follows instead
        self._camerawork = Camerawork(scene.script, viewer.rig)
        viewer.rig.foot = self._camerawork.foot  # labels keep clear of the captions too
        self.advance(0)

    def advance(self, seconds: float) -> None:
        self._play_until(self.seconds + seconds)

    def _play_until(self, moment: float) -> None:
        before, seconds = self.game.world, moment - self.seconds
        self._go_to(moment)
        if self.game.world is not before and seconds * _FRAMES_TO_GROW > self.game.look.pace:
            self.viewer.animate(0)
            self.viewer.motion.growth = 1
        self._camerawork.move(self.seconds, seconds)
        if self._settled_at is None and self._is_settled():
            self._settled_at = self.seconds

    def _go_to(self, seconds: float) -> None:
        """Bring the cells and the look to that moment, and leave the camera."""
        game, self.seconds = self.game, seconds
        while self._changes and self._changes[0].at <= seconds:
            self._make(self._changes.pop(0))
        if game.look.preview:
            game.pause()  # the preview shows only while play is stopped
        else:
            game.play()
        generation = self.scene.generation_at(self.seconds)
        if generation != game.world.generation:
            game.go_to(generation)

    def _make(self, change: Change) -> None:
        game = self.game
        if change.is_cut:
            world, about, _warnings = self.scene.cuts[change.at]
            look = game.look.plain().changed(**game.look.model_dump(include=OF_A_SHOW))
            commands.open_snapshot(game, Snapshot.of(world, about), look)
        if change.rise:
            game.go_to(self.scene.generation_at(change.at))
            commands.open_snapshot(game, Snapshot.of(game.world, game.timeline.about), game.look)
        if change.release:
            game.go_to(self.scene.generation_at(change.at))
            self.release(cell_of(change.release))
        if change.is_cut or change.rise:
            self._settled_at = None
        game.set_look(**change.look)
        if change.speed:
            game.set_look(pace=pace_of(change.speed))

    def release(self, near: Cell) -> None:
        """Add the scene's `touch` to the present. The tower keeps its past."""
        game = self.game
        assert self.scene.touch
        world = released(game.world, self.scene.touch, near)
        game.timeline.restore(Snapshot(world, world, game.timeline.about, game.layers[:-1]))
        self._settled_at = None

    def skip_to(self, seconds: float) -> None:
        finish(self.skipping_to(seconds))

    def skipping_to(self, seconds: float) -> Job[None]:
        """Go forward unseen. The camera gets a run-up, so that it is where it would have been."""
        run_up, pacer = seconds - _RUN_UP_SECONDS, Pacer(_BATCH_SECONDS)
        if run_up > self.seconds:
            ahead = self.seconds
            while ahead < run_up:
                yield Progress(ahead / seconds)
                ahead = min(ahead + pacer.batch * _TICK, run_up)
                with pacer.timing(pacer.batch):
                    self._go_to(ahead)
            self._camerawork.move(self.seconds, self.seconds)
        while self.seconds < seconds:
            yield Progress(self.seconds / seconds)
            # A sum of tenths would fall just short of a keyframe or a change at that very moment.
            moment = min(round(self.seconds + _TICK, 6), seconds)
            step = moment - self.seconds
            self._play_until(moment)
            self.viewer.animate(step)
        self.viewer.motion.growth = 1

    def _is_settled(self) -> bool:
        fate, start = self.game.timeline.fate, self.game.timeline.start.generation
        if not self.game.world.population or (fate and fate.kind == "still"):
            return True
        # A pattern that blinks from the start is there to be watched blinking.
        if fate is None or fate.kind != "oscillator" or fate.since == start:
            return False
        return (fate.period or 0) <= _LONGEST_ASH_PERIOD

    @property
    def finished(self) -> bool:
        """At the scene's end, or sooner if nothing is left to see or to read."""
        script, end = self.scene.script, self.scene.script.length
        has_more = script.garden or script.touch or any(c.is_cut or c.rise for c in self._changes)
        if self._settled_at is None or has_more:
            return self.seconds >= end
        shown = self.game.layers
        if not any(world.population for world in shown):
            return self.seconds >= min(end, self._settled_at + _EMPTY_SECONDS)
        read = (caption.until or caption.at + _READING_SECONDS for caption in script.caption)
        return self.seconds >= min(end, max(self._settled_at + _SETTLED_SECONDS, 0, *read))


def first_moment(scene: Scene) -> Job[Game]:
    """Make a game as the performance begins. Stepping the scene's `skip` may take long."""
    game = yield from scene.start_game()
    Performer(scene, Viewer(game, 1, 1))
    game.set_look(follow=scene.script.camera.follow)
    return game


def open_scene(scene: Scene, staged: Game, viewer: Viewer) -> None:
    """Show `staged`, the scene's `first_moment`, in place of the viewer's own board."""
    game, rig, timeline = viewer.game, viewer.rig, staged.timeline
    # A scene may ask for colour-blind-safe colours, but never takes them from who needs them.
    look = staged.look.changed(colour_blind=staged.look.colour_blind or game.look.colour_blind)
    commands.open_snapshot(game, timeline.snapshot, look, timeline.kept)
    viewer.motion.roll = float(game.view.curved)
    foot = Camerawork(scene.script, rig).foot
    rig.hold(lambda: Camerawork(scene.script, rig).move(0, 0), foot, may_zoom=not scene.has_camera)
