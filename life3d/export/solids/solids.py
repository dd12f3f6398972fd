"""Old names, until their last callers have moved."""

from collections.abc import Sequence
from pathlib import Path

from life3d.engine import World
from life3d.export.settings import MAX_CELL_MM, MIN_CELL_MM  # noqa: F401
from life3d.export.solids.stl import export_stl
from life3d.jobs import finish


def write_stl(layers: Sequence[World], path: Path) -> int:
    return finish(export_stl(layers, path))
