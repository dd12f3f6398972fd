"""The stage shows frames in a pyvista plotter, on screen or off. It decides nothing else."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray
from vtkmodules.vtkCommonMath import vtkMatrix4x4
from vtkmodules.vtkRenderingOpenGL2 import vtkTextureObject

from life3d.render.actor import Actor
from life3d.render.mesh_file import cell_mesh
from life3d.render.smooth import smooth_mesh
from life3d.shading.lighting import spread
from life3d.shading.parts import Part
from life3d.shading.shading import Shading
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Frame
from life3d.views.drawing.projection import VIEW_ANGLE, Projection

_MIRROR = np.array([1, -1, 1])  # VTK is right-handed, and our y runs down


class Stage:
    def __init__(self, plotter: Any) -> None:
        """`plotter` is a fresh `pyvista.Plotter` or `QtInteractor`, without multisampling."""
        self._renderer = renderer = plotter.renderer
        renderer.GetCullers().RemoveAllItems()  # shaders move vertices, so bounds mean nothing
        self._camera = renderer.GetActiveCamera()
        self._camera.SetViewAngle(VIEW_ANGLE)
        mirror = vtkMatrix4x4()
        mirror.SetElement(1, 1, -1)
        self._camera.SetModelTransformMatrix(mirror)

        self.shading = Shading(cell_mesh, smooth_mesh)
        self._actors: dict[str, Actor] = {}  # by the part's name
        self._pixels = vtkUnsignedCharArray()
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
        self._aim(frame)
        self._show(self.shading.parts(frame, projection, scale, sample))
        window.Render()
        if self.shading.drawer == "voxels" and not self._actors["voxels"].is_compiled:
            self.shading.shader_failed = True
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
        self.shading.textures.grow_to(vtkTextureObject.GetMaximumTextureSize(window))

    def _aim(self, frame: Frame) -> None:
        pose = frame.pose
        self._camera.SetPosition(*pose.eye * _MIRROR)
        self._camera.SetFocalPoint(*pose.target * _MIRROR)
        self._camera.SetViewUp(*pose.axes[1] * _MIRROR)
        nearest = max(pose.distance / 50, pose.distance - frame.reach)
        self._camera.SetClippingRange(nearest, pose.distance * 1.01 + frame.reach)
        opacity = float(
            not frame.has_backdrop
        )  # Wayland would show the desktop through a clear sky
        self._renderer.SetBackground(*rgb(frame.theme.sky[0]) * opacity)
        self._renderer.SetBackgroundAlpha(opacity)

    def _show(self, parts: list[Part]) -> None:
        for part in parts:
            if part.name not in self._actors:
                self._actors[part.name] = Actor(part, self._renderer)
            self._actors[part.name].show(part)
        shown = [part.name for part in parts]
        in_order = self._renderer.GetViewProps()  # RemoveActor would also unload the actor
        in_order.RemoveAllItems()
        for name in [*shown, *self._actors.keys() - shown]:
            self._actors[name].vtk.SetVisibility(name in shown)
            in_order.AddItem(self._actors[name].vtk)

    def close(self) -> None:
        for actor in self._actors.values():
            actor.release()
