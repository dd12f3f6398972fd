"""Conway's Game of Life as a 3D scene.

The names in `__all__` are the Python interface (docs/python.md); everything else is internal.
They are imported when they are first used, so `import life3d` needs no other library. The launcher
relies on that to report a library that is broken.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from life3d.analysis import Fate, Growth
    from life3d.errors import LifeError
    from life3d.scripting.analyse import Object, census, identify
    from life3d.scripting.create import from_array, from_cells, load, loads
    from life3d.scripting.display import picture, show, to_mesh
    from life3d.scripting.save import dumps, save
    from life3d.scripting.soups import Find, SearchResult, search
    from life3d.scripting.world import World

__all__ = [
    "Fate",
    "Find",
    "Growth",
    "LifeError",
    "Object",
    "SearchResult",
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
    "search",
    "show",
    "to_mesh",
]

_MODULES = {
    "analysis": ("Fate", "Growth"),
    "errors": ("LifeError",),
    "scripting.analyse": ("Object", "census", "identify"),
    "scripting.create": ("from_array", "from_cells", "load", "loads"),
    "scripting.display": ("picture", "show", "to_mesh"),
    "scripting.save": ("dumps", "save"),
    "scripting.soups": ("Find", "SearchResult", "search"),
    "scripting.world": ("World",),
}

if not TYPE_CHECKING:  # a type checker that saw `__getattr__` would accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(importlib.import_module(f"life3d.{module}"), name)
        raise AttributeError(f"module 'life3d' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
