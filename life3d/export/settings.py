"""The settings of an export. They are checked when they are made, before any slow work."""

import importlib.util
from dataclasses import dataclass
from pathlib import Path

from life3d.errors import LifeError, LimitError
from life3d.formats import blaming
from life3d.i18n import _
from life3d.render.exposure import Quality
from life3d.storage import check_writable
from life3d.views.lettering import Captions

PICTURE, FILMS, SOLIDS = ".png", (".gif", ".mp4"), (".glb", ".stl")
MIN_SIDE, MAX_PICTURE_SIDE, MAX_FILM_SIDE = 16, 8192, 4096
MAX_FRAMES = 1_000_000
MAX_CUBES = 1_000_000
MIN_CELL_MM, MAX_CELL_MM = 0.1, 100.0
SCENE_FPS = {".gif": 20, ".mp4": 30}
_MAX_FPS = {".gif": 50, ".mp4": 120}  # browsers slow a quicker GIF right down


@dataclass(frozen=True)
class Export:
    """A picture, film or solid to be made. The ending of `path` says which."""

    path: Path
    size: tuple[int, int] = 1280, 720
    at: float = 0  # seconds into the scene
    frames: int = 1
    fps: float = 10
    cell_mm: float = 2
    quality: Quality = "normal"
    captions: Captions = "one"
    floor: bool = False  # whether a GLB includes the board or surface

    @property
    def kind(self) -> str:
        return self.path.suffix.lower()

    def __post_init__(self) -> None:
        with blaming(str(self.path)):
            if self.kind not in (PICTURE, *FILMS, *SOLIDS) or "\0" in str(self.path):
                raise LifeError(_("The name must end in .png, .gif, .mp4, .glb or .stl."))
            if self.kind not in SOLIDS:
                self._check_size()
            if self.kind in FILMS:
                self._check_film()
        check_writable(self.path)

    def _check_size(self) -> None:
        most = MAX_FILM_SIDE if self.kind in FILMS else MAX_PICTURE_SIDE
        if min(self.size) < MIN_SIDE or max(self.size) > most:
            message = _("The resolution must be from {least} to {most} pixels a side.")
            raise LifeError(message.format(least=MIN_SIDE, most=most))

    def _check_film(self) -> None:
        if not 0.1 <= self.fps <= _MAX_FPS[self.kind]:
            message = _("This kind of film can have from 0.1 to {most} frames a second.")
            raise LifeError(message.format(most=_MAX_FPS[self.kind]))
        if not 1 <= self.frames <= MAX_FRAMES:
            raise LifeError(_("A film can have from 1 to {most:,} frames.").format(most=MAX_FRAMES))
        if self.kind == ".mp4" and any(side % 2 for side in self.size):
            raise LifeError(_("The width and height of an MP4 film must be even."))
        if self.kind == ".mp4" and not importlib.util.find_spec("av"):
            raise LifeError(_("MP4 films need one more package: pip install av"))


def check_cube_count(cubes: int) -> None:
    if not cubes:
        raise LifeError(_("There are no cells to make a solid of."))
    if cubes > MAX_CUBES:
        message = _("A solid can have up to {limit:,} cubes, and this one would have {count:,}.")
        raise LimitError(message.format(limit=MAX_CUBES, count=cubes))
