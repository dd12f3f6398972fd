"""Finds which of the catalog's objects a person's own drawing has given rise to."""

from life3d.analysis.codes import shape_hash
from life3d.analysis.motion import later
from life3d.catalog import Entry, count_objects, entries
from life3d.engine import LIFE, PLANE, Cell, Cells, World, make_world
from life3d.errors import LimitError
from life3d.jobs import Job

_NEVER_REPEATING = "gun", "puffer", "methuselah", "breeder", "reflector"
_MOST_CELLS = 3000
_LONGEST_REPLAY = 2000  # generations


def album() -> list[Entry]:
    """List the objects that can be discovered: those of the rule of Life."""
    return [entry for entry in entries() if entry.rule == LIFE]


def find_discoveries(start: World, own: frozenset[Cell], present: World) -> Job[list[str]]:
    """List the ids of the objects in `present` that the `own` cells alone would have made."""
    drawn, age = Cells.at(sorted(own)), present.generation - start.generation
    drawn = drawn.chosen(start.rule.is_alive(start.states_at(drawn.xyz)))
    is_alone = len(drawn) == start.population
    if start.rule != LIFE or not len(drawn) or not (is_alone or age <= _LONGEST_REPLAY):
        return []
    alone = present if is_alone else (yield from later(make_world(drawn, LIFE, start.grid), age))
    found = [entry.id for entry in album() if _is_drawn(entry, drawn)]
    if alone.population > _MOST_CELLS:
        return found
    try:
        rows = yield from count_objects(alone)
    except LimitError:  # the cells have flown too far to be listed
        return found
    objects = [
        (row.name, cells)
        for row in rows
        for cells in row.objects
        if row.name and present.states_at(cells.xyz).all()
    ]
    places = Cells.joined([cells for _name, cells in objects]).places
    groups = [entry.id for entry in album() if entry.objects > 1 and _is_among(entry, places)]
    return [*found, *groups, *dict.fromkeys(name for name, _cells in objects)]


def _is_drawn(entry: Entry, drawn: Cells) -> bool:
    """What never repeats, such as a methuselah, is discovered by being drawn."""
    if entry.kind not in _NEVER_REPEATING or entry.population != len(drawn):
        return False
    return shape_hash([entry.cells], LIFE) == shape_hash([drawn], LIFE)


def _is_among(entry: Entry, places: frozenset[Cell]) -> bool:
    """Say whether a symmetric group of objects lies among `places`, in any phase."""
    world = make_world(entry.cells, LIFE, PLANE)
    phases = [world.step(age).cells() for age in range(entry.period or 1)]
    shapes = [phase.moved(-phase.xyz[0]) for phase in phases]
    return any(shape.moved(place).places <= places for shape in shapes for place in places)
