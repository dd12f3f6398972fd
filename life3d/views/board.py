"""The board view shows one generation of a board or the plane, as cubes on the floor."""

import functools

import numpy as np

from life3d.engine import Box, Clip, Trail
from life3d.game import OLDEST_AGE, TRAIL_LENGTH, CoordinateFrame, Game, Vectors, as_point
from life3d.i18n import _
from life3d.views.colours import shades
from life3d.views.colours.shades import Ages
from life3d.views.colours.states import commonest_colour, give_own_colours, shades_of
from life3d.views.colours.theme import ramp, rgb, theme_of
from life3d.views.drawing.frame import Frame, Glow, Hit, LegendKey, Voxels
from life3d.views.drawing.lattice import Lattice
from life3d.views.drawing.level_of_detail import coarsened, in_sight
from life3d.views.drawing.projection import Projection, Ray
from life3d.views.marks.edge_arrows import arrow_size
from life3d.views.recognition import Recognition, Tint
from life3d.views.view import Animation, View, add_ghost, exact_hit, next_world, roomy

_LEAST_PIXELS = 2.5
_GLOWING_PIXELS = 3  # a smaller cell casts no glow or shadow that could be seen


class BoardView(View):
    def __init__(self, game: Game, motion: Animation, objects: Recognition) -> None:
        super().__init__(game, motion, objects)
        self._ages = Ages()
        self._lattice = functools.lru_cache(maxsize=1)(self._build)

    def compose(self, projection: Projection) -> Frame:
        world, sight = self.game.world, in_sight(projection, slant=self.slant)
        contents = world.grid.box or _padded(world.bounds, self.game.editor.ghost)
        box, pitch = coarsened(contents, sight)
        if pitch > 1:  # a block smaller than a pixel would mostly be missed, and look dim
            pixel = projection.cells_per_pixel * self.coordinates.scale
            box, pitch = coarsened(contents, sight, least=pixel)
        voxels = self.voxels(projection, box, pitch)
        glows = pitch == 1 and projection.cells_per_pixel * _GLOWING_PIXELS < 1
        return self.framed(projection, voxels, glow=self.glow(box) if glows else None)

    def legend(self) -> tuple[LegendKey, ...]:
        if self.game.look.trails:
            return *super().legend(), LegendKey((theme_of(self.game).trail,), _("Trails"))
        return super().legend()

    def glow(self, box: Box) -> Glow | None:
        game = self.game
        worlds = game.timeline.trail[-TRAIL_LENGTH if game.look.trails else -2 :]
        return self.floor_light.under(worlds, box, game.look.trails, True, self.coordinates)

    def voxels(self, projection: Projection, box: Box, pitch: int) -> Voxels:
        """Make the cubes in `box`. Each stands for a square of `pitch` cells a side."""
        game, theme, growth = self.game, theme_of(self.game), self.motion.growth
        self.objects.ask(box if self.coordinates.is_plain else None)
        trail, tint = game.timeline.layers(OLDEST_AGE), self.objects.present_tint()
        by_state = game.has_rules_colours and pitch == 1
        growth = 1 if by_state else growth
        lattice = self._lattice(
            trail, box, pitch, game.previewing, game.editor.ghost, growth < 1, tint, by_state
        )
        if game.colouring == "kind":
            live = rgb(theme.unsettled)[None].repeat(shades.LIVE_SHADES, 0)
        elif pitch > 1 and game.has_rules_colours:
            live = rgb(commonest_colour(game.world, theme))[None].repeat(shades.LIVE_SHADES, 0)
        elif pitch > 1:  # even a block with one cell is bright
            live = ramp(theme.ages[2::-1], np.linspace(0, 1.6, shades.LIVE_SHADES))
        else:
            ages = np.linspace(0, 1, OLDEST_AGE) ** 0.8
            live = ramp(theme.ages if game.colouring == "age" else theme.ages[1:2], ages)
        palette = shades.palette_of(theme, live)
        if by_state:
            give_own_colours(palette, game.world.rule)
        self.light_spot(palette)
        if pitch == 1 and tint is None and not by_state:  # or many cubes share the newborns' shade
            palette[:, shades.LIVE, 3] = 1 - (1 - growth) ** 2
        palette[:, shades.VANISHING, 3] = 0 if tint else (1 - growth) ** 2
        corner = self.coordinates.points(box.corner) - self.origin(projection)
        side = pitch / self.coordinates.scale
        return Voxels(
            lattice,
            palette,
            as_point(corner),
            (side, side, side),
            least_size=_LEAST_PIXELS * projection.cells_per_pixel,
            height=self.cube_height,
            first_cell=box.corner if pitch == 1 else None,
        )

    def _build(
        self,
        trail: Trail,
        box: Box,
        pitch: int,
        preview: bool,
        ghost: Clip | None,
        growing: bool,
        tint: Tint | None,
        by_state: bool,
    ) -> Lattice:
        world = trail[-1]
        if pitch > 1:  # each cube stands for a block of cells, brighter the fuller it is
            density = world.density(box, pitch)
            look = density // 4 + (density > 0)
        elif by_state:
            look = shades_of(world.window(box), world.rule, own_colours=True)
        else:
            look = self._ages.of(trail, box).copy()
            if world.rule.states > 2:
                look = np.maximum(look, shades_of(world.window(box), world.rule))
            if growing and len(trail) > 1:
                look[(look == 0) & trail[-2].rule.is_alive(trail[-2].window(box))] = (
                    shades.VANISHING
                )
        if tint:
            tint.paint(look, box, pitch)
        if preview and pitch == 1:
            shades.add_preview(look, world.window(box), next_world(world).window(box), world.rule)
        add_ghost(look, ghost, box, pitch)
        return Lattice.from_array(look, stacked=False)

    def pick(self, frame: Frame, ray: Ray) -> Hit | None:
        if hit := exact_hit(frame, ray):
            middle = np.add(self.coordinates.offsets(hit[0]), (0.5, 0.5, 0))
            return Hit(hit[0], as_point(self.place(middle)))
        return self.cell_at_height(ray, 0)

    def extent(self) -> tuple[CoordinateFrame, Vectors]:
        world, ghost = self.game.world, self.game.editor.ghost
        box = world.grid.spanned(roomy(world.bounds or (ghost.box if ghost else None)))
        coordinates, points = self.in_own_coordinates(Box(box.corner, (*box.size[:2], 0)))
        return coordinates, points + np.sign(points - points.mean(axis=0)) * arrow_size(self.game)


def _padded(bounds: Box | None, ghost: Clip | None) -> Box:
    """A box round the plane's cells that seldom changes as they move, and holds their births."""
    boxes = [box for box in (bounds, ghost and ghost.box) if box] or [Box((0, 0, 0), (1, 1, 1))]
    return (boxes[0] | boxes[-1]).grown((2, 2, 0)).snapped(16)
