"""An analysis refuses a rule whose workings it does not know."""

import pytest

from life3d.catalog import census, object_tracker
from life3d.errors import LifeError
from life3d.jobs import finish
from tests.worlds import named


def test_another_family_is_refused_by_name():
    with pytest.raises(LifeError, match="WireWorld"):
        census(named("wireworld"))


def test_the_tracker_finds_no_objects_under_another_family():
    tracker, world = object_tracker(), named("wireworld")
    finish(tracker.follow((world,)))
    assert tracker.layer(world) is None
