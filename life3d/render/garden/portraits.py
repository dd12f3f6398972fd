"""Draws one visitor's tower alone: as a picture to keep, or as a cut-out for the garden."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter

from life3d.engine import World
from life3d.game import Game, Look, Pose, Snapshot
from life3d.render.stage import Stage
from life3d.render.words.captions import Plate
from life3d.saves.visitor_towers import (
    FIRST_SHOWN,
    VisitorTower,
    layers_from,
    middles_of,
    tower_look,
)
from life3d.views.colours.theme import rgb
from life3d.views.drawing.projection import Projection
from life3d.views.viewer import Viewer

MIST = "#2a2370"
_FINENESS = 2  # samples along a pixel's side
_GLOW_ROOM = 12  # cells round a cut-out
_REFLECTION = 0.42  # of the tower's height


def portrait(stage: Stage, tower: VisitorTower, size: tuple[int, int]) -> Image.Image:
    viewer = _viewer_of(tower, tower.world, size)
    side = Projection(Pose(azimuth=16, elevation=18), *size)
    viewer.rig.put(side.fitted(middles_of(viewer.game.layers), room=(0.1, 0.1, 0.9, 0.9)))
    return _drawn(stage, viewer).convert("RGB")


def cut_out(stage: Stage, tower: VisitorTower, cell: float, haze: float) -> Plate:
    """The tower over its reflection, at `cell` pixels to a cell. The plate's origin is its foot."""
    viewer = _viewer_of(tower, tower.world.step(FIRST_SHOWN), (1, 1))
    viewer.has_backdrop = True
    cells = middles_of(viewer.game.layers)
    low, high = cells.min(axis=0), cells.max(axis=0)
    width, height = ((high - low)[[0, 2]] * 1.12 + 2 * _GLOW_ROOM) * cell
    viewer.rig.resize(round(width), round(height))
    pose = Pose(tuple((low + high) / 2), 1, 0, 6)
    viewer.rig.put(pose)
    viewer.rig.put(replace(pose, distance=1 / (cell * viewer.projection.cells_per_pixel)))
    x, y = viewer.projection.project(cells[cells[:, 2] == low[2]]).mean(axis=0).round().astype(int)
    image = _in_mist(_drawn(stage, viewer), y, haze)
    return Plate(_reflected(image, y), -int(x), -int(y))


def _viewer_of(tower: VisitorTower, start: World, size: tuple[int, int]) -> Viewer:
    game = Game(start, Look.model_validate(tower_look(tower.palette)))
    layers = layers_from(start)
    game.timeline.restore(Snapshot(start, layers[-1]), layers)
    return Viewer(game, *size)


def _drawn(stage: Stage, viewer: Viewer) -> Image.Image:
    size = viewer.rig.width, viewer.rig.height
    stage.shading.lighting.full = True
    stage.draw(viewer.compose(), *size, _FINENESS)
    pixels = stage.pixels()
    image = Image.frombuffer("RGBa", pixels.shape[1::-1], pixels, "raw", "RGBa", 0, -1)
    return image.reduce(_FINENESS).convert("RGBA")


def _in_mist(image: Image.Image, foot: int, haze: float) -> Image.Image:
    """Mist is thickest at the foot. The glow also fades out before the picture's rim."""
    pixels = np.asarray(image, np.float32)
    down, across = (np.linspace(-1, 1, side, dtype=np.float32) for side in pixels.shape[:2])
    mist = haze * (0.7 + 0.5 * (np.arange(image.height, dtype=np.float32) / foot).clip(0, 1) ** 2)
    pixels[..., :3] += (np.float32(255 * rgb(MIST)) - pixels[..., :3]) * mist[:, None, None]
    pixels[..., 3] *= np.outer(((1 - abs(down)) * 7).clip(0, 1), ((1 - abs(across)) * 5).clip(0, 1))
    return Image.fromarray(pixels.astype(np.uint8))


def _reflected(image: Image.Image, foot: int) -> Image.Image:
    depth = max(2, round(foot * _REFLECTION))
    mirrored = image.resize((image.width, depth), box=(0, 0, image.width, foot))
    pixels = np.array(mirrored.filter(ImageFilter.BoxBlur((foot / 150, 0))))[::-1]
    ripples = 0.8 + 0.2 * np.sin(np.sqrt(np.linspace(0, 1, depth)) * 90)
    pixels[..., 3] = pixels[..., 3] * (0.6 * np.linspace(1, 0, depth) * ripples)[:, None]
    whole = Image.new("RGBA", (image.width, max(image.height, foot + depth)))
    whole.paste(Image.fromarray(pixels), (0, foot))
    whole.alpha_composite(image)
    return whole
