"""Displays a world in the window, as a picture, or as a mesh."""

from typing import TYPE_CHECKING, Any

import numpy as np

from life3d.catalog import Opened
from life3d.engine import Cells
from life3d.errors import LifeError, LimitError
from life3d.i18n import _
from life3d.scripting.world import World, inner, whole

if TYPE_CHECKING:
    import pyvista
    from PIL import Image


def show(world: World) -> None:
    """Open the window on `world`, and return when it is closed. The saved board is left alone."""
    from life3d.widgets.diagnosis import window_problem

    opened = Opened(inner(world), world._about)
    if problem := window_problem():
        raise LifeError(problem)
    from life3d.window.start import open_window

    open_window(opened, saving=False)


def picture(
    world: World, *, resolution: tuple[int, int] = (640, 360), quality: str = "normal", **look: Any
) -> "Image.Image":
    """Draw `world` as `life3d render` would. It needs OpenGL, but no display.

    `look` is any of a scene's look keys, such as `view`, `layers`, `colour`, `theme` and `labels`.
    A tower has `world` as its lowest layer.
    """
    from life3d.scripting.still import render_still

    return render_still(inner(world), look, resolution, quality)


def to_mesh(world: World, layers: int = 1) -> "pyvista.PolyData":
    """Make a mesh with a cube for each cell. Further `layers` are the next generations."""
    import pyvista as pv

    from life3d.export.settings import MAX_CUBES
    from life3d.game import MAX_LAYERS

    layer_world = inner(world)
    layers = whole("layers", layers)
    if layers != 1 and world.rule.dimensions == 3:
        raise LifeError(_("The generations of a volume cannot be stacked as layers."))
    if not 1 <= layers <= MAX_LAYERS:
        raise LifeError(_("A mesh can have from 1 to {most:,} layers.").format(most=MAX_LAYERS))
    stack = []
    count = 0
    for layer in range(layers):
        if layer:
            layer_world = layer_world.step()
        count += layer_world.population
        if count > MAX_CUBES:
            raise LimitError(_("A mesh can have up to {most:,} cubes.").format(most=MAX_CUBES))
        stack.append(layer_world.cells().in_reading_order().moved((0, 0, layer)))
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
