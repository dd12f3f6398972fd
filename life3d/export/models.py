"""A moment of a scene as a 3D model. It needs no OpenGL."""

import itertools

import numpy as np

from life3d.errors import LifeError, LimitError
from life3d.export.job import Job, Steps
from life3d.export.solids import write_glb, write_stl
from life3d.i18n import _
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.views.frame import Voxels
from life3d.views.viewer import Viewer

_HUGE = 2**16  # pixels a side: in so large a picture, no cube is enlarged to stay visible
_MIRROR = np.array([1, -1, 1])  # our y runs down the board; a model's runs up it


def write_model(scene: Scene, job: Job, progress: Steps) -> int:
    """Returns the number of pieces that a print would have; 1 for a model that is only seen."""
    viewer = Viewer(scene.game(), _HUGE, _HUGE)
    Performer(scene, viewer).skip_to(job.at)
    if job.kind == ".stl":
        return _write_print(scene, viewer, job, progress)
    _write_coloured(viewer, job, progress)
    return 1


def _write_print(scene: Scene, viewer: Viewer, job: Job, progress: Steps) -> int:
    game, layers = viewer.game, [viewer.game.world]
    if game.view.curved:
        raise LifeError(_("A doughnut cannot be printed. Choose the board or the tower, or GLB."))
    if game.view.stacks_time:  # stepped anew: the game drops layers to save memory
        passed = game.world.generation - scene.start.generation
        count = min(game.look.layers, passed + 1)
        lowest = scene.start.step(passed + 1 - count)
        layers = list(itertools.accumulate(range(count - 1), lambda w, _: w.step(), initial=lowest))
    return write_stl(layers, job.path, job.cell_mm, progress)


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
    centres = cubes.centres * _MIRROR
    if len(centres):
        centres[:, :2] -= (centres.min(axis=0) + centres.max(axis=0))[:2] / 2
    turns = None if cubes.turns is None else cubes.turns * (1, *-_MIRROR)
    write_glb(centres, cubes.sizes, cubes.colours, turns, job.path, progress)
