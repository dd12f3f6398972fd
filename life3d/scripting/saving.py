"""Worlds to files and text."""

import os
from collections.abc import Iterable
from pathlib import Path

from life3d.formats import About, pattern_text, write_pattern
from life3d.scripting.world import World, inner


def save(
    world: World,
    path: str | os.PathLike[str],
    *,
    name: str = "",
    author: str = "",
    comments: str | Iterable[str] = (),
) -> None:
    """Write `world` as .rle, .rle3, .cells or .mc, gzipped if .gz follows."""
    write_pattern(inner(world), Path(path), _about(name, author, comments))


def dumps(
    world: World, *, name: str = "", author: str = "", comments: str | Iterable[str] = ()
) -> str:
    """`world` as RLE, or RLE3 for a volume, with its place, grid and generation."""
    return pattern_text(inner(world), _about(name, author, comments))


def _about(name: str, author: str, comments: str | Iterable[str]) -> About:
    lines = comments.splitlines() if isinstance(comments, str) else comments
    return About(name, author, tuple(lines))
