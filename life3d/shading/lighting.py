"""Works out the light of a frame, which both drawers share, and its shadows on the floor."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from life3d.game import Point
from life3d.shading.parts import BLANK, Texture
from life3d.shading.patches import Patch
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Frame, Voxels
from life3d.views.drawing.lattice import BRICK_SIDE, Lattice
from life3d.views.drawing.projection import Projection

_TURN, _HEIGHT = -62, 50  # degrees from the viewer's own direction, and above the floor
_SUN_WIDTH = 7.0  # degrees across, over which the samples of a refined picture spread
_MOST_VOXELS = 2**22  # more cast the shadows of their bricks
_MOST_RAYS = 640 * 640
_SMALLEST_MOVING_EDGES = 8  # pixels across a cube
_SMALLEST_SHADOWED = 3  # pixels across a cell on a board


class Lighting:
    """Holds the textures, definitions and uniforms with which shaders light the cubes."""

    def __init__(self) -> None:
        self.textures = {"shadows": BLANK, "hollows": BLANK}
        self.full = True  # with shadows and dark hollows, which a slow machine may give up
        self.moving = False  # the edges of small cubes are then left to the picture at rest
        self.key = np.array([0.0, 0.0, 1.0])  # toward the light
        self.floor_shadow: Patch | None = None
        self.defines: dict[str, float] = {}
        self.uniforms: dict[str, Any] = {}
        self._shadows_of = functools.lru_cache(maxsize=1)(self._load_shadows)
        self._hollows_of = functools.lru_cache(maxsize=1)(self._load_hollows)

    def aim(self, frame: Frame, projection: Projection, sample: int, largest: int) -> None:
        """Put the light over the viewer's left shoulder. Each `sample` moves it a little."""
        radius, angle = math.sqrt(spread(sample, 5) % 1) * _SUN_WIDTH / 2, sample * 2.4
        turn = math.radians(projection.pose.azimuth + _TURN + 1.5 * radius * math.cos(angle))
        height = math.radians(_HEIGHT + radius * math.sin(angle))
        slope = math.sin(turn) / math.tan(height), math.cos(turn) / math.tan(height)
        self.key = np.array([*slope, 1]) * math.sin(height)
        voxels = frame.cubes if isinstance(frame.cubes, Voxels) else None
        cube = (voxels.pitch[2] if voxels else 1) / projection.cells_per_pixel  # in pixels
        shadows = hollows = self.floor_shadow = None
        if self.full and voxels and voxels.lattice.count:
            is_large = voxels.stacked or (voxels.pitch[0] == 1 and cube > _SMALLEST_SHADOWED)
            if is_large and (frame.has_floor or not frame.is_smooth):
                placing = voxels.lattice, voxels.corner, voxels.pitch[0], voxels.cube[2]
                cast = self._shadows_of(*placing, slope, spread(sample, 7), largest)
                shadows, self.floor_shadow = cast or (None, None)
            if voxels.stacked and not frame.is_smooth:
                hollows = self._hollows_of(voxels.lattice, voxels.corner, voxels.pitch, largest)
        bevel = min(max((cube - 5) / 9, 0.0), 1.0)  # none where cubes are too small to show one
        fine = cube > (_SMALLEST_MOVING_EDGES if self.moving else 4.5)
        self.defines = {
            "SHADOWS": shadows is not None,
            "HOLLOWS": hollows is not None,
            "BEVEL": fine and bevel > 0,
            "CORNERS": fine or hollows is None,
            "VEIL": bool(voxels and voxels.veiled),
        }
        pose = frame.pose
        depth = -float(pose.axes[2] @ pose.target)
        self.uniforms = {
            "shadowCell": 1.0,
            **(shadows or {}),
            **(hollows or {}),
            "keyLight": self.key,
            "bevel": bevel,
            "veilPhase": sample,
            "haze": rgb(frame.theme.haze),
            "hazeAxis": -pose.axes[2],
            "hazeDepths": (
                depth + 0.02 * pose.distance,
                depth + (0.4 if frame.glows else 0.7) * pose.distance,
            ),
            "hazeMost": 0.75,
        }

    def _load_shadows(
        self,
        lattice: Lattice,
        corner: Point,
        pitch: float,
        height: float,
        slope: tuple[float, float],
        phase: float,
        largest: int,
    ) -> tuple[dict[str, Any], Patch] | None:
        """For each ray of light, the top of the highest cube on it. Layers slide along the ray."""
        side = BRICK_SIDE if math.prod(lattice.size) > _MOST_VOXELS else 1
        layers, rows, columns = lattice.solid.shape if side == 1 else lattice.directory.shape
        cell, middles = pitch * side, (np.arange(layers) + 0.5) * side * height
        exact = -np.outer(middles, slope) / cell
        if np.ptp(exact, axis=0).max() > largest:  # as for a needle, in a vast tower
            return None
        shifts = np.rint(exact - exact[0] + phase).astype(np.int64)
        first, (across, down) = shifts.min(axis=0) - 2, np.ptp(shifts, axis=0) + 4
        shape = rows + down, columns + across
        is_large = math.prod(shape) > _MOST_RAYS or layers * rows * columns > _MOST_VOXELS
        if is_large or max(shape) > largest:
            return None
        solid = (lattice.solid if side == 1 else lattice.directory != 0).view(np.uint8)
        levels = np.ceil(np.arange(1, layers + 1) * (255 / layers)).astype(np.uint8)
        tops = np.zeros(shape, np.uint8)
        heights = solid * levels[:, None, None]
        for layer, (x, y) in zip(heights, (shifts - first).tolist(), strict=True):
            rays = tops[y : y + rows, x : x + columns]
            np.maximum(rays, layer, out=rays)
        corners = tops[:-1, :-1], tops[:-1, 1:], tops[1:, :-1], tops[1:, 1:]
        self.textures["shadows"] = Texture(np.stack(corners, -1))
        start = corner[:2] + (exact[0] - phase + first) * cell
        fading = 0.3 if layers > 1 else 0.0
        darkness = np.append(0, 255 - fading * np.arange(1, 256)).astype(np.uint8)
        uniforms = {
            "shadowSlope": slope,
            "shadowCorner": start + cell / 2,
            "shadowCell": float(cell),
            "shadowSize": (shape[1] - 1, shape[0] - 1),
            "shadowHeight": float(layers * side * height),
            "shadowFading": fading,
        }
        return uniforms, Patch(darkness.take(tops), start, cell)

    def _load_hollows(
        self, lattice: Lattice, corner: Point, pitch: Point, largest: int
    ) -> dict[str, Any] | None:
        """How full each brick and those round it are, as the share of the sky that they hide."""
        layers, rows, columns = np.add(lattice.directory.shape, 2).tolist()
        if max(layers * rows, columns) > largest or lattice.directory.size > _MOST_VOXELS // 8:
            return None
        fullness: NDArray[Any] = np.pad(lattice.fullness, 1).astype(np.float32)
        for axis in range(3):
            fullness = (2 * fullness + np.roll(fullness, 1, axis) + np.roll(fullness, -1, axis)) / 4
        hidden = (np.clip((fullness / BRICK_SIDE**3 - 0.04) * 1.9, 0, 0.8) * 255).astype(np.uint8)
        texels = np.zeros((*hidden.shape, 4), np.uint8)
        texels[..., 0], texels[:-1, ..., 1] = hidden, hidden[1:]
        self.textures["hollows"] = Texture(texels.reshape(-1, columns, 4), is_smooth=True)
        cell = np.multiply(pitch, BRICK_SIDE)
        return {
            "hollowCorner": corner - cell,
            "hollowCell": cell,
            "hollowSize": (columns, rows, layers),
        }


def spread(sample: int, base: int) -> float:
    """Return an offset from -0.5 to 0.5. Sample 0 has none, and any number of them lie evenly."""
    share, unit = 0.0, 1.0
    while sample:
        sample, digit = divmod(sample, base)
        unit /= base
        share += digit * unit
    return (share + 0.5) % 1 - 0.5
