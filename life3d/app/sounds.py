"""Chooses the sound for each change to the game, and makes it from sine waves."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from life3d.app.front import SoundName
from life3d.game import Game

Samples = NDArray[np.float32]

RATE = 44_100
# Loudness, seconds that a note rings, seconds between notes, and their pitches in hertz.
_TUNES: dict[SoundName, tuple[float, float, float, tuple[int, ...]]] = {
    "place": (0.16, 0.14, 0, (660,)),
    "step": (0.09, 0.07, 0, (392,)),
    "solve": (0.14, 0.7, 0.11, (523, 659, 784, 1047)),
    "fail": (0.13, 0.4, 0.16, (392, 330)),
}


@functools.cache
def synthesise(effect: SoundName) -> Samples:
    """Make notes like a marimba's: a quick, rounded attack, one overtone, and a fade."""
    loudness, ring, gap, pitches = _TUNES[effect]
    time = np.arange(round(ring * RATE)) / RATE
    envelope = loudness * np.minimum(time / 0.006, 1) * (1 - time / ring) ** 3
    spacing = round(gap * RATE)
    samples = np.zeros(len(time) + spacing * (len(pitches) - 1), np.float32)
    for i, pitch in enumerate(pitches):
        phase = 2 * np.pi * pitch * time
        samples[i * spacing :][: len(time)] += envelope * (np.sin(phase) + 0.2 * np.sin(2 * phase))
    return samples


class Sounds:
    def __init__(self, game: Game, play: Callable[[SoundName], None]) -> None:
        self._game = game
        self._play = play
        self._remember()

    def _remember(self) -> None:
        self._run = self._game.timeline.run
        self._generation = self._game.world.generation
        self._success = self._game.mode.success

    def note_change(self) -> None:
        if self._game.preferences.sound and (sound := self._sound()):
            self._play(sound)
        self._remember()

    def _sound(self) -> SoundName | None:
        game = self._game
        if game.mode.success not in (None, self._success):
            return "solve" if game.mode.success else "fail"
        if game.timeline.run is not self._run:
            return "place"
        return "step" if abs(game.world.generation - self._generation) == 1 else None
