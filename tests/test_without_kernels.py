"""In a browser the kernels cannot load. Long work still pauses, and hopeless work is refused."""

import itertools
import threading

import pytest

from life3d.analysis.fate.finder import find_fate
from life3d.engine import kernels, parse_rule
from life3d.engine.stepping import numpy_step
from life3d.errors import LimitError
from life3d.game import Game
from life3d.learn.discoveries import find_discoveries
from tests import reference
from tests.engine.samples import soup
from tests.worlds import named


@pytest.fixture(autouse=True)
def no_kernels(compiled, monkeypatch):
    """They are loaded first, or their thread might write to these names meanwhile."""
    for name in "CAN_LOAD", "_loaded", "_has_hashlife":
        monkeypatch.setattr(kernels, name, False)
    monkeypatch.setattr(kernels, "_loader", None)
    monkeypatch.setattr(threading.Thread, "start", lambda _self: pytest.fail("a thread started"))


def test_nothing_is_loaded():
    assert not kernels.take_over(10**9, 1.0)
    assert not kernels.load()


def test_a_leap_is_refused():
    with pytest.raises(LimitError, match="The desktop app can"):
        next(named("glider").leap(1))


def test_what_spreads_is_not_sent_hopelessly_far():
    game = Game(named("gosper-gun"))
    with pytest.raises(LimitError, match="so many generations ahead"):
        game.go_to(2**100)
    assert 0 < game.world.generation < 3000


@pytest.mark.parametrize(("name", "goal"), [("pulsar", 3 * 2**100), ("glider", 10**12)])
def test_what_repeats_still_goes_far(name, goal):
    game = Game(named(name))
    game.go_to(goal)
    assert game.world.generation == goal and game.world.same_shape(named(name))


def test_the_search_for_a_large_boards_fate_pauses_every_few_generations():
    job = find_fate(named("random", size="512x512", seed=1))
    reached = [progress.reached for progress in itertools.islice(job, 30)]
    assert max(later - earlier for earlier, later in itertools.pairwise(reached)) == 16


def test_the_search_for_discoveries_pauses():
    start = named("glider")
    assert len(list(find_discoveries(start, start.cells().places, start.step(4)))) > 1


@pytest.mark.parametrize("rule", ["B3/S23", "345/2/4", "B013/S23V", "3D4,5/5"])
@pytest.mark.parametrize("largest_array", [0, 100, 10_000], ids=["halves", "both", "array"])
def test_a_long_list_is_stepped_in_halves_or_as_an_array(rule, largest_array, monkeypatch):
    size = (7, 6, 5) if "3D" in rule else (23, 17, 1)
    cells, rule = soup(rule, "dead", size, seed=1).cells().moved((-9, 2**35, 0)), parse_rule(rule)
    monkeypatch.setattr(numpy_step, "_FEW_CELLS", 1000)
    expected = numpy_step.step_cells(cells, rule, 1)
    monkeypatch.setattr(numpy_step, "_FEW_CELLS", 0)
    monkeypatch.setattr(numpy_step, "_MANY_CELLS", 64)
    monkeypatch.setattr(numpy_step, "_LARGEST_ARRAY", largest_array)
    stepped = numpy_step.step_cells(cells, rule, 1)
    assert [*reference.as_dict(stepped).items()] == [*reference.as_dict(expected).items()]
