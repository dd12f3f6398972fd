"""Describes the parts of a picture for WebGL, leaving out what the page has already."""

from pathlib import Path
from typing import Any

import numpy as np

from life3d.shading.parts import Part, Uniforms, is_same
from life3d.web.worker.messages import Json

_INSTANCING = Path(__file__).with_name("instancing.vert").read_text("utf-8")
_TRIANGLES = {3: [0, 1, 2], 4: [0, 1, 2, 0, 2, 3]}  # of a face, by its number of corners


class PartWriter:
    def __init__(self) -> None:
        self._sent: dict[str, Part] = {}  # by name
        self._programs: dict[tuple[str, str], int] = {}

    def describe(self, part: Part) -> Json:
        before, self._sent[part.name] = self._sent.get(part.name), part
        program = part.name, part.fragment_source
        is_new = program not in self._programs
        uniforms = {**part.uniforms, **part.vertex_uniforms}
        textures = {
            name: {"texels": texture.texels, "isSmooth": texture.is_smooth}
            for name, texture in part.textures.items()
            if before is None or texture is not before.textures.get(name)
        }
        return {
            "name": part.name,
            "program": self._programs.setdefault(program, len(self._programs)),
            "sources": sources_of(part) if is_new else None,
            "culls": part.culls,
            "uniforms": {name: _plain(value) for name, value in uniforms.items()},
            "textures": textures,
            "geometry": None if before and _has_same_geometry(part, before) else _geometry(part),
        }


def sources_of(part: Part) -> tuple[str, str]:
    """Turn the part's vertex and fragment shaders, which are written for VTK, into GLSL ES."""
    vertex = part.vertex_source
    if part.instances:
        vertex = _INSTANCING.replace('#include "glyph.vert"', vertex)
    return _for_webgl(vertex, part.vertex_uniforms), _for_webgl(part.fragment_source, part.uniforms)


def _for_webgl(source: str, uniforms: Uniforms) -> str:
    declarations = (f"uniform {_type_of(value)} {name};" for name, value in uniforms.items())
    for old, new in (
        ("//VTK::CustomUniforms::Dec", "\n".join(declarations)),
        ("//VTK::Output::Dec", "out vec4 fragment;"),
        ("gl_FragData[0]", "fragment"),
        ("noperspective ", ""),
    ):
        source = source.replace(old, new)
    return "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n" + source


def _type_of(value: Any) -> str:
    if isinstance(value, int):
        return "int"
    return "float" if isinstance(value, float) else f"vec{len(value)}"


def _plain(value: Any) -> object:
    return value if isinstance(value, int | float) else [float(each) for each in value]


def _has_same_geometry(part: Part, before: Part) -> bool:
    ours, theirs = (
        [each.mesh.points, each.mesh.faces, *each.mesh.attributes.values(), *(each.instances or ())]
        for each in (part, before)
    )
    return all(map(is_same, ours, theirs))


def _geometry(part: Part) -> Json:
    mesh = part.mesh
    instances: Json = {}
    if part.instances:
        centres, sizes, colours, turns = part.instances
        instances = {"centre": centres.astype(np.float32), "size": sizes.astype(np.float32)}
        instances["tint"] = colours
        if turns is not None:
            instances["quaternion"] = np.roll(turns, -1, axis=1).astype(np.float32)
    points = {"vertexMC": mesh.points, **mesh.attributes}
    return {
        "triangles": mesh.faces[:, _TRIANGLES[mesh.faces.shape[1]]].astype(np.uint32),
        "points": {name: values.astype(np.float32) for name, values in points.items()},
        "instances": instances,
    }
