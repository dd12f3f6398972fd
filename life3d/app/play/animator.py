"""Moves a viewer on in real time, and finds its objects in the background."""

import math

from life3d.app.event_loop import EventLoop
from life3d.app.job_queue import Effect, JobQueue
from life3d.pacer import run_for, worked_for
from life3d.views.drawing.frame import Frame
from life3d.views.viewer import Viewer

FRAME_SECONDS = 1 / 60
REST_SECONDS = 0.18  # with no change, after which the picture is refined
_RECOGNISING_SECONDS = 0.1  # between two reports of the worker
_WAIT_FOR_OBJECTS = 0.012  # seconds; after that the frame is drawn, and its colours come late


class Animator:
    def __init__(self, loop: EventLoop, redraw: Effect) -> None:
        self._now, self._redraw = loop.clock, redraw
        self.recogniser = JobQueue(loop, patience=_WAIT_FOR_OBJECTS)
        self.advanced_at = self._now()
        self.is_moving = False  # so that another frame should follow

    def advance(self, viewer: Viewer) -> None:
        """Let the time since the last frame pass. A movement begins now, however long the rest."""
        now = self._now()
        passed, self.advanced_at = now - self.advanced_at, now
        seconds, idle = (passed, 0.0) if self.is_moving else (FRAME_SECONDS, passed)
        self.is_moving = viewer.animate(seconds, idle)
        if not self.recogniser.is_busy and (job := viewer.objects.work()):
            some_of_it = worked_for(job, _RECOGNISING_SECONDS, self._now)
            self.recogniser.add(some_of_it, lambda _done: self._redraw())

    def compose(self, viewer: Viewer) -> Frame:
        frame = viewer.compose()
        if not self.recogniser.is_busy and viewer.objects.work():  # more has come into view
            self._redraw()
        return frame

    def recognise_first(self, viewer: Viewer, seconds: float) -> None:
        """Wait for at most so long, rather than draw objects without their colours."""
        self.recogniser.wait(math.inf)  # two threads must not work on one tracker
        viewer.view.compose(viewer.projection)
        if job := viewer.objects.work():
            run_for(job, seconds)
