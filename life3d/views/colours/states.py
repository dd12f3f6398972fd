"""The colours of a rule's states, as shades and as entries of a legend."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Rule, States, World
from life3d.views.colours.shades import DYING, DYING_SHADES, LIVE, Palette
from life3d.views.colours.theme import Theme, legible, rgb

_SHADES = DYING + DYING_SHADES - LIVE  # those that a rule's own colours may use


class StateGroup(NamedTuple):
    """States that have one name, such as the dying ones."""

    name: str
    states: list[int]
    colours: tuple[str, ...]


def shades_of(states: States, rule: Rule, *, own_colours: bool = False) -> States:
    """Without `own_colours`, live cells get the first live shade, and the others a dying one."""
    if rule.states == 2:
        return states
    return (_own_looks(rule)[0] if own_colours else _plain_shades(rule)).take(states)


def give_own_colours(palette: Palette, rule: Rule) -> None:
    looks = _own_looks(rule)[1]
    palette[:, LIVE : LIVE + len(looks)] = looks


def commonest_colour(world: World, theme: Theme) -> str:
    """For a cube that stands for many cells."""
    counted = np.flatnonzero(world.rule.is_counted(range(world.rule.states))).tolist()
    state = max(counted, key=world.state_counts.__getitem__)
    return legible(world.rule.state(state).colour or theme.ages[1], theme)


def state_groups(rule: Rule, theme: Theme, states: Iterable[int]) -> list[StateGroup]:
    groups: dict[str, list[int]] = {}
    for state in states:
        groups.setdefault(rule.state(state).name, []).append(state)

    def colour(state: int) -> str:
        return rule.state(state).colour or theme.ages[1 if state == 1 else -1]

    return [StateGroup(name, its, tuple(map(colour, its))) for name, its in groups.items()]


@functools.lru_cache(maxsize=4)
def _plain_shades(rule: Rule) -> States:
    table = np.zeros(256, np.uint8)
    table[2 : rule.states] = np.linspace(DYING, DYING + DYING_SHADES - 1, rule.states - 2).round()
    table[: rule.states][rule.is_alive(np.arange(rule.states))] = LIVE
    return table


@functools.lru_cache(maxsize=4)
def _own_looks(rule: Rule) -> tuple[States, NDArray[np.float64]]:
    """Each state's shade, and each shade's colour and size. Of very many, like ones share."""
    states = map(rule.state, range(1, rule.states))
    looks = np.array([(*rgb(state.colour or "#ffffff"), state.size) for state in states])
    distances = np.linalg.norm(looks[:, None] - looks, axis=2)
    chosen = [0]
    while len(chosen) < _SHADES and (gaps := distances[chosen].min(axis=0)).any():
        chosen.append(int(gaps.argmax()))
    table = np.zeros(256, np.uint8)
    table[1 : rule.states] = LIVE + distances[chosen].argmin(axis=0)
    return table, looks[chosen]
