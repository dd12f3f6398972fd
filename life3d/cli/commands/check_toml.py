"""`life3d check` for scenes, playlists, lessons and puzzles, which are told apart by their keys."""

import os
from pathlib import Path

from life3d.catalog import Opened
from life3d.cli.parsing import warn, warn_or_refuse
from life3d.cli.progress import progress_bar
from life3d.errors import LifeError
from life3d.export.films.flashes import LANDSCAPE, MOST_AREA, PORTRAIT, flashing_in, moments_in
from life3d.formats import blaming
from life3d.formats.toml.tables import mistakes_in, read_toml
from life3d.i18n import N_, _
from life3d.learn.lessons.lesson import is_lesson, load_lesson
from life3d.learn.puzzles.puzzle import is_puzzle_file, load_puzzles
from life3d.playback.playlist import load_playlist
from life3d.playback.scene import Scene, is_playlist, load_scene
from life3d.playback.sight import blind_moments
from life3d.render.diagnosis import require_offscreen
from life3d.storage import probe_folder

_SCREENS = {LANDSCAPE: N_("in landscape"), PORTRAIT: N_("in portrait")}


def check_toml(path: Path, flashes: bool = False) -> str:
    """A summary of the file, or a LifeError with all its mistakes."""
    data = read_toml(path)
    if is_lesson(data):
        return _("a lesson, steps: {count}").format(count=len(load_lesson(path).step))
    if is_puzzle_file(data):
        return _("puzzles: {count}").format(count=len(load_puzzles(path)))
    if is_playlist(data):
        return _check_playlist(path, flashes)
    scene = _checked_scene(path)
    summary = _("a scene of {seconds:g} seconds").format(seconds=scene.script.length)
    return _with_flashing(summary, _flashing(scene)) if flashes else summary


def _check_playlist(path: Path, flashes: bool) -> str:
    if flashes:
        require_offscreen()  # or its lack would be told of every scene
    playlist, lengths, errors, shares = load_playlist(path), [], [], {}
    if (folder := playlist.kiosk.keepsakes) and (cause := _why_unwritable(Path(folder))):
        errors.append(str(mistakes_in(path, [(("kiosk", "keepsakes"), cause)])))
    for index, scene in enumerate(playlist.scenes):
        try:
            if not os.path.isfile(scene):
                cause = _("There is no file {path}.").format(path=scene)
                raise mistakes_in(path, [(("scenes", index), cause)])
            lengths.append((checked := _checked_scene(scene)).script.length)
            if flashes and scene not in shares:
                shares[scene] = _flashing(checked)
        except LifeError as error:
            errors.append(str(error))
    if errors:
        raise LifeError("\n".join(dict.fromkeys(errors)))
    minutes, seconds = divmod(round(sum(lengths)), 60)
    summary = _("a playlist, scenes: {count}, length {minutes}:{seconds:02}")
    summary = summary.format(count=len(lengths), minutes=minutes, seconds=seconds)
    return _with_flashing(summary, max(shares.values())) if flashes else summary


def _why_unwritable(folder: Path) -> str | None:
    """The kiosk makes the folder if it is missing. A check leaves nothing behind."""
    try:
        probe_folder(next(filter(os.path.lexists, (folder, *folder.parents))))
    except OSError as error:
        message = _("{path} is not a folder that this user can write to: {reason}")
        return message.format(path=folder, reason=error.strerror or error)
    return None


def _checked_scene(path: Path) -> Scene:
    scene = load_scene(path)
    warn_or_refuse(str(path), Opened(scene.start, scene.about, scene.warnings))
    with blaming(str(path)):
        _warn_of_blindness(scene)
    return scene


def _warn_of_blindness(scene: Scene) -> None:
    blind = blind_moments(scene, tuple(_SCREENS))
    screens = {_(words): blind[size] for size, words in _SCREENS.items()}
    if blind[LANDSCAPE] == blind[PORTRAIT]:
        screens = {_("on any screen"): blind[LANDSCAPE]}
    message = _("The camera sees no cell {screen} at {moments} seconds.")
    for screen, moments in screens.items():
        if listed := ", ".join(f"{moment:g}" for moment in moments):
            warn(str(scene.path), [message.format(screen=screen, moments=listed)])


def _flashing(scene: Scene) -> float:
    """The worst share of a region that flashes on either screen, if that is allowed."""
    shares = []
    with blaming(str(scene.path)):
        moments = moments_in(scene)
    for size, screen in _SCREENS.items():
        with blaming(str(scene.path)), progress_bar(_("Rendering"), len(moments)) as show:
            share, at = flashing_in(scene, moments, size, lambda done, _total: show(done))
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
