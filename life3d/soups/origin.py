"""Finds where and when a soup makes an object."""

from life3d.analysis import find_fate
from life3d.analysis.components import cycle_alone
from life3d.analysis.motion import later
from life3d.catalog import count_objects
from life3d.engine import Cells, World
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job, Progress

_LONGEST_LIFE = {2: 70_000, 3: 2000}
_FIRST_LOOK = 16


def origin_of(code: str, soup: World) -> Job[tuple[Cells, int]]:
    """Give the object's cells in the generation from which it is there for good."""
    if soup.rule.dimensions == 2:
        fate = yield from find_fate(soup, _LONGEST_LIFE[2])
        looks = [fate.since + _FIRST_LOOK]
    else:  # in a volume, a ship soon comes round and crashes
        looks = [_FIRST_LOOK << n for n in range(_LONGEST_LIFE[3].bit_length() - 3)]
    for generation in looks:
        ash = yield from later(soup, generation)
        if row := next((row for row in (yield from count_objects(ash)) if row.code == code), None):
            break
    else:
        raise LifeError(_("This object was not found again in its soup."))
    motion = row.motions[0]
    cycle = motion and (
        yield from cycle_alone(row.objects[0], soup.rule, generation, 2 * motion.period)
    )
    assert cycle
    world, born = soup, 0
    while world.generation < generation:
        due = cycle.at(world.generation - generation)
        if (world.states_at(world.grid.locate(due.xyz)) != due.states).any():
            born = world.generation + 1
        world = world.step()
        yield Progress(world.generation / generation)
    return cycle.at(born - generation), born
