"""Finds what a world comes to, and what it is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from life3d import analysis, catalog
from life3d.analysis import Fate, Motion
from life3d.engine import Cell, Integers
from life3d.jobs import finish
from life3d.scripting.world import World, coordinates_of, inner

Kind = Literal["still", "oscillator", "spaceship", "gun", "unsettled"]


@dataclass(frozen=True, eq=False)
class Object:
    """Cells that repeat on their own, or else are unsettled. `name` is a catalog id."""

    code: str
    name: str | None
    kind: Kind
    period: int | None
    displacement: Cell | None
    coordinates: Integers = field(repr=False)


def identify(
    world: World, limit: int = 20_000, progress: Callable[[int], None] | None = None
) -> Fate:
    """Find what `world` comes to within `limit` generations.

    `progress` is told the generation reached, several times a second, and may raise to cancel.
    """
    job = analysis.find_fate(inner(world), limit)
    return finish(job, lambda done: progress and progress(done.reached))


def census(world: World) -> list[Object]:
    """List the objects of `world`, the commonest sort first. Every cell is in exactly one."""
    return [
        Object(row.code, row.name, *_behaviour(row.code, motion), coordinates_of(cells, world.rule))
        for row in finish(catalog.count_objects(inner(world)))
        for cells, motion in zip(row.objects, row.motions, strict=True)
    ]


def _behaviour(code: str, motion: Motion | None) -> tuple[Kind, int | None, Cell | None]:
    if not motion:
        return "unsettled", None, None
    if code.startswith("zz_g"):
        return "gun", motion.period, None
    if any(motion.displacement):
        return "spaceship", motion.period, motion.displacement
    kind: Kind = "still" if motion.period == 1 else "oscillator"
    return kind, motion.period, None
