"""What is to be read at each moment of a scene."""

from collections.abc import Sequence

from life3d.engine import World
from life3d.i18n import _
from life3d.playback.files.keys import Polyglot, SceneFile
from life3d.views.lettering import ScreenText

_FADE_SECONDS = 0.4


def words_at(
    script: SceneFile,
    seconds: float,
    world: World,
    languages: Sequence[str],
    *,
    fading: bool = True,
) -> list[ScreenText]:
    if not languages:
        return []
    words = []
    if script.title:
        title = Polyglot(en=script.title) if isinstance(script.title, str) else script.title
        words.append(ScreenText("headline" if script.headline else "title", title.lines(languages)))
    if script.counter:
        words.append(counter_of(world))
    begun = [caption for caption in script.caption if caption.at <= seconds]
    if begun and (left := _end_of(script, len(begun) - 1) - seconds) > 1e-6:
        caption = begun[-1]
        edge = min(left, seconds - caption.at) if caption.at else left
        opacity = min(1, edge / _FADE_SECONDS) if fading else 1
        words.append(ScreenText("caption", caption.lines(languages), opacity))
    return words


def _end_of(script: SceneFile, index: int) -> float:
    captions = script.caption
    latest = captions[index + 1].at if index + 1 < len(captions) else script.length
    return min(captions[index].until or latest, latest)


def counter_of(world: World) -> ScreenText:
    generation = _("Generation {generation:,}").format(generation=world.generation)
    cells = _("Cells: {count:,}").format(count=world.live_population)
    return ScreenText("counter", (f"{generation}  ·  {cells}",))
