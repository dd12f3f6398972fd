"""Chooses the sound for each change to the game."""

from collections.abc import Callable

from life3d.app.front import SoundName
from life3d.game import Game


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
