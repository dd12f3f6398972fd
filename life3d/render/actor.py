"""Keeps a VTK actor in step with one part of the picture."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkImageData, vtkPolyData
from vtkmodules.vtkRenderingCore import vtkActor, vtkGlyph3DMapper, vtkTexture
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLPolyDataMapper

from life3d.game import Vectors
from life3d.shading.parts import Instances, Mesh, Part, Texture, Uniforms, is_same

_POINT_DATA = 0  # vtkDataObject.FIELD_ASSOCIATION_POINTS


class Actor:
    def __init__(self, part: Part, renderer: Any) -> None:
        self._mesh = vtkPolyData(points=vtkPoints())
        self._instances = vtkPolyData(points=vtkPoints())
        self._mapper = self._glyph_mapper() if part.instances else self._plain_mapper(part.mesh)
        self.vtk = vtkActor(mapper=self._mapper, force_opaque=True)
        self.vtk.GetProperty().SetLighting(bool(part.instances))  # only then does VTK pass normals
        self._shaders = self.vtk.GetShaderProperty()
        if part.instances:
            splice = self._shaders.AddVertexShaderReplacement
            splice("void main()", True, part.vertex_source + "void main()", False)
            splice("//VTK::Clip::Impl", True, "describeGlyph();", False)
        else:
            self._shaders.SetVertexShaderCode(part.vertex_source)
        self._shown = Mesh(np.zeros(0), np.zeros(0, np.int64), {})
        self._textures: dict[str, tuple[Texture, Any]] = {}
        self.is_compiled = False  # after a render: whether the driver took the shader
        self._mapper.AddObserver("UpdateShaderEvent", self._on_compiled)
        renderer.AddActor(self.vtk)

    def _glyph_mapper(self) -> Any:
        mapper = vtkGlyph3DMapper()
        mapper.SetInputData(self._instances)
        mapper.SetSourceData(self._mesh)
        mapper.SetScaleModeToScaleByVectorComponents()
        mapper.SetScaleArray("size")
        mapper.SetOrientationModeToQuaternion()
        mapper.SetOrientationArray("turn")
        mapper.SetColorModeToDirectScalars()
        return mapper

    def _plain_mapper(self, mesh: Mesh) -> Any:
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(self._mesh)
        mapper.ScalarVisibilityOff()
        mapper.SetVBOShiftScaleMethod(0)  # or VTK would rescale the attributes too
        for name in mesh.attributes.keys() - {"normalMC"}:
            mapper.MapDataArrayToVertexAttribute(name, name, _POINT_DATA, -1)
        return mapper

    def _on_compiled(self, _mapper: Any, _event: str) -> None:
        self.is_compiled = True

    def show(self, part: Part) -> None:
        self.is_compiled = False
        self._load_mesh(part.mesh)
        if part.instances:
            self._load_instances(part.instances)
        for name, texture in part.textures.items():
            self._load_texture(name, texture)
        self._shaders.SetFragmentShaderCode(part.fragment_source)
        _assign(self._shaders.GetFragmentCustomUniforms(), part.uniforms)
        _assign(self._shaders.GetVertexCustomUniforms(), part.vertex_uniforms)
        self.vtk.GetProperty().SetFrontfaceCulling(part.culls == "front")
        self.vtk.GetProperty().SetBackfaceCulling(part.culls == "back")

    def _load_mesh(self, mesh: Mesh) -> None:
        before, self._shown = self._shown, mesh
        if not is_same(mesh.points, before.points):
            self._mesh.GetPoints().SetData(_floats(mesh.points))
            self._mesh.Modified()
        for name, values in mesh.attributes.items():
            if not is_same(values, before.attributes.get(name)):
                self._mesh.GetPointData().AddArray(_floats(values, name))
                self._mesh.GetPointData().SetActiveNormals("normalMC")
                self._mesh.Modified()
        if not is_same(mesh.faces, before.faces):
            faces, corners = vtkCellArray(), mesh.faces.astype(np.int64).ravel()
            faces.SetData(mesh.faces.shape[1], numpy_to_vtkIdTypeArray(corners, deep=True))
            self._mesh.SetPolys(faces)

    def _load_instances(self, instances: Instances) -> None:
        data = self._instances.GetPointData()
        data.Initialize()
        data.SetScalars(_vtk_array(instances.colours))
        data.AddArray(_floats(instances.sizes, "size"))
        if instances.turns is not None:
            data.AddArray(_floats(instances.turns, "turn"))
        self._mapper.SetOrient(instances.turns is not None)
        self._instances.GetPoints().SetData(_floats(instances.centres))
        self._instances.Modified()

    def _load_texture(self, name: str, texture: Texture) -> None:
        before, loaded = self._textures.get(name, (None, None))
        if texture is before:
            return
        if loaded is None:
            loaded = vtkTexture(wrap=vtkTexture.ClampToEdge)
            loaded.SetInputData(vtkImageData())
            loaded.SetColorModeToDirectScalars()
            self.vtk.GetProperty().SetTexture(name, loaded)
        self._textures[name] = texture, loaded
        rows, columns, channels = texture.texels.shape
        loaded.SetInterpolate(texture.is_smooth)
        image = loaded.GetInput()
        image.SetDimensions(columns, rows, 1)
        image.GetPointData().SetScalars(_vtk_array(texture.texels.reshape(-1, channels)))
        image.Modified()

    def release(self) -> None:
        self._mapper.RemoveAllObservers()


def _vtk_array(values: NDArray[Any]) -> Any:
    # Given an array in any other order, VTK points into a copy that is freed at once.
    return numpy_to_vtk(np.ascontiguousarray(values))


def _floats(values: Vectors, name: str = "") -> Any:
    array = _vtk_array(values.astype(np.float32))
    array.SetName(name)
    return array


def _assign(target: Any, uniforms: Uniforms) -> None:
    for name, value in uniforms.items():
        if isinstance(value, int):
            target.SetUniformi(name, value)
        elif isinstance(value, float):
            target.SetUniformf(name, value)
        else:
            floats = np.asarray(value, float).tolist()
            assign = target.SetUniform2f if len(floats) == 2 else target.SetUniform3f
            assign(name, floats)
