"""A few remembered generations of a run, from which any other can be worked out again."""

import bisect

from life3d.analysis.work import Work, effort
from life3d.engine.world import World

_BYTES = 64 << 20
_FEWEST, _MOST = 6, 32
_HOP = 32


class Checkpoints:
    """Keeps the start, and later worlds the more densely the nearer they are to the last added."""

    def __init__(self, start: World) -> None:
        self.start = start
        self._worlds = [start]

    def add(self, world: World) -> None:
        worlds = self._worlds
        place = self._place(world.generation)
        if worlds[place].generation == world.generation:
            return
        worlds.insert(place + 1, world)

        def loss(i: int) -> float:
            gap = worlds[i + 1].generation - worlds[i - 1].generation
            return gap / (abs(world.generation - worlds[i].generation) + 0.01)

        while len(worlds) > min(_MOST, max(_FEWEST, _BYTES // (world.nbytes + 1))):
            del worlds[min(range(1, len(worlds) - 1), key=loss)]

    def at(self, generation: int) -> Work[World]:
        world = self._worlds[self._place(generation)]
        while hop := min(generation - world.generation, _HOP):
            world = world.step(hop)
            self.add(world)
            yield effort(world, hop)
        return world

    def _place(self, generation: int) -> int:
        return bisect.bisect(self._worlds, generation, key=lambda world: world.generation) - 1
