"""An analysis refuses a rule whose workings it does not know."""

import copy

import pytest

from life3d.analysis import explain
from life3d.catalog import census, object_tracker
from life3d.engine import Rule
from life3d.errors import LifeError
from life3d.jobs import finish
from tests.engine.samples import GLIDER, world_of


class Stranger(Rule):
    states, dimensions, reach = 2, 2, 5
    state = is_alive = offsets = birth = survival = with_counts = None

    def __str__(self):
        return "Stranger"


@pytest.fixture
def world():
    world = copy.copy(world_of(GLIDER))
    world.rule = Stranger()
    return world


@pytest.mark.parametrize("analyse", [census, lambda world: explain(world, (0, 0, 0))])
def test_another_family_is_refused_by_name(world, analyse):
    with pytest.raises(LifeError, match="Stranger"):
        analyse(world)


def test_the_tracker_finds_no_objects_under_another_family(world):
    tracker = object_tracker()
    finish(tracker.follow((world,)))
    assert tracker.layer(world) is None
