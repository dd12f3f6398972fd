"""The old name of `Export`, until its last callers have moved."""

from life3d.export.settings import FILMS, PICTURE, SCENE_FPS, SOLIDS  # noqa: F401
from life3d.export.settings import Export as Job  # noqa: F401
