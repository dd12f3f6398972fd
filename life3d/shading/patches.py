"""Pictures that lie on the floor, and the merging of its glow and its shadow into one."""

from typing import NamedTuple

import numpy as np

from life3d.engine import States
from life3d.game import Vectors


class Patch(NamedTuple):
    """A picture that lies on the floor, in the frame's coordinates."""

    texels: States
    corner: Vectors
    cell: float  # a texel's side

    @property
    def size(self) -> Vectors:
        return np.multiply(self.texels.shape[1::-1], self.cell, dtype=float)


def merged(glow: Patch | None, shadow: Patch | None) -> Patch | None:
    """Make one picture of the glow, as three channels, and the shadow, as a fourth."""
    if shadow is None:
        return glow and _trimmed(glow)
    low = high = np.zeros(2, int)
    if glow:
        low = np.ceil((shadow.corner - glow.corner) / shadow.cell).astype(int).clip(0)
        beyond = glow.corner + glow.size - shadow.corner - shadow.size
        high = np.ceil(beyond / shadow.cell).astype(int).clip(0)
    shades = np.pad(shadow.texels, ((low[1], high[1]), (low[0], high[0])))
    corner = shadow.corner - low * shadow.cell
    if glow:
        (x, y), step = (corner - glow.corner) / glow.cell, shadow.cell / glow.cell
        texels = _resampled(glow.texels, 1, x, step, shades.shape[1])
        texels = _resampled(texels, 0, y, step, shades.shape[0])
    else:
        texels = np.zeros((*shades.shape, 4), np.uint8)
    texels[..., 3] = shades
    return _trimmed(Patch(texels, corner, shadow.cell))


def _resampled(texels: States, axis: int, start: float, step: float, count: int) -> States:
    """Blend `count` texels along an axis, `step` apart. Past its ends, the blank margin goes on."""
    before, share = np.divmod(start + (np.arange(count) + 0.5) * step - 0.5, 1)
    weights = (share * 256).astype(np.uint16).reshape((-1, 1, 1) if axis == 0 else (-1, 1))
    first, second = (texels.take(before.astype(np.intp) + n, axis, mode="clip") for n in (0, 1))
    return ((first * (256 - weights) + second * weights) >> 8).astype(np.uint8)


def _trimmed(patch: Patch) -> Patch | None:
    """Cut off the blank margin, but for one texel. Return None if all is blank."""
    is_used = patch.texels.view(np.uint32)[..., 0] != 0
    rows, columns = np.flatnonzero(is_used.any(axis=1)), np.flatnonzero(is_used.any(axis=0))
    if not len(rows):
        return None
    left, top = max(columns[0] - 1, 0), max(rows[0] - 1, 0)
    texels = patch.texels[top : rows[-1] + 2, left : columns[-1] + 2]
    return Patch(texels, patch.corner + np.multiply((left, top), patch.cell), patch.cell)
