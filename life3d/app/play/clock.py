"""The play clock, which turns passing seconds into steps."""

import math


class PlayClock:
    def __init__(self, wait: float = 0) -> None:
        self.wait = wait  # seconds until the next step is due

    def advance(self, seconds: float) -> None:
        self.wait -= seconds

    def take_steps(self, pace: float, most: float = math.inf) -> int:
        """Return how many steps of `pace` seconds are due, and count them as taken.

        Steps beyond `most` are not owed later, so a slow machine only plays more slowly.
        """
        if self.wait > 0:
            return 0
        steps = int(min(1 - self.wait / pace, most))
        self.wait = max(self.wait + steps * pace, 0)
        return steps
