"""A lattice as the shaders see it: two textures, and the uniforms that describe them."""

import numpy as np
from numpy.typing import NDArray

from life3d.render.shaded import ShadedActor, Texture
from life3d.views.frame import Voxels
from life3d.views.lattice import BRICK_SIDE, Lattice
from life3d.views.shades import CROSSED, RING

_BRICK = BRICK_SIDE**3
_MOST_INLINED = 2**22  # voxels
_CLEAR = 240  # above every shade


class LatticeTextures:
    """Stacked cubes are a directory and bricks, each wrapped into rows. A board is one picture.

    A small stack is inlined: every brick has its own row, and the empty ones hold their clearance.
    That spares the shader the directory, and so half of its reads.
    """

    def __init__(self) -> None:
        self.directory, self.bricks = Texture(), Texture()
        self.largest = 1024  # what OpenGL promises; the stage asks the driver for more
        self._lattice: Lattice | None = None
        self._inlined = False

    @property
    def width_bits(self) -> int:
        return min(4096, self.largest).bit_length() - 1

    @property
    def _most_inlined(self) -> int:
        return min(_MOST_INLINED, self.largest << self.width_bits)

    @property
    def defines(self) -> dict[str, int]:
        """For any shader that includes lattice.glsl."""
        layout = {"TEXTURE_BITS": self.width_bits, "INLINED": self._inlined}
        return {**layout, "RING": RING, "CROSSED": CROSSED, "CLEAR": _CLEAR}

    def grow_to(self, largest: int) -> None:
        self.largest, self._lattice = max(self.largest, largest), None

    def can_hold(self, voxels: Voxels) -> bool:
        """VTK would shrink a texture past the driver's limit, and so draw wrong cells silently."""
        lattice = voxels.lattice
        if not voxels.stacked:
            return max(lattice.size) <= self.largest
        texels = max(lattice.directory.size, lattice.bricks.size)
        return texels <= self.largest << self.width_bits and lattice.size[2] <= self.largest

    def load(self, voxels: Voxels) -> None:
        if voxels.lattice is self._lattice:
            return
        self._lattice = lattice = voxels.lattice
        self._inlined = voxels.stacked and lattice.directory.size * _BRICK <= self._most_inlined
        if self._inlined:
            rows = lattice.bricks.reshape(-1, _BRICK).take(lattice.directory.ravel(), axis=0)
            empty = np.flatnonzero(lattice.directory == 0)
            rows[empty] = _CLEAR + lattice.clearance.reshape(-1, 1)[empty]
            self.bricks.replace(self._in_rows(rows.reshape(-1, 1)))
        elif voxels.stacked:
            entries = lattice.directory.astype("<u4") | lattice.clearance.astype("<u4") << 24
            self.directory.replace(self._in_rows(entries.view(np.uint8).reshape(-1, 4)))
            self.bricks.replace(self._in_rows(lattice.bricks.reshape(-1, 1)))
        else:
            self.bricks.replace(lattice.lowest_layer()[..., None])

    def _in_rows(self, texels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        width = 1 << self.width_bits
        rows = max(2, -(-len(texels) // width))
        padded = np.zeros((rows * width, texels.shape[1]), np.uint8)
        padded[: len(texels)] = texels
        return padded.reshape(rows, width, -1)

    def describe_to(self, shaded: ShadedActor) -> None:
        lattice = self._lattice
        _layers, down, across = lattice.directory.shape if lattice else (1, 1, 1)
        size = lattice.size if lattice else (1, 1, 1)
        shaded.set(latticeSize=size, bricksAcross=across, bricksDown=down)
