"""Says what a world comes to, and proves that a world repeats."""

from dataclasses import dataclass, field
from typing import Literal

from life3d.analysis.checkpoints import Checkpoints
from life3d.engine import Cell, minus
from life3d.jobs import Job

FateKind = Literal["extinct", "still", "oscillator", "spaceship", "scattered", "unsettled"]


@dataclass(frozen=True)
class Growth:
    """A gun stays where it is, and a puffer moves. A rake is a puffer."""

    kind: Literal["gun", "puffer"]
    period: int


@dataclass(frozen=True)
class Fate:
    """`since` is the first generation that has the fate; a spaceship has a `displacement`.

    What is unsettled has a `growth` if it is proved to be a gun or a puffer.
    """

    kind: FateKind
    since: int
    period: int | None = None
    displacement: Cell | None = None
    growth: Growth | None = None
    is_partial: bool = False  # the rule hides whether it is a gun, or debris with escaping ships
    # Of what repeats, if it is not too large. See details.py.
    heat: float | None = field(default=None, compare=False)
    volatility: float | None = field(default=None, compare=False)
    mod: int | None = field(default=None, compare=False)
    rules: tuple[str, str] | None = field(default=None, compare=False)
    code: str | None = field(default=None, compare=False)


def prove_cycle(checkpoints: Checkpoints, generation: int, lag: int) -> Job[Fate | None]:
    """The fate, if the world at `generation` really is there again `lag` generations later."""
    if not (yield from _repeats(checkpoints, generation, lag)):
        return None
    period = lag
    for factor in _prime_factors(lag):
        shorter = period // factor
        if checkpoints.start.rule.blinks and shorter % 2:
            continue
        if (yield from _repeats(checkpoints, generation, shorter)):
            period = shorter
    since = yield from _first_repeating(checkpoints, generation, period)
    first = yield from checkpoints.at(since)
    again = yield from checkpoints.at(since + period)
    if not first.bounds or not again.bounds:
        return Fate("extinct", since)
    if first.bounds != again.bounds:
        return Fate("spaceship", since, period, minus(again.bounds.corner, first.bounds.corner))
    # Under a blinking rule only even lags prove anything, yet the cells may never change.
    if period == 1 or (period == 2 and first.same_cells((yield from checkpoints.at(since + 1)))):
        return Fate("still", since, 1)
    return Fate("oscillator", since, period)


def _repeats(checkpoints: Checkpoints, generation: int, lag: int) -> Job[bool]:
    first = yield from checkpoints.at(generation)
    again = yield from checkpoints.at(generation + lag)
    return first.same_shape(again)


def _first_repeating(checkpoints: Checkpoints, known: int, period: int) -> Job[int]:
    """Search back from a generation `known` to repeat, in growing hops and then by halves."""
    before, hop = checkpoints.start.generation - 1, 1
    while known - before > 1:
        guess = max(known - hop, (before + known) // 2)
        if (yield from _repeats(checkpoints, guess, period)):
            known, hop = guess, hop * 2
        else:
            before = guess
    return known


def _prime_factors(number: int) -> list[int]:
    factors, factor = [], 2
    while factor * factor <= number:
        while number % factor == 0:
            factors.append(factor)
            number //= factor
        factor += 1
    return [*factors, number] if number > 1 else factors
