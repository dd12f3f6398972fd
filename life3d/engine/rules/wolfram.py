"""Wolfram's rules of one dimension. As in Golly, each row grows from the row above it."""

from dataclasses import dataclass

import numpy as np

from life3d.engine.rules.life_like import LifeLikeRule
from life3d.engine.rules.neighbourhoods import RING
from life3d.errors import LifeError
from life3d.i18n import _


@dataclass(frozen=True, repr=False)
class WolframRule(LifeLikeRule):
    """It is a Life-like rule in which all cells survive, so it runs as quickly."""

    number: int = 0

    @classmethod
    def of(cls, number: int) -> "WolframRule":
        if number % 2 or number > 254:
            raise LifeError(_("A Wolfram rule has an even number from 0 to 254."))
        arrangements = np.arange(256)
        left, middle, right = (arrangements >> RING.index((x, -1, 0)) & 1 for x in (-1, 0, 1))
        born = number >> (4 * left + 2 * middle + right) & 1
        lives = np.array([born == 1, np.ones(256, np.bool_)])
        plain = LifeLikeRule.of_table(lives, 2, "")
        return cls(plain.born_on, plain.survives_on, map=lives.tobytes(), number=number)

    def __str__(self) -> str:
        return f"W{self.number}"
