"""A lattice as the shaders see it: two textures, and the uniforms that describe them."""

import numpy as np
from numpy.typing import NDArray

from life3d.render.shaded import ShadedActor, Texture
from life3d.views.lattice import Lattice


class LatticeTextures:
    def __init__(self) -> None:
        self.directory, self.bricks = Texture(), Texture()
        self.largest = 1024  # what OpenGL promises; the stage asks the driver for more
        self._lattice: Lattice | None = None

    @property
    def width(self) -> int:
        return min(4096, self.largest)

    def grow_to(self, largest: int) -> None:
        self.largest, self._lattice = max(self.largest, largest), None

    def can_hold(self, lattice: Lattice) -> bool:
        """VTK would shrink a texture past the driver's limit, and so draw wrong cells silently."""
        texels = max(lattice.directory.size, lattice.bricks.size)
        return texels <= self.width * self.largest and lattice.size[2] <= self.largest

    def load(self, lattice: Lattice) -> None:
        if lattice is self._lattice:
            return
        self._lattice = lattice
        entries = lattice.directory.astype("<u4") | lattice.clearance.astype("<u4") << 24
        self.directory.replace(self._in_rows(entries.view(np.uint8).reshape(-1, 4)))
        self.bricks.replace(self._in_rows(lattice.bricks.reshape(-1, 1)))

    def _in_rows(self, texels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        rows = max(2, -(-len(texels) // self.width))
        padded = np.zeros((rows * self.width, texels.shape[1]), np.uint8)
        padded[: len(texels)] = texels
        return padded.reshape(rows, self.width, -1)

    def describe_to(self, shaded: ShadedActor) -> None:
        lattice = self._lattice
        _layers, down, across = lattice.directory.shape if lattice else (1, 1, 1)
        shaded.set(
            latticeSize=lattice.size if lattice else (1, 1, 1),
            bricksAcross=across,
            bricksDown=down,
            brickDepthBits=int(lattice.brick[2]).bit_length() - 1 if lattice else 0,
        )
