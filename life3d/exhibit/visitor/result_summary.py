"""What a visitor's drawing has given rise to, in a sentence."""

from collections import Counter

import numpy as np

from life3d.catalog import census, entry, object_tracker
from life3d.engine import World
from life3d.i18n import Plural, _
from life3d.jobs import finish

# The more exciting come first. Rarer objects are counted under their kind.
_COUNTED = {
    "gun": Plural("a glider gun", "{count} glider guns"),
    "glider": Plural("a glider", "{count} gliders"),
    "spaceship": Plural("a spaceship", "{count} spaceships"),
    "pulsar": Plural("a pulsar", "{count} pulsars"),
    "oscillator": Plural("an oscillator", "{count} oscillators"),
    "blinker": Plural("a blinker", "{count} blinkers"),
    "beehive": Plural("a beehive", "{count} beehives"),
    "block": Plural("a block", "{count} blocks"),
    "boat": Plural("a boat", "{count} boats"),
    "loaf": Plural("a loaf", "{count} loaves"),
    "still": Plural("a still life", "{count} still lifes"),
}


def objects_in(world: World) -> Counter[str]:
    found: Counter[str] = Counter()
    in_guns: set[tuple[int, ...]] = set()
    # A gun never repeats as a whole, so the census knows only parts of it, such as its blocks.
    tracker = object_tracker()
    finish(tracker.follow((world,)))
    if layer := tracker.layer(world):
        guns = [index for index, thing in enumerate(layer.objects) if thing.kind == "gun"]
        found["gun"] = len(guns)
        in_guns = set(map(tuple, layer.cells.xyz[np.isin(layer.owners, guns)]))
    for row in census(world):
        if row.name:
            sort = row.name if row.name in _COUNTED else entry(row.name).kind
            found[sort] += sum(in_guns.isdisjoint(map(tuple, cells.xyz)) for cells in row.objects)
    return found


def sentence(found: Counter[str], world: World) -> str:
    if not world.population:
        words = _("Your drawing lived, and was gone at generation {count}.")
        return words.format(count=world.generation)
    things = [
        _COUNTED[sort].form(found[sort]).format(count=found[sort])
        for sort in _COUNTED
        if found[sort]
    ]
    if not things:
        return _("Your drawing is still alive, and still changing.")
    if len(things) == 1:
        return _("Your drawing made {things}.").format(things=things[0])
    if len(things) == 2:
        words = _("Your drawing made {things} and {others}.")
    else:
        words = _("Your drawing made {things}, {others} and more.")
    return words.format(things=things[0], others=things[1])
