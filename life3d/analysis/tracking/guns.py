"""A gun as a cycle: what is left of it in each generation without the ships that have left."""

import numpy as np

from life3d.analysis.components import Cycle, cycle_alone, separate
from life3d.engine import PLANE, Cells, Rule, World, make_world
from life3d.jobs import finish


def gun_cycle(cells: Cells, rule: Rule, period: int) -> Cycle:
    """`cells` must come back after `period` generations, with only ships beside them."""
    worlds = [make_world(cells, rule, PLANE)]
    while len(worlds) <= period:
        worlds.append(worlds[-1].step())
    fired = worlds.pop().edited(Cells.at(cells.xyz, 0))
    for parts in finish(separate(fired, fired)):
        ship = finish(cycle_alone(parts.shape, rule, period, period))
        assert ship
        for corner in parts.corners:
            # Follow the ship back to the generation in which it came free.
            for generation in reversed(range(period)):
                laps, phase = divmod(generation - period, ship.period)
                then = ship.phases[phase].moved(corner + np.multiply(laps, ship.displacement))
                if not _stands_free(then, worlds[generation]):
                    break
                worlds[generation] = worlds[generation].edited(Cells.at(then.xyz, 0))
    return Cycle(tuple(world.cells() for world in worlds), (0, 0, 0))


def _stands_free(cells: Cells, world: World) -> bool:
    around = (cells.xyz[:, None] + world.rule.offsets).reshape(-1, 3)
    others = world.edited(Cells.at(cells.xyz, 0))
    there = np.array_equal(world.states_at(cells.xyz), cells.states)
    return there and not others.states_at(around).any()
