"""Hands a lattice to the shaders, as two textures and the uniforms that describe them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.shading.parts import BLANK, Texture
from life3d.views.colours.shades import CROSSED, GHOST, RING
from life3d.views.drawing.frame import Voxels
from life3d.views.drawing.lattice import BRICK_SIDE, Lattice

_SMALL = 2**20  # voxels
_FARTHEST_SKIP = 8
_ROW_BITS = 20  # of a directory entry; the rest holds two clearances
_CLEAR = 240  # above every shade


class LatticeTextures:
    """Holds a stack as a directory and bricks, wrapped into rows, or a board as one picture.

    A small or crowded stack is inlined: one plain array, whose empty cells hold their clearance.
    That spares the shader the directory, and lets it skip the gaps within a brick.
    """

    def __init__(self) -> None:
        self.textures = {"directory": BLANK, "bricks": BLANK}
        self.largest = 1024  # what OpenGL promises; the stage asks the driver for more
        self._lattice: Lattice | None = None
        self._inlined = self._veiled = False

    @property
    def width_bits(self) -> int:
        return min(4096, self.largest).bit_length() - 1

    @property
    def defines(self) -> dict[str, float]:
        """The definitions that any shader with lattice.glsl needs."""
        layout = {"TEXTURE_BITS": self.width_bits, "INLINED": self._inlined}
        return {**layout, "RING": RING, "CROSSED": CROSSED, "GHOST": GHOST, "CLEAR": _CLEAR}

    def grow_to(self, largest: int) -> None:
        self.largest, self._lattice = max(self.largest, largest), None

    def can_hold(self, voxels: Voxels) -> bool:
        """Say whether the voxels fit the driver's limit. VTK would silently shrink a larger one."""
        lattice = voxels.lattice
        if not voxels.stacked:
            return max(lattice.size) <= self.largest
        texels = max(lattice.directory.size, lattice.bricks.size)
        if len(lattice.bricks) > 1 << _ROW_BITS:
            return False
        return texels <= self.largest << self.width_bits and lattice.size[2] <= self.largest

    def load(self, voxels: Voxels) -> None:
        if voxels.lattice is self._lattice and voxels.veiled == self._veiled:
            return
        self._lattice = lattice = voxels.lattice
        self._veiled = voxels.veiled
        self._inlined = voxels.stacked and not voxels.veiled and self._is_worth_inlining(lattice)
        if self._inlined:
            shades = lattice.array
            shades = shades + (_CLEAR + _clearance(shades != 0)) * (shades == 0)
            self.textures["bricks"] = self._in_rows(shades.reshape(-1, 1))
        elif voxels.stacked:
            clearance = _clearance(lattice.directory != 0)
            entries = lattice.directory.astype("<u4") | clearance.astype("<u4") << 24
            if voxels.veiled:  # the rays that pass through faded cubes skip to the lit ones
                lit = lattice.bricks.reshape(len(lattice.bricks), -1).max(axis=1) >= GHOST
                entries |= _clearance(lit[lattice.directory]).astype("<u4") << _ROW_BITS
            self.textures["directory"] = self._in_rows(entries.view(np.uint8).reshape(-1, 4))
            self.textures["bricks"] = self._in_rows(lattice.bricks.reshape(-1, 1))
        else:
            self.textures["bricks"] = Texture(lattice.array[0, ..., None])

    def _is_worth_inlining(self, lattice: Lattice) -> bool:
        size = lattice.directory.size * BRICK_SIDE**3
        most = _SMALL * (4 if lattice.count > size / 8 else 1)
        return size <= min(most, self.largest << self.width_bits)

    def _in_rows(self, texels: NDArray[np.uint8]) -> Texture:
        width = 1 << self.width_bits
        rows = max(2, -(-len(texels) // width))
        padded = np.zeros((rows * width, texels.shape[1]), np.uint8)
        padded[: len(texels)] = texels
        return Texture(padded.reshape(rows, width, -1))

    @property
    def uniforms(self) -> dict[str, ArrayLike]:
        lattice = self._lattice
        _layers, down, across = lattice.directory.shape if lattice else (1, 1, 1)
        size = lattice.size if lattice else (1, 1, 1)
        return {"latticeSize": size, "bricksAcross": across, "bricksDown": down}


def _clearance(used: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """How many king's moves it is, at least, from each place to a used one."""
    clearance = (~used).view(np.uint8).ravel()
    crowded = used.size > _SMALL and np.count_nonzero(used) > used.size / 8  # nothing to skip
    # The places are the bits of one integer. What spills into the next row only shortens a skip.
    packed, (_layers, rows, columns) = np.packbits(used), used.shape
    everything = (1 << 8 * len(packed)) - 1
    near = int.from_bytes(packed.tobytes())
    for _ring in range(0 if crowded else _FARTHEST_SKIP - 1):
        for shift in (1, columns, rows * columns):
            near = (near | near << shift | near >> shift) & everything
        far = np.frombuffer((near ^ everything).to_bytes(len(packed)), np.uint8)
        clearance += np.unpackbits(far, count=used.size)
    return clearance.reshape(used.shape)
