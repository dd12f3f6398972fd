import functools
import itertools
from collections import defaultdict

import numpy as np
import pytest

from life3d.analysis import UNIDENTIFIED, ObjectTracker, identify
from life3d.catalog import census, entries, entry, load, object_tracker, random_world
from life3d.catalog.starters import welcome, with_gun
from life3d.engine import LIFE, Box, Cells, parse_rule
from life3d.jobs import finish
from life3d.pacer import run_for
from tests import reference
from tests.engine.golly import GOLLY, needs_golly
from tests.engine.samples import BAYS_4555, BLOCK, GLIDER, GUN, LWSS, cells_of, world_of

pytestmark = pytest.mark.usefixtures("compiled")

SHORTEST_LIFE = 12


def run_of(world, length):
    return tuple(itertools.accumulate(range(length - 1), lambda w, _: w.step(), initial=world))


def soup(seed, rule="B3/S23", edge="torus", size=(32, 32, 1), density=0.35):
    return random_world(parse_rule(rule), edge, size, density, seed)


def traced(trail, box=None, tracker=None):
    tracker = tracker or object_tracker()
    finish(tracker.follow(trail, box))
    return [tracker.layer(world) for world in trail]


def cells_by_object(layer):
    return {
        live: reference.as_dict(layer.cells.chosen(layer.owners == index))
        for index, live in enumerate(layer.objects)
    }


def lives(trail, layers):
    """For each object, its cells by generation."""
    found = defaultdict(dict)
    for world, layer in zip(trail, layers, strict=True):
        for live, cells in cells_by_object(layer).items():
            found[live][world.generation] = cells
    return found


def summary(layer):
    return {(o.code, o.name, frozenset(c.items())) for o, c in cells_by_object(layer).items()}


def census_summary(world):
    return {
        (row.code, row.name, frozenset(reference.as_dict(cells).items()))
        for row in census(world)
        for cells in row.objects
    }


def step_alone(cells, world, generation):
    """The next generation of these cells, with no others and no dead edge."""
    edge = "torus" if world.grid.wraps else "infinite"
    return reference.step(cells, world.rule, edge, world.size, generation)


def moved(cells, by, world):
    places = world.grid.locate(np.array(list(cells)) + by)
    return dict(zip(map(tuple, places.tolist()), cells.values(), strict=True))


def islands(cells, world):
    offsets, left = reference.neighbours(world.rule), set(cells)
    while left:
        island = [left.pop()]
        for cell in island:
            around = left.intersection(
                map(tuple, world.grid.locate(np.add(cell, offsets)).tolist())
            )
            island += around
            left -= around
        yield {cell: cells[cell] for cell in island}


@functools.cache
def kind_alone(shape, rule, parity):
    """What a shape is in empty space, if its period is at most 4."""
    cells, changed = dict(shape), False
    for age in range(1, 5):
        cells = reference.step(cells, rule, generation=parity + age - 1)
        if not cells:
            return None
        shift = np.subtract(min(cells), min(shape)[0])
        back = {(tuple(np.subtract(c, shift).tolist()), s) for c, s in cells.items()} == shape
        if back and not (rule.blinks and age % 2):
            return "spaceship" if shift.any() else "oscillator" if changed else "still"
        changed |= cells != dict(shape)
    return None


def check_against_brute_force(start, length):
    run = run_of(start, length + SHORTEST_LIFE)
    real = {world.generation: reference.as_dict(world.cells()) for world in run}
    trail = run[:length]
    layers = traced(trail)
    found = lives(trail, layers)
    owner = {(g, c): o for o, life in found.items() for g, cells in life.items() for c in cells}

    def follows(cells, generation, ages):
        for now in range(generation, generation + ages - 1):
            cells = step_alone(cells, start, now)
            if not cells.items() <= real[now + 1].items():
                return False
        return True

    def touches_unsettled(cells, generation):
        near = [isle for isle in islands(real[generation], start) if isle.keys() & cells.keys()]
        return any((generation, cell) not in owner for island in near for cell in island)

    for live, life in found.items():
        last = max(life)
        assert list(life) == list(range(live.since, last + 1))
        assert live.until == (None if last == trail[-1].generation else last)
        assert follows(life[live.since], live.since, SHORTEST_LIFE), "a fleck"
        for generation, cells in life.items():
            assert cells.items() <= real[generation].items()
            if live.kind != "still" and generation + 1 in life:
                assert step_alone(cells, start, generation) == life[generation + 1]
            if generation + live.period in life:
                assert moved(cells, live.displacement, start) == life[generation + live.period]
        latest = range(last + 1 - SHORTEST_LIFE, last + 1)
        is_crowded_out = all(g in life and touches_unsettled(life[g], g) for g in latest)
        if live.until is not None and follows(life[last], last, 2) and not is_crowded_out:
            heirs = {owner.get((last + 1, c)) for c in step_alone(life[last], start, last)}
            assert all(o and len(found[o][last + 1]) > len(life[last]) for o in heirs), "a stripe"

    for generation in (world.generation for world in trail):
        for island in islands(real[generation], start):
            xyz = np.array(list(island))
            if start.grid.wraps:
                start.grid.unwrap(xyz)
            places = map(tuple, (xyz - xyz.min(axis=0)).tolist())
            shape = frozenset(zip(places, island.values(), strict=True))
            kind = len(island) <= 12 and kind_alone(shape, start.rule, generation % 2)
            if not kind:
                continue
            # Objects that have come to touch stay themselves, so an island may hold several.
            for live in {owner.get((generation, cell)) for cell in island}:
                if live is None:
                    assert not follows(island, generation, SHORTEST_LIFE), "a missed object"
                elif found[live][generation] == island:
                    assert live.kind == kind
    return found


@pytest.mark.parametrize(("seed", "edge"), [(4, "torus"), (1, "dead"), (2, "infinite")])
@pytest.mark.desktop("the kernels' speed")
def test_kinds_in_a_soup_are_those_of_brute_force(seed, edge):
    found = check_against_brute_force(soup(seed, edge=edge).step(60), 60)
    assert len(found) > 4
    assert any(live.until for live in found)


@pytest.mark.parametrize("x", range(5, 13))
@pytest.mark.desktop("the kernels' speed")
def test_kinds_in_a_collision_are_those_of_brute_force(x):
    target = cells_of([BLOCK, "3o", "b2o$o2bo$b2o"][x % 3], x, 7)
    found = check_against_brute_force(world_of(GLIDER, target), 50)
    assert [live.name for live in found if live.since == 0].count("glider") == 1


@pytest.mark.parametrize(
    ("rule", "size", "density", "age"),
    [
        ("345/2/4", (24, 24, 1), 0.2, 100),
        ("B2/S34H", (24, 24, 1), 0.3, 100),
        ("B026/S1", (24, 24, 1), 0.03, 4),
        ("B0123478/S01234678", (32, 32, 1), 0.3, 60),
        ("B2-a/S12", (24, 24, 1), 0.15, 30),
        ("5766", (14, 14, 14), 0.3, 12),
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_kinds_under_other_rules_are_those_of_brute_force(rule, size, density, age):
    soups = [soup(seed, rule, size=size, density=density).step(age) for seed in range(1, 7)]
    found = [check_against_brute_force(start, 16) for start in soups]
    assert any(found)  # a soup may leave no object


@pytest.mark.parametrize("seed", range(1, 31))
@pytest.mark.desktop("the kernels' speed")
def test_kinds_in_brians_brain_are_those_of_brute_force(seed):
    """Its ships fly in convoys, touching each other and the chaos that follows them."""
    assert check_against_brute_force(soup(seed, "/2/3", density=0.2).step(40), 40)


@pytest.mark.parametrize("lead", range(11))
@pytest.mark.desktop("the kernels' speed")
def test_the_first_of_a_sort_is_found_though_it_is_free_for_one_generation_only(lead):
    """This ship comes free in generation 55. The lead moves the surveys past that moment."""
    layer = traced(run_of(soup(1, "/2/3", density=0.2).step(54 - lead), lead + 2))[-1]
    ship = {(19, 10, 0): 1, (20, 10, 0): 1, (19, 11, 0): 2, (20, 11, 0): 2}
    assert ship in cells_by_object(layer).values()


@pytest.mark.parametrize(("rle", "x"), [(BLOCK, 3), ("2o$obo$bo", 3), ("b2o$o2bo$b2o", 2)])
def test_an_object_keeps_its_identity_while_a_glider_brushes_past(rle, x):
    """They come so near that they share neighbours."""
    trail = run_of(world_of(GLIDER, cells_of(rle, x, 10)), 60)
    layers = traced(trail)
    assert len({live for layer in layers for live in layer.objects}) == 2
    assert {len(layer.cells) for layer in layers} == {trail[0].population}


def test_the_first_board_is_named_from_its_first_generation():
    trail = run_of(welcome(), 40)
    layers = traced(trail)
    lasting = [live for live in layers[0].objects if live in layers[-1].objects]
    assert sorted((live.name, live.period) for live in lasting if live.name != "glider") == [
        *[("galaxy", 8)] * 2,
        *[("lwss", 4)] * 3,
        ("pentadecathlon", 15),
        *[("pulsar", 3)] * 2,
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        e
        for e in entries()
        if e.kind in ("oscillator", "spaceship") and e.rule == LIFE and e.objects == 1
    ],
    ids=lambda pattern: pattern.id,
)
@pytest.mark.desktop("the kernels' speed")
def test_a_pattern_that_nobody_has_named_is_one_object_too(pattern):
    trail = run_of(world_of(pattern.cells.rotated()).step(pattern.period // 3), 31)
    layers = traced(trail, tracker=ObjectTracker([]))
    [live] = {live for layer in layers for live in layer.objects}
    assert (live.kind, live.period, live.name) == (pattern.kind, pattern.period, None)
    assert [len(layer.cells) for layer in layers] == [world.population for world in trail]


@pytest.mark.parametrize(
    ("seed", "rule", "size"),
    [
        (0, "B3/S23", (48, 48, 1)),
        (1, "B3/S23", (48, 48, 1)),
        (2, "B36/S125", (48, 48, 1)),
        (3, "B2/S34H", (48, 48, 1)),
        (4, "5766", (20, 20, 20)),
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_on_ash_the_objects_are_those_of_the_census(seed, rule, size):
    start = soup(seed, rule, size=size)
    settled = identify(start).since
    trail = run_of(start.step(max(0, settled - 30)), 60)
    expected = census_summary(trail[-1])
    assert expected
    assert UNIDENTIFIED not in {code for code, _name, _cells in expected}
    assert summary(traced(trail)[-1]) == expected
    assert summary(traced(trail[-1:])[0]) == expected


@pytest.mark.parametrize(
    ("seed", "rule", "edge", "size", "density"),
    [
        (852, "4766", "torus", (4, 10, 11), 0.3),  # a group that goes round the torus
        (6723, "4766", "torus", (6, 8, 12), 0.1),
        (1394, "B2-a/S12", "torus", (5, 10, 1), 0.3),
        (10243, "B2-a/S12", "torus", (24, 12, 1), 0.1),  # one that has no gap to cut it at
        (204, "B2-a/S12", "dead", (16, 4, 1), 0.2),  # a group that leans on the edge
        (858, "B368/S245", "torus", (11, 4, 1), 0.2),  # a phase that meets itself
        (1706, "B01468/S1", "dead", (12, 10, 1), 0.1),  # a phase that the edge cuts
        (517, "B026/S1", "torus", (14, 13, 1), 0.2),  # objects that touch in one phase
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_on_a_cramped_board_the_objects_are_those_of_the_census(seed, rule, edge, size, density):
    start = soup(seed, rule, edge, size, density)
    trail = run_of(start.step(identify(start).since), 20)
    for world, layer in list(zip(trail, traced(trail), strict=True))[-4:]:
        assert summary(layer) == {row for row in census_summary(world) if row[0] != UNIDENTIFIED}


@pytest.mark.parametrize("age", [0, 1])
def test_an_oscillator_is_found_at_once_though_one_phase_looks_like_still_lifes(age):
    trail = run_of(world_of("o$$bo", rule="B01468/S1").step(age), 30)
    layers = traced(trail)
    assert len(lives(trail, layers)) == 1
    assert list(map(summary, layers)) == list(map(census_summary, trail))


@pytest.mark.parametrize("gun", [e for e in entries() if e.kind == "gun"], ids=lambda e: e.id)
@pytest.mark.parametrize("turns", range(8))
@pytest.mark.desktop("the kernels' speed")
def test_a_gun_is_one_object_and_its_gliders_are_spaceships(gun, turns):
    cells = gun.cells.flipped() if turns >= 4 else gun.cells
    for _turn in range(turns):
        cells = cells.rotated()
    trail = run_of(world_of(cells).step(turns * 17), gun.period + 5)
    layers = traced(trail)
    assert [len(layer.cells) for layer in layers] == [world.population for world in trail]
    found = lives(trail, layers)
    [live] = [live for live in found if live.name != "glider"]
    assert (live.kind, live.name, live.period) == ("gun", gun.id, gun.period)
    assert len(found[live]) == len(trail)
    assert any(live.since > trail[0].generation for live in found)
    assert not any(live.until for live in found)


@pytest.mark.desktop("the kernels' speed")
def test_a_gun_fires_on_a_board_and_ends_when_it_is_wrecked():
    layers = traced(run_of(with_gun(welcome()), 200))
    [gun] = layers[0].objects
    assert all(gun in layer.objects for layer in layers)
    [gun] = traced(run_of(world_of(GUN, edge="torus", size=(40, 40, 1)), 300))[0].objects
    assert gun.kind == "gun"
    assert 100 < gun.until < 300


def test_objects_cross_the_seams_of_a_torus():
    size = (60, 50, 1)
    pieces = (
        cells_of(BLOCK, -1, -1),
        cells_of(LWSS, 3, 30),
        entry("pulsar").cells.moved((20, -6, 0)),
    )
    cells = Cells.at(Cells.joined(pieces).xyz % size)
    trail = run_of(world_of(cells, edge="torus", size=size), 30)
    for tracker in (object_tracker(), ObjectTracker([])):
        layers = traced(trail, tracker=tracker)
        assert len({live for layer in layers for live in layer.objects}) == 3
        assert [len(layer.cells) for layer in layers] == [world.population for world in trail]


def test_a_glider_flies_round_a_volume():
    layers = traced(run_of(world_of(BAYS_4555, rule="4555", edge="torus", size=(12, 12, 12)), 60))
    [live] = {live for layer in layers for live in layer.objects}
    assert (live.kind, live.name, live.since) == ("spaceship", "bays-4555-glider", 0)


@pytest.mark.desktop("the kernels' speed")
def test_a_volume_has_ships_that_fly_a_cell_a_generation():
    [layer] = traced((load("445").world.step(60),))
    assert any(live.period == 12 == max(map(abs, live.displacement)) for live in layer.objects)


def test_objects_far_apart_on_the_plane():
    far = 2**39
    [layer] = traced((world_of(cells_of(GLIDER, -far, far), cells_of("3o", far, -far)),))
    assert sorted(live.name for live in layer.objects) == ["blinker", "glider"]


@pytest.mark.desktop("the kernels' speed")
def test_a_still_life_that_is_overgrown_ends():
    world = world_of(BLOCK, cells_of("b2o$2o$bo", 16, 0), rule="B3/S12345", edge="infinite")
    layers = traced(run_of(world, 150))
    [block] = layers[0].objects
    assert block.until is not None


@pytest.mark.parametrize("edge", ["torus", "dead", "infinite"])
@pytest.mark.desktop("the kernels' speed")
def test_a_box_has_the_objects_that_reach_into_it(edge):
    start = world_of(soup(5, size=(60, 60, 1)).cells(), edge="torus", size=(60, 60, 1)).step(150)
    corners = [(-30, -30, 0), (400, 400, 0)]
    cells = Cells.joined([start.cells().moved(corner) for corner in corners])
    size = (700, 700, 1)
    cells = Cells.at(cells.xyz % size) if edge == "torus" else cells
    trail, box = run_of(world_of(cells, edge=edge, size=size), 80), Box((0, 0, 0), (25, 25, 1))
    for part, whole in zip(traced(trail, box), traced(trail), strict=True):
        reaching = {o for o in summary(whole) if box.holds([cell for cell, _s in o[2]]).any()}
        assert reaching <= summary(part) < summary(whole)
    assert reaching


def test_a_box_that_grows_keeps_the_objects_that_it_had():
    trail, tracker = run_of(world_of(BLOCK, cells_of("3o", 500, 0)), 5), object_tracker()
    [block] = traced(trail, Box((0, 0, 0), (9, 9, 1)), tracker)[-1].objects
    for layer in traced(trail, Box((0, 0, 0), (600, 9, 1)), tracker):
        assert len(layer.objects) == 2
        assert block in layer.objects


def test_tracing_in_pieces_gives_the_same_layers():
    trail, tracker, calls = run_of(soup(3).step(80), 30), object_tracker(), 1
    while not run_for(tracker.follow(trail), 0):
        assert tracker.layer(trail[-1]) is None
        calls += 1
    assert calls > len(trail)
    assert [summary(tracker.layer(w)) for w in trail] == [summary(x) for x in traced(trail)]


def test_a_trail_that_moves_on_keeps_its_layers_and_forgets_those_behind():
    run, tracker = run_of(soup(3).step(80), 50), object_tracker()
    expected, seen = traced(run), traced(run[:10], tracker=tracker)
    for first in range(1, 41):
        *kept, new = traced(run[first : first + 10], tracker=tracker)
        assert kept == seen[first:]
        assert tracker.layer(run[first - 1]) is None
        seen.append(new)
    assert list(map(summary, seen)) == list(map(summary, expected))
    assert len(lives(run, seen)) == len(lives(run, expected))


def test_objects_keep_their_identity_when_the_trail_jumps_or_goes_back():
    start, tracker = world_of(GLIDER, cells_of("3o", 20, -20)), object_tracker()
    objects = set(traced(run_of(start.step(50), 8), tracker=tracker)[0].objects)
    for first in (49, 47, 60, 3001, 2):
        trail = run_of(start.step(first), 8)
        run_for(tracker.follow(run_of(start.step(first + 3), 8)), 0)
        assert all(set(layer.objects) == objects for layer in traced(trail, tracker=tracker))
    assert {(live.since, live.until) for live in objects} == {(2, None)}


def test_going_back_before_a_crash_revives_the_objects():
    run, tracker = run_of(world_of(GLIDER, cells_of(BLOCK, 8, 8)), 40), object_tracker()
    objects = traced(run, tracker=tracker)[0].objects
    ends = [live.until for live in objects]
    assert all(ends)
    traced(run[:5], tracker=tracker)
    assert not any(live.until for live in objects)
    traced(run, tracker=tracker)
    assert [live.until for live in objects] == ends


@pytest.mark.parametrize(("seed", "edge"), [(4, "torus"), (1, "dead"), (2, "infinite")])
@pytest.mark.desktop("the kernels' speed")
def test_an_object_is_dated_as_if_it_had_been_watched_from_the_start(seed, edge):
    run, tracker = run_of(soup(seed, edge=edge), 150), object_tracker()
    watched, late = traced(run)[-1], traced(run[-1:], tracker=tracker)[0]
    dates = {frozenset(cells): live.since for live, cells in cells_by_object(watched).items()}
    assert late.objects
    for live, cells in cells_by_object(late).items():
        assert live.may_be_older
        finish(tracker.dating(live, run[0]))
        assert (live.since, live.may_be_older) == (dates[frozenset(cells)], False)


def test_a_ship_that_flies_into_view_is_not_taken_to_be_new():
    layers = traced(run_of(world_of(GLIDER), 200), Box((60, 60, 0), (9, 9, 1)))
    [glider] = layers[-1].objects
    assert glider.since > 100 and glider.may_be_older


@pytest.mark.desktop("the kernels' speed")
def test_another_run_is_traced_afresh():
    tracker = object_tracker()
    for world in (world_of(GLIDER), world_of(BLOCK), world_of(BLOCK, rule="B2/S", generation=3)):
        trail = run_of(world, 3)
        assert list(map(summary, traced(trail, tracker=tracker))) == list(
            map(summary, traced(trail))
        )


def test_a_full_library_starts_again(monkeypatch):
    monkeypatch.setattr("life3d.analysis.tracking.cycle_table._MOST_CELLS", 3)
    for layer in traced(run_of(world_of(GLIDER), 4), tracker=ObjectTracker([])):
        assert [live.kind for live in layer.objects] == ["spaceship"]


@needs_golly
@pytest.mark.desktop("the kernels' speed")
def test_nothing_within_a_cordership_gets_a_name_of_its_own():
    world = load(next(GOLLY.rglob("corderships.rle"))).world.step(960)
    for layer in traced(run_of(world, 3)):
        assert {live.kind for live in layer.objects} == {"spaceship"}
        assert sum(live.period == 96 for live in layer.objects) == 5
