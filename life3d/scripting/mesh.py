"""Makes a mesh of a world's cubes. It needs no OpenGL."""

import numpy as np
import pyvista as pv

from life3d.engine import Cells, World
from life3d.errors import LifeError, LimitError
from life3d.export.settings import MAX_CUBES
from life3d.game import MAX_LAYERS
from life3d.i18n import _


def mesh_of(world: World, layers: int) -> pv.PolyData:
    if layers != 1 and world.rule.dimensions == 3:
        raise LifeError(_("The generations of a volume cannot be stacked as layers."))
    if not 1 <= layers <= MAX_LAYERS:
        raise LifeError(_("A mesh can have from 1 to {most:,} layers.").format(most=MAX_LAYERS))
    stack = []
    count = 0
    for layer in range(layers):
        if layer:
            world = world.step()
        count += world.population
        if count > MAX_CUBES:
            raise LimitError(_("A mesh can have up to {most:,} cubes.").format(most=MAX_CUBES))
        stack.append(world.cells().in_reading_order().moved((0, 0, layer)))
    if not count:
        return pv.PolyData()
    cells = Cells.joined(stack)
    cube = pv.Cube()
    centres = (cells.xyz + 0.5) * (1, -1, 1)  # our y runs down the board; a model's runs up it
    mesh = pv.PolyData.from_regular_faces(
        (centres[:, None] + cube.points).reshape(-1, 3),
        (np.arange(count)[:, None, None] * cube.n_points + cube.regular_faces).reshape(-1, 4),
    )
    mesh.cell_data["layer"] = cells.xyz[:, 2].repeat(cube.n_cells)
    mesh.cell_data["state"] = cells.states.repeat(cube.n_cells)
    return mesh
