"""The normal drawer: one mesh, instanced for each cube by `vtkGlyph3DMapper`."""

from typing import Any

import numpy as np
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkRenderingCore import vtkActor, vtkGlyph3DMapper

from life3d.game import Pose, Vectors
from life3d.render.drawers.shapes import cell_mesh, cross_mesh, ring_mesh
from life3d.render.drawers.textures import LatticeTextures
from life3d.render.lighting import Lighting
from life3d.render.shader_actor import ShaderActor, shader_source, vtk_array
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Frame, Glyphs, MarkGlyphs, Voxels


def _instancing() -> tuple[Any, Any]:
    instances = vtkPolyData()
    instances.SetPoints(vtkPoints())
    mapper = vtkGlyph3DMapper()
    mapper.SetInputData(instances)
    mapper.SetScaleModeToScaleByVectorComponents()
    mapper.SetScaleArray("size")
    return mapper, instances


def _move(instances: Any, places: Vectors, **arrays: Vectors | None) -> None:
    for name, values in arrays.items():
        if values is not None:
            array = vtk_array(values.astype(np.float32))
            array.SetName(name)
            instances.GetPointData().AddArray(array)
    instances.GetPoints().SetData(vtk_array(places.astype(np.float32)))
    instances.Modified()


def _sizes(marks: MarkGlyphs) -> Vectors:
    return np.ones_like(marks.centres) * np.reshape(marks.sizes, (-1, 1))


def _turns(axes: Vectors) -> Vectors:
    """Quaternions, w first. Each row below is a multiple of one, and the longest is the surest."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(axes, 0, -1)
    rows = np.array(
        [
            (1 + xx + yy + zz, yz - zy, zx - xz, xy - yx),
            (yz - zy, 1 + xx - yy - zz, xy + yx, zx + xz),
            (zx - xz, xy + yx, 1 - xx + yy - zz, yz + zy),
            (xy - yx, zx + xz, yz + zy, 1 - xx - yy + zz),
        ]
    )
    turns = rows[rows.diagonal().argmax(axis=1), :, np.arange(len(axes))]
    return np.asarray(turns / np.linalg.norm(turns, axis=1, keepdims=True))


class Rings:
    """Each lies on its own square, and is thick enough to be seen from the side."""

    def __init__(self, renderer: Any) -> None:
        self._mapper, self._instances = _instancing()
        self._mapper.SetSourceData(ring_mesh())
        self._mapper.SetOrientationModeToQuaternion()
        self._mapper.SetOrientationArray("turn")
        self.actor = vtkActor(mapper=self._mapper)
        self.actor.GetProperty().LightingOff()
        renderer.AddActor(self.actor)

    def show(self, rings: MarkGlyphs, colour: Vectors) -> None:
        self.actor.SetVisibility(len(rings.centres) > 0)
        self.actor.GetProperty().SetColor(*colour)
        self._mapper.SetOrient(rings.axes is not None)
        turns = None if rings.axes is None else _turns(rings.axes)
        _move(self._instances, rings.centres, size=_sizes(rings), turn=turns)


class Crosses:
    """They face the camera, so that they read the same from any angle."""

    def __init__(self, renderer: Any, mesh: Any, lift: float) -> None:
        self._flat, self._lift, self._mesh = np.array(mesh.points), lift, mesh
        mapper, self._instances = _instancing()
        mapper.SetSourceData(mesh)
        mapper.OrientOff()
        self.actor = vtkActor(mapper=mapper)
        self.actor.GetProperty().LightingOff()
        renderer.AddActor(self.actor)

    def show(self, crosses: MarkGlyphs, pose: Pose, colour: Vectors, lift: float = 1) -> None:
        places, sizes = crosses.centres, _sizes(crosses)
        self.actor.SetVisibility(len(places) > 0)
        if len(places):
            toward_eye = pose.eye - places
            toward_eye /= np.linalg.norm(toward_eye, axis=1, keepdims=True)
            _move(self._instances, places + toward_eye * sizes * self._lift * lift, size=sizes)
            self._mesh.points = self._flat @ pose.axes
            self.actor.GetProperty().SetColor(*colour)


class GlyphDrawer:
    def __init__(self, renderer: Any, textures: LatticeTextures, lighting: Lighting) -> None:
        self._textures, self._lighting = textures, lighting
        mapper, self._instances = _instancing()
        mapper.SetOrientationModeToQuaternion()
        mapper.SetOrientationArray("turn")
        mapper.SetColorModeToDirectScalars()
        self._cubes = ShaderActor("glyph", mapper, renderer)
        self._cubes.actor.GetProperty().LightingOn()  # only so that VTK passes the normals
        splice = self._cubes.actor.GetShaderProperty().AddVertexShaderReplacement
        splice("void main()", True, shader_source("glyph.vert") + "void main()", False)
        splice("//VTK::Clip::Impl", True, "describeGlyph();", False)
        self._cubes.attach(directory=textures.directory, bricks=textures.bricks)
        self._cubes.attach(shadows=lighting.shadows, hollows=lighting.hollows)
        self._shape = ""
        self._rings = Rings(renderer)
        self._crosses = Crosses(renderer, cross_mesh(), 0.62)
        self._cross_rims = Crosses(renderer, cross_mesh(0.035), 0.6)  # red on blue needs an edge

    def hide(self) -> None:
        for part in (self._cubes, self._rings, self._crosses, self._cross_rims):
            part.actor.VisibilityOff()

    def show(self, frame: Frame) -> None:
        glyphs, cubes, theme = frame.glyphs(), self._cubes, frame.theme
        voxels = frame.cubes if isinstance(frame.cubes, Voxels) else None
        stacked = bool(voxels and voxels.stacked and self._textures.can_hold(voxels))
        if voxels and stacked:
            self._textures.load(voxels)
        if frame.shape != self._shape:
            cubes.mapper.SetSourceData(cell_mesh(frame.shape))
            cubes.actor.GetProperty().SetBackfaceCulling(frame.shape in ("cube", "sphere"))
            self._shape = frame.shape
        self._load(glyphs, frame.pose)
        self._lighting.shine_on(
            cubes,
            **self._textures.defines,
            STACKED=stacked,
            CUBE=frame.shape == "cube",
        )
        self._textures.describe_to(cubes)
        cubes.set_for_vertices(
            towardLight=self._lighting.key,
            corner=voxels.corner if voxels else (0, 0, 0),
            pitch=voxels.pitch if voxels else (1, 1, 1),
        )
        lift = 1.45 if voxels and voxels.stacked else 1  # to clear a full cube's nearest corner
        self._rings.show(glyphs.rings, rgb(theme.birth))
        self._crosses.show(glyphs.crosses, frame.pose, rgb(theme.cross), lift)
        self._cross_rims.show(glyphs.crosses, frame.pose, np.ones(3), lift)

    def _load(self, glyphs: Glyphs, pose: Pose) -> None:
        """The nearest first, so that what they hide is never shaded."""
        order = np.argsort(glyphs.centres @ -pose.axes[2])
        turns = None if glyphs.axes is None else _turns(glyphs.axes[order])
        self._cubes.actor.SetVisibility(len(order) > 0)
        self._cubes.mapper.SetOrient(turns is not None)
        data = self._instances.GetPointData()
        data.Initialize()
        data.SetScalars(vtk_array(glyphs.colours[order]))
        _move(self._instances, glyphs.centres[order], size=glyphs.sizes[order], turn=turns)
