"""Saves a world in a pattern file. The file either holds all of it or is not written."""

import gzip
import itertools
import os
from pathlib import Path

from life3d.engine import MAX_COORDINATE, MAX_POPULATION, Box, Plane, World
from life3d.engine.stores import tree_edits
from life3d.errors import LifeError, LimitError
from life3d.formats import limits
from life3d.formats.about import UNTITLED, About
from life3d.formats.codecs import macrocell, plaintext, rle, rle3
from life3d.formats.codecs.rle_encode import estimated_length
from life3d.formats.limits import MAX_GENERATION_DIGITS, check_file_size
from life3d.formats.text.messages import blaming
from life3d.i18n import _
from life3d.storage import check_writable, write_atomically

_ENDINGS = (".rle", ".rle3", ".cells", ".mc")
_FEW_CELLS = 2**22  # their RLE always fits a file


class UnreadPartError(LifeError):
    """Saving onto this file would destroy a part of it that was not read."""

    def __init__(self, path: Path) -> None:
        stem, dot, endings = path.name.partition(".")
        names = (path.with_name(f"{stem}-{number}{dot}{endings}") for number in itertools.count(2))
        self.other = next(name for name in names if not os.path.lexists(name))
        message = _(
            "{path}: This file holds more than life3d has read, such as a second pattern, "
            "and saving would destroy that. Choose another name, such as {other}."
        )
        super().__init__(message.format(path=path, other=self.other.name))


def pattern_text(world: World, about: About = UNTITLED, box: Box | None = None) -> str:
    """Write RLE, or RLE3 for a volume: the whole world, or the cells in `box` and the rule."""
    if isinstance(world, Plane) and world.is_deep:
        if box:
            tree = tree_edits.moved(
                tree_edits.clipped(world.tree, box), -box.corner[0], -box.corner[1]
            )
            world = Plane.of_tree(tree, world.rule)
            box = Box((0, 0, 0), box.size)
        area = box or world.bounds
        if world.population > MAX_POPULATION or (area and area.reach > MAX_COORDINATE):
            raise LimitError(
                _("The cells are too many or too far out for RLE. Save as .mc instead.")
            )
    codec = rle3 if world.rule.dimensions == 3 else rle
    return codec.write(world, box, about)


def compact_text(world: World, about: About = UNTITLED) -> tuple[str, str]:
    """Return an ending and a text that can hold any world: macrocell if it is huge, or else RLE."""
    if world.is_deep:
        return ".mc", macrocell.write(world, about)
    return ".rle", pattern_text(world, about)


def write_pattern(world: World, path: Path, about: About = UNTITLED) -> None:
    """Write `world` as .rle, .rle3, .cells or .mc, gzipped if .gz follows."""
    check_destination(path)
    check_format(world, path)
    ending = _ending(path)
    with blaming(str(path)):
        if ending == ".cells":
            text = plaintext.write(world, about)
        elif ending == ".mc":
            text = macrocell.write(world, about)
        elif _is_too_long_for_rle(world):
            message = _("As RLE, the cells would take more than {limit} MB. Save as .mc instead.")
            raise LimitError(message.format(limit=limits.MAX_FILE_BYTES >> 20))
        else:
            text = pattern_text(world, about)
        data = text.encode()
        check_file_size(len(data))  # or we could not open it again
    write_atomically(path, gzip.compress(data, 6, mtime=0) if _is_packed(path) else data)


def check_destination(path: Path) -> None:
    """Refuse a name that no world could be saved under."""
    with blaming(str(path)):
        if _ending(path) not in _ENDINGS or "\0" in str(path):
            raise LifeError(
                _("The name must end in .rle, .rle3, .cells or .mc, which .gz may follow.")
            )
    check_writable(path)


def check_format(world: World, path: Path) -> None:
    """Refuse a format that cannot hold the world's rule, grid or generation. It takes no time."""
    ending = _ending(path)
    with blaming(str(path)):
        if world.generation >= 10**MAX_GENERATION_DIGITS:
            message = _("A file can hold a generation count of up to {limit} digits.")
            raise LimitError(message.format(limit=MAX_GENERATION_DIGITS))
        if ending == ".cells":
            plaintext.check(world)
        elif ending == ".mc" and world.rule.dimensions == 3:
            raise LifeError(_("A macrocell file holds only a 2D rule."))
        elif ending == ".rle3" and world.rule.dimensions != 3:
            raise LifeError(_("RLE3 holds only volumes. Save as .rle instead."))


def _is_too_long_for_rle(world: World) -> bool:
    """Estimate whether RLE would pass the size limit. Encoding it could take half a minute."""
    box = world.bounds
    if not box or world.size or not world.can_leap or box.reach > MAX_COORDINATE:
        return False
    is_large = _FEW_CELLS < world.population <= MAX_POPULATION
    return is_large and estimated_length(world, box) > limits.MAX_FILE_BYTES


def _is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _ending(path: Path) -> str:
    return Path(path.stem if _is_packed(path) else path.name).suffix.lower()
