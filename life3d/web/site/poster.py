"""Draws the tower that the page shows while it loads, as SVG."""

import numpy as np

from life3d import catalog
from life3d.views.colours.theme import DARK, ramp

_LAYERS = 26
_CUBE = (
    '<g id="cube"><path d="M0-12 9-8 9 3 0 7-9 3-9-8z"/>'
    '<path d="M0-4 9-8 9 3 0 7z" fill="#000" opacity=".42"/>'
    '<path d="M0-4-9-8-9 3 0 7z" fill="#000" opacity=".2"/></g>'
)


def poster() -> str:
    world, layers = catalog.place(catalog.entry("r-pentomino").pattern()).world, []
    start = world.cells().xyz.min(axis=0)
    colours = (ramp(DARK.time, np.linspace(0, 1, _LAYERS)) * 255).round().astype(np.uint8)
    for z, colour in enumerate(colours):
        cells = sorted((world.cells().xyz - start).tolist(), key=sum)  # the farthest first
        cubes = (
            f'<use href="#cube" x="{9 * (x - y)}" y="{4 * (x + y) - 11 * z}"/>'
            for x, y, _z in cells
        )
        layers.append(f'<g fill="#{colour.tobytes().hex()}" style="--z:{z}">{"".join(cubes)}</g>')
        world = world.step()
    drawing = f"<defs>{_CUBE}</defs>{''.join(layers)}"
    return f'<svg id="poster" viewBox="-190 -340 340 380" aria-hidden="true">{drawing}</svg>'
