"""Saves what a game shows as a scene. What a curator wrote in the file is kept."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit

from life3d.errors import LifeError
from life3d.formats import pattern_text, write_pattern
from life3d.formats.codecs import macrocell
from life3d.game import SHAPES, Game, Look, LookOptions, Pose
from life3d.i18n import _
from life3d.playback.camera_keys import keyframes_for, shot_of
from life3d.playback.files.document import SceneDocument
from life3d.playback.files.keys import MAX_SPEED
from life3d.playback.scene import pace_of, scene_of
from life3d.storage import check_writable, write_atomically

_LONGEST_INLINE = 2**20  # characters of RLE; more go into a file beside the scene
_WORLD_KEYS = ("source", "rule", "size", "edge", "density", "seed")  # `rle` says all of these


def scene_writer(
    game: Game, path: Path, orbit: float = 0, origin: Path | None = None
) -> Callable[[], str]:
    """What any thread can call to save what `game` shows now, circling `orbit` degrees a second.

    Words and timing come from the scene at `path`, or if there is none from that at `origin`.
    The call returns what the curator must be told, if a scene's start was replaced.
    """
    # The earlier generations are the tower's layers and the cubes' ages.
    first, about = game.timeline.kept[-game.history_need.length :][0], game.timeline.about
    look, skip = _look_of(game), (game.world.generation - first.generation) // game.stride
    camera = shot_of(look.pose) | {"follow": look.follow} | ({"orbit": orbit} if orbit else {})

    def write() -> str:
        is_over = _has_text(path)
        document = _document_for(path, origin)
        ending, text_of = ("mc", macrocell.write) if first.is_deep else ("rle", pattern_text)
        text = text_of(first, about)
        beside = path.with_name(f"{path.name}.{ending}") if len(text) > _LONGEST_INLINE else None
        if document:
            _take_board(document, look, camera, {"rle": text, "skip": skip})
            _check(document)
            document.set({"rle": None, "source": beside.name} if beside else {})
            written = document.text()
        else:
            data = {"version": 2, **_options(look), "speed": _speed(look), "skip": skip}
            if not look.label:  # after `label = []`, no [[label]] could be added
                del data["label"]
            cells = {"source": beside.name} if beside else {"rle": _multiline(text)}
            written = tomlkit.dumps(data | cells | {"camera": camera})
        if beside:
            write_pattern(first, beside, about)
        write_atomically(path, written.encode())
        told = _("It now begins with this board and this camera, in place of those that it had.")
        return told if is_over else ""

    return write


def open_scene_writer(
    game: Game, path: Path, origin: Path, staged: Look, *, with_camera: bool
) -> Callable[[], str]:
    """The same for the scene at `origin`, whose own cells `game` shows at some moment.

    It still begins as it did. Only what differs from `staged`, its look at that moment, is written.
    """
    look, write_board = _look_of(game), scene_writer(game, path)
    now, before = _options(look), _options(staged)
    changed = {
        key: now.get(key) for key in LookOptions.model_fields if now.get(key) != before.get(key)
    }
    changed |= {"speed": _speed(look)} if look.pace != staged.pace else {}

    def write() -> str:
        document = _document_for(path, origin)
        if not document or (_has_text(path) and path.resolve() != origin.resolve()):
            return write_board()  # into another scene, which has words of its own
        document.set(changed)
        if has_moved := with_camera and look.pose != staged.pose:
            document.set(shot_of(look.pose) | {"span": None, "zoom": None}, "camera")
        _check(document)
        document.write()
        return _("It now begins with this camera.") if has_moved else ""

    return write


def keep_camera(
    path: Path, at: float, pose: Pose, staged: Pose, size: tuple[int, int] = (1280, 720)
) -> None:
    """Add a keyframe that gives `pose` at that moment, where the scene now gives `staged`."""
    document = SceneDocument(path)
    for keyframe in keyframes_for(scene_of(document.data, path), round(at, 3), pose, staged, size):
        document.put_keyframe(keyframe)
    _check(document)
    document.write()


def _document_for(path: Path, origin: Path | None) -> SceneDocument | None:
    check_writable(path)
    if (source := next(filter(_has_text, filter(None, (path, origin))), None)) is None:
        return None
    try:
        document = SceneDocument(source)
    except LifeError as error:
        message = _("Nothing was saved, because {file} cannot be read as a scene.")
        raise LifeError(f"{message.format(file=source.name)}\n{error}") from error
    document.move_to(path)
    return document


def _has_text(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def _take_board(
    document: SceneDocument, look: Look, camera: dict[str, Any], cells: dict[str, Any]
) -> None:
    script, options, usual = document.script, _options(look), _options(Look())
    document.set({"version": 2, "colouring": None, **dict.fromkeys(_WORLD_KEYS), **cells})
    for key in LookOptions.model_fields:
        is_given = key in document.data or options.get(key) != usual.get(key)
        if is_given and (key != "label" or look.label):  # labels are words, like the captions
            document.set({key: options.get(key)})
    # A speed of 0, and those of the changes, reach the window only as its pace.
    speeds = [*filter(None, (script.speed, *(change.speed for change in script.change)))]
    if look.pace not in map(pace_of, speeds or [5]):
        document.set({"speed": _speed(look)})
    document.set(camera | {"span": None, "zoom": None}, "camera")


def _check(document: SceneDocument) -> None:
    try:
        scene_of(document.data, document.path)
    except LifeError as error:
        message = _("Nothing was saved, because the scene would have a mistake.")
        raise LifeError(f"{message}\n{error}") from error


def _look_of(game: Game) -> Look:
    look = game.look.changed(view=game.view.name, probe=game.probe and game.look.probe)
    if look.shape not in SHAPES and not os.path.isfile(Path(look.shape)):
        return look.changed(shape="cube")
    return look


def _options(look: Look) -> dict[str, Any]:
    keys = set(LookOptions.model_fields)
    return look.model_dump(mode="json", include=keys, exclude_none=True)


def _speed(look: Look) -> float:
    return min(1 / look.pace, MAX_SPEED) if look.pace else MAX_SPEED


def _multiline(text: str) -> object:
    return tomlkit.string(text, multiline=True)
