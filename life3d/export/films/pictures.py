"""Renders pictures and films of a scene. Call `require_offscreen` before importing this."""

import contextlib
from collections.abc import Generator, Sequence

from PIL import Image

from life3d.export.films.gif import export_gif
from life3d.export.settings import PICTURE, Export
from life3d.jobs import Job, Progress
from life3d.playback.narration import words_at
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.render.exposure import Quality
from life3d.render.garden.garden import Garden
from life3d.render.offscreen import Offscreen
from life3d.render.words.captions import captioned, languages_for, plates_for
from life3d.storage import replacing
from life3d.views.colours.theme import theme_of
from life3d.views.lettering import Captions
from life3d.views.viewer import Viewer


def pictures(
    scene: Scene,
    moments: Sequence[float],
    size: tuple[int, int],
    *,
    quality: Quality,
    captions: Captions,
    fading: bool = True,
) -> Generator[Image.Image, None, None]:
    """Render a picture for each of `moments`, which are rising seconds of the scene."""
    viewer = Viewer(scene.game(), *size)
    performer = Performer(scene, viewer)
    performer.skip_to(moments[0])
    languages = languages_for(captions)
    with Offscreen(*size, quality) as offscreen:
        garden, viewer.has_backdrop = Garden(offscreen.stage), scene.script.garden
        for index, moment in enumerate(moments):
            if index:
                passed = moment - performer.seconds
                performer.advance(passed)
                viewer.animate(passed)
            game = viewer.game
            words = words_at(scene.script, performer.seconds, game.world, languages, fading=fading)
            plates = plates_for(words, size, theme_of(game))
            viewer.covered = tuple(plate.box for plate in plates)
            is_dimmed = game.world.population > 0
            backdrop = (
                garden.plates(size, moment, is_dimmed=is_dimmed) if viewer.has_backdrop else []
            )
            yield captioned(offscreen.picture(viewer.compose(), backdrop), plates)


def export_pictures(scene: Scene, export: Export) -> Job[None]:
    """Write a PNG, a GIF or an MP4."""
    frames = pictures(
        scene,
        [export.at + index / export.fps for index in range(export.frames)],
        export.size,
        quality=export.quality,
        captions=export.captions,
        fading=export.kind != PICTURE,
    )
    with replacing(export.path) as file, contextlib.closing(frames):
        yield Progress(0)
        if export.kind == PICTURE:
            next(frames).save(file, "PNG")
        elif export.kind == ".gif":
            yield from export_gif(frames, file, export)
        else:
            from life3d.export.films.mp4 import export_mp4  # av is an extra

            yield from export_mp4(frames, file.name, export)
