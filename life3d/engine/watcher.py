"""Finding the fate of a world while it runs.

The watcher takes a fingerprint now and then. Two that agree are only a suspicion, which a proof
then confirms on the cells themselves, a little in each call.
"""

from collections.abc import Callable, Hashable

import numpy as np

from life3d.engine.cells import Integers
from life3d.engine.fate import Fate, prove_cycle
from life3d.engine.past import Past, Task
from life3d.engine.world import World

_STRIDE = 64
_BURST_EVERY = 1024
_MOST_FINGERPRINTS = 1 << 15


class Watcher:
    def __init__(self, start: World) -> None:
        self.world = start
        self.fate: Fate | None = None if start.population else Fate("extinct", start.generation)
        self._past = Past(start)
        self._seen: dict[Hashable, int] = {}
        self._proof: Task[Fate | None] | None = None
        self._look()

    def advance(self, n: int) -> Integers:
        passed = [np.zeros(0, np.int64)]
        left = n
        while left:
            age = self.world.generation - self._past.start.generation
            hop = 1 if age % _BURST_EVERY < _STRIDE else _STRIDE - age % _STRIDE
            hop = left if self.fate else min(hop, max(left - 2, 1))
            self.world, populations = self.world.trace(hop)
            passed.append(populations)
            left -= hop
            if not self.fate and not populations[-1]:
                self.fate = Fate(
                    "extinct", self.world.generation - int((populations == 0).sum()) + 1
                )
            self._look()
        return np.concatenate(passed)

    def _look(self) -> None:
        if self.fate:
            return
        world = self.world
        self._past.add(world)
        key = world.fingerprint(), world.rule.blinks and world.generation % 2
        earlier = self._seen.get(key)
        self._seen[key] = world.generation
        if earlier is not None:
            proof = prove_cycle(self._past, earlier, world.generation - earlier)
            try:
                while True:
                    next(proof)
            except StopIteration as done:
                self.fate = done.value


def identify(
    world: World, limit: int = 20_000, progress: Callable[[int], None] | None = None
) -> Fate:
    watcher, end = Watcher(world), world.generation + limit
    while not watcher.fate and watcher.world.generation < end:
        watcher.advance(min(64, end - watcher.world.generation))
        if progress:
            progress(watcher.world.generation)
    return watcher.fate or Fate("unsettled", end)
