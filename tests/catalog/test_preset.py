import pytest

from life3d.catalog import entries, load, place, presets


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.id)
@pytest.mark.desktop("the kernels' speed")
def test_a_preset_is_still_changing_near_the_end_of_its_length(preset):
    world = place(preset.pattern(seed=1)).world
    assert (world.rule, world.grid) == (preset.rule, preset.grid)
    assert load(preset.id, seed=1).world.same_cells(world)
    later = world.step(min((preset.length or 50) - 2, 60))
    assert later.population and not later.step().same_cells(later)


def test_the_groups():
    groups = [preset.group for preset in presets()]
    assert [groups.count(group) for group in ("rule", "volume", "tower")] == [18, 12, 6]
    assert presets()[0].id == "life"
    assert not {preset.id for preset in presets()} & {"random", *(e.id for e in entries())}


@pytest.mark.parametrize(("id", "at", "cells"), [("crystal", 15, 1675), ("pulse-waves", 20, 48436)])
def test_known_populations(id, at, cells):
    assert load(id).world.step(at).population == cells


def test_a_soup_follows_its_seed_and_fills_another_size():
    assert load("life").world.same_cells(load("life").world)
    assert not load("life", seed=2).world.same_cells(load("life").world)
    assert load("life", size="200x20").world.extent == (200, 20, 1)
    assert load("coral", size="20x20x20").world.extent == (10, 10, 10)
