"""How long a visitor has left the kiosk alone."""

import math

from life3d.pacer import Clock


class IdleTimer:
    def __init__(self, clock: Clock, idle: float, countdown: float) -> None:
        """The countdown takes up the last of the `idle` seconds, and at most half of them."""
        self._clock, self._idle, self._countdown = clock, idle, min(countdown, idle / 2)
        self._touched = clock()

    def touch(self) -> None:
        self.grant(self._idle)

    def grant(self, seconds: float) -> None:
        """Let at least so long be left."""
        self._touched = max(self._touched, self._clock() + seconds - self._idle)

    @property
    def _left(self) -> float:
        return self._touched + self._idle - self._clock()

    @property
    def countdown(self) -> int | None:
        """The number to show, once it is time to show one."""
        return math.ceil(left) if 0 < (left := self._left) <= self._countdown else None

    @property
    def expired(self) -> bool:
        return self._left <= 0
