"""When the page cannot run, it says why and offers a way on."""

import pytest

from life3d.game import Game
from life3d.saves.links import write_link
from tests.web.browser import Host, Tab, hosting
from tests.worlds import soup


def sentence(tab):
    tab.page.locator("#again").wait_for()
    return tab.words("#news")


@pytest.mark.parametrize("part", ["page", "worker", "python", "libraries"])
def test_a_failed_download_is_told_and_tried_again(site_folder, new_device, part):
    failing = [part]

    class Flaky(Host):
        def copyfile(self, source, output):
            is_cut = failing and f"/parts/{part}-" in self.path
            output.write(source.read(5000 if is_cut else -1))

    tab = Tab(new_device(locale="ja"))
    with hosting(site_folder, Flaky) as address:
        tab.page.goto(f"{address}#source=glider")
        assert "読み込めませんでした" in sentence(tab)
        if part == "libraries":
            failing.clear()
            with tab.page.expect_navigation():
                tab.page.locator("#again").tap()
            assert tab.wait_for_start().counts == (0, 5)


def test_a_browser_without_webgl_is_told(site, new_device):
    tab = Tab(new_device())
    tab.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    tab.page.goto(site)
    assert "WebGL 2" in sentence(tab)


def test_a_lost_context_is_told_and_the_picture_comes_back(visit):
    tab = visit("source=pulsar")
    tab.until(lambda: tab.ask("session.picture.is_fine"))
    tab.settle()
    canvas = tab.page.locator("canvas")
    before = canvas.screenshot()
    canvas.evaluate("c => (lose = c.getContext('webgl2').getExtension('WEBGL_lose_context'), 0)")
    tab.page.evaluate("lose.loseContext()")
    assert "stopped drawing" in sentence(tab)
    tab.page.evaluate("lose.restoreContext()")
    tab.until(lambda: canvas.screenshot() == before)


def test_the_page_asks_only_its_own_folder(site, new_device):
    tab, requests = Tab(new_device()), []
    tab.page.context.on("request", lambda request: requests.append(request.url))
    tab.open(site).push("Patterns", "Share")
    assert len(requests) > 7
    assert [url for url in requests if not url.startswith((site, "data:"))] == []


def test_a_driver_that_refuses_the_voxel_walk_gets_glyphs(site, new_device):
    tab = Tab(new_device())
    tab.page.add_init_script("""
        const load = WebGL2RenderingContext.prototype.shaderSource;
        WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
            load.call(this, shader, text.includes("farWall") ? "nonsense" : text);
        };
    """)
    tab.open(f"{site}#board={write_link(Game(soup((128, 128, 1))), 1)}")
    tab.until(lambda: tab.ask("session.picture.shading.drawer") == "glyphs")
    assert tab.page.locator("#cover").is_hidden()


_USES_CASTS = """() => {
    const { HEAP32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: at, error } = pyodide._module;
    return [HEAP32[(__PyRuntime + HEAP32[at / 4]) / 4] !== 0, typeof error !== "symbol"];
}"""


@pytest.mark.parametrize(("name", "casts"), [("Version/18.4", False), ("Chrome/140.0", True)])
def test_an_ipad_runs_python_without_the_casts_that_crash_it(visit, name, casts):
    tab = visit("source=glider", user_agent=f"Mozilla/5.0 (Macintosh) {name} Safari/605.1.15")
    tab.push("Step")
    assert tab.counts == (1, 5)
    assert tab.worker.evaluate(_USES_CASTS) == [casts, casts]
