"""Works out the population of a run at even intervals, where it is not on record."""

from life3d.engine import Trail, World
from life3d.errors import LimitError
from life3d.formats import brief
from life3d.game.runs.run import HistoryNeed, Run
from life3d.i18n import _
from life3d.jobs import Job, as_part

_MOST_INTERVALS = 1_000_000  # so that a spreadsheet holds every row
_USUAL_INTERVALS = 1000


def usual_spacing(length: int) -> int:
    """The least power of ten that covers `length` generations in a short table."""
    spacing = 1
    while spacing * _USUAL_INTERVALS < length:
        spacing *= 10
    return spacing


def spaced_generations(first: int, last: int, spacing: int) -> list[int]:
    """List the table's generations. They end with `last`, even if the final interval is shorter."""
    least = max(1, -((first - last) // _MOST_INTERVALS))
    if spacing < least:
        message = _("The spacing must be {least} or more, for at most a million rows.")
        raise LimitError(message.format(least=brief(least)))
    return [*range(first, last, spacing), last]


def tabulate_populations(start: World, generations: list[int]) -> Job[list[tuple[int, int]]]:
    """Work out the population at each of these generations, as rows of a table."""
    run = Run(start)
    trail: Trail = (start,)
    rows = []
    for done, generation in enumerate(generations):
        seeking = run.seek(trail, generation, HistoryNeed(1))
        result = yield from as_part(seeking, done, len(generations))
        if result.error:
            raise result.error
        trail = result.trail
        rows.append((generation, trail[-1].live_population))
    return rows
