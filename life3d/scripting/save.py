"""Saves worlds as files and as text."""

import os
from collections.abc import Iterable
from pathlib import Path

from life3d.formats import About, pattern_text, write_pattern
from life3d.formats.writing import UnreadPartError
from life3d.scripting.world import World, inner


def save(
    world: World,
    path: str | os.PathLike[str],
    *,
    name: str | None = None,
    author: str | None = None,
    comments: str | Iterable[str] | None = None,
) -> None:
    """Write `world` as .rle, .rle3, .cells or .mc, gzipped if .gz follows.

    The name, author and comments are those of the world's source, unless others are given.
    """
    cells = inner(world)
    source = world._partly_read
    if source and source.exists() and os.path.exists(path) and source.samefile(path):
        raise UnreadPartError(Path(path))
    write_pattern(cells, Path(path), _about(world, name, author, comments))


def dumps(
    world: World,
    *,
    name: str | None = None,
    author: str | None = None,
    comments: str | Iterable[str] | None = None,
) -> str:
    """Return `world` as RLE, or RLE3 for a volume, with its place, grid and generation."""
    return pattern_text(inner(world), _about(world, name, author, comments))


def _about(
    world: World, name: str | None, author: str | None, comments: str | Iterable[str] | None
) -> About:
    if isinstance(comments, str):
        comments = comments.splitlines()
    return About(
        world._about.name if name is None else name,
        world._about.author if author is None else author,
        world.comments if comments is None else tuple(comments),
    )
