"""Reads a scene from a TOML file: a world, a view, a camera move and captions."""

import difflib
import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from life3d.catalog import Opened, entries, load, presets
from life3d.catalog.placing import Choices, place_as
from life3d.engine import Cells, World
from life3d.errors import LifeError
from life3d.formats import About, read_pattern
from life3d.formats.codecs import apgcode
from life3d.formats.toml.tables import Key, localized, mistakes_in, read_toml, validate
from life3d.game import (
    FASTEST,
    SHAPES,
    VIEWS,
    Game,
    Look,
    LookOptions,
    Pose,
    Preferences,
    Snapshot,
    as_point,
)
from life3d.i18n import Localized, _
from life3d.jobs import Job, finish
from life3d.playback.files.keys import MAX_SPEED, SceneFile, WorldKeys

_MOST_ADDED = 2000  # cells, by a touch
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folder inside the package; a checkout has it beside.
SHIPPED = _PACKAGE / "scenes" if (_PACKAGE / "scenes").is_dir() else _PACKAGE.parent / "scenes"


@dataclass(frozen=True, eq=False)
class Scene:
    """A scene file that has been checked, with its worlds loaded."""

    path: Path
    script: SceneFile
    start: World  # before `script.skip` generations have passed
    about: About
    warnings: tuple[str, ...]
    cuts: Mapping[float, Opened] = field(default_factory=dict)  # the later worlds, by their moment
    touch: Cells | None = None

    @property
    def title(self) -> Localized:
        return localized(self.script.title or "")

    @property
    def has_camera(self) -> bool:
        """Whether the scene gives the whole pose. If not, the camera is fitted at its angles."""
        return bool(self.script.camera.target and self.script.camera.distance)

    @property
    def step(self) -> int:
        """How many generations one step of the scene is: a tower's stride, or else 1."""
        return self.script.stride if VIEWS[self.script.view].stacks_time else 1

    def check_moment(self, seconds: float) -> None:
        """Refuse an `--at` that is past the end."""
        if seconds > self.script.length:
            message = _("--at is past the end of the scene, whose length is {length:g} seconds.")
            raise LifeError(message.format(length=self.script.length))

    def game(self, preferences: Preferences | None = None) -> Game:
        return finish(self.start_game(preferences))

    def start_game(self, preferences: Preferences | None = None) -> Job[Game]:
        """Make a game that shows the scene's first moment. Stepping its `skip` may take long."""
        script = self.script
        shot = script.camera.model_dump(
            include={"azimuth", "elevation", "distance"}, exclude_none=True
        )
        look = Look(
            **{name: getattr(script, name) for name in LookOptions.model_fields},
            pace=pace_of(script.speeds[0]),
            follow=script.camera.follow,
            pose=Pose(as_point(script.camera.target or (0, 0, 0)), **shot),
        )
        if look.shape not in SHAPES:
            look = look.changed(shape=str(self.path.parent.absolute() / look.shape))
        game = Game(Snapshot.of(self.start, self.about), look, preferences)
        yield from game.seek(self.start.generation + script.skip * self.step)
        return game

    def generation_at(self, seconds: float) -> int:
        """Return the generation of the world that is on show at that moment."""
        script = self.script
        step = self.step
        first = self.start.generation + script.skip * step
        speed = script.speed
        steps = since = 0.0
        for change in script.change:
            if change.at > seconds:
                break
            steps += speed * (change.at - since) + change.step
            since = change.at
            if change.is_cut:
                steps = change.step
                step = change.stride or 1
                first = self.cuts[change.at].world.generation + change.skip * step
            if change.speed is not None:
                speed = change.speed
        # Without 1e-6, a sum of tenths of a second could fall just short of a whole step.
        count = math.floor(steps + speed * (seconds - since) + 1e-6)
        if script.generations is not None:
            count = min(count, script.generations)
        return first + count * step


def pace_of(speed: float) -> float:
    """Convert a scene's generations a second to the window's seconds a generation."""
    return FASTEST if speed >= MAX_SPEED else min(1 / speed, 60)


def load_scene(path: str | os.PathLike[str]) -> Scene:
    path = Path(path)
    return scene_of(read_toml(path), path)


def shipped_scene(name: str) -> Path | None:
    return next((path for path in SHIPPED.glob("*.toml") if path.stem == name), None)


def scene_for_source(source: str, *, prefer_scene: bool = False) -> str:
    """Return the file of the shipped scene that `source` names, or else `source` itself.

    A file of that name comes first. So does a catalog entry or a preset, unless `prefer_scene`.
    """
    ids = [*(known.id for known in entries()), *(known.id for known in presets())]
    is_taken = os.path.exists(source) or (source in ids and not prefer_scene)
    return source if is_taken else str(shipped_scene(source) or source)


def is_playlist(data: dict[str, Any]) -> bool:
    """Tell a playlist from a scene, even if its key is misspelt."""
    return "kiosk" in data or bool(difflib.get_close_matches("scenes", data, 1, 0.8))


def scene_of(data: dict[str, Any], path: Path) -> Scene:
    """The scene that `data` describes, with its paths taken from the folder of `path`."""
    if is_playlist(data):
        raise LifeError(_("{path} is a playlist. Choose one of its scenes.").format(path=path))
    script = validate(SceneFile, data, path)
    world, about, warnings = _world_of(script, path, ())
    cuts = {
        change.at: _world_of(change, path, ("change", index))
        for index, change in enumerate(script.change)
        if change.is_cut
    }
    script = _migrated(script, world)
    warnings += tuple(warning for cut in cuts.values() for warning in cut.warnings)
    scene = Scene(path, script, world, about, warnings, cuts, _touch_of(script, world, path))
    if mistakes := list(_mistakes(scene)):
        raise mistakes_in(path, mistakes)
    return scene


def _migrated(script: SceneFile, world: World) -> SceneFile:
    """Give a scene the defaults of its own version."""
    changes: dict[str, object] = {}
    if script.colour is None and world.rule.dimensions == 3:
        changes["colour"] = script.colouring
    elif script.colour is None and script.version == 1:
        changes["colour"] = "time"
    if script.version == 1 and "arrows" not in script.model_fields_set:
        changes["arrows"] = False
    if script.version >= 3 and "guides" not in script.model_fields_set:
        changes["guides"] = False
    return script.model_copy(update=changes)


def _world_of(keys: WorldKeys, path: Path, table: Key) -> Opened:
    if (keys.source is None) == (keys.rle is None):
        raise mistakes_in(path, [((*table, "source"), _("give either source or rle"))])
    try:
        return _opened(keys, path.parent)
    except LifeError as error:
        key = *table, "source" if keys.source else "rle"
        raise mistakes_in(path, [(key, str(error))]) from error


def _touch_of(script: SceneFile, world: World, path: Path) -> Cells | None:
    if script.touch is None:
        return None
    try:
        added = _opened(WorldKeys(source=script.touch), path.parent).world
    except LifeError as error:
        raise mistakes_in(path, [(("touch",), str(error))]) from error
    is_cut = any(change.is_cut for change in script.change)
    if is_cut or added.rule != world.rule or not 0 < added.population <= _MOST_ADDED:
        cause = _("should be a small pattern with the world's own rule, in a scene with no cuts")
        raise mistakes_in(path, [(("touch",), cause)])
    return added.cells()


def _opened(script: WorldKeys, folder: Path) -> Opened:
    if script.source is None:
        chosen = Choices.of(script.rule, script.size, script.edge, folder)
        return place_as(read_pattern(script.rle or "", rule=chosen.rule, folder=folder), chosen)
    choices: dict[str, Any] = {"rule": script.rule, "size": script.size, "edge": script.edge}
    source = script.source
    file = folder.absolute() / source
    if os.path.isfile(file):
        source = str(file)
    elif source == "-" or (set(source) & set("./\\") and not apgcode.SOURCE.fullmatch(source)):
        # A scene must not read standard input, a pipe or a device.
        raise LifeError(_("There is no file {path}.").format(path=file))
    return load(source, density=script.density, seed=script.seed, folder=folder, **choices)


def _mistakes(scene: Scene) -> Iterator[tuple[Key, str]]:
    """Find the values that are wrong only in combination with other keys."""
    script, world = scene.script, scene.start
    if reason := VIEWS[script.view].obstacle(world):
        yield ("view",), reason
    on_show = world
    for index, change in enumerate(script.change):
        if change.is_cut:
            on_show = scene.cuts[change.at].world
        if change.release and not scene.touch:
            yield ("change", index, "release"), _("needs the key touch, which says what to add")
        if change.view and (reason := VIEWS[change.view].obstacle(on_show)):
            yield ("change", index, "view"), reason
    timed = {
        ("caption",): script.caption,
        ("change",): script.change,
        ("camera", "keyframe"): script.camera.keyframe,
    }
    for key, items in timed.items():
        for index, at in enumerate(item.at for item in items):  # type: ignore[attr-defined]
            if at > script.length:
                late = _("this is after the end of the scene, whose length is {length:g} seconds")
                yield (*key, index, "at"), late.format(length=script.length)
    if script.shape not in SHAPES and not os.path.isfile(scene.path.parent / script.shape):
        yield (
            ("shape",),
            _('should be "cube", "sphere", "smooth" or the name of a mesh file that exists'),
        )
    depth = world.size[2] if world.size and world.rule.dimensions == 3 else 0
    if script.slice is not None and script.slice >= depth:
        yield ("slice",), _("should be a layer of a volume, counted from 0")
    last = scene.start.generation + script.skip
    shown = range(max(scene.start.generation, last - script.layers + 1), last + 1)
    if script.probe and not (VIEWS[script.view].stacks_time and script.probe.generation in shown):
        yield ("probe", "generation"), _("should be a layer of the tower when the scene begins")
