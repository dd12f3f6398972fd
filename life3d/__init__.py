"""Conway's Game of Life as a 3D scene.

The names in `__all__` are the Python interface (docs/python.md); everything else is internal.
"""

from life3d.analysis import Fate, Growth
from life3d.errors import LifeError
from life3d.scripting.analyse import Object, census, identify
from life3d.scripting.create import from_array, from_cells, load, loads
from life3d.scripting.display import picture, show, to_mesh
from life3d.scripting.save import dumps, save
from life3d.scripting.world import World

__all__ = [
    "Fate",
    "Growth",
    "LifeError",
    "Object",
    "World",
    "census",
    "dumps",
    "from_array",
    "from_cells",
    "identify",
    "load",
    "loads",
    "picture",
    "save",
    "show",
    "to_mesh",
]
