"""The stage shows frames in a pyvista plotter, on screen or off. It decides nothing else."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray
from vtkmodules.vtkCommonMath import vtkMatrix4x4
from vtkmodules.vtkRenderingOpenGL2 import vtkTextureObject

from life3d.render.backdrop import Backdrop
from life3d.render.drawers.glyphs import GlyphDrawer
from life3d.render.drawers.textures import LatticeTextures
from life3d.render.drawers.voxels import VoxelDrawer
from life3d.render.guides import Guides
from life3d.render.lighting import Lighting, spread
from life3d.views.drawing.frame import Frame, Voxels
from life3d.views.drawing.projection import VIEW_ANGLE, Projection

Drawer = Literal["glyphs", "voxels"]

# The voxel walk takes over above the first count and hands back below the second, so a
# population that hovers near one of them does not switch drawers at every generation.
_MANY_CUBES, _FEW_CUBES = 5000, 3500
_MANY_SHAPES = 30_000  # spheres and meshes exist only as glyphs, so they are kept for longer
_GLYPH_BOARD = 96 * 96
_MIRROR = np.array([1, -1, 1])  # VTK is right-handed, and our y runs down


class Stage:
    def __init__(self, plotter: Any) -> None:
        """`plotter` is a fresh `pyvista.Plotter` or `QtInteractor`, without multisampling."""
        self._renderer = renderer = plotter.renderer
        renderer.GetCullers().RemoveAllItems()  # shaders move vertices, so bounds mean nothing
        renderer.SetBackgroundAlpha(1)  # or Wayland shows the desktop through the sky
        self._camera = renderer.GetActiveCamera()
        self._camera.SetViewAngle(VIEW_ANGLE)
        mirror = vtkMatrix4x4()
        mirror.SetElement(1, 1, -1)
        self._camera.SetModelTransformMatrix(mirror)

        self.textures = LatticeTextures()
        self.lighting = Lighting()
        self._glyphs = GlyphDrawer(renderer, self.textures, self.lighting)
        self._voxels = VoxelDrawer(renderer, self.textures, self.lighting)
        self._backdrop = Backdrop(renderer, self.lighting)
        self._guides = Guides(renderer)
        self._pixels = vtkUnsignedCharArray()
        self.drawer: Drawer = "glyphs"
        self.forced_drawer: Drawer | None = None
        self.shader_failed = False
        self._knows_driver = False

    def draw(
        self, frame: Frame, width: int, height: int, scale: float = 1, sample: int = 0
    ) -> None:
        """Render a picture of `width` x `height`, with `scale` real pixels to each of those.

        Each `sample` shifts the pixels and the light a little. Their mean is a smooth picture.
        """
        window = self._renderer.GetRenderWindow()
        projection = Projection(frame.pose, width, height)
        across, down = max(1, round(width * scale)), max(1, round(height * scale))
        window.SetSize(across, down)
        self._camera.SetWindowCenter(2 * spread(sample, 2) / across, 2 * spread(sample, 3) / down)
        if not self._knows_driver:
            self._ask_driver()
        self.lighting.aim(frame, projection, sample, self.textures.largest)
        self._show(frame, projection, scale)
        window.Render()
        if self._voxels.failed:
            self.shader_failed = True
            self.draw(frame, width, height, scale, sample)

    def pixels(self) -> NDArray[np.uint8]:
        """The last picture as `[row, column, RGBA]`, bottom row first. The next call reuses it."""
        window = self._renderer.GetRenderWindow()
        width, height = window.GetSize()
        shown = window.GetSwapBuffers()  # or the picture is only where it was drawn
        window.GetRGBACharPixelData(0, 0, width - 1, height - 1, shown, self._pixels, False)
        return vtk_to_numpy(self._pixels).reshape(height, width, 4)

    def _ask_driver(self) -> None:
        """Ask how large a texture may be. Only a window that has drawn something can say."""
        self._knows_driver = True
        window = self._renderer.GetRenderWindow()
        self._renderer.DrawOff()
        window.Render()
        self._renderer.DrawOn()
        self.textures.grow_to(vtkTextureObject.GetMaximumTextureSize(window))

    def _show(self, frame: Frame, projection: Projection, scale: float) -> None:
        pose, cubes = frame.pose, frame.cubes
        self._camera.SetPosition(*pose.eye * _MIRROR)
        self._camera.SetFocalPoint(*pose.target * _MIRROR)
        self._camera.SetViewUp(*pose.axes[1] * _MIRROR)
        nearest = max(pose.distance / 50, pose.distance - frame.reach)
        self._camera.SetClippingRange(nearest, pose.distance * 1.01 + frame.reach)

        self.drawer = self._choose(frame)
        if self.drawer == "voxels" and isinstance(cubes, Voxels):
            self._glyphs.hide()
            self._voxels.show(frame, cubes)
        else:
            self._voxels.hide()
            self._glyphs.show(frame)
        self._guides.show(frame, projection)
        self._backdrop.show(frame, projection, scale)

    def _choose(self, frame: Frame) -> Drawer:
        cubes = frame.cubes
        if not isinstance(cubes, Voxels) or self.shader_failed:
            return "glyphs"
        lattice = cubes.lattice
        if not lattice.count or not self.textures.can_hold(cubes):
            return "glyphs"
        if self.forced_drawer:
            return self.forced_drawer
        if not cubes.stacked and lattice.size[0] * lattice.size[1] <= _GLYPH_BOARD:
            return "glyphs"
        most = _FEW_CUBES if self.drawer == "voxels" else _MANY_CUBES
        if frame.shape != "cube":
            most += _MANY_SHAPES
        return "voxels" if lattice.count > most else "glyphs"

    def close(self) -> None:
        self._voxels.release()
