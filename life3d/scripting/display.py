"""Displays a world in the window, as a picture, or as a mesh."""

from typing import TYPE_CHECKING, Any

from life3d.catalog import Opened
from life3d.errors import LifeError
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
    from life3d.window.app import open_window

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
    from life3d.scripting.mesh import mesh_of

    return mesh_of(inner(world), whole("layers", layers))
