"""The drawer for many cubes draws one box, whose shader walks the lattice for each pixel."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from life3d.game.looks.hexagons import unslanted
from life3d.shading import meshes
from life3d.shading.lighting import Lighting
from life3d.shading.parts import Part, Texture
from life3d.shading.textures import LatticeTextures
from life3d.views.colours.shades import CROSSED, RING
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import RING_HEIGHT, Frame, Voxels
from life3d.views.drawing.lattice import Lattice


def voxel_part(frame: Frame, voxels: Voxels, textures: LatticeTextures, lighting: Lighting) -> Part:
    lattice, pose = voxels.lattice, frame.pose
    textures.load(voxels)
    palette = (voxels.palette * 255).round().astype(np.uint8)
    has_marks = int(lattice.bricks.max()) >= RING
    defines = {
        "STACKED": voxels.stacked,
        "GAPS": voxels.cube[0] < 1,
        "SCALED": _has_small_cubes(voxels),
        "MARKS": has_marks,
        "RING_HEIGHT": RING_HEIGHT,
        "RING_INNER": meshes.RING_INNER,
        "RING_OUTER": meshes.RING_OUTER,
        "CROSS_WIDTH": meshes.CROSS_WIDTH,
        "CROSS_ARM": meshes.CROSS_ARM,
    }
    low, high = lattice.used_box
    if not voxels.stacked and not has_marks:
        high = np.multiply(high, (1, 1, voxels.cube[2]))
    box: dict[str, ArrayLike] = {
        "corner": voxels.corner,
        "pitch": voxels.pitch,
        "low": low,
        "high": high,
        "slant": frame.slant[1, :2],
    }
    uniforms: dict[str, ArrayLike] = {
        "right": pose.axes[0],
        "up": pose.axes[1],
        "eye": unslanted(pose.eye, frame.slant),
        "cube": voxels.cube,
        "crossAt": voxels.cross_at,
        "paletteLayers": len(palette),
        "birth": rgb(frame.theme.birth),
        "death": rgb(frame.theme.cross),
    }
    own_textures = {"palette": Texture(np.concatenate([palette, palette[-1:]]))}
    return Part(
        "voxels",
        "voxel",
        meshes.CELLS["cube"],
        defines=lighting.defines | textures.defines | defines,
        uniforms=lighting.uniforms | textures.uniforms | box | uniforms,
        vertex_uniforms=box,
        textures=lighting.textures | textures.textures | own_textures,
        culls="front",  # the far walls show from inside too
    )


def _has_small_cubes(voxels: Voxels) -> bool:
    is_small = np.append(False, (voxels.palette[:, 1:, 3] < 1).any(axis=0))
    return _has_any(voxels.lattice, *np.flatnonzero(np.diff(is_small, append=False)).tolist())


@functools.lru_cache(maxsize=1)
def _has_any(lattice: Lattice, *ends: int) -> bool:
    """Whether a shade lies between a pair of `ends`. Comparing is far quicker than looking up."""
    shades = lattice.bricks & (CROSSED - 1)
    runs = zip(ends[::2], ends[1::2], strict=True)
    return any((shades - (first + 1)).min() < last - first for first, last in runs)
