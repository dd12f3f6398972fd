"""Do scenes flash? Measures WCAG 2.3.1's general and red flashes on rendered frames.

    python benchmarks/flashes.py [SCENE|PLAYLIST] [--size 320x180] [--fps 30]

A scene fails, and the status is 1, if pixels that flash more than three times in a second cover
more than a quarter of any region a third as wide and as high as the picture. Every such pixel
counts, in step with the others or not, which is stricter than WCAG. It is not a certified test.
"""

import argparse
import collections
import math
import sys
from pathlib import Path

import numpy as np

from life3d.export.job import Job
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from life3d.playback.scene import load_scene
from life3d.render.diagnosis import require_offscreen

MOST_AREA = 0.25
_MOST_SWINGS = 6  # three flashes, each up and down
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


class Swings:
    """For each pixel, how often in the last second its value has turned round by `least`."""

    def __init__(self, least, fps):
        self._least, self._second = least, collections.deque(maxlen=math.ceil(fps))
        self._low = self._high = self._heading = self._count = None

    def after(self, value):
        if self._low is None:
            self._low, self._high = value, value
            self._heading, self._count = np.zeros((2, *value.shape), np.int16)
        rose = (value - self._low >= self._least) & (self._heading <= 0)
        fell = (self._high - value >= self._least) & (self._heading >= 0)
        swung = rose | fell
        self._heading[rose], self._heading[fell] = 1, -1
        self._low = np.where(swung, value, np.minimum(self._low, value))
        self._high = np.where(swung, value, np.maximum(self._high, value))
        if len(self._second) == self._second.maxlen:
            self._count -= self._second[0]
        self._second.append(swung)
        self._count += swung
        return self._count


def fullest_region(marked):
    """The greatest share of marked pixels in any region of a third by a third."""
    height, width = (side // 3 for side in marked.shape)
    sums = np.pad(marked, ((1, 0), (1, 0))).cumsum(0).cumsum(1)
    rows = sums[height:] - sums[:-height]
    return float((rows[:, width:] - rows[:, :-width]).max() / (height * width))


def flashing_area(pictures, fps):
    """The worst share of a region that flashes too often, and the second at which it does."""
    general, red, worst = Swings(0.1, fps), Swings(20, fps), (0.0, 0.0)
    for index, picture in enumerate(pictures):
        r, g, b = np.moveaxis(_LINEAR[np.asarray(picture)], -1, 0)
        luminance = 0.2126 * r + 0.7152 * g + 0.0722 * b
        redness = np.where(r >= 0.8 * (r + g + b), 320 * (r - g - b), 0)
        flashing = np.maximum(general.after(luminance), red.after(redness)) > _MOST_SWINGS
        if flashing.any():
            worst = max(worst, (fullest_region(flashing), index / fps))
    return worst


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", default=DEFAULT_PLAYLIST)
    parser.add_argument("--size", default="320x180")
    parser.add_argument("--fps", type=int, default=30)
    arguments = parser.parse_args()
    require_offscreen()
    from life3d.export.pictures import pictures

    size, fps, areas = tuple(map(int, arguments.size.split("x"))), arguments.fps, []
    for path in load_playlist(arguments.file).scenes:
        scene = load_scene(path)
        job = Job(Path("unwritten.gif"), size, frames=round(scene.script.length * fps), fps=fps)
        area, at = flashing_area(pictures(scene, job, lambda *_: None, smooth=False), fps)
        verdict = "FLASHES" if area > MOST_AREA else "ok"
        print(f"{path.stem:16} {area:6.1%} at {at:4.1f} s  {verdict}", flush=True)
        areas.append(area)
    return int(max(areas) > MOST_AREA)


if __name__ == "__main__":
    sys.exit(main())
