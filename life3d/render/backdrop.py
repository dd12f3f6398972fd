"""What the cubes stand on and in front of: the floor and the sky."""

import math
from typing import Any

import numpy as np
import pyvista as pv
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLPolyDataMapper

from life3d.render.lighting import Lighting
from life3d.render.shader_actor import ShaderActor, Texture
from life3d.views.floors import SIGHT
from life3d.views.frame import Floor, Frame
from life3d.views.lens import Lens
from life3d.views.theme import rgb

_POINT_DATA = 0  # vtkDataObject.FIELD_ASSOCIATION_POINTS


class Backdrop:
    def __init__(self, renderer: Any, lighting: Lighting) -> None:
        self._renderer, self._lighting = renderer, lighting
        self._mesh, self._glow = pv.PolyData(), Texture(smooth=True)
        self._shown: Floor | None = None
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(self._mesh)
        mapper.ScalarVisibilityOff()
        mapper.SetVBOShiftScaleMethod(0)  # or VTK would rescale the board places too
        mapper.MapDataArrayToVertexAttribute("placeMC", "place", _POINT_DATA, -1)
        self._floor = ShaderActor("floor", mapper, renderer)
        self._floor.attach(glowing=self._glow, shadows=lighting.shadows)

        # Drawn last, the sky fills only what is left; VTK's own gradient would fill every pixel.
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(pv.Plane(i_resolution=1, j_resolution=1))
        self._sky = ShaderActor("sky", mapper, renderer)
        self._sky.define()

    def show(self, frame: Frame, lens: Lens, scale: float) -> None:
        floor, theme, shown = frame.floor, frame.theme, self._shown
        if shown is None or not np.array_equal(floor.points, shown.points):
            self._mesh.clear_data()
            self._mesh.points = floor.points.astype(np.float32)
            self._mesh.regular_faces = floor.quads
            self._mesh.point_data["place"] = floor.places.astype(np.float32)
        glow = floor.glow
        if glow and (shown is None or glow is not shown.glow):
            self._glow.replace(glow.texels)
        self._shown = floor

        sky = {"skyTop": rgb(theme.sky[0]), "skyBottom": rgb(theme.sky[1])}
        pale = float(theme.is_pale)
        self._sky.set_for_vertices(**sky)
        self._sky.actor.SetVisibility(theme.sky[0] != theme.sky[1])  # or clearing has painted it
        self._renderer.SetBackground(*rgb(theme.sky[0]))
        self._lighting.shine_on(self._floor, GLOW=glow is not None, BOUNDED=floor.board is not None)
        self._floor.set(
            **sky,
            floorColour=rgb(theme.floor),
            slabColour=rgb(theme.slab),
            gridColour=rgb(theme.grid),
            rimColour=rgb(theme.rim),
            glowColour=rgb(theme.glow),
            glowCorner=np.subtract(glow.box.corner, frame.origin)[:2] if glow else (0, 0),
            glowSize=glow.box.size[:2] if glow else (1, 1),
            trailColour=rgb(theme.trail),
            pale=pale,
            shadow=0.27 if pale else 0.58,
            pool=0.0 if pale else 0.5,
            gridStrength=0.95 if pale else 0.2 if frame.is_solid else 0.42,
            board=floor.board or (0, 0),
            gridStep=8.0 ** max(0, math.floor(math.log(lens.cells_per_pixel * 20, 8))),
            lineWidth=float(max(1, scale * max(1, lens.height / 1080))),
            pictureHeight=float(lens.height * scale),
            target=frame.pose.target[:2],
            sight=float(SIGHT * frame.pose.distance),
        )
