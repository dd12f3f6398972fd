"""Wraps an actor that one of our own shaders draws, and the textures that feed it."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkRenderingCore import vtkActor, vtkTexture

POINT_DATA = 0  # vtkDataObject.FIELD_ASSOCIATION_POINTS
_SHADERS = Path(__file__).parent / "shaders"


@functools.cache
def shader_source(name: str, **defines: float) -> str:
    source = (_SHADERS / name).read_text("utf-8")
    shared = (_SHADERS / "lattice.glsl").read_text("utf-8")
    source = source.replace('#include "lattice.glsl"', shared)
    heading = "".join(f"\n#define {key} {value}" for key, value in defines.items())
    return source.replace("//VTK::System::Dec", "//VTK::System::Dec" + heading)


def vtk_array(values: NDArray[Any]) -> Any:
    # Given an array in any other order, VTK points into a copy that is freed at once.
    return numpy_to_vtk(np.ascontiguousarray(values))


class ShaderActor:
    def __init__(self, name: str, mapper: Any, renderer: Any) -> None:
        self._name = name
        self.mapper = mapper
        self.actor = vtkActor(mapper=mapper, force_opaque=True)
        self.actor.GetProperty().LightingOff()
        self._shaders = self.actor.GetShaderProperty()
        self._shaders.SetVertexShaderCode(shader_source(f"{name}.vert"))
        renderer.AddActor(self.actor)

    def define(self, **defines: float) -> None:
        """Choose the fragment shader's variant. Software rendering pays for a branch not taken."""
        numbers = {k: int(v) if isinstance(v, bool | np.bool_) else v for k, v in defines.items()}
        self._shaders.SetFragmentShaderCode(shader_source(f"{self._name}.frag", **numbers))

    def set(self, **uniforms: ArrayLike) -> None:
        """Set uniforms of the fragment shader. An int is an int; all else is floats."""
        _assign(self._shaders.GetFragmentCustomUniforms(), uniforms)

    def set_for_vertices(self, **uniforms: ArrayLike) -> None:
        _assign(self._shaders.GetVertexCustomUniforms(), uniforms)

    def attach(self, **textures: "Texture") -> None:
        for name, texture in textures.items():
            self.actor.GetProperty().SetTexture(name, texture.vtk)


def _assign(target: Any, uniforms: dict[str, ArrayLike]) -> None:
    for name, value in uniforms.items():
        if isinstance(value, int):
            target.SetUniformi(name, value)
        elif isinstance(value, float):
            target.SetUniformf(name, value)
        else:
            floats = np.asarray(value, float).tolist()
            assign = target.SetUniform2f if len(floats) == 2 else target.SetUniform3f
            assign(name, floats)


class Texture:
    def __init__(self, *, smooth: bool = False) -> None:
        self._image = vtkImageData()
        self.vtk = vtkTexture()
        self.vtk.SetInputData(self._image)
        self.vtk.SetInterpolate(smooth)
        self.vtk.SetWrap(vtkTexture.ClampToEdge)
        self.vtk.SetColorModeToDirectScalars()
        self.replace(np.zeros((2, 2, 4), np.uint8))

    def replace(self, texels: NDArray[np.uint8]) -> None:
        """Load `texels`, as `[row, column, channel]`, with at least two rows and columns."""
        rows, columns, channels = texels.shape
        self._image.SetDimensions(columns, rows, 1)
        self._image.GetPointData().SetScalars(vtk_array(texels.reshape(-1, channels)))
        self._image.Modified()
