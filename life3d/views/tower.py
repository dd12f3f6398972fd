"""The tower view stacks the generations upward, with the present on top."""

import bisect
import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from life3d.analysis import Lineage
from life3d.engine import Box, Cell, Cells, Clip, Integers, States, Trail, World, exactly, plus
from life3d.game import PROBE_TOOLS, CoordinateFrame, Game, Vectors, as_point
from life3d.i18n import _
from life3d.views.colours import shades
from life3d.views.colours.states import give_own_colours, shades_of
from life3d.views.colours.theme import PALETTES, ramp, rgb, theme_of
from life3d.views.drawing.frame import Frame, Hit, LegendKey, Voxels, outline
from life3d.views.drawing.lattice import Lattice
from life3d.views.drawing.level_of_detail import coarsened, in_sight
from life3d.views.drawing.projection import Projection, Ray, corners_of
from life3d.views.recognition import Recognition, Tint
from life3d.views.ruler import ruler_foot, ruler_marks
from life3d.views.threshold import Threshold, threshold_of
from life3d.views.view import Animation, View, exact_hit, next_world, roomy

_DENSE_VOXELS = 20_000_000  # a tower up to this size is built as one array
_COARSE_VOXELS = 2**23  # one whose cubes stand for blocks of cells gets by with fewer
_SPARSE_VOXELS, _SPARSE_CUBES = 400_000_000, 600_000  # a larger one, from a list of its cubes
_THINNEST = 0.4  # a cube's width, as a share of its height
_DISTANCE_A_LAYER = 4.0

Finding = tuple[int, World, int]  # a layer, some cells in it, and their shade
# The arguments of `_cut`.
_CutKey = tuple[World, World | None, Box | None, int, bool, Tint | None, Threshold | None]


class TowerView(View):
    def __init__(self, game: Game, motion: Animation, objects: Recognition) -> None:
        super().__init__(game, motion, objects)
        self._lattice = functools.lru_cache(maxsize=1)(self._build)
        self._footprint = functools.lru_cache(maxsize=1)(_footprint)
        self._cuts: dict[_CutKey, States | Cells] = {}

    @property
    def layers(self) -> Trail:
        return self.game.layers

    @property
    def _edit_layer(self) -> int:
        """The lowest layer of this run; those under it came before the last edit."""
        return max(0, len(self.layers) - len(self.game.timeline.kept))

    @property
    def _has_tails(self) -> bool:
        """A rule of long reach makes wide creatures. As a surface, their past tapers away."""
        return self.is_smooth and self.game.world.rule.reach > 2

    def _bell(self) -> Vectors:
        theme, height = theme_of(self.game), self.game.world.rule.reach * 3 // 4
        return ramp((*theme.time[1:], theme.present), np.linspace(0.1, 1.15, height))

    def compose(self, projection: Projection) -> Frame:
        game, layers, coordinates = self.game, self.layers, self.coordinates
        footprint = self.footprint()
        threshold = threshold_of(game.look, footprint)
        box, pitch, sparse = self._detail(projection, footprint, threshold)
        self.objects.ask(box if coordinates.is_plain else None)
        edit = self._edit_layer
        tints = (None,) * edit + tuple(self.objects.tint(world) for world in layers[edit:])
        ghost, findings = game.editor.ghost, self._probed(layers)
        lattice = self._lattice(
            layers,
            box,
            pitch,
            sparse,
            game.previewing,
            ghost,
            findings,
            tints,
            threshold,
            game.has_rules_colours,
        )
        origin = self.origin(projection)
        voxels = Voxels(
            lattice,
            self._palette(),
            corner=as_point(coordinates.points(box.corner) - origin),
            pitch=(pitch / coordinates.scale, pitch / coordinates.scale, 1),
            stacked=True,
            least_size=1.5 * projection.cells_per_pixel,
            veiled=bool(game.probe or self.objects.lit),
            first_cell=box.corner if pitch == 1 else None,
            bell=self._bell() if self._has_tails else None,
            soft_rim=game.world.rule.reach * (self._has_tails and game.world.grid.wraps),
        )

        if not game.look.guides:
            return self.framed(projection, voxels)
        low, high = coordinates.points([footprint.corner, footprint.end]) - origin
        shift = origin @ self.slant
        in_frame = replace(projection, pose=projection.pose.moved(-shift))
        foot = ruler_foot(voxels, in_frame, corners_of(low, high) @ self.slant, self.slant)
        self.ruler = np.add([(0, 0, 0), (0, 0, len(layers))], foot + shift)
        lines, labels = ruler_marks(game, layers, edit, projection, foot)
        if edit:  # a frame round the tower, where the last edit was
            rim = outline(np.append(low[:2], edit), np.append(high[:2], edit))
            lines = np.concatenate([lines, rim @ self.slant])
        if game.editor.area:  # goals carry their own generations; from above, a ruler would mislead
            lines, labels = lines[:0], ()
        glow = None
        if pitch == 1:
            glow = self.floor_light.under(layers[:1], box, False, False, coordinates)
        return self.framed(projection, voxels, glow=glow, lines=lines, labels=labels)

    def _detail(
        self, projection: Projection, footprint: Box, threshold: Threshold | None
    ) -> tuple[Box, int, bool]:
        """Choose the box to draw, the cells to a cube's side, and whether to list the cubes."""
        layers, ghost = self.layers, self.game.editor.ghost
        sight = in_sight(projection, len(layers), self.slant)
        least = self.coordinates.scale * _THINNEST
        box, pitch = coarsened(footprint, sight, _DENSE_VOXELS // len(layers), least)
        if pitch == 1:
            return box, 1, False
        cubes = sum(world.population for world in layers) + (ghost.world.population if ghost else 0)
        is_near = self.coordinates.is_plain and not any(world.is_far for world in layers)
        if cubes <= _SPARSE_CUBES and is_near and not threshold:
            box, pitch = coarsened(footprint, sight, _SPARSE_VOXELS // len(layers))
            if pitch == 1:
                return box, 1, True
        return *coarsened(footprint, sight, _COARSE_VOXELS // len(layers), least), False

    def _build(
        self,
        layers: Trail,
        box: Box,
        pitch: int,
        sparse: bool,
        preview: bool,
        ghost: Clip | None,
        findings: tuple[Finding, ...],
        tints: tuple[Tint | None, ...],
        threshold: Threshold | None,
        by_state: bool,
    ) -> Lattice:
        # All layers but the newest were cut out for the last frame already.
        known, self._cuts = self._cuts, {}

        def cut(
            world: World,
            before: World | None = None,
            tint: Tint | None = None,
            least: Threshold | None = None,
        ) -> States | Cells:
            key = world, before, None if sparse else box, pitch, by_state, tint, least
            self._cuts[key] = known[key] if key in known else _cut(*key)
            return self._cuts[key]

        top = len(layers) - 1
        marks = []
        if preview and pitch == 1:
            marks.append((top, _preview(layers[-1], box)))
        if ghost:
            marks.append((top, Cells.at(ghost.voxels(box, pitch), shades.GHOST)))
        befores = layers_beneath(layers)
        parts = [
            (z, cut(each, befores[z], tints[z], threshold), 0) for z, each in enumerate(layers)
        ]
        parts += [(z, cut(world), shade) for z, world, shade in findings if world.population]
        if sparse:
            lists = [
                (z, _listed(part, box, shade))
                for z, part, shade in parts
                if isinstance(part, Cells)
            ]
            return Lattice.from_cells((*box.size[:2], len(layers)), *_flattened(lists + marks))
        look = np.zeros((len(layers), box.size[1] // pitch, box.size[0] // pitch), np.uint8)
        for z, part, shade in parts:
            assert not isinstance(part, Cells)
            look[z] = np.where(part[0], shade, look[z]) if shade else part[0]
        if marks:
            places, marked = _flattened(marks)
            look[tuple(places.T[::-1])] = marked
        return Lattice.from_array(look)

    def _probed(self, layers: Trail) -> tuple[Finding, ...]:
        probe, trail = self.game.probe, layers[self._edit_layer :]
        lift = self._edit_layer - trail[0].generation
        if isinstance(probe, Lineage):
            return tuple((g + lift, kin, shades.LIT) for g, kin in probe.through(trail).items())
        differences = probe.through(trail) if probe else {}
        return tuple(
            (generation + lift, cells, shade)
            for generation, both in differences.items()
            for cells, shade in ((both.lost, shades.LOST), (both.gained, shades.GAINED))
        )

    def _palette(self) -> shades.Palette:
        theme, count = theme_of(self.game), len(self.layers)
        span = max(count - 1, min(16, self.game.look.layers))
        times = ramp(theme.time, 1 - np.arange(count)[::-1] / span)
        times[-1] = rgb(theme.present)
        plain = theme.unsettled if self.game.colouring == "kind" else theme.ages[1]
        live = times if self.game.colouring == "time" else np.tile(rgb(plain), (count, 1))
        palette = shades.palette_of(theme, live[:, None], count)
        dying = palette[:, shades.DYING : shades.DYING + shades.DYING_SHADES, :3]
        dying[:] = shades.dimmed(live[:, None], theme, 0.45)
        if self.game.has_rules_colours:
            give_own_colours(palette, self.game.world.rule)
        elif count > 1:  # the present is capped, with a hint of each object's colour
            caps = [shades.LIVE, *shades.KINDS.values()]
            palette[-1, caps, :3] += (times[-1] - palette[-1, caps, :3]) * 0.8
        if self._has_tails:
            youth = 1 - np.arange(count - 1, 0, -1)[:, None] / self.game.look.layers
            ribs = np.cos([[world.generation * 0.9] for world in self.layers[:-1]]).reshape(-1, 1)
            palette[:-1, :, :3] = ramp(PALETTES["sea"], youth * 0.75)
            palette[:-1, :, 3] *= 0.58 + 0.4 * youth**0.7 + 0.035 * ribs
        if self.game.look.guides:
            earlier = palette[: self._edit_layer, : shades.GHOST, :3]
            earlier[:] = shades.dimmed(earlier, theme, 0.7)
        if self.game.probe:
            bright = ramp(theme.time, np.linspace(0.55, 1, count))
            shades.fade_the_rest(palette, theme, bright)
        else:
            self.light_spot(palette)
        return palette

    def legend(self) -> tuple[LegendKey, ...]:
        theme, probe = theme_of(self.game), self.game.probe
        if isinstance(probe, Lineage):
            words = _("Descendants") if probe.upward else _("Ancestors")
            return (LegendKey(theme.time[3:], words),)
        if probe:
            gained, lost = _("Only in the what-if"), _("Only in the real run")
            return LegendKey((theme.birth,), gained), LegendKey((theme.death,), lost)
        if self.game.has_rules_colours:
            return super().legend()
        return *super().legend(), LegendKey((theme.present,), _("The present"))

    def pick(self, frame: Frame, ray: Ray) -> Hit | None:
        """Tower tools take a cube of any layer. For editing, only the top layer is in the way."""
        layers = self.layers
        top = len(layers) - 1
        probing = self.game.tool in PROBE_TOOLS
        if hit := exact_hit(frame, ray):
            x, y, z = hit[0]
            point = as_point(self.coordinates.scaled(self.coordinates.offsets(hit[0]) + 0.5))
            if z == top:
                return Hit((x, y, 0), point)
            if probing:
                beside = plus((x, y, 0), hit[1]) if not hit[1][2] else None
                found = Hit((x, y, 0), point, beside, layers[z].generation)
                return found if z >= self._edit_layer else None
        return self.cell_at_height(ray, top)

    def cube_at(self, frame: Frame, ray: Ray) -> tuple[Cell, int] | None:
        hit = exact_hit(frame, ray)
        if hit is None or hit[0][2] < self._edit_layer:
            return None
        x, y, z = hit[0]
        return (x, y, 0), self.layers[z].generation

    def footprint(self) -> Box:
        box, exercise = self._footprint(self.layers, self.game.editor.ghost), self.game.exercise
        return box | Box(exercise.stage.corner, (*exercise.stage.size[:2], 1)) if exercise else box

    def place(self, points: Vectors) -> Vectors:
        return np.add(super().place(points), (0, 0, len(self.layers) - 1))

    @property
    def floor_height(self) -> float:
        return 1 - len(self.layers)

    def extent(self) -> tuple[CoordinateFrame, Vectors]:
        box = self.footprint()
        if not self.game.world.size:
            box |= roomy(Box(box.middle, (1, 1, 1)))
        return self.in_own_coordinates(Box(box.corner, (*box.size[:2], self.game.look.layers)))

    @property
    def farthest(self) -> float:
        """With a stride, a tower of any width keeps its proportions."""
        game = self.game
        has_stride = game.stride > 1 and not any(game.world.grid.sides)
        return _DISTANCE_A_LAYER * max(game.look.layers, 16) if has_stride else super().farthest

    def lift(self, generation: int) -> int:
        layers = self.layers[self._edit_layer :]
        return bisect.bisect(layers, generation, key=lambda world: world.generation) - len(layers)


def _footprint(layers: Trail, ghost: Clip | None) -> Box:
    if board := layers[-1].grid.box:
        return board
    boxes = [box for box in (*(w.bounds for w in layers), ghost and ghost.box) if box]
    if not boxes:
        return Box((0, 0, 0), (1, 1, 1))
    # Snapped, it seldom changes, and the cut layers can be kept.
    return layers[-1].grid.spanned(functools.reduce(Box.__or__, boxes).grown((1, 1, 0)).snapped(8))


def layers_beneath(layers: Sequence[World]) -> list[World | None]:
    """For each layer that shows only its active cells, give the one beneath it.

    A background such as wires or marks would hide all else, so only the ends show it.
    """
    if layers and layers[0].rule.has_ground:
        return [None, *layers[:-1]]
    if len(layers) < 3 or not layers[0].rule.has_colours:
        return [None] * len(layers)
    return [None, *layers[:-2], None]


def active_cells(world: World, before: World | None) -> Cells:
    cells = world.cells()
    return (
        cells.chosen(world.rule.is_active(cells.states, before.states_at(cells.xyz)))
        if before
        else cells
    )


def _cut(
    world: World,
    before: World | None,
    box: Box | None,
    pitch: int,
    by_state: bool,
    tint: Tint | None,
    threshold: Threshold | None,
) -> States | Cells:
    """One layer's shades: an array for a box, or without one, a list."""
    if box is None:
        cells = active_cells(world, before)
        cells = Cells(cells.xyz, shades_of(cells.states, world.rule, own_colours=by_state))
        over = tint.cells() if tint else Cells.at([])
        return Cells(np.vstack([cells.xyz, over.xyz]), np.append(cells.states, over.states))
    if pitch > 1:
        look = np.minimum(world.density(box, pitch), shades.LIVE)
    else:
        states = world.window(box)
        if before:
            states *= world.rule.is_active(states, before.window(box))
        look = shades_of(states, world.rule, own_colours=by_state)
    if tint:
        tint.paint(look, box, pitch)
    return look * threshold.passing(world, box, pitch) if threshold else look


def _preview(world: World, box: Box) -> Cells:
    """List the cells that get a ring or a cross."""
    now = world.window(box)
    plain = shades_of(now, world.rule)
    marks = plain.copy()
    shades.add_preview(marks, now, next_world(world).window(box), world.rule)
    return Cells.from_array(marks * (marks != plain))


def _listed(cells: Cells, box: Box, shade: int) -> Cells:
    """The cells in `box`, from its corner. With no `shade`, they keep their own."""
    cells = cells.within(box).moved(-exactly(box.corner))
    return Cells.at(cells.xyz, shade) if shade else cells


def _flattened(lists: list[tuple[int, Cells]]) -> tuple[Integers, States]:
    """Lattice places and shades, from those of single layers."""
    xyz = np.concatenate([cells.xyz for _z, cells in lists])
    xyz[:, 2] = np.repeat([z for z, _cells in lists], [len(cells) for _z, cells in lists])
    return xyz, np.concatenate([cells.states for _z, cells in lists])
