"""The museum's logo, made fit to stand on any picture."""

import os

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from life3d.views.colours.theme import DARK

_DARKEST, _PALEST = 85, 190  # greys that can still be made out on the dark panel, and on white


def load_logo(path: str | None) -> Image.Image | None:
    if not (path and os.path.isfile(path)):
        return None
    with Image.open(path) as file:
        logo = file.convert("RGBA")
    logo.thumbnail((1200, 600))
    return _on_a_plate(logo)


def _on_a_plate(logo: Image.Image) -> Image.Image:
    """What is transparent gets white or dark behind it, whichever loses less of the outline."""
    solid = logo.getchannel("A").point([255 * (level > 127) for level in range(256)])
    outline = np.asarray(solid) > np.asarray(solid.filter(ImageFilter.MinFilter(3)))
    if not outline.any():
        return logo
    greys = np.asarray(logo.convert("L"))[outline]
    ground = "white" if (greys < _DARKEST).sum() > (greys > _PALEST).sum() else DARK.panel
    logo = logo.crop(logo.getbbox())
    margin = max(2, min(logo.size) // 6)
    plate = Image.new("RGBA", (logo.width + 2 * margin, logo.height + 2 * margin))
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), margin, ground)
    plate.alpha_composite(logo, (margin, margin))
    return plate
