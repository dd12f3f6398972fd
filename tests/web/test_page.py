"""The page as a pupil meets it, in Chromium with touch."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from life3d.catalog import load
from life3d.game import Game
from life3d.game.looks.look import Probe
from life3d.render.offscreen import Offscreen
from life3d.saves.links import write_link
from life3d.views.viewer import Viewer
from tests.web.browser import PHONE, TABLET, UPRIGHT
from tests.worlds import named, soup, viewer_of


def pose_of(tab):
    return tab.ask("vars(game.look.pose) | {'axes': 0, 'coordinates': 0}")


def screenshot(tab):
    hidden = "#cards, #words { visibility: hidden }"
    return np.asarray(Image.open(io.BytesIO(tab.page.locator("canvas").screenshot(style=hidden))))


def test_a_pupil_draws_plays_steps_back_and_undoes_by_touch(visit):
    tab = visit()
    tab.push("Free play", "24", "Reset", "Top view")
    tab.tap((3, 3))
    tab.push("Draw", within="#panel")
    tab.drag((tab.pixel(10, 12), tab.pixel(12, 12)))
    tab.drag((tab.pixel(12, 12), tab.pixel(10, 12)))  # a finger's stroke never erases
    assert (tab.cells, tab.counts) == ({(3, 3), (10, 12), (11, 12), (12, 12)}, (0, 4))
    tab.push("Preview")
    assert "Births 2" in tab.words() and "Deaths 3" in tab.words()
    tab.push("Step")
    assert (tab.cells, tab.counts) == ({(11, 11), (11, 12), (11, 13)}, (1, 3))
    tab.push("Fast")
    tab.push("Play", settle=False)
    tab.until(lambda: "Discovered: Blinker" in tab.words())
    tab.push("Stop", "Back to generation 0")
    tab.until(lambda: tab.push("Undo") or tab.counts == (0, 1))
    assert (tab.cells, tab.counts) == ({(3, 3)}, (0, 1))
    tab.push("Catalog", "Glider", within="#panel")
    tab.tap((15, 15))
    assert tab.counts == (0, 6)


def test_one_finger_turns_and_two_zoom_and_the_page_stays_put(visit):
    tab = visit("source=gosper-gun", PHONE)
    before, cells = pose_of(tab), tab.cells
    tab.drag(((100, 300), (200, 340)))
    turned = pose_of(tab)
    assert turned["azimuth"] == pytest.approx((before["azimuth"] - 30) % 360)
    tab.drag(((170, 300), (120, 300)), ((220, 300), (270, 300)))
    assert pose_of(tab)["distance"] == pytest.approx(turned["distance"] / 3, rel=0.01)
    box = tab.page.locator("nav").bounding_box()
    tab.drag(((170, box["y"] + 20), (50, 300)), ((220, box["y"] + 20), (350, 500)))
    assert tab.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert tab.cells == cells


def test_the_picture_turns_and_zooms_while_python_is_busy(visit):
    tab = visit("source=gosper-gun")
    first = screenshot(tab)
    # From now on the worker takes no message, as if Python were stuck in a long step.
    tab.worker.evaluate("heard = self.onmessage; held = []; self.onmessage = e => held.push(e); 0")
    tab.drag(((300, 400), (500, 460)), settle=False)
    tab.drag(((360, 410), (340, 410)), ((410, 410), (430, 410)), settle=False)
    tab.next_frame()
    foreseen = screenshot(tab)
    tab.worker.evaluate("self.onmessage = heard; held.forEach(heard)")
    tab.settle()

    def cubes(picture):
        return picture[..., 1] > 140

    def overlap(one, other):
        return (cubes(one) & cubes(other)).sum() / (cubes(one) | cubes(other)).sum()

    assert overlap(foreseen, first) < 0.2
    assert overlap(foreseen, screenshot(tab)) > 0.6


def test_keys_work_at_once_and_typing_in_a_field_fires_none(visit):
    tab = visit("source=glider", has_touch=False, is_mobile=False)
    for key in "n", "n", "N", "b":
        tab.page.keyboard.press(key)
    tab.settle()
    assert tab.counts == (2, 5)
    tab.button("Study").click()
    tab.page.get_by_label("Go to generation").press_sequentially("nonsense\n")
    tab.settle()
    assert tab.counts == (2, 5) and tab.page.get_by_role("alert").is_visible()
    tab.page.get_by_label("Go to generation").fill("1e3")
    tab.page.keyboard.press("Enter")
    tab.settle()
    assert tab.counts == (1000, 5)
    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("F1")
    tab.settle()
    assert tab.counts == (0, 5) and "Ctrl+Z" in tab.words("dialog")


def test_long_work_is_cancelled(visit):
    tab = visit("source=gosper-gun")
    tab.push("Study")
    tab.page.get_by_label("Go to generation").fill("900000")
    tab.push("Go", settle=False)
    tab.until(lambda: "/ 900,000" in tab.words())
    tab.push("Cancel", within="#progress-card")
    assert 0 < tab.counts[0] < 900_000


def test_soups_end_with_the_desktops_cells(visit):
    tab = visit()
    for world in (
        soup((64, 64, 1)),
        soup((40, 30, 1), "klein", rule="B36/S23"),
        soup((33, 20, 1), "dead", rule="345/2/4"),
        soup((14, 14, 14), rule="4555", density=0.3),
        load("acorn").world,
    ):
        game = Game(world)
        game.go_to(150)
        tab.links_to(f"board={write_link(game, 1)}")
        cells = tab.ask("(game.world.cells().xyz.tolist(), game.world.cells().states.tolist())")
        assert cells == [game.world.cells().xyz.tolist(), game.world.cells().states.tolist()]
        assert tab.counts == (150, game.world.population)


_PROBE = Probe(tool="descendants", cell=[1, 1], generation=0)
_LOOKS = [
    lambda: viewer_of(soup((16, 16, 1)), preview=True, trails=True),
    lambda: viewer_of(soup((64, 64, 1)), "tower", 40, colour="time", theme="light"),
    lambda: viewer_of(named("r-pentomino"), "tower", 30, probe=_PROBE, colour_blind=True),
    lambda: viewer_of(soup((48, 16, 1)), "surface", shape="sphere", preview=True),
    lambda: viewer_of(soup((48, 16, 1), "klein"), "surface", theme="light"),
    lambda: viewer_of(soup((20, 20, 20), rule="4555", density=0.2), cutaway=True),
]


def test_the_picture_is_the_windows(visit):
    tab = visit("", (900, 600))
    for make in _LOOKS:
        game = make().game
        tab.links_to(f"board={write_link(game, 0.01)}")
        tab.until(lambda: tab.ask("session.picture.is_fine"))
        tab.settle()
        page = screenshot(tab)[..., :3].astype(int)
        game.set_look(colour_blind=tab.ask("game.look.colour_blind"))
        viewer = Viewer(game, page.shape[1], page.shape[0])
        viewer.obey()
        with Offscreen(page.shape[1], page.shape[0]) as screen:
            frame = viewer.compose()
            window = screen.picture(replace(frame, labels=(), legend=()))
        assert np.abs(page - np.asarray(window)).mean() < 3, game.look
        assert np.abs(page - np.asarray(window)[:, ::-1]).mean() > 3


@pytest.mark.parametrize("size", [TABLET, UPRIGHT, (360, 640), (844, 390)])
def test_every_control_is_large_named_and_whole(visit, size):
    tab = visit("source=gosper-gun&view=tower", size)
    faults = """() => [...document.querySelectorAll("#layout :is(button, input, select)")]
        .filter(control => control.offsetParent)
        .filter(control => control.offsetWidth < 44 || control.offsetHeight < 44
            || control.scrollWidth > control.clientWidth + 1
            || control.getBoundingClientRect().right > innerWidth
            || !(control.ariaLabel || control.innerText || control.labels[0]?.innerText))
        .map(control => control.outerHTML)"""
    for language in "en", "ja":
        for page in "learn", "patterns", "view", "study", "file", "build", "share":
            tab.page.locator(f"nav [data-id={page}]").tap()
            tab.settle()
            assert tab.page.evaluate(faults) == []
        tab.page.keyboard.press("Escape")
        if language == "en":
            if size[0] < 420:  # where the tabs have no room for the switch
                tab.push("View", "Settings")
            tab.push("日本語")
            assert tab.page.evaluate("document.documentElement.lang") == "ja"


@pytest.mark.parametrize("id", ["wireworld", "orbium", "snowflake"])
def test_the_other_families_of_rules_run_as_on_the_desktop(visit, id):
    world = load(id).world
    tab = visit(f"board={write_link(Game(world), 1)}")
    tab.push("Step", "Step", "Step", "Tower")
    assert tab.ask("game.world.to_array().tolist()") == world.step(3).to_array().tolist()


def test_an_experiment_gives_the_desktops_trials_and_a_picture_to_hand_in(visit):
    tab = visit("source=epidemic")
    tab.push("Experiment")
    tab.page.get_by_label("Trials at each value").fill("1")
    tab.page.keyboard.press("Enter")
    tab.push("Run the experiment", settle=False)
    with tab.page.expect_download() as download:
        tab.push("Save the plot")
    with Image.open(download.value.path()) as picture:
        assert picture.size == (1560, 1140)
    value, seed, counts, _reaches = tab.ask("app.lab.results.trials[8]")
    ours = named("epidemic", seed=seed, parameters={"immunity": value}).step(400)
    assert counts[1:] == ours.state_counts[1:]
    plot = tab.page.get_by_alt_text("Plot of the experiment")
    box = plot.bounding_box()
    plot.tap(position={"x": box["width"] - 20, "y": box["height"] - 40})
    tab.until(lambda: tab.ask("game.world.rule.seed") == seed)
