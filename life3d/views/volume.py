"""The volume view shows 3D Life in a wire box, with a slice to draw in and a cutaway."""

import functools

import numpy as np

from life3d.engine import Box, Clip, Size, States, Trail, World, plus
from life3d.game import OLDEST_AGE, TRAIL_LENGTH, CoordinateFrame, Game, Vectors, as_point
from life3d.game.looks.view_table import Colouring
from life3d.views.colours import shades
from life3d.views.colours.shades import Ages
from life3d.views.colours.states import shades_of
from life3d.views.colours.theme import ramp, rgb, theme_of
from life3d.views.drawing.frame import Frame, Hit, Voxels, grid_lines, outline
from life3d.views.drawing.lattice import Lattice
from life3d.views.drawing.projection import Projection, Ray
from life3d.views.recognition import Recognition, Tint
from life3d.views.view import Animation, View, add_ghost, exact_hit, next_world

_SPARSE = 4  # squares of floor to each cell, at least, for the floor to show where they are


class VolumeView(View):
    def __init__(self, game: Game, motion: Animation, objects: Recognition) -> None:
        super().__init__(game, motion, objects)
        self._ages = Ages()
        self._lattice = functools.lru_cache(maxsize=1)(self._build)

    @property
    def box(self) -> Box:
        return self.game.world.grid.box or Box((0, 0, 0), (1, 1, 1))

    def compose(self, projection: Projection) -> Frame:
        game, box = self.game, self.box
        self.objects.ask(box)
        lattice = self._lattice(
            game.timeline.layers(OLDEST_AGE),
            game.colouring,
            game.previewing,
            game.editor.ghost,
            self._hidden(projection),
            self.objects.present_tint(),
        )
        lines = outline((0, 0, 0), box.size)
        if self.game.look.slice is not None:
            lines = np.concatenate([lines, grid_lines(box, self.game.look.slice + 0.02)])
        voxels = Voxels(
            lattice, self._palette(), (0, 0, 0), stacked=True, veiled=bool(self.objects.lit)
        )
        glow = None
        if game.world.population * _SPARSE < box.size[0] * box.size[1]:  # or it would be all dark
            worlds = game.timeline.trail[-TRAIL_LENGTH if game.look.trails else -1 :]
            glow = self.floor_light.under(worlds, box, game.look.trails, False)
        return self.framed(projection, voxels, glow=glow, lines=lines)

    def _hidden(self, projection: Projection) -> tuple[Box, ...]:
        box, hidden = self.box, []
        if self.game.look.slice is not None:
            hidden.append(Box.between((0, 0, self.game.look.slice + 1), box.end))
        if self.game.look.cutaway:  # the eighth that faces the camera
            high = projection.pose.eye > box.middle
            corner, end = np.where(high, box.middle, 0), np.where(high, box.end, box.middle)
            hidden.append(Box.between(corner, end))
        return tuple(hidden)

    def _build(
        self,
        trail: Trail,
        colouring: Colouring,
        preview: bool,
        ghost: Clip | None,
        hidden: tuple[Box, ...],
        tint: Tint | None,
    ) -> Lattice:
        world, box = trail[-1], self.box
        states = world.window(box)
        if colouring == "distance":
            look = _distances(box.size, _radius(world)) * (states != 0)
        else:
            look = shades_of(states, world.rule).copy()
            if colouring == "age":
                look = np.maximum(look, self._ages.of(trail, box))
        if tint:
            tint.paint(look, box)
        if preview:
            shades.add_preview(look, states, next_world(world).window(box), world.rule)
        for part in hidden:
            look[tuple(map(slice, part.corner[::-1], part.end[::-1]))] = 0
        add_ghost(look, ghost, box)
        return Lattice.from_array(look)

    def _palette(self) -> shades.Palette:
        theme, colouring = theme_of(self.game), self.game.colouring
        layers = self.box.size[2]
        if colouring == "height":
            bounds = self.game.world.bounds or self.box
            heights = (np.arange(layers) - bounds.corner[2] + 0.5) / bounds.size[2]
            live = ramp(theme.time, heights)[:, None]
        elif colouring == "distance":
            live = ramp(theme.time[::-1], np.linspace(0, 1, shades.LIVE_SHADES))
        elif colouring == "kind":
            live = rgb(theme.unsettled)[None]
        elif colouring == "age":
            live = ramp(theme.ages, np.linspace(0, 1, OLDEST_AGE))
        else:
            live = ramp(theme.time, np.ones(1))
        palette = shades.palette_of(theme, live, layers)
        dying = palette[:, shades.DYING : shades.DYING + shades.DYING_SHADES]
        dying[..., 3] = 1  # solid, or a cloud of them would be noise
        if colouring == "height":
            dying[..., :3] = shades.dimmed(live, theme, 0.3)
        elif colouring == "state":
            dying[..., :3] = ramp(theme.time, np.linspace(0.75, 0, shades.DYING_SHADES))
        if self.game.look.slice is not None:
            beneath = palette[: self.game.look.slice, : shades.GHOST, :3]
            beneath[:] = shades.dimmed(beneath, theme, 0.65)
        self.light_spot(palette)
        return palette

    def pick(self, frame: Frame, ray: Ray) -> Hit | None:
        """While there is a slice, only its cells can be picked."""
        hit, layer = exact_hit(frame, ray), self.game.look.slice
        if hit is None or layer not in (None, hit[0][2]):
            return self.cell_at_height(ray, layer or 0, layer or 0)
        cell, beside = hit[0], plus(*hit)
        is_open = layer is None and self.box.holds(beside)
        return Hit(cell, as_point(np.add(cell, 0.5)), beside if is_open else None)

    def extent(self) -> tuple[CoordinateFrame, Vectors]:
        return self.in_own_coordinates(self.box)


def _radius(world: World) -> int:
    """How far the cells reach from the middle, roughly, so that a small crystal has all colours."""
    bounds, middle = world.bounds, np.divide(world.size or 0, 2)
    reach = np.abs([bounds.corner - middle, bounds.end - middle]).max() if bounds else 1
    return int(1.12 ** np.ceil(np.log(max(reach, 2)) / np.log(1.12)) * 1.55)


@functools.lru_cache(maxsize=1)
def _distances(size: Size, radius: int) -> States:
    x, y, z = (np.square(np.arange(side, dtype=np.float32) - (side - 1) / 2) for side in size)
    distances = np.sqrt(x + y[:, None] + z[:, None, None]) * (shades.LIVE_SHADES / radius)
    return np.asarray(np.clip(distances, shades.LIVE, shades.LIVE_SHADES).astype(np.uint8))
