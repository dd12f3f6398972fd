"""The normal drawer draws one mesh for each cube, instanced by `vtkGlyph3DMapper`."""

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
    """Make a mapper, and the points at which it puts its mesh, each with a size and a turn."""
    instances = vtkPolyData()
    instances.SetPoints(vtkPoints())
    mapper = vtkGlyph3DMapper()
    mapper.SetInputData(instances)
    mapper.SetScaleModeToScaleByVectorComponents()
    mapper.SetScaleArray("size")
    mapper.SetOrientationModeToQuaternion()
    mapper.SetOrientationArray("turn")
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
    """Turn axes into quaternions, w first. Each row is a multiple of one; the longest is best."""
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


class _Marks:
    """Draws a flat-coloured mesh, such as a ring, at many places."""

    def __init__(self, renderer: Any, mesh: Any) -> None:
        self._mapper, self._instances = _instancing()
        self._mapper.SetSourceData(mesh)
        self.actor = vtkActor(mapper=self._mapper)
        self.actor.GetProperty().LightingOff()
        renderer.AddActor(self.actor)

    def show(self, marks: MarkGlyphs, colour: Vectors) -> None:
        self.actor.SetVisibility(len(marks.centres) > 0)
        self.actor.GetProperty().SetColor(*colour)
        self._mapper.SetOrient(marks.axes is not None)
        turns = None if marks.axes is None else _turns(marks.axes)
        _move(self._instances, marks.centres, size=_sizes(marks), turn=turns)


class _Crosses(_Marks):
    """Draws crosses that face the camera, so that they read the same from any angle."""

    def __init__(self, renderer: Any, mesh: Any) -> None:
        super().__init__(renderer, mesh)
        self._mesh, self._flat = mesh, np.array(mesh.points)

    def show_facing(self, crosses: MarkGlyphs, pose: Pose, colour: Vectors, lift: float) -> None:
        """Each is moved toward the eye by `lift` times its size, out of its cube."""
        if not len(crosses.centres):
            self.actor.VisibilityOff()
            return
        toward_eye = pose.eye - crosses.centres
        toward_eye /= np.linalg.norm(toward_eye, axis=1, keepdims=True)
        self._mesh.points = self._flat @ pose.axes
        places = crosses.centres + toward_eye * _sizes(crosses) * lift
        self.show(MarkGlyphs(places, crosses.sizes), colour)


class GlyphDrawer:
    def __init__(self, renderer: Any, textures: LatticeTextures, lighting: Lighting) -> None:
        self._textures, self._lighting = textures, lighting
        mapper, self._instances = _instancing()
        mapper.SetColorModeToDirectScalars()
        self._cubes = ShaderActor("glyph", mapper, renderer)
        self._cubes.actor.GetProperty().LightingOn()  # only so that VTK passes the normals
        splice = self._cubes.actor.GetShaderProperty().AddVertexShaderReplacement
        splice("void main()", True, shader_source("glyph.vert") + "void main()", False)
        splice("//VTK::Clip::Impl", True, "describeGlyph();", False)
        self._cubes.attach(directory=textures.directory, bricks=textures.bricks)
        self._cubes.attach(shadows=lighting.shadows, hollows=lighting.hollows)
        self._shape = ""
        self._rings = _Marks(renderer, ring_mesh())
        self._crosses = _Crosses(renderer, cross_mesh())
        self._cross_rims = _Crosses(renderer, cross_mesh(0.035))  # red on blue needs an edge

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
        is_cube = frame.shape == "cube"
        self._lighting.shine_on(cubes, **self._textures.defines, STACKED=stacked, CUBE=is_cube)
        self._textures.describe_to(cubes)
        cubes.set_for_vertices(
            towardLight=self._lighting.key,
            corner=voxels.corner if voxels else (0, 0, 0),
            pitch=voxels.pitch if voxels else (1, 1, 1),
        )
        lift = 1.45 if voxels and voxels.stacked else 1  # to clear a full cube's nearest corner
        self._rings.show(glyphs.rings, rgb(theme.birth))
        self._crosses.show_facing(glyphs.crosses, frame.pose, rgb(theme.cross), 0.62 * lift)
        self._cross_rims.show_facing(glyphs.crosses, frame.pose, np.ones(3), 0.6 * lift)

    def _load(self, glyphs: Glyphs, pose: Pose) -> None:
        """Hand the cubes to VTK, the nearest first, so that what they hide is never shaded."""
        order = np.argsort(glyphs.centres @ -pose.axes[2])
        turns = None if glyphs.axes is None else _turns(glyphs.axes[order])
        self._cubes.actor.SetVisibility(len(order) > 0)
        self._cubes.mapper.SetOrient(turns is not None)
        data = self._instances.GetPointData()
        data.Initialize()
        data.SetScalars(vtk_array(glyphs.colours[order]))
        _move(self._instances, glyphs.centres[order], size=glyphs.sizes[order], turn=turns)
