"""Small flat pictures for lists, diagrams and cards. Each front shows them as SVG."""

from dataclasses import dataclass

import numpy as np

from life3d.engine import Box, Cells, Integers, States, World
from life3d.views.colours.theme import Theme, ramp

_OPACITIES = 0.55, 0.7, 0.85, 1  # from the emptiest square that has cells to the fullest
_TOWER_LAYERS, _TOWER_DOTS = 24, 2000
_MARKS = {  # on the middle cell of three by three
    "ring": "M1.22 1.5a.28 .28 0 0 0 .56 0a.28 .28 0 0 0 -.56 0",
    "cross": "M1.25 1.25l.5 .5m0 -.5l-.5 .5",
    "frame": "M1.1 1.1h.8v.8h-.8z",
}


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """Cells from above, or a `[y, x]` array of their density.

    A front paints each only once, so whoever lists it again must keep the same object.
    """

    cells: Cells | States
    colour: str | None = None
    box: Box | None = None  # whose squares are all drawn, as a grid
    mark: str = ""  # "ring", "frame" or "cross"
    is_bare: bool = False  # with no plate and no margin

    def svg(self, theme: Theme, side: int) -> str:
        """Draw it for a square of `side` pixels."""
        density = self._density(side)
        height, width = density.shape
        span = max(width, height) if self.box or self.is_bare else max(width, height, 4) * 1.2
        left, top = (width - span) / 2, (height - span) / 2
        size = max(0.88, span / side * 1.2)  # so that a cell is never lost between pixels
        if self.box or self.is_bare:
            shapes = [_squares(np.ones_like(density), 1 if self.is_bare else size, theme.border)]
        else:
            plate = f'x="{left:g}" y="{top:g}" width="{span:g}" height="{span:g}"'
            shapes = [f'<rect {plate} rx="{5 * span / side:g}" fill="{theme.panel}"/>']
        levels = np.ceil(len(_OPACITIES) * np.sqrt(density / max(1, density.max())))
        for level, opacity in enumerate(_OPACITIES, 1):
            shapes.append(_squares(levels == level, size, self.colour or theme.ages[1], opacity))
        if self.mark:
            ink = {"ring": theme.birth, "cross": theme.death}.get(self.mark, theme.text)
            path = _MARKS[self.mark]
            shapes.append(f'<path d="{path}" fill="none" stroke="{ink}" stroke-width=".13"/>')
        return _svg(f"{left:g} {top:g} {span:g} {span:g}", shapes)

    def _density(self, side: int) -> Integers:
        if not isinstance(self.cells, Cells):
            return self.cells.astype(np.int64)
        box = self.box or self.cells.bounds or Box((0, 0, 0), (1, 1, 1))
        pitch = -(-max(box.size[:2]) // side)  # cells to a pixel
        x, y = ((self.cells.xyz - box.corner)[:, :2] // pitch).T
        counts = np.zeros([-(-length // pitch) for length in box.size[1::-1]], np.int64)
        np.add.at(counts, (y, x), 1)
        return counts if pitch > 1 else counts.clip(0, 1)


@dataclass(frozen=True, eq=False)
class TowerPicture:
    """The first generations of a world as a tower of dots, seen from one corner."""

    layers: list[Integers]  # each a list of places in the picture

    @classmethod
    def of(cls, world: World) -> "TowerPicture":
        layers: list[Integers] = []
        while world.population and len(layers) < _TOWER_LAYERS:
            if sum(map(len, layers)) > _TOWER_DOTS:
                break
            x, y, z = world.cells().xyz[:_TOWER_DOTS].T
            layers.append(np.column_stack([4 * x - y, 2 * y + x - 4 * (z + len(layers))]))
            world = world.step()
        return cls(layers)

    def svg(self, theme: Theme, _side: int) -> str:
        places = np.concatenate(self.layers)
        low, high = places.min(axis=0), places.max(axis=0)
        span = max(*(high - low), 30) + 10
        left, top = (low + high - span) / 2
        colours = (ramp(theme.time, np.linspace(0.25, 1, len(self.layers))) * 255).astype(np.uint8)
        shapes = [
            _dots(layer, max(4, span / 90), f"#{colour.tobytes().hex()}")
            for layer, colour in zip(self.layers, colours, strict=True)
        ]
        return _svg(f"{left:g} {top:g} {span:g} {span:g}", shapes)


@dataclass(frozen=True)
class QrCode:
    text: str

    def svg(self, _theme: Theme, _side: int) -> str:
        import segno  # few sessions need it

        code = segno.make_qr(self.text, error="l")
        opening = f'{_OPENING} stroke-width="1.05"'  # or hairlines show between its rows
        return str(code.svg_inline(omitsize=True, light="#fff")).replace("<svg", opening, 1)


Drawing = Thumbnail | TowerPicture | QrCode

_OPENING = '<svg xmlns="http://www.w3.org/2000/svg"'


def _svg(view_box: str, shapes: list[str]) -> str:
    return f'{_OPENING} viewBox="{view_box}">{"".join(shapes)}</svg>'


def _squares(chosen: Integers, size: float, colour: str, opacity: float = 1) -> str:
    return _dots(np.argwhere(chosen)[:, ::-1], size, colour, opacity)


def _dots(places: Integers, size: float, colour: str, opacity: float = 1) -> str:
    """Draw each as a line of no length with square ends, which is the shortest to write."""
    path = "".join(f"M{x + 0.5} {y + 0.5}h.001" for x, y in places.tolist())
    pen = f'stroke="{colour}" stroke-opacity="{opacity}" stroke-width="{size:g}"'
    return f'<path d="{path}" {pen} stroke-linecap="square"/>' if path else ""
