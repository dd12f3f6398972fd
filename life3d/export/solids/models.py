"""Exports one moment of a scene as a 3D model. It needs no OpenGL."""

import numpy as np

from life3d.engine import World, make_world
from life3d.errors import LifeError, LimitError
from life3d.export.settings import Export
from life3d.export.solids.glb import FloorMesh, export_glb, export_surface
from life3d.export.solids.stl import export_stl
from life3d.game import Game
from life3d.i18n import _
from life3d.jobs import Job
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Voxels
from life3d.views.tower import active_cells, layers_beneath
from life3d.views.viewer import Viewer

_HUGE = 2**16  # pixels a side: in so large a picture, no cube is enlarged to stay visible
_GLASS_OPACITY = 0.4
_MIRROR = np.array([1, -1, 1])  # our y runs down the board; a model's runs up it


def export_model(scene: Scene, export: Export) -> Job[list[str]]:
    """Write a GLB or an STL. The result is the warnings for the user."""
    viewer = Viewer(scene.game(), _HUGE, _HUGE)
    Performer(scene, viewer).skip_to(export.at)
    if export.kind == ".glb":
        yield from _export_coloured(viewer, export)
        return []
    layers, is_smooth = _layers(scene, viewer.game), viewer.view.is_smooth
    bodies = yield from export_stl(layers, export.path, export.cell_mm, is_smooth=is_smooth)
    if bodies == 1:
        return []
    message = _("The solid is in {count} pieces: some cubes touch nothing that holds them.")
    return [message.format(count=bodies)]


def _layers(scene: Scene, game: Game) -> list[World]:
    """The worlds to print, from the bottom up."""
    if game.view.curved:
        raise LifeError(
            _("A curved surface cannot be printed. Choose the board or the tower, or GLB.")
        )
    if not game.view.stacks_time:
        return [game.world]
    # The layers are stepped again, because the game drops some to save memory.
    passed = game.world.generation - scene.start.generation
    steps = min(game.look.layers - 1, passed // game.stride)
    layers = [scene.start.step(passed - steps * game.stride)]
    for _step in range(steps):
        layers.append(layers[-1].step(game.stride))
    return [
        make_world(active_cells(world, before), world.rule, world.grid) if before else world
        for world, before in zip(layers, layers_beneath(layers), strict=True)
    ]


def _export_coloured(viewer: Viewer, export: Export) -> Job[None]:
    game = viewer.game
    game.set_look(preview=False)
    game.reframe(glide=False)  # a view leaves out what the camera cannot see
    viewer.rig.obey()
    frame = viewer.compose()
    cubes = frame.glyphs()
    merged = isinstance(frame.cubes, Voxels) and frame.cubes.pitch[0] > 1
    if merged or (game.view.curved and len(cubes.centres) != game.world.population):
        raise LimitError(_("This is too large to be made into a model cell by cell."))
    centres = cubes.centres * _MIRROR
    middle = (centres.min(axis=0) + centres.max(axis=0)) * (0.5, 0.5, 0) if len(centres) else 0
    axes = None if cubes.axes is None else cubes.axes * np.outer(_MIRROR, _MIRROR)
    floor = None
    if export.floor:
        colour = (rgb(frame.theme.rim) * 255).round().astype(np.uint8)
        opacity = _GLASS_OPACITY if frame.floor.is_glass else 1
        floor = FloorMesh(frame.floor.points * _MIRROR - middle, frame.floor.quads, colour, opacity)
    if frame.is_smooth and isinstance(frame.cubes, Voxels) and len(centres):
        from life3d.render.smooth import smooth_mesh  # VTK is slow to import

        points, triangles, looks = smooth_mesh(frame.cubes)
        points = np.add(points, frame.cubes.corner) @ frame.slant * _MIRROR - middle
        normals, colours = looks["normalMC"] * _MIRROR, looks["tintMC"][:, :3] * 255
        export_surface(points, triangles[:, ::-1], normals, colours, export.path, floor)
    else:
        yield from export_glb(
            centres - middle, cubes.sizes, cubes.colours, axes, export.path, floor
        )
