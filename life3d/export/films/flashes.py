"""Tells whether a scene flashes, by measuring WCAG 2.2's general and red flashes.

Pictures flash if pixels that do so more than three times in a second cover more than a quarter of
any region a third as wide and as high as the picture. Every such pixel counts, in step with the
others or not, which is stricter than WCAG. It is not a certified test.
"""

import collections
import itertools
import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.playback.scene import Scene

TimedPicture = tuple[float, Image.Image | ArrayLike]  # with the second at which it appears

MOST_AREA = 0.25
LANDSCAPE, PORTRAIT = (320, 180), (180, 320)
_LEAST_FPS = 30
_MOST_SWINGS = 6  # three flashes, each up and down
_LEAST_LUMINANCE, _LEAST_CHROMATICITY = 0.1, 0.2  # the changes that count as a swing
_SATURATED = 0.8  # red's share of the three channels
_PURE_RED = 0.4507 + 0.5229j  # its chromaticity
_LEVELS = np.arange(256, dtype=np.float32) / 255
# Adding 1e-9 gives black a chromaticity, that of grey.
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4) + 1e-9


class _GeneralSwings:
    """Finds the pixels whose luminance has just turned round."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._low = np.full(shape, np.inf, np.float32)
        self._high = -self._low
        self._heading = np.zeros(shape, np.int8)

    def after(self, rgb: NDArray[np.floating]) -> NDArray[np.bool_]:
        luminance = _luminance(rgb)
        rose = (luminance - self._low >= _LEAST_LUMINANCE) & (self._heading <= 0)
        fell = (self._high - luminance >= _LEAST_LUMINANCE) & (self._heading >= 0)
        swung = rose | fell
        self._heading[rose], self._heading[fell] = 1, -1
        self._low = np.where(swung, luminance, np.minimum(self._low, luminance))
        self._high = np.where(swung, luminance, np.maximum(self._high, luminance))
        return swung


class _RedSwings:
    """Finds the pixels whose colour has just moved far to a saturated red, or far from one."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        # Since the last swing: the purest saturated red, and the colour that was farthest from it.
        self._reddest, self._farthest = np.full((2, *shape), np.nan, np.complex64)
        self._heading = np.zeros(shape, np.int8)

    def after(self, rgb: NDArray[np.floating]) -> NDArray[np.bool_]:
        colour, is_red = _chromaticity(rgb), rgb[0] >= _SATURATED * rgb.sum(axis=0)
        rose = is_red & (abs(colour - self._farthest) > _LEAST_CHROMATICITY) & (self._heading <= 0)
        fell = (abs(colour - self._reddest) > _LEAST_CHROMATICITY) & (self._heading >= 0)
        swung = rose | fell
        self._heading[rose], self._heading[fell] = 1, -1
        self._reddest[swung] = self._farthest[swung] = np.nan
        away = abs(colour - _PURE_RED)  # any comparison with nan is false
        np.copyto(self._reddest, colour, where=is_red & ~(abs(self._reddest - _PURE_RED) < away))
        np.copyto(self._farthest, colour, where=~(abs(self._farthest - _PURE_RED) > away))
        return swung


def _luminance(rgb: NDArray[np.floating]) -> NDArray[np.floating]:
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]


def _chromaticity(rgb: NDArray[np.floating]) -> NDArray[np.complexfloating]:
    """The place in the CIE 1976 UCS diagram, as u' + v'j."""
    r, g, b = rgb
    x, y = 0.4124 * r + 0.3576 * g + 0.1805 * b, _luminance(rgb)
    z = 0.0193 * r + 0.1192 * g + 0.9505 * b
    return (4 * x + 9j * y) * (1 / (x + 15 * y + 3 * z))


def _fullest_region(marked: NDArray[np.bool_]) -> float:
    """The greatest share of marked pixels in any region of a third by a third."""
    height, width = (side // 3 for side in marked.shape)
    sums = np.pad(marked, ((1, 0), (1, 0))).cumsum(0).cumsum(1)
    rows = sums[height:] - sums[:-height]
    return float((rows[:, width:] - rows[:, :-width]).max() / (height * width))


def measure_flashing(pictures: Iterable[TimedPicture], length: float) -> Job[tuple[float, float]]:
    """Find the largest share of a region that flashes too often, and the second when it does.

    `length` is in seconds. Once the share is over the limit, one more second is searched.
    """
    worst_area = worst_at = 0.0
    last_second: collections.deque[tuple[float, NDArray[np.bool_]]] = collections.deque()
    for seconds, picture in pictures:
        yield Progress(seconds / length)
        rgb = _LINEAR.take(np.moveaxis(np.asarray(picture), -1, 0))
        if not last_second:
            general, red = _GeneralSwings(rgb.shape[1:]), _RedSwings(rgb.shape[1:])
            counts = np.zeros((2, *rgb.shape[1:]), np.int16)
        swung = np.stack([general.after(rgb), red.after(rgb)])
        counts += swung
        last_second.append((seconds, swung))
        while seconds - last_second[0][0] > 1 - 1e-6:
            counts -= last_second.popleft()[1]
        flashing = counts.max(axis=0) > _MOST_SWINGS
        area = _fullest_region(flashing) if flashing.any() else 0
        if area > worst_area:
            worst_area, worst_at = area, seconds
        if worst_area > MOST_AREA and seconds > worst_at + 1:
            break
    return worst_area, worst_at


def moments_in(scene: Scene) -> list[float]:
    """List the seconds to look at: each generation, change and keyframe, and 30 or more a second.

    A steady frame rate would miss flashing that keeps step with it. But every screen and film
    shows some of these generations in this order, and leaving pictures out never adds a flash.
    """
    script = scene.script
    if script.length < 1:
        raise LifeError(_("A scene of less than a second may flash when it repeats. Lengthen it."))
    speeds = {change.at: change.speed for change in script.change if change.speed is not None}
    marks = [change.at for change in script.change] + [key.at for key in script.camera.keyframe]
    moments: list[float] = []
    speed = script.speed
    for start, end in itertools.pairwise(sorted({0, *marks, script.length})):
        speed = speeds.get(start, speed)
        count = math.ceil((end - start) * max(speed, _LEAST_FPS))
        moments += [start + (end - start) * index / count for index in range(count)]
    return moments
