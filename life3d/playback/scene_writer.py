"""Saves what a game shows as a scene. What a curator wrote in the file is kept."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit

from life3d.errors import LifeError
from life3d.formats import compact_text, write_pattern
from life3d.formats.toml.tables import validate
from life3d.game import SHAPES, Game, Look, LookOptions, Pose
from life3d.i18n import _
from life3d.playback.camera_keys import keyframes_for, shot_of
from life3d.playback.files.document import Document
from life3d.playback.files.keys import MAX_SPEED, SceneFile
from life3d.playback.scene import pace_of, scene_of
from life3d.storage import check_writable, write_atomically

_LONGEST_INLINE = 2**20  # characters of RLE; more go into a file beside the scene
_WORLD_KEYS = ("source", "rule", "size", "edge", "density", "seed")  # `rle` says all of these


def scene_writer(
    game: Game, path: Path, orbit: float = 0, origin: Path | None = None
) -> Callable[[], str]:
    """Return a call that saves what `game` shows now as a scene. Any thread may run it.

    The camera circles at `orbit` degrees a second. Captions and timing come from the scene at
    `path`, or else from the one at `origin`. The call returns a notice for the curator, or "".
    """
    # The earlier generations are the tower's layers and the cubes' ages.
    first = game.timeline.kept[-game.history_need.length :][0]
    about = game.timeline.about
    look = _look_of(game)
    skip = (game.world.generation - first.generation) // game.stride
    camera = shot_of(look.pose) | {"follow": look.follow}
    if orbit:
        camera["orbit"] = orbit

    def write() -> str:
        is_replacing = _has_text(path)
        document = _document_for(path, origin)
        ending, text = compact_text(first, about)
        beside = path.with_name(path.name + ending) if len(text) > _LONGEST_INLINE else None
        if document:
            _take_board(document, look, camera, {"rle": text, "skip": skip})
            _check(document)
            if beside:
                document.set({"rle": None, "source": beside.name})
            written = document.text()
        else:
            data: dict[str, Any] = {
                "version": 3,
                **_options(look),
                "speed": _speed(look),
                "skip": skip,
            }
            if not look.label:  # after `label = []`, no [[label]] could be added
                del data["label"]
            if beside:
                data["source"] = beside.name
            else:
                data["rle"] = tomlkit.string(text, multiline=True)
            written = tomlkit.dumps(data | {"camera": camera})
        if beside:
            write_pattern(first, beside, about)
        write_atomically(path, written.encode())
        told = _("It now begins with this board and this camera, in place of those that it had.")
        return told if is_replacing else ""

    return write


def open_scene_writer(
    game: Game, path: Path, origin: Path, staged: Look, *, with_camera: bool
) -> Callable[[], str]:
    """Return a call that saves changes to the scene at `origin`, which `game` is playing.

    The scene keeps its start. Only what differs from `staged`, its own look now, is written.
    """
    look = _look_of(game)
    write_board = scene_writer(game, path)
    now, before = _options(look), _options(staged)
    changed = {
        key: now.get(key) for key in LookOptions.model_fields if now.get(key) != before.get(key)
    }
    if look.pace != staged.pace:
        changed["speed"] = _speed(look)

    def write() -> str:
        document = _document_for(path, origin)
        if not document or (_has_text(path) and path.resolve() != origin.resolve()):
            return write_board()  # into another scene, which has words of its own
        document.set(changed)
        has_moved = with_camera and look.pose != staged.pose
        if has_moved:
            document.set(shot_of(look.pose) | {"span": None, "zoom": None}, "camera")
        _check(document)
        document.write()
        return _("It now begins with this camera.") if has_moved else ""

    return write


def keep_camera(
    path: Path, at: float, pose: Pose, staged: Pose, size: tuple[int, int] = (1280, 720)
) -> None:
    """Add a keyframe that gives `pose` at that moment, where the scene now gives `staged`."""
    document = Document(path)
    for keyframe in keyframes_for(scene_of(document.data, path), round(at, 3), pose, staged, size):
        document.put_keyframe(keyframe)
    _check(document)
    document.write()


def _document_for(path: Path, origin: Path | None) -> Document | None:
    """Open the scene that is to be changed: that at `path`, or else that at `origin`."""
    check_writable(path)
    source = path if _has_text(path) else origin
    if source is None or not _has_text(source):
        return None
    try:
        document = Document(source)
        validate(SceneFile, document.data, source)
    except LifeError as error:
        message = _("Nothing was saved, because {file} cannot be read as a scene.")
        raise LifeError(f"{message.format(file=source.name)}\n{error}") from error
    document.move_to(path)
    return document


def _has_text(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def _take_board(
    document: Document, look: Look, camera: dict[str, Any], cells: dict[str, Any]
) -> None:
    """Make the scene begin with these cells, look and camera."""
    options, usual = _options(look), _options(Look())
    script = validate(SceneFile, document.data, document.path)
    document.set({"version": 3, "colouring": None, **dict.fromkeys(_WORLD_KEYS), **cells})
    for key in LookOptions.model_fields:
        is_given = key in (*document.data, "guides") or options.get(key) != usual.get(key)
        if is_given and (key != "label" or look.label):  # labels are words, like the captions
            document.set({key: options.get(key)})
    # A speed of 0, and those of the changes, reach the window only as its pace.
    if look.pace not in map(pace_of, script.speeds):
        document.set({"speed": _speed(look)})
    document.set(camera | {"span": None, "zoom": None}, "camera")


def _check(document: Document) -> None:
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
