"""Slow work shows its progress, can be cancelled, and leaves the board whole."""

import threading
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QListWidget

from life3d.app.commands.opening import open_path
from life3d.catalog import place
from life3d.engine import Clip
from life3d.formats import pattern_text, read_pattern
from life3d.game import commands, probing
from tests.worlds import contents, places, soup, world_of

ENDLESS = 'version = 1\nsource = "random"\nrule = "Seeds"\nedge = "infinite"\nskip = 20000'
WIDE = {"size": (48, 12, 1)}


@pytest.fixture
def opening(start, tmp_path):
    (tmp_path / "a.toml").write_text(ENDLESS)
    life = start(soup())
    life.app.perform(lambda: open_path(life.app, tmp_path / "a.toml"))
    life.until(lambda: life.app.opening.progress.share > 0 and life.card("progress"))
    return life


@pytest.mark.parametrize(
    "cancel", [lambda life: life.press("Esc"), lambda life: life.push("Cancel")]
)
def test_opening_a_slow_scene_is_cancelled(opening, cancel):
    cancel(opening)
    assert contents(opening.world) == contents(soup())


def test_quitting_meanwhile_leaves_no_thread(opening):
    opening.close()
    assert not [t for t in threading.enumerate() if t.name == "life3d-job"]


@pytest.fixture
def slow(start, monkeypatch):
    """Two blocks, the left one selected. No edit ends until `life.go_on()`."""
    life = start(world_of([(0, 0), (1, 0), (0, 1), (1, 1), (5, 5), (6, 5), (5, 6), (6, 6)], **WIDE))
    life.app.perform(lambda: life.game.editor.select((0, 0, 0), (1, 1, 0)))
    allowed, onto = threading.Event(), Clip.onto
    monkeypatch.setattr("life3d.game.editing.editor.MANY_CELLS", 0)

    def held_up(*arguments):
        assert allowed.wait(60)
        return (yield from onto(*arguments))

    monkeypatch.setattr(Clip, "onto", held_up)
    life.go_on = lambda: (allowed.set(), life.until(lambda: not life.app.is_editing))
    yield life
    allowed.set()


def left_block(world):
    return min(x for x, y in places(world) if y == 0)


def test_keys_that_come_while_a_large_selection_moves_all_count(slow):
    slow.press(*["R"] * 4, *["Right"] * 36, settle=False)
    slow.go_on()
    slow.settle()
    slow.push("Done")
    assert (left_block(slow.world), slow.world.population) == (36, 8)
    assert len(slow.game.editor.history.past) == 2  # opening it, and the move


def test_what_follows_a_slow_edit_waits_for_it(slow):
    slow.press("Right", "K", "Ctrl+C", "Ctrl+Z", "Ctrl+Y", settle=False)
    slow.click_at(slow.pixel(30, 8))
    slow.go_on()
    assert (left_block(slow.world), slow.world.population) == (1, 9)
    assert left_block(place(read_pattern(QApplication.clipboard().text())).world) == 1


def test_quit_waits_for_the_edits(slow, start):
    slow.press("Right", "Right", "Ctrl+Q", settle=False)
    slow.window.close()
    assert slow.window.isVisible()
    slow.go_on()
    slow.until(slow.window.isHidden)
    assert left_block(start().world) == 2


@pytest.mark.parametrize(
    "cancel", [lambda life: life.press("Esc"), lambda life: life.push("Cancel")]
)
def test_slow_edits_are_cancelled_at_once(slow, cancel):
    slow.press("Right", "Right", settle=False)
    slow.until(lambda: slow.card("progress"))
    cancel(slow)
    slow.go_on()
    assert left_block(slow.world) == 0


def test_a_large_soup_is_pasted_and_turned(start):
    world = soup((900, 700, 1), "infinite")
    life = start(world_of(edge="infinite"))
    QApplication.clipboard().setText(pattern_text(world))
    life.press("Ctrl+V", "R", "Return")
    assert np.array_equal(life.world.to_array(), np.rot90(world.to_array(), -1))


def test_a_probe_is_traced_on_the_worker_and_can_be_given_up(start, monkeypatch):
    life = start(soup((300, 300, 1)), view="tower", look={"colour": "time", "labels": False})
    life.game.head_for(63)
    life.settle()
    monkeypatch.setattr("life3d.app.play.player._REPORT_SECONDS", 0)  # as in a very large tower
    commands.take_tool(life.game, "what-if")
    life.app.perform(lambda: probing.probe_at(life.game, (5, 5, 0), 0))
    assert life.game.tracing
    life.press("Esc")
    assert life.game.probe is None
    life.app.perform(lambda: probing.probe_at(life.game, (5, 5, 0), 0))
    life.settle()
    assert list(life.game.probe.through(life.game.timeline.trail)) == list(range(64))


def test_a_puzzle_file_opens_as_puzzles(start):
    life = start(soup())
    life.press("Ctrl+O")
    life.answer_dialog(Path(__file__).parents[1] / "learn/samples/puzzles-v1.toml")
    listing = life.control("Puzzles", QListWidget)
    rows = [listing.item(row).text() for row in range(5)]
    assert (rows[0], rows[1], rows[4]) == ("From your teacher", "ボート", "On the board")
