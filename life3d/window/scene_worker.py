"""Performs a scene on a game of its own, so that any thread can work out a moment of it."""

import threading
from dataclasses import dataclass, replace
from typing import Self

from life3d.engine import Report, Trail
from life3d.game import Game, Look, Snapshot
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.playback.skipping import skip
from life3d.views.view import Motion
from life3d.views.viewer import Viewer

Size = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Moment:
    """All that the window needs to show it. None of it changes later."""

    seconds: float
    size: Size  # of the picture that the camera was fitted to
    snapshot: Snapshot
    trail: Trail
    look: Look
    motion: Motion

    @classmethod
    def of(cls, game: Game, motion: Motion, seconds: float, size: Size) -> Self:
        timeline = game.timeline
        return cls(seconds, size, timeline.snapshot, timeline.kept, game.look, replace(motion))


class SceneWorker:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._performer: Performer | None = None
        self._turn = threading.Lock()  # a cancelled job runs on until its next report

    def moment(self, seconds: float, size: Size, report: Report, *, playing: bool) -> Moment:
        with self._turn:
            report(0)
            performer = self._performer
            if performer is None or performer.seconds > seconds + 1e-3:  # it only goes forward
                viewer = Viewer(self.scene.game(report=report), *size)
                performer = Performer(self.scene, viewer)
            self._performer, viewer = performer, performer.viewer
            if size != (viewer.rig.width, viewer.rig.height):
                viewer.rig.resize(*size)
            if playing and 0 < (step := seconds - performer.seconds) < 1:
                performer.advance(step)
                viewer.animate(step)
            else:
                skip(performer, seconds, report)
                viewer.motion.growth = 1
            moment = Moment.of(viewer.game, viewer.motion, seconds, size)
        return replace(moment, look=moment.look.changed(follow=self.scene.script.camera.follow))
