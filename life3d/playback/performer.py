"""Plays a scene: the generation, camera and captions of each moment. For films and the kiosk."""

from life3d.engine import World
from life3d.formats.tomlfile import localized
from life3d.i18n import Localized, _, language
from life3d.playback.camerawork import Camerawork
from life3d.playback.scene import Scene, pace_of
from life3d.render.captions import ScreenText, font_file
from life3d.views.viewer import Viewer

_CAPTION_ROOM = 0.14  # of the picture's height
_FADE_SECONDS = 0.4
_READING_SECONDS = 6.0
_RUN_UP_SECONDS = 6.0
_FRAMES_TO_GROW = 3  # with fewer to a generation, a newborn cube would only be seen tiny
_EMPTY_SECONDS, _SETTLED_SECONDS = 1.0, 4.0
_LONGEST_ASH_PERIOD = 6  # blinkers beside a pulsar


class Performer:
    """Time passes only in `advance`, so the same calls always give the same performance.

    The viewer's own animations are the caller's to run.
    """

    def __init__(self, scene: Scene, viewer: Viewer, *, both_languages: bool = False) -> None:
        """`viewer` shows a fresh `scene.game()`."""
        self.scene, self.viewer, self.game = scene, viewer, viewer.game
        self.seconds = 0.0
        self._both_languages = both_languages and font_file() is not None
        self._changes = list(scene.script.change)
        self._settled_at: float | None = None
        self.game.settings.follow = "off"  # the camerawork follows instead
        viewer.foot = _CAPTION_ROOM if scene.script.caption else 0
        self._camerawork = Camerawork(scene.script.camera, viewer)
        self.advance(0)

    def advance(self, seconds: float) -> None:
        game, settings = self.game, self.game.settings
        self.seconds += seconds
        while self._changes and self._changes[0].at <= self.seconds:
            change = self._changes.pop(0)
            settings.view = change.view or settings.view
            settings.preview = settings.preview if change.preview is None else change.preview
            if change.speed:
                settings.seconds_per_generation = pace_of(change.speed)
            if change.view == "tower":
                game.go_to(game.world.generation)  # which fills in its layers
        game.playing = not settings.preview  # marks show only while stopped
        if (generation := self.scene.generation_at(self.seconds)) != game.world.generation:
            game.go_to(generation)
            if seconds * _FRAMES_TO_GROW > settings.seconds_per_generation:
                self.viewer.animate(0)
                self.viewer.motion.growth = 1
        self.viewer.look(self._camerawork.pose(self.seconds, seconds))
        if self._settled_at is None and self._is_settled():
            self._settled_at = self.seconds

    def skip_to(self, seconds: float) -> None:
        """Go forward unseen. The camera gets a run-up, so that it is where it would have been."""
        self.advance(max(0, seconds - self.seconds - _RUN_UP_SECONDS))
        while self.seconds < seconds - 1e-9:
            self.advance(step := min(0.1, seconds - self.seconds))
            self.viewer.animate(step)
        self.viewer.motion.growth = 1

    def _is_settled(self) -> bool:
        fate, start = self.game.timeline.fate, self.scene.start.generation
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
        if self._settled_at is None:
            return self.seconds >= end
        if not any(world.population for world in self._shown()):
            return self.seconds >= min(end, self._settled_at + _EMPTY_SECONDS)
        read = (caption.until or caption.at + _READING_SECONDS for caption in script.caption)
        return self.seconds >= min(end, max(self._settled_at + _SETTLED_SECONDS, 0, *read))

    def _shown(self) -> tuple[World, ...]:
        return self.game.timeline.trail if self.game.view == "tower" else (self.game.world,)

    def words(self, *, fading: bool = True) -> list[ScreenText]:
        """What is to be read now, in the current language."""
        script, words = self.scene.script, []
        if script.title:
            words.append(ScreenText("title", *self.languages(self.scene.title)))
        if script.counter:
            words.append(counter_of(self.game.world))
        begun = [caption for caption in script.caption if caption.at <= self.seconds]
        if begun and (left := self._end_of(len(begun) - 1) - self.seconds) > 1e-6:
            caption = begun[-1]
            edge = min(left, self.seconds - caption.at) if caption.at else left
            opacity = min(1, edge / _FADE_SECONDS) if fading else 1
            words.append(ScreenText("caption", *self.languages(localized(caption)), opacity))
        return words

    def _end_of(self, index: int) -> float:
        captions = self.scene.script.caption
        latest = captions[index + 1].at if index + 1 < len(captions) else self.scene.script.length
        return min(captions[index].until or latest, latest)

    def languages(self, text: Localized) -> tuple[str, str]:
        """The text in the current language, and in the other if both are shown."""
        other = text.en if language() == "ja" else text.ja
        return str(text), other if self._both_languages and other != str(text) else ""


def counter_of(world: World) -> ScreenText:
    generation = _("Generation {generation:,}").format(generation=world.generation)
    return ScreenText("counter", generation, _("Cells: {count:,}").format(count=world.population))
