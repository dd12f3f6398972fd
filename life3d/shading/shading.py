"""Lists the parts that make the picture of a frame, and chooses the drawer of its cubes."""

from collections.abc import Callable
from typing import Any, Literal

from life3d.shading import meshes
from life3d.shading.backdrop import Backdrop
from life3d.shading.glyphs import glyph_parts
from life3d.shading.guides import guide_parts
from life3d.shading.lighting import Lighting
from life3d.shading.parts import Mesh, Part
from life3d.shading.textures import LatticeTextures
from life3d.shading.voxels import voxel_part
from life3d.views.drawing.frame import Frame, Voxels
from life3d.views.drawing.projection import Projection

Drawer = Literal["glyphs", "voxels", "smooth"]

# The voxel walk takes over above the first count and hands back below the second, so a
# population that hovers near one of them does not switch drawers at every generation.
_MANY_CUBES, _FEW_CUBES = 5000, 3500
_MANY_SHAPES = 30_000  # spheres and meshes exist only as glyphs, so they are kept for longer
_GLYPH_BOARD = 96 * 96


class Shading:
    def __init__(
        self,
        cell_mesh: Callable[[str], Mesh] = meshes.CELLS.__getitem__,
        smooth_mesh: Callable[[Voxels], Mesh] | None = None,
    ) -> None:
        """`cell_mesh` gives the mesh of a look's shape. With no `smooth_mesh`, cubes stay cubes."""
        self._cell_mesh, self._smooth_mesh = cell_mesh, smooth_mesh
        self.textures = LatticeTextures()
        self.lighting = Lighting()
        self._backdrop = Backdrop(self.lighting)
        self.drawer: Drawer = "glyphs"
        self.forced_drawer: Drawer | None = None
        self.shader_failed = False  # the driver has refused the voxel walk

    def parts(
        self, frame: Frame, projection: Projection, scale: float = 1, sample: int = 0
    ) -> list[Part]:
        """List them in the order of drawing. `scale` is real pixels to each of the picture's."""
        textures, lighting = self.textures, self.lighting
        lighting.aim(frame, projection, sample, textures.largest)
        self.drawer = self._choose(frame)
        if self._smooth_mesh and self.drawer == "smooth" and isinstance(frame.cubes, Voxels):
            cubes = self._smooth_parts(frame, frame.cubes, self._smooth_mesh(frame.cubes))
        elif self.drawer == "voxels" and isinstance(frame.cubes, Voxels):
            cubes = [voxel_part(frame, frame.cubes, textures, lighting)]
        else:
            cubes = glyph_parts(frame, self._cell_mesh(frame.shape), textures, lighting)
        backdrop = self._backdrop.parts(frame, projection, scale)
        # What hides the backdrop spares its pixels, but a creature's tail is clear.
        is_clear = isinstance(frame.cubes, Voxels) and frame.cubes.bell is not None
        parts = [*backdrop, *cubes] if is_clear else [*cubes, *backdrop]
        return [*parts, *guide_parts(frame, projection)]

    def _smooth_parts(self, frame: Frame, voxels: Voxels, mesh: Mesh) -> list[Part]:
        placing: dict[str, Any] = {
            "corner": voxels.corner,
            "pitch": voxels.pitch,
            "slant": frame.slant[1, :2],
        }
        uniforms = self.lighting.uniforms | placing | {"eye": frame.pose.eye}
        part = Part("smooth", "smooth", mesh, vertex_uniforms=uniforms, culls="front")
        return [part] if len(mesh.points) else []

    def _choose(self, frame: Frame) -> Drawer:
        cubes = frame.cubes
        if (
            self._smooth_mesh
            and isinstance(cubes, Voxels)
            and frame.is_smooth
            and cubes.lattice.count
        ):
            return "smooth"
        if not isinstance(cubes, Voxels) or self.shader_failed:
            return "glyphs"
        lattice = cubes.lattice
        if not lattice.count or not self.textures.can_hold(cubes):
            return "glyphs"
        if self.forced_drawer:
            return self.forced_drawer
        if not cubes.stacked and lattice.size[0] * lattice.size[1] <= _GLYPH_BOARD:
            return "glyphs"
        most = _FEW_CUBES if self.drawer == "voxels" else _MANY_CUBES
        if frame.shape != "cube":
            most += _MANY_SHAPES
        return "voxels" if lattice.count > most else "glyphs"
