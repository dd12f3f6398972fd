"""The records of what is drawn. They are plain arrays and numbers, and none ever changes."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine import Integers, States
from life3d.game import Vectors

SHADERS = Path(__file__).with_name("shaders")

Uniforms = Mapping[str, ArrayLike]  # an int is an int, and all else is one, two or three floats


@dataclass(frozen=True, eq=False)
class Texture:
    texels: States  # [row, column, channel], with at least two rows and two columns
    is_smooth: bool = False


BLANK = Texture(np.zeros((2, 2, 4), np.uint8))


class Mesh(NamedTuple):
    points: Vectors
    faces: Integers  # [face, corner], with three corners or four
    attributes: Mapping[str, Vectors]  # of the points, by their names in the vertex shader


class Instances(NamedTuple):
    """The places at which a mesh is drawn, as a glyph."""

    centres: Vectors
    sizes: Vectors
    colours: States
    turns: Vectors | None = None  # quaternions, w first


@dataclass(frozen=True, eq=False)
class Part:
    """One mesh with one shader. A stage keeps what it has loaded for a part of the same `name`."""

    name: str
    shader: str  # the stem of its files; glyphs all have glyph.vert
    mesh: Mesh
    instances: Instances | None = None
    # These choose the fragment shader's variant, since software pays for a branch not taken.
    defines: Mapping[str, float] = field(default_factory=dict)
    uniforms: Uniforms = field(default_factory=dict)
    vertex_uniforms: Uniforms = field(default_factory=dict)
    textures: Mapping[str, Texture] = field(default_factory=dict)
    culls: Literal["", "front", "back"] = ""

    @property
    def vertex_source(self) -> str:
        return shader_source("glyph.vert" if self.instances else f"{self.shader}.vert")

    @property
    def fragment_source(self) -> str:
        return shader_source(f"{self.shader}.frag", **self.defines)


@functools.cache
def shader_source(name: str, **defines: float) -> str:
    source = (SHADERS / name).read_text("utf-8")
    shared = (SHADERS / "lattice.glsl").read_text("utf-8")
    source = source.replace('#include "lattice.glsl"', shared)
    heading = "".join(f"\n#define {key} {value:g}" for key, value in defines.items())
    return source.replace("//VTK::System::Dec", "//VTK::System::Dec" + heading)


def is_same(one: ArrayLike | None, other: ArrayLike | None) -> bool:
    """Whether an array that a stage has loaded need not be loaded again."""
    if one is None or other is None:
        return one is other
    return one is other or np.array_equal(one, other)
