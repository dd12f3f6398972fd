"""The normal drawer draws one mesh for each cube, ring and cross, as instanced glyphs."""

import numpy as np

from life3d.game import Vectors
from life3d.shading import meshes
from life3d.shading.lighting import Lighting
from life3d.shading.parts import Instances, Mesh, Part, Uniforms
from life3d.shading.textures import LatticeTextures
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Frame, MarkGlyphs, Voxels

_CROSS_RIM = 0.035  # red on blue needs an edge


def glyph_parts(
    frame: Frame, mesh: Mesh, textures: LatticeTextures, lighting: Lighting
) -> list[Part]:
    glyphs, pose, theme = frame.glyphs(), frame.pose, frame.theme
    voxels = frame.cubes if isinstance(frame.cubes, Voxels) else None
    is_stacked = bool(voxels and voxels.stacked and textures.can_hold(voxels))
    if voxels and is_stacked:
        textures.load(voxels)
    placing: Uniforms = {
        "towardLight": lighting.key,
        "corner": voxels.corner if voxels else (0, 0, 0),
        "pitch": voxels.pitch if voxels else (1, 1, 1),
        "slant": frame.slant[1, :2],
    }
    parts = []

    def add_marks(name: str, shape: Mesh, marks: MarkGlyphs, colour: str) -> None:
        colours = np.tile((rgb(colour) * 255).round().astype(np.uint8), (len(marks.centres), 1))
        turns = None if marks.axes is None else _turns(marks.axes)
        instances = Instances(marks.centres, _sizes(marks), colours, turns)
        parts.append(Part(name, "flat", shape, instances, vertex_uniforms=placing))

    if len(glyphs.centres):
        order = np.argsort(glyphs.centres @ -pose.axes[2])  # what the nearest hide is never shaded
        turns = None if glyphs.axes is None else _turns(glyphs.axes[order])
        switches = {"STACKED": is_stacked, "CUBE": frame.shape == "cube"}
        cubes = Part(
            "cubes",
            "glyph",
            mesh,
            Instances(glyphs.centres[order], glyphs.sizes[order], glyphs.colours[order], turns),
            lighting.defines | textures.defines | switches,
            lighting.uniforms | textures.uniforms,
            placing,
            lighting.textures | textures.textures,
            "back" if frame.shape in meshes.CELLS else "",
        )
        parts.append(cubes)
    if len(glyphs.rings.centres):
        add_marks("rings", meshes.RING, glyphs.rings, theme.birth)
    if len(glyphs.crosses.centres):
        lift = 1.45 if voxels and voxels.stacked else 1  # to clear a full cube's nearest corner
        crosses, rims = (_lifted(glyphs.crosses, pose.eye, lift * by) for by in (0.62, 0.6))
        add_marks("crosses", meshes.cross(pose.axes), crosses, theme.cross)
        add_marks("cross rims", meshes.cross(pose.axes, _CROSS_RIM), rims, "#ffffff")
    return parts


def _lifted(marks: MarkGlyphs, eye: Vectors, share: float) -> MarkGlyphs:
    """Move each mark toward the eye by a share of its size, out of its cube."""
    toward_eye = eye - marks.centres
    toward_eye /= np.linalg.norm(toward_eye, axis=1, keepdims=True)
    return MarkGlyphs(marks.centres + toward_eye * _sizes(marks) * share, marks.sizes)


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
