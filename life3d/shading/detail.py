"""Decides what a moving picture may cost. A slow machine gives up light, and then sharpness."""

from typing import NamedTuple


class Level(NamedTuple):
    scale: float  # real pixels to each of the screen's, along a side
    lit: bool  # with shadows and dark hollows
    slow: float  # seconds; frames that take longer ask for the next level


_LEVELS = (
    Level(2, True, 0.02),
    Level(1, True, 0.1),
    *(Level(scale, False, 0.1) for scale in (1, 0.8, 0.64, 0.5, 0.35)),
)
_SLOW_FRAMES = 3  # in a row; a single one may have compiled a shader
_MOST_PATIENCE = 512


class Detail:
    def __init__(self, *, supersampled: bool) -> None:
        self._best = self._index = 0 if supersampled else 1
        self._streak = 0  # quick frames in a row, or minus the slow ones
        self._patience = 4

    @property
    def level(self) -> Level:
        return _LEVELS[self._index]

    def note(self, seconds: float) -> None:
        """Note a frame's time. Each fall doubles the wait for the next rise, against flicker."""
        better = _LEVELS[max(self._index - 1, self._best)]
        if seconds > self.level.slow:
            self._streak = min(self._streak, 0) - 1
        else:
            expected = seconds * max(2, (better.scale / self.level.scale) ** 2)
            self._streak = max(self._streak, 0) + 1 if expected < better.slow * 0.8 else 0
        if self._streak <= -_SLOW_FRAMES and self._index + 1 < len(_LEVELS):
            self._index += 1
            self._streak = 0
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
        elif self._streak >= self._patience and self._index > self._best:
            self._index -= 1
            self._streak = 0
