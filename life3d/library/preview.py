"""What the library shows of a file before it is opened."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from life3d.catalog import place
from life3d.engine import States, World, size_text
from life3d.errors import LifeError
from life3d.formats import UNTITLED, About, brief, read_bytes, read_pattern
from life3d.formats.about import read_about
from life3d.i18n import _
from life3d.library.files import PatternFile, first_bytes, head_lines

MOST_BYTES = 4 * 2**20  # unpacked; a larger file is read only when it is asked for
_SQUARES = 64  # across a picture, at most
_SETTING = re.compile(r"x|#(?:CXRLE|Life\b|[PRrG]\s|FRAMES?\b)")


@dataclass(frozen=True, eq=False)
class Preview:
    """What the library's row says of a file, and its small picture."""

    summary: str  # the figures, or why the file cannot be opened
    about: About = UNTITLED
    picture: States | None = None
    opens: bool = True


def preview_of(file: PatternFile) -> Preview:
    if len(first_bytes(file.path, MOST_BYTES + 1)) > MOST_BYTES:
        return Preview(_("Too large for a preview."), _about_in_head(file))
    try:
        world, about, _warnings = place(
            read_pattern(read_bytes(file.path), folder=Path(file.path).parent)
        )
    except LifeError as error:
        reason = str(error).removeprefix(f"{file.path}: ")
        return Preview(reason, _about_in_head(file), opens=False)
    cells = _("Cells: {count}").format(count=brief(world.live_population))
    extent = size_text(world.extent, world.rule.dimensions, "×")
    return Preview(f"{cells} · {world.rule.abridged} · {extent}", about, picture_of(world))


def _about_in_head(file: PatternFile) -> About:
    return read_about(line for line in head_lines(file.path) if not _SETTING.match(line))


def picture_of(world: World) -> States | None:
    """How full each square is from above, as `[y, x]`. No cell is listed, so any size will do."""
    box = world.bounds
    if not box:
        return None
    if world.rule.dimensions == 3:
        return np.count_nonzero(world.window(box), axis=0).clip(0, 255).astype(np.uint8)
    pitch = 2 ** ((max(box.size) - 1) // _SQUARES).bit_length()
    if pitch == 1:
        return world.window(box)[0].clip(0, 1)
    return world.density(box.snapped(pitch), pitch)[0]
