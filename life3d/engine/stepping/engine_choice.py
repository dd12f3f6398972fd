"""Chooses between the tiles and HashLife, by the work that each has done.

HashLife is thousands of times faster on a pattern that repeats its parts, and some times slower on
a young soup, and nothing tells which beforehand. So they take turns. HashLife spends only the
effort that it has earned: a share of what the tiles spend, and all that its leaps have saved them.

Effort is counted as in `World.effort`, and never timed. `words` is the size of the world.
"""

from typing import NamedTuple

_WORTH_A_RACE = 2 * 10**7  # of effort that the tiles would still need: some hundredths of a second
_LONG_WAIT = 8 * 10**8  # of such effort, at which HashLife may spend as much as the tiles
_LONG_WAY = 2**17  # generations; on a shorter way, a large world seldom repeats its parts
_HOPELESS = 10**13  # of such effort: some hours
_HEAD_START = 300  # for each squared bit of the count, which is how a leap's cost grows
_OVERDRAFT = 5 * 10**6
_TURN_OVERHEAD = 100_000
_FIRST_TURN, _LONGEST_TURN = 5 * 10**6, 2 * 10**8
_FEWEST_GENERATIONS = 8  # in a turn; a shorter one is mostly overhead


class Race(NamedTuple):
    """How the race stands."""

    credit: float  # the effort that HashLife may spend
    turn: int = _FIRST_TURN  # the effort of the tiles' next turn

    @classmethod
    def over(cls, generations: int) -> "Race":
        """The tiles begin: a count of many digits takes HashLife minutes, and a cycle skips it."""
        return cls(credit=-_HEAD_START * generations.bit_length() ** 2)

    def prefers_hashlife(self, words: int, left: int, *, is_leaping: bool = False) -> bool:
        """Whether HashLife should go on now, with `left` generations to go.

        A leap that has not yet given way may run into debt, since it gains nothing until it ends.
        """
        least = -_OVERDRAFT if is_leaping else 0
        return self.credit > least and words * left > _WORTH_A_RACE

    def turn_length(self, words: int) -> int:
        """How many generations the tiles step before HashLife is asked again."""
        return max(self.turn // words, _FEWEST_GENERATIONS)

    def after_turn(self, words: int, generations: int, left: int) -> "Race":
        """The tiles have stepped so many generations, and still have `left` to go."""
        spent = _TURN_OVERHEAD + words * (16 + generations)
        credit = self.credit
        if words * left > _WORTH_A_RACE:
            # The longer the wait, the less is lost by trying.
            share = min(words * left, 4 * _LONG_WAIT) / _LONG_WAIT
            credit += spent * share * min(left, _LONG_WAY) / _LONG_WAY
        return Race(credit, min(self.turn + spent, _LONGEST_TURN))

    def after_spending(self, effort: float) -> "Race":
        """HashLife has worked for a moment."""
        return self._replace(credit=self.credit - effort)

    def after_leap(self, words: int, generations: int) -> "Race":
        """HashLife has gained so many generations. Old savings fade, since patterns change."""
        saved = min(words * generations, 2**100)  # either can outgrow a float
        return self._replace(credit=min(self.credit + saved, 8 * saved))


def is_hopeless_for_tiles(words: int, left: int) -> bool:
    return words * left > _HOPELESS
