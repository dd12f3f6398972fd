"""A moment of a scene as a 3D model. It needs no OpenGL."""

import itertools
from collections.abc import Sequence

import numpy as np

from life3d.engine import World
from life3d.errors import LifeError, LimitError
from life3d.export.settings import Job, Steps
from life3d.export.solids.stl import MAX_CELL_MM, Sheet, stacked, write_glb, write_stl
from life3d.export.solids.strength import necks_of
from life3d.i18n import _
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Voxels
from life3d.views.viewer import Viewer

_HUGE = 2**16  # pixels a side: in so large a picture, no cube is enlarged to stay visible
_LONGEST_PRINT_MM = 300  # no cell size is advised that would outgrow a large desktop printer
_GLASS = 0.4  # its opacity
_MIRROR = np.array([1, -1, 1])  # our y runs down the board; a model's runs up it


def write_model(scene: Scene, job: Job, progress: Steps) -> list[str]:
    """Returns warnings: of a print that would fall apart or snap."""
    viewer = Viewer(scene.game(), _HUGE, _HUGE)
    Performer(scene, viewer).skip_to(job.at)
    if job.kind == ".stl":
        return _write_print(scene, viewer, job, progress)
    _write_coloured(viewer, job, progress)
    return []


def _write_print(scene: Scene, viewer: Viewer, job: Job, progress: Steps) -> list[str]:
    game, layers = viewer.game, [viewer.game.world]
    if game.view.curved:
        raise LifeError(
            _("A curved surface cannot be printed. Choose the board or the tower, or GLB.")
        )
    if game.view.stacks_time:  # stepped anew: the game drops layers to save memory
        passed = game.world.generation - scene.start.generation
        strides = [game.stride] * min(game.look.layers - 1, passed // game.stride)
        lowest = scene.start.step(passed - sum(strides))
        layers = list(itertools.accumulate(strides, lambda w, n: w.step(n), initial=lowest))
    warnings = []
    if (pieces := write_stl(layers, job.path, job.cell_mm, progress)) > 1:
        message = _("The solid is in {count} pieces: some cubes touch nothing that holds them.")
        warnings.append(message.format(count=pieces))
    return warnings + _weak_neck(layers, job.cell_mm)


def _weak_neck(layers: Sequence[World], cell_mm: float) -> list[str]:
    cubes = stacked(layers)
    necks = necks_of(cubes)
    if necks.hold(cell_mm):
        return []
    worst, is_tower = necks.strain(cell_mm).argmax(), len(layers) > 1
    layer = int(necks.layers[worst])
    where = (
        _("The print may snap at generation {number}, where {area:.1f} mm² carry the part above.")
        if is_tower
        else _("The print may snap at layer {number}, where {area:.1f} mm² carry the part above.")
    ).format(
        number=layers[layer].generation if is_tower else layer, area=necks.areas[worst] * cell_mm**2
    )
    largest = min(MAX_CELL_MM, max(cell_mm, _LONGEST_PRINT_MM / (np.ptp(cubes, axis=0).max() + 3)))
    sizes = sorted(np.arange(0.5, largest + 1e-9, 0.5).tolist(), key=lambda mm: abs(mm - cell_mm))
    if size := next(filter(necks.hold, sizes), None):
        advice = _("A cell size of {size:g} mm would hold.").format(size=size)
    elif is_tower:
        advice = _("Print fewer layers, or begin at a generation with more cells.")
    else:
        advice = _("Choose a generation whose cells are more firmly joined.")
    return [f"{where} {advice}"]


def _write_coloured(viewer: Viewer, job: Job, progress: Steps) -> None:
    game = viewer.game
    game.set_look(preview=False)
    game.reframe(glide=False)  # a view leaves out what the camera cannot see
    viewer.rig.obey()
    frame = viewer.compose()
    cubes = frame.glyphs()
    merged = isinstance(frame.cubes, Voxels) and frame.cubes.pitch[0] > 1
    if merged or (game.view.curved and len(cubes.centres) != game.world.population):
        raise LimitError(_("This is too large to be made into a model cell by cell."))
    centres, floor, sheet = cubes.centres * _MIRROR, frame.floor, None
    middle = (centres.min(axis=0) + centres.max(axis=0)) * (0.5, 0.5, 0) if len(centres) else 0
    axes = None if cubes.axes is None else cubes.axes * np.outer(_MIRROR, _MIRROR)
    if job.floor:
        colour = (rgb(frame.theme.rim) * 255).round().astype(np.uint8)
        opacity = _GLASS if floor.is_glass else 1
        sheet = Sheet(floor.points * _MIRROR - middle, floor.quads, colour, opacity)
    write_glb(centres - middle, cubes.sizes, cubes.colours, axes, job.path, progress, sheet)
