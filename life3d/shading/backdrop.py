"""Describes what the cubes stand on and in front of: the floor and the sky."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from life3d.game import Pose
from life3d.game.looks.hexagons import unslanted
from life3d.shading import meshes
from life3d.shading.halo import halo_part
from life3d.shading.lighting import Lighting
from life3d.shading.parts import BLANK, Mesh, Part, Texture
from life3d.shading.patches import Patch, merged
from life3d.views.colours.theme import rgb
from life3d.views.drawing.floors import SIGHT
from life3d.views.drawing.frame import Floor, Frame, Glow
from life3d.views.drawing.projection import Projection

_NINE_QUADS = np.array([(0, 1, 5, 4)]) + np.array([5, 0, 1, 2, 4, 6, 8, 9, 10])[:, None]


class Backdrop:
    def __init__(self, lighting: Lighting) -> None:
        self._lighting = lighting
        self._lights = BLANK
        self._patch: Patch | None = None
        self._sources: tuple[Glow | None, Patch | None, Any] = None, None, None

    def parts(self, frame: Frame, projection: Projection, scale: float) -> list[Part]:
        if not frame.has_floor:
            return [halo_part(frame, projection)]
        floor, theme, patch = frame.floor, frame.theme, self._light(frame)
        sky = {"skyTop": rgb(theme.sky[0]), "skyBottom": rgb(theme.sky[1])}
        pale = float(theme.is_pale)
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
            target=unslanted(frame.pose.target, frame.slant)[:2],
            sight=float(SIGHT * frame.pose.distance),
        )
        parts = []
        for name, piece in _pieces(
            floor, None if frame.is_hexagonal else patch, frame.pose
        ).items():
            defines = {
                "LIT": patch is not None and name != "far floor",
                "BOUNDED": any(floor.sides),
                "ENDLESS": not all(floor.sides),
                "CURVED": floor.normals is not None,
                "GLASS": floor.is_glass,
                "HEXAGONAL": frame.is_hexagonal,
            }
            normals = np.zeros_like(piece.points) if piece.normals is None else piece.normals
            mesh = Mesh(piece.points, piece.quads, {"placeMC": piece.places, "outwardMC": normals})
            textures = {"lights": self._lights} if defines["LIT"] else {}
            parts.append(Part(name, "floor", mesh, None, defines, uniforms, textures=textures))
        # After a solid floor, the sky fills only what is left. Glass blends over it.
        place = 0 if floor.is_glass else len(parts)
        if frame.glows:
            parts.insert(place, halo_part(frame, projection))
        elif theme.sky[0] != theme.sky[1]:  # or clearing has painted it
            parts.insert(place, Part("sky", "sky", meshes.SCREEN, vertex_uniforms=sky))
        return parts

    def _light(self, frame: Frame) -> Patch | None:
        glow, shadow = frame.floor.glow, self._lighting.floor_shadow
        known_glow, known_shadow, origin = self._sources
        if glow is not known_glow or shadow is not known_shadow or origin != frame.origin:
            self._sources = glow, shadow, frame.origin
            origin_cell = unslanted(frame.origin, frame.slant).round()
            corner = (glow.box.corner - origin_cell)[:2] if glow else np.zeros(2)
            self._patch = merged(Patch(glow.texels, corner, 1) if glow else None, shadow)
            if self._patch:
                self._lights = Texture(self._patch.texels, is_smooth=True)
        return self._patch


def _pieces(floor: Floor, patch: Patch | None, pose: Pose) -> dict[str, Floor]:
    """Name the floor's parts. The plane is cut in nine round the lit patch."""
    if floor.is_glass:
        farthest_first = np.argsort(floor.points[floor.quads[:, 0]] @ pose.axes[2])
        return {"glass": replace(floor, quads=floor.quads[farthest_first])}
    if patch is None or any(floor.sides):
        return {"floor": floor}
    low, high = floor.points.min(axis=0)[:2], floor.points.max(axis=0)[:2]
    cuts = np.clip([low, patch.corner, patch.corner + patch.size, high], low, high)
    points = np.array([(x, y, 0) for y in cuts[:, 1] for x in cuts[:, 0]])
    cut = replace(floor, points=points, places=np.add(points, (0, 0, 1)))
    return {
        "floor": replace(cut, quads=_NINE_QUADS[:1]),
        "far floor": replace(cut, quads=_NINE_QUADS[1:]),
    }
