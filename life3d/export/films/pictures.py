"""Pictures and films of a scene. Call `require_offscreen` before importing this."""

import contextlib
from collections.abc import Generator, Sequence

from PIL import Image

from life3d.export.films.gif import write_gif
from life3d.export.settings import PICTURE, Job, Steps
from life3d.playback.narration import Captions, languages_for, words_at
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.render.exposure import Quality
from life3d.render.offscreen import Offscreen
from life3d.render.words.captions import captioned, plates_for
from life3d.storage import replacing
from life3d.views.colours.theme import theme_of
from life3d.views.viewer import Viewer


def pictures(
    scene: Scene,
    moments: Sequence[float],
    size: tuple[int, int],
    progress: Steps,
    *,
    quality: Quality,
    captions: Captions,
    fading: bool = True,
) -> Generator[Image.Image, None, None]:
    """One for each of `moments`, which are rising seconds of the scene."""
    viewer = Viewer(scene.game(), *size)
    performer = Performer(scene, viewer)
    performer.skip_to(moments[0])
    languages = languages_for(captions)
    with Offscreen(*size, quality) as offscreen:
        for index, moment in enumerate(moments):
            progress(index, len(moments))
            if index:
                performer.advance(passed := moment - performer.seconds)
                viewer.animate(passed)
            game = viewer.game
            words = words_at(scene.script, performer.seconds, game.world, languages, fading=fading)
            plates = plates_for(words, size, theme_of(game))
            viewer.covered = tuple(plate.box for plate in plates)
            yield captioned(offscreen.picture(viewer.compose()), plates)
    progress(len(moments), len(moments))


def write_pictures(scene: Scene, job: Job, progress: Steps) -> None:
    frames = pictures(
        scene,
        [job.at + index / job.fps for index in range(job.frames)],
        job.size,
        progress,
        quality=job.quality,
        captions=job.captions,
        fading=job.kind != PICTURE,
    )
    with replacing(job.path) as file, contextlib.closing(frames):
        if job.kind == PICTURE:
            next(frames).save(file, "PNG")
        elif job.kind == ".gif":
            write_gif(frames, file, job.fps)
        else:
            from life3d.export.films.mp4 import write_mp4  # av is an extra

            write_mp4(frames, file.name, job.fps, job.size)
