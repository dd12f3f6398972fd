"""Draws what the cubes stand on and in front of: the floor and the sky."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pyvista as pv
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLPolyDataMapper

from life3d.game import Pose
from life3d.render.lighting import Lighting, Patch, merged
from life3d.render.shader_actor import POINT_DATA, ShaderActor, Texture
from life3d.views.colours.theme import rgb
from life3d.views.drawing.floors import SIGHT
from life3d.views.drawing.frame import Floor, Frame, Glow
from life3d.views.drawing.projection import Projection

_NINE_QUADS = np.array([(0, 1, 5, 4)]) + np.array([5, 0, 1, 2, 4, 6, 8, 9, 10])[:, None]


class _FloorPart(ShaderActor):
    def __init__(self, renderer: Any) -> None:
        self._mesh, self._points, self._quads = pv.PolyData(), np.zeros(0), np.zeros(0, np.int64)
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(self._mesh)
        mapper.ScalarVisibilityOff()
        mapper.SetVBOShiftScaleMethod(0)  # or VTK would rescale the board places too
        for name in ("place", "outward"):
            mapper.MapDataArrayToVertexAttribute(f"{name}MC", name, POINT_DATA, -1)
        super().__init__("floor", mapper, renderer)

    def shape(self, floor: Floor) -> None:
        if not np.array_equal(floor.points, self._points):
            self._mesh.clear_data()
            self._points = floor.points
            self._mesh.points = floor.points.astype(np.float32)
            normals = np.zeros_like(floor.points) if floor.normals is None else floor.normals
            self._mesh.point_data["place"] = floor.places.astype(np.float32)
            self._mesh.point_data["outward"] = normals.astype(np.float32)
        if not np.array_equal(floor.quads, self._quads):
            self._quads = self._mesh.regular_faces = floor.quads


class Backdrop:
    def __init__(self, renderer: Any, lighting: Lighting) -> None:
        self._renderer, self._lighting = renderer, lighting
        self._lights = Texture(smooth=True)
        self._patch: Patch | None = None
        self._sources: tuple[Glow | None, Patch | None, Any] = None, None, None
        self._near, self._far = _FloorPart(renderer), _FloorPart(renderer)
        self._near.attach(lights=self._lights)

        # Drawn last, the sky fills only what is left; VTK's own gradient would fill every pixel.
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(pv.Plane(i_resolution=1, j_resolution=1))
        self._sky = ShaderActor("sky", mapper, renderer)
        self._sky.define()
        self._glass = _FloorPart(renderer)  # it blends over all of those
        self._glass.attach(lights=self._lights)

    def show(self, frame: Frame, projection: Projection, scale: float) -> None:
        floor, theme, patch = frame.floor, frame.theme, self._light(frame)
        sky = {"skyTop": rgb(theme.sky[0]), "skyBottom": rgb(theme.sky[1])}
        pale = float(theme.is_pale)
        self._sky.set_for_vertices(**sky)
        self._sky.actor.SetVisibility(theme.sky[0] != theme.sky[1])  # or clearing has painted it
        self._renderer.SetBackground(*rgb(theme.sky[0]))
        dark_grid = 0.2 if frame.is_solid else 0.42
        uniforms: dict[str, Any] = dict(
            **sky,
            floorColour=rgb(theme.floor),
            slabColour=rgb(theme.slab),
            gridColour=rgb(theme.grid if frame.pose.coordinates.scale == 1 else theme.floor),
            rimColour=rgb(theme.rim),
            glowColour=rgb(theme.glow),
            lightCorner=patch.corner if patch else (0, 0),
            lightSize=patch.size if patch else (1, 1),
            trailColour=rgb(theme.trail),
            pale=pale,
            shadow=0.27 if pale else 0.58,
            pool=0.0 if pale else 0.5 * (1 - floor.roll),
            gridStrength=0.95 if pale else dark_grid,
            sides=floor.sides,
            eye=frame.pose.eye,
            keyLight=self._lighting.key,
            roll=float(floor.roll),
            gridStep=8.0 ** max(0, math.floor(math.log(projection.cells_per_pixel * 20, 8))),
            lineWidth=float(max(1, scale * max(1, projection.height / 1080))),
            pictureHeight=float(projection.height * scale),
            target=frame.pose.target[:2],
            sight=float(SIGHT * frame.pose.distance),
        )
        laid = self._lay(floor, patch, frame.pose)
        for part in (self._near, self._far, self._glass):
            part.actor.SetVisibility(part in laid)
        for part, mesh in laid.items():
            part.shape(mesh)
            part.define(
                LIT=patch is not None and part is not self._far,
                BOUNDED=any(floor.sides),
                ENDLESS=not all(floor.sides),
                CURVED=floor.normals is not None,
                GLASS=floor.is_glass,
            )
            part.set(**uniforms)

    def _light(self, frame: Frame) -> Patch | None:
        glow, shadow = frame.floor.glow, self._lighting.floor_shadow
        known_glow, known_shadow, origin = self._sources
        if glow is not known_glow or shadow is not known_shadow or origin != frame.origin:
            self._sources = glow, shadow, frame.origin
            corner = np.subtract(glow.box.corner, frame.origin)[:2] if glow else np.zeros(2)
            self._patch = merged(Patch(glow.texels, corner, 1) if glow else None, shadow)
            if self._patch:
                self._lights.replace(self._patch.texels)
        return self._patch

    def _lay(self, floor: Floor, patch: Patch | None, pose: Pose) -> dict[_FloorPart, Floor]:
        """Share the floor among the actors. The plane is cut in nine round the lit patch."""
        if floor.is_glass:
            farthest_first = np.argsort(floor.points[floor.quads[:, 0]] @ pose.axes[2])
            return {self._glass: replace(floor, quads=floor.quads[farthest_first])}
        if patch is None or any(floor.sides):
            return {self._near: floor}
        low, high = floor.points.min(axis=0)[:2], floor.points.max(axis=0)[:2]
        cuts = np.clip([low, patch.corner, patch.corner + patch.size, high], low, high)
        points = np.array([(x, y, 0) for y in cuts[:, 1] for x in cuts[:, 0]])
        cut = replace(floor, points=points, places=np.add(points, (0, 0, 1)))
        return {
            self._near: replace(cut, quads=_NINE_QUADS[:1]),
            self._far: replace(cut, quads=_NINE_QUADS[1:]),
        }
