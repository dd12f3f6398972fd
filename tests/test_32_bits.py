"""Answers are the same in Pyodide, where numpy's default integer wraps at 2**31."""

import zlib

import numpy as np
import pytest

from life3d.analysis import identify
from life3d.catalog import census, object_tracker, place
from life3d.catalog.soup import cube_of_soup
from life3d.engine import LIFE, PLANE, Box, Cells, Clip, make_world
from life3d.engine.cells import distinct
from life3d.formats import pattern_text, read_pattern
from life3d.formats.about import UNTITLED
from life3d.formats.codecs import macrocell
from life3d.jobs import finish
from tests.engine.samples import BLOCK, GLIDER, cells_of, world_of
from tests.worlds import named, viewer_of

far_out = pytest.mark.parametrize("far", [2**31 - 12, 2**31 - 2, -(2**31), 2**32 - 4, 2**40 - 999])


def glider_and_block(far):
    return world_of(cells_of(GLIDER, far + 8, far + 8), cells_of(BLOCK, far, far))


def checksum(cells):
    return zlib.crc32(cells.in_reading_order().xyz.tobytes())


def test_a_seed_gives_the_same_soup_and_the_same_future_everywhere():
    soup = named("random", size="100x70", seed=2**40 + 1)
    plane = named("random", size="100x70", edge="infinite", seed=7)
    starts = [soup.cells(), named("445", seed=3).cells(), cube_of_soup(9, (20, 20, 20), 0.4, 2, 5)]
    futures = [soup.step(50).cells(), plane.step(50).cells()]
    assert [checksum(cells) for cells in starts] == [3945185339, 426860456, 869571681]
    assert [checksum(cells) for cells in futures] == [3493923275, 1178021011]
    assert plane.fingerprint() == (3513, 3856174011613744934, 6495800020250588923)


def test_a_board_lists_its_cells_as_int64():
    assert named("glider", size="9x9").cells().xyz.dtype == np.int64


def test_many_far_flung_places_are_put_in_order():
    places = np.arange(50_000, dtype=np.int64)[:, None] * (-(2**24), 2**24)
    assert np.array_equal(distinct(places[::-1])[0], places)


@far_out
def test_a_far_world_is_written_and_read(far):
    world = glider_and_block(far).edited(Cells.at([(0, 0, 0)]))
    for text in pattern_text(world), macrocell.write(world, UNTITLED):
        assert place(read_pattern(text)).world.same_cells(world)


def test_a_position_in_a_tube_counts_from_its_middle_without_wrapping():
    text = f"#CXRLE Pos=0,{2**31 - 1}\nx = 1, y = 1, rule = B3/S23:T0,8\no!"
    assert read_pattern(text).cells.places == {(0, 2**31 + 3, 0)}


@far_out
def test_a_far_world_has_the_same_fate_and_objects(far):
    world = glider_and_block(far)
    assert identify(world).kind == "scattered"
    assert {row.name for row in census(world)} == {"block", "glider"}
    tracker = object_tracker()
    finish(tracker.follow((world,), world.bounds))
    assert {thing.name for thing in tracker.layer(world).objects} == {"block", "glider"}


def test_a_census_of_chaos_that_lies_far_apart():
    world = world_of("4o", cells_of("4o", 2**35, 2**35), cells_of(BLOCK, -(2**31), -(2**31)))
    assert sum(len(cells) for row in census(world) for cells in row.objects) == 12


@far_out
def test_a_far_selection_is_turned_as_a_near_one_is(far):
    def turned(corner):
        clip = finish(Clip.cut(glider_and_block(corner), Box((corner, corner, 0), (20, 12, 1))))
        clip = finish(clip.reoriented("clockwise"))
        return finish(clip.onto(make_world(Cells.at([]), LIFE, PLANE))).cells()

    assert turned(far).same_as(turned(0).moved((far, far, 0)))


@far_out
@pytest.mark.parametrize("view", ["board", "tower"])
def test_a_far_world_is_drawn_as_a_near_one_is(far, view):
    def drawn(corner):
        viewer = viewer_of(glider_and_block(corner), view, 4, colour="kind", labels=True)
        frame = viewer.compose()
        glyphs = frame.glyphs()
        centres = glyphs.centres + np.array(frame.origin, float)
        assert viewer.projection.holds(viewer.projection.project(centres)).all()
        return sorted(np.hstack([centres - (corner, corner, 0), glyphs.colours]).round(2).tolist())

    assert drawn(far) == drawn(0)
