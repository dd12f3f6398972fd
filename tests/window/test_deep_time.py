"""Going far, as a hobbyist would: Go to, the step size, the stride, and a macrocell file."""

import pytest

from life3d.catalog import load
from tests.worlds import named

pytestmark = pytest.mark.usefixtures("compiled")


def test_go_to_finds_the_breeder_and_shows_its_population_in_full(start, tmp_path):
    life = start(named("breeder"))
    life.page("Study")
    life.type("Go to generation", "2^100")
    population = 2092367245128893587945263142142763740769066922547198702081
    assert (life.world.generation, life.world.population) == (2**100, population)
    assert "2.09e57" in life.texts()
    assert str(population) in life.control("Exact counts").toPlainText().replace(" ", "")
    life.until(lambda: life.chart.series[1].points[-1:, 1].tolist() == [1])
    view, projection = life.app.viewer.view, life.app.viewer.projection
    corners = projection.project(
        view.coordinates.points([life.world.bounds.corner, life.world.bounds.end])
    )
    assert ((corners > 0) & (corners < (projection.width, projection.height))).all()
    assert corners[1, 0] - corners[0, 0] > projection.width / 3

    life.push("Count objects")
    assert "up to 2,000,000 cells" in life.notice
    life.press("Ctrl+S", settle=False)
    life.answer_dialog(tmp_path / "far.mc")
    again = load(tmp_path / "far.mc").world
    assert again.generation == 2**100 and again.same_cells(life.world)


def test_steps_have_the_size_that_was_typed_or_double(start):
    life = start(named("gosper-gun"))
    life.push("Other speeds")
    life.type("Step size", "1e3")
    life.push("Step", "Step")
    assert life.world.generation == 2000
    life.press("/")
    life.push("Step")
    assert life.world.generation == 2500
    life.type("Step size", "1,5")
    assert "not a whole number" in life.notice and life.game.look.step == 500

    seen = set()
    life.window.viewport.drawn.connect(lambda: seen.add(life.world.generation))
    life.push("Doubling", "Fastest")
    life.press("Space", settle=False)
    life.until(lambda: life.world.generation > 10**9)
    life.press("Space")
    assert seen <= {2500 * 2**n for n in range(200)}


def test_a_stride_fills_the_tower_and_whole_run_reaches_the_start(start):
    life = start(named("breeder"))
    life.push("Tower")
    life.page("View")
    assert "need a stride of 1" not in life.texts()
    life.type("Stride", "2^24")
    assert "need a stride of 1" in life.texts()
    assert life.control("Stride").text() == "2^24"
    for barred in ("Names", "What if"):
        life.push(barred)
        assert "need a stride of 1" in life.notice and life.game.tool == "orbit"
        life.app.perform(life.app.clear)
    assert [world.generation for world in life.game.layers] == [n << 24 for n in range(64)]
    life.page("Study")
    life.type("Go to generation", "1e12")
    life.page("View")
    life.push("Whole run")
    layers = life.game.layers
    assert (len(layers), layers[0].generation, layers[-1].generation) == (64, 0, 10**12)


def test_a_flat_tower_offers_a_stride_and_an_edit_says_that_the_count_restarts(start):
    life = start(named("breeder"))
    life.page("Study")
    life.type("Go to generation", "1e9")
    life.push("Tower")
    assert "thin sheet" in life.notice
    life.push("Whole run")
    assert life.game.stride == 16_000_000 and "Stride 16,000,000" in life.texts()
    life.push("Board")
    life.click_at(life.window.viewport.rect().center())
    assert life.world.generation == 10**9 and "Zoom in" in life.notice
    life.press("Return")
    assert life.world.generation == 0 and "back to generation 1,000,000,000" in life.notice
