"""Labels are few and calm, and point at what they name."""

import itertools

import numpy as np
import pytest

from life3d.analysis import LiveObject
from life3d.catalog import starters
from life3d.game import probing
from life3d.game.looks.look import OwnLabel
from life3d.i18n import set_language
from life3d.learn.course import FIRST_LESSON, shipped_course
from life3d.views.drawing.projection import Ray
from life3d.views.marks.highlights import Attention
from life3d.views.object_names import detail_of, lifetime_of, name_of
from tests.worlds import named, soup, viewer_of


def plates_of(frame, size):
    from life3d.render.words import labels  # which imports Pillow

    return labels.plates_of(frame, size)


def names(frame):
    return [label for label in frame.labels if label.style == "name"]


def words_of(viewer, frame):
    return {
        label.text: viewer.projection.project(np.add(label.at, frame.origin)) + label.offset
        for label in names(frame)
    }


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", {"Gosper glider gun", "Glider"}), ("ja", {"グライダー銃", "グライダー"})],
)
def test_a_gun_and_its_gliders_get_one_label_each(language, expected):
    set_language(language)
    viewer = viewer_of(named("gosper-gun"), "tower", 120, labels=True)
    assert sorted(label.text for label in names(viewer.compose())) == sorted(expected)


@pytest.mark.parametrize("turn", [0, 70, 160, 250])
@pytest.mark.desktop("Pillow")
def test_labels_point_at_what_is_seen_and_do_not_overlap(turn):
    viewer = viewer_of(starters.welcome(), "tower", 50, labels=True)
    viewer.rig.orbit(turn, 0)
    frame = viewer.compose()
    count = len(names(frame))
    assert 4 <= count <= 7
    for label in names(frame):
        ray = Ray.toward(viewer.projection.pose.eye, np.add(label.at, frame.origin))
        assert name_of(viewer.objects.owner(*viewer.view.cube_at(frame, ray))) == label.text
    plates = plates_of(frame, (800, 600))[-count - 1 :]  # the names, and the legend
    boxes = [np.add(p.image.getbbox(), (p.left, p.top) * 2) for p in plates]
    for one, other in itertools.combinations(boxes, 2):
        assert (np.minimum(one, other)[2:] - np.maximum(one, other)[:2]).min() <= 4  # of halo


@pytest.mark.parametrize("view", ["board", "tower"])
@pytest.mark.desktop("the kernels' speed")
def test_words_do_not_jump_while_the_world_plays(view):
    viewer = viewer_of(starters.welcome(), view, 64, labels=True)
    before, stayed = words_of(viewer, viewer.compose()), 0
    for generation in range(65, 95):
        viewer.game.go_to(generation)
        now = words_of(viewer, viewer.compose())
        for text in now.keys() & before.keys():
            assert np.linalg.norm(now[text] - before[text]) < 30
            stayed += 1
        before = now
    assert stayed > 3 * 30


def test_a_scenes_own_labels_need_no_others():
    own = [OwnLabel(en="<b>Ours</b>", object="glider"), OwnLabel(en="Here", place=[5, 5])]
    viewer = viewer_of(named("gosper-gun"), generation=60, label=own)
    assert {label.text for label in names(viewer.compose())} == {"<b>Ours</b>", "Here"}


def test_in_a_spotlight_only_the_lit_object_is_named():
    viewer = viewer_of(starters.welcome(), "tower", 20, labels=True)
    viewer.compose()
    layer = viewer.objects.layer(viewer.game.world)
    pulsars = [index for index, thing in enumerate(layer.objects) if thing.name == "pulsar"]
    assert len(pulsars) == 2
    for index in pulsars:
        cell = layer.cells.xyz[layer.owners == index][0]
        probing.spotlight(viewer.game, (tuple(cell.tolist()), 20))
        (label,) = names(frame := viewer.compose())
        assert np.abs(np.add(label.at, frame.origin) - cell)[:2].max() < 15


@pytest.mark.parametrize(
    ("displacement", "period", "words"),
    [
        ((1, -1, 0), 4, "1 cell in 4 generations"),
        ((0, -2, 0), 4, "2 cells in 4 generations"),
        ((0, 1, 0), 1, "1 cell in each generation"),
        ((-1, 2, 0), 8, "2 cells forward and 1 sideways in 8 generations"),
        ((1, 2, -1), 8, "(2, 1, 1) cells in 8 generations"),
    ],
)
def test_a_ships_label_tells_all_of_its_way(displacement, period, words):
    assert detail_of(LiveObject("spaceship", period, displacement, "", None, 0)) == words


def lifetimes_in_the_lowest_layer(viewer):
    """What is said of each object there when it is pointed at."""
    viewer.compose()
    lowest = viewer.game.layers[0]
    layer, said = viewer.objects.layer(lowest), set()
    for index, thing in enumerate(layer.objects):
        cell = tuple(layer.cells.xyz[layer.owners == index][0].tolist())
        viewer.attend = lambda _frame, cell=cell: Attention(cube=(cell, lowest.generation))
        viewer.compose()
        said.add((thing.name, lifetime_of(thing)))
    return said


def test_an_object_that_is_older_than_the_tower_is_dated_from_its_beginning(compiled):
    viewer = viewer_of(named("gosper-gun"), "tower", 112)
    assert viewer.game.layers[0].generation == 49
    assert lifetimes_in_the_lowest_layer(viewer) == {
        ("gosper-gun", "from generation 0 until now"),
        ("glider", "from generation 15 until now"),
        ("glider", "from generation 45 until now"),
    }


def test_in_a_run_too_long_to_go_through_again_the_date_is_only_a_bound(compiled):
    viewer = viewer_of(named("blinker"), "tower", 10**6, layers=2)
    assert lifetimes_in_the_lowest_layer(viewer) == {
        ("blinker", "from generation 999,999 or earlier, until now")
    }


@pytest.mark.parametrize(
    ("view", "detail"), [("board", "never changes"), ("tower", "stays: a pillar")]
)
def test_only_a_lesson_has_subtitles(view, detail):
    block = named("block", size="16x16")
    viewer = viewer_of(block, view, 9, labels=True)
    assert [label.detail for label in names(viewer.compose())] == [""]
    for id, expected in ((FIRST_LESSON, detail), ("still-4", "")):
        shipped_course().begin(viewer.game, id)
        viewer.game.exercise.generations, viewer.game.exercise.stage = None, block.grid.box
        viewer.game.begin_exercise(viewer.game.exercise, block, view=view, labels=True)
        viewer.game.go_to(9)
        viewer.obey()
        assert [label.detail for label in names(viewer.compose())] == [expected]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (720, 1280)])
@pytest.mark.parametrize("view", ["board", "tower", "doughnut"])
@pytest.mark.desktop("Pillow")
def test_at_the_usual_fit_no_label_or_legend_lies_on_a_cube(view, size, language):
    set_language(language)
    viewer = viewer_of(soup((64, 48, 1)), view, 70, labels=True, colour="kind")
    viewer.rig.resize(*size)
    frame = viewer.compose()
    assert names(frame)
    x, y = viewer.projection.project(frame.glyphs().centres + frame.origin).T
    for plate in plates_of(frame, size)[-len(names(frame)) - 1 :]:
        left, top, right, bottom = plate.box
        assert not ((x > left) & (x < right) & (y > top) & (y < bottom)).any()


@pytest.mark.desktop("Pillow")
def test_the_legend_makes_room_for_a_long_title():
    viewer = viewer_of(named("gosper-gun"), "tower", 60, labels=True)
    viewer.rig.resize(1280, 720)
    assert viewer.compose().legend_rows == 1
    viewer.covered = ((20, 20, 960, 90),)
    assert plates_of(viewer.compose(), (1280, 720))[-1].left > 960
