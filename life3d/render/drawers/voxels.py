"""The drawer for many cubes draws one box, whose shader walks the lattice for each pixel."""

import functools
from typing import Any

import numpy as np
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLPolyDataMapper

from life3d.render.drawers import shapes
from life3d.render.drawers.textures import LatticeTextures
from life3d.render.lighting import Lighting
from life3d.render.shader_actor import ShaderActor, Texture
from life3d.views.colours.shades import CROSSED, RING
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import RING_HEIGHT, Frame, Voxels
from life3d.views.drawing.lattice import Lattice


class VoxelDrawer:
    def __init__(self, renderer: Any, textures: LatticeTextures, lighting: Lighting) -> None:
        self._textures, self._lighting, self._palette = textures, lighting, Texture()
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(shapes.cell_mesh("cube"))
        self._box = ShaderActor("voxel", mapper, renderer)
        self._box.attach(directory=textures.directory, bricks=textures.bricks)
        self._box.attach(palette=self._palette, shadows=lighting.shadows, hollows=lighting.hollows)
        self._box.actor.GetProperty().FrontfaceCullingOn()  # the far walls show from inside too
        self._compiled = False
        mapper.AddObserver("UpdateShaderEvent", self._on_compiled)
        self.hide()

    def _on_compiled(self, _mapper: Any, _event: str) -> None:
        self._compiled = True

    @property
    def failed(self) -> bool:
        """After a render: whether the driver refused the shader."""
        return bool(self._box.actor.GetVisibility()) and not self._compiled

    def hide(self) -> None:
        self._box.actor.VisibilityOff()

    def release(self) -> None:
        self._box.mapper.RemoveAllObservers()

    def show(self, frame: Frame, voxels: Voxels) -> None:
        box, lattice, pose = self._box, voxels.lattice, frame.pose
        self._compiled = False
        self._textures.load(voxels)
        self._textures.describe_to(box)
        palette = (voxels.palette * 255).round().astype(np.uint8)
        self._palette.replace(np.concatenate([palette, palette[-1:]]))
        marked = int(lattice.bricks.max()) >= RING
        self._lighting.shine_on(
            box,
            **self._textures.defines,
            STACKED=voxels.stacked,
            GAPS=voxels.cube[0] < 1,
            SCALED=_has_small_cubes(voxels),
            MARKS=marked,
            RING_HEIGHT=RING_HEIGHT,
            RING_INNER=shapes.RING_INNER,
            RING_OUTER=shapes.RING_OUTER,
            CROSS_WIDTH=shapes.CROSS_WIDTH,
            CROSS_ARM=shapes.CROSS_ARM,
        )
        low, high = lattice.used_box
        if not voxels.stacked and not marked:
            high = np.multiply(high, (1, 1, voxels.cube[2]))
        box.set_for_vertices(corner=voxels.corner, pitch=voxels.pitch, low=low, high=high)
        box.set(corner=voxels.corner, pitch=voxels.pitch, low=low, high=high)
        box.set(
            eye=(pose.eye - voxels.corner) / voxels.pitch,
            right=pose.axes[0],
            up=pose.axes[1],
            cube=voxels.cube,
            crossAt=voxels.cross_at,
            paletteLayers=len(palette),
            birth=rgb(frame.theme.birth),
            death=rgb(frame.theme.cross),
        )
        box.actor.VisibilityOn()


def _has_small_cubes(voxels: Voxels) -> bool:
    is_small = np.append(False, (voxels.palette[:, 1:, 3] < 1).any(axis=0))
    return _has_any(voxels.lattice, *np.flatnonzero(np.diff(is_small, append=False)).tolist())


@functools.lru_cache(maxsize=1)
def _has_any(lattice: Lattice, *ends: int) -> bool:
    """Whether a shade lies between a pair of `ends`. Comparing is far quicker than looking up."""
    shades = lattice.bricks & (CROSSED - 1)
    runs = zip(ends[::2], ends[1::2], strict=True)
    return any((shades - (first + 1)).min() < last - first for first, last in runs)
