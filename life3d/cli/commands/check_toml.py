"""`life3d check` for scenes, playlists, lessons, puzzles and models. Their keys tell which."""

import contextlib
import math
import os
from pathlib import Path

from life3d.catalog import Opened, load
from life3d.cli.parsing import warn_or_refuse
from life3d.cli.progress import finish_with_bar
from life3d.errors import LifeError, system_reason
from life3d.export.films.flashes import LANDSCAPE, MOST_AREA, PORTRAIT, measure_flashing, moments_in
from life3d.formats import blaming
from life3d.formats.models.keys import is_model_file
from life3d.formats.toml.tables import mistakes_in, read_toml
from life3d.i18n import N_, _, ngettext
from life3d.learn.lessons.lesson import is_lesson, load_lesson
from life3d.learn.puzzles.puzzle import is_puzzle_file, load_puzzles
from life3d.playback.playlist import load_playlist
from life3d.playback.scene import Scene, is_playlist, load_scene
from life3d.render.diagnosis import require_offscreen
from life3d.storage import probe_folder

_SCREENS = {LANDSCAPE: N_("in landscape"), PORTRAIT: N_("in portrait")}


def check_toml(path: Path, flashes: bool) -> str:
    """Return a summary of the file, or raise a LifeError with all its mistakes."""
    data = read_toml(path)
    if is_model_file(path):
        return _("the model {name}").format(name=load(path).world.rule.abridged)
    if is_lesson(data):
        count = len(load_lesson(path).step)
        return ngettext("a lesson of {count} step", "a lesson of {count} steps", count).format(
            count=count
        )
    if is_puzzle_file(data):
        count = len(load_puzzles(path))
        return ngettext("{count} puzzle", "{count} puzzles", count).format(count=count)
    if is_playlist(data):
        return _check_playlist(path, flashes)
    scene = _checked_scene(path)
    seconds = scene.script.length
    words = ngettext(
        "a scene of {seconds:g} second", "a scene of {seconds:g} seconds", math.ceil(seconds)
    )
    summary = words.format(seconds=seconds)
    return _with_flashing(summary, _flashing(scene)) if flashes else summary


def _check_playlist(path: Path, flashes: bool) -> str:
    playlist = load_playlist(path)
    errors = []
    lengths = []
    shares = {}
    if playlist.kiosk.keepsakes and (cause := _why_unwritable(Path(playlist.kiosk.keepsakes))):
        errors.append(str(mistakes_in(path, [(("kiosk", "keepsakes"), cause)])))
    for index, file in enumerate(playlist.scenes):
        try:
            if not os.path.isfile(file):
                cause = _("There is no file {path}.").format(path=file)
                raise mistakes_in(path, [(("scenes", index), cause)])
            scene = _checked_scene(file)
            lengths.append(scene.script.length)
            if flashes and file not in shares:
                shares[file] = _flashing(scene)
        except LifeError as error:
            errors.append(str(error))
    if errors:
        raise LifeError("\n".join(dict.fromkeys(errors)))
    minutes, seconds = divmod(round(sum(lengths)), 60)
    summary = ngettext(
        "a playlist of {count} scene, length {minutes}:{seconds:02}",
        "a playlist of {count} scenes, length {minutes}:{seconds:02}",
        len(lengths),
    )
    summary = summary.format(count=len(lengths), minutes=minutes, seconds=seconds)
    return _with_flashing(summary, max(shares.values())) if flashes else summary


def _why_unwritable(folder: Path) -> str | None:
    """Try the nearest folder that exists, because the kiosk makes the missing ones itself."""
    try:
        probe_folder(next(filter(os.path.lexists, (folder, *folder.parents))))
    except OSError as error:
        message = _("{path} is not a folder that this user can write to: {reason}")
        return message.format(path=folder, reason=system_reason(error))
    return None


def _checked_scene(path: Path) -> Scene:
    scene = load_scene(path)
    warn_or_refuse(str(path), Opened(scene.start, scene.about, scene.warnings))
    return scene


def _flashing(scene: Scene) -> float:
    """Measure the largest share that flashes on either screen. Too much is an error."""
    shares = []
    with blaming(str(scene.path)):
        moments = moments_in(scene)
        require_offscreen()
        from life3d.export.films.pictures import pictures

        for size, screen in _SCREENS.items():
            frames = pictures(scene, moments, size, quality="draft", captions="both")
            with contextlib.closing(frames):
                job = measure_flashing(zip(moments, frames, strict=True), scene.script.length)
                share, at = finish_with_bar(job, _("Rendering"), len(moments))
            if share > MOST_AREA:
                message = _(
                    "It flashes {screen} at {at:.1f} seconds, over {share:.0%} of a region; the "
                    "limit is {limit:.0%}. Lower the speed there, or move the camera back."
                )
                raise LifeError(
                    message.format(screen=_(screen), at=at, share=share, limit=MOST_AREA)
                )
            shares.append(share)
    return max(shares)


def _with_flashing(summary: str, share: float) -> str:
    message = _("{summary}; at worst {share:.0%} of a region flashes, and the limit is {limit:.0%}")
    return message.format(summary=summary, share=share, limit=MOST_AREA)
