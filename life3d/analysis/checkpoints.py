"""Remembers a few generations of a run, from which any other can be worked out again."""

import bisect
import math

from life3d.engine import World
from life3d.engine.limits import budget
from life3d.jobs import Job, Progress

CHECKPOINT_BYTES = 128 * 2**20
_FEWEST = 6
_HOP = 32


class Checkpoints:
    """Keeps the start and later worlds, most densely near the one that was added last."""

    def __init__(self, start: World, most: int = 32) -> None:
        self.start, self._most = start, most
        self._worlds = [start]

    def __len__(self) -> int:
        return len(self._worlds)

    def add(self, world: World) -> None:
        worlds, place = self._worlds, self._place(world.generation)
        if worlds[place].generation == world.generation:
            return
        worlds.insert(place + 1, world)

        def loss(i: int) -> float:
            """The gap that dropping one leaves, over the square root of how far away it is."""
            gap = worlds[i + 1].generation - worlds[i - 1].generation
            distance = abs(world.generation - worlds[i].generation)
            return 2 * math.log(gap) - math.log(100 * distance + 1)  # generations outgrow floats

        affordable = max(_FEWEST, budget(CHECKPOINT_BYTES) // (world.nbytes + 1))
        while len(worlds) > min(self._most, affordable):
            del worlds[min(range(1, len(worlds) - 1), key=loss)]

    def before(self, generation: int) -> World:
        """The latest world that is not past `generation`."""
        return self._worlds[self._place(generation)]

    def at(self, generation: int) -> Job[World]:
        """Work out the world at `generation`, and remember some of those on the way."""
        world = self.before(generation)
        while world.generation < generation:
            hop = min(generation - world.generation, world.hop(_HOP))
            world = world.step(hop)
            self.add(world)
            yield Progress(effort=world.effort(hop))
        return world

    def _place(self, generation: int) -> int:
        return bisect.bisect(self._worlds, generation, key=lambda world: world.generation) - 1
