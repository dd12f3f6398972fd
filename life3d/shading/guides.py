"""Describes thin lines and tinted patches: a volume's box, the ruler, and the highlights."""

import numpy as np

from life3d.game import Vectors
from life3d.shading.meshes import separate_quads
from life3d.shading.parts import Part
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Frame
from life3d.views.drawing.projection import Projection


def guide_parts(frame: Frame, projection: Projection) -> list[Part]:
    """They are drawn last, so that they blend over all else, but hide behind what is in front."""
    if not (len(frame.lines) or frame.highlights):
        return []
    width = max(1.1, min(projection.width, projection.height) / 650)
    groups = [(_ribbons(frame.lines, projection, width), frame.theme.rim, 1.0)]
    for mark in frame.highlights:
        edges = np.stack([mark.faces, np.roll(mark.faces, 1, axis=1)], axis=2).reshape(-1, 2, 3)
        if mark.width:
            groups.append((_ribbons(edges, projection, width * mark.width), mark.colour, 1.0))
        if mark.opacity:
            groups.append((mark.faces, mark.colour, mark.opacity))
    points = np.concatenate([quads.reshape(-1, 3) for quads, *_tint in groups])
    tints = [np.tile([*rgb(c), opacity], (4 * len(quads), 1)) for quads, c, opacity in groups]
    # A little toward the eye, or the surface that they lie on would show through.
    points = points + (projection.pose.eye - points) * 3e-4
    mesh = separate_quads(points, tintMC=np.concatenate(tints))
    return [Part("guides", "mark", mesh)] if len(points) else []


def _ribbons(lines: Vectors, projection: Projection, pixels: float) -> Vectors:
    """Lines as quads that face the eye, since drivers need not draw wide lines."""
    to_eye = projection.pose.eye - lines
    sideways = np.cross(lines[:, 1:] - lines[:, :1], to_eye)
    sideways /= np.linalg.norm(sideways, axis=2, keepdims=True).clip(min=1e-12)
    width = pixels * projection.cells_per_pixel / projection.pose.distance
    sideways *= np.linalg.norm(to_eye, axis=2, keepdims=True) * width / 2
    lines = lines + to_eye * width * 1.5  # so that half of the width is not sunk in the floor
    return np.concatenate([lines - sideways, (lines + sideways)[:, ::-1]], axis=1)
