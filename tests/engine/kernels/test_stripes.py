"""A world that is stepped on several cores gets the cells that one core gives it."""

import pytest

from tests.worlds import soup

pytestmark = pytest.mark.desktop("the kernels")


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize(
    ("rule", "edge", "size"),
    [
        ("B3/S23", "torus", (130, 201, 1)),
        ("345/2/4", "dead", (70, 150, 1)),
        ("B013/S02", "torus", (64, 99, 1)),
        ("3D4..7/6..8", "torus", (20, 20, 75)),
        ("3D4..7/6..8", "dead", (20, 20, 75)),
        ("B3/S23", "infinite", (100, 1700, 1)),
        ("/2/3", "infinite", (64, 1700, 1)),
    ],
)
def test_stripes_agree_with_one_core(compiled, monkeypatch, rule, edge, size, count):
    from life3d.engine.kernels import stripes

    monkeypatch.setattr(stripes, "cores", lambda: count)
    monkeypatch.setattr(stripes, "_FEWEST_WORDS", 1)
    monkeypatch.setattr(stripes, "_FEWEST_TILES", 1)
    world = soup(size, edge, rule).step()
    assert world.step(151).same_cells(world.trace(151)[0])
