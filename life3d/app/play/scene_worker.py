"""Performs a scene on a game of its own, so that it can be worked out in the background."""

from dataclasses import dataclass, replace
from typing import Self

from life3d.engine import Trail
from life3d.game import Game, Look, Snapshot
from life3d.jobs import Job
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.views.view import Animation
from life3d.views.viewer import Viewer

Resolution = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Moment:
    """All that is needed to show one moment of a scene. None of it changes later."""

    seconds: float
    size: Resolution  # of the picture that the camera was fitted to
    snapshot: Snapshot
    trail: Trail
    look: Look
    motion: Animation

    @classmethod
    def of(cls, game: Game, motion: Animation, seconds: float, size: Resolution) -> Self:
        timeline = game.timeline
        return cls(seconds, size, timeline.snapshot, timeline.kept, game.look, replace(motion))


class SceneWorker:
    """Only one of its jobs may run at a time."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._performer: Performer | None = None

    def moment(self, seconds: float, size: Resolution, *, playing: bool) -> Job[Moment]:
        performer = self._performer
        if performer is None or performer.seconds > seconds + 1e-3:  # it only goes forward
            game = yield from self.scene.start_game()
            performer = self._performer = Performer(self.scene, Viewer(game, *size))
        viewer = performer.viewer
        if size != (viewer.rig.width, viewer.rig.height):
            viewer.rig.resize(*size)
        step = seconds - performer.seconds
        if playing and 0 < step < 1:
            performer.advance(step)
            viewer.animate(step)
        else:
            yield from performer.skipping_to(seconds)
        moment = Moment.of(viewer.game, viewer.motion, seconds, size)
        return replace(moment, look=moment.look.changed(follow=self.scene.script.camera.follow))
