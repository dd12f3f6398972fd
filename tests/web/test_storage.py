"""A pupil's work outlasts the tab, and the site outlasts the network."""

import json
from pathlib import Path

import pytest

from life3d.web.site.site import site_files, write_site
from tests.web.browser import Host, Tab, hosting

SAMPLES = Path(__file__).with_name("samples")
_BOARDS = "sorted(board.label.population for board in app.records.my_boards.boards())"
_DROP_CONNECTION = """() => {  // as Safari does to a tab in the background
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...given);
    };
}"""


def draw(tab, count):
    tab.push("File", "New board", "Top view")
    tab.tap(*((10 + 4 * index, 30) for index in range(count)))
    assert tab.counts == (0, count)


def wait_a_moment(tab):
    """No pupil closes a tab sooner after a tap. A busy machine's delays are not counted."""
    for _turn in range(4):
        tab.page.wait_for_timeout(100)
        tab.ask("game.playing")


def test_boards_outlast_a_reload_a_second_tab_and_a_closed_tab(visit, site):
    first = visit("source=glider")
    first.push("Step")
    wait_a_moment(first)
    assert first.reload().counts == (1, 5), "the link is not opened over what became of it"
    first.push("Build", "64")
    draw(first, 2)
    wait_a_moment(first)
    second = Tab(first.page.context).open(site)
    assert second.counts == (0, 2)
    second.push("Top view")
    second.tap((40, 40))
    wait_a_moment(second)
    first.page.bring_to_front()
    first.worker.evaluate(_DROP_CONNECTION)
    first.page.evaluate("window.onfocus()")  # which a browser with no window never calls
    first.until(lambda: 3 in first.ask(_BOARDS))
    first.tap((40, 20), (44, 20))
    wait_a_moment(first)
    first.page.close()
    second.page.close()
    third = Tab(first.page.context).open(site)
    assert third.counts == (0, 4)
    assert third.ask(_BOARDS)[:2] == [3, 4]


@pytest.mark.parametrize(
    ("error", "words"), [("QuotaExceeded", "no room"), ("Security", "not keep")]
)
def test_work_that_the_browser_will_not_keep_goes_into_a_file(visit, tmp_path, error, words):
    tab = visit("lesson=still-4")
    refusal = f"throw new DOMException('', '{error}Error')"
    tab.worker.evaluate(f"IDBDatabase.prototype.transaction = () => {{ {refusal} }}; 0")
    tab.tap(*tab.ask("game.exercise.puzzle.solution.xyz[:, :2].tolist()"))
    tab.push("Check", "Back to the free board")
    draw(tab, 3)
    tab.until(lambda: words in tab.words())
    with tab.page.expect_download() as download:
        tab.push("Save all my work…", within="#unsaved-card")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    other = visit()
    draw(other, 1)
    for _twice in range(2):
        with other.page.expect_file_chooser() as chooser:
            other.push("Open…")
        chooser.value.set_files(file)
        other.until(lambda: "now here too" in other.words())
        other.push("Close")
    wait_a_moment(other)
    assert other.reload().counts == (0, 3)
    assert other.ask(_BOARDS) == [1, 3]
    assert other.ask("(list(game.preferences.solved), game.preferences.attempts)") == [
        ["still-4"],
        {"still-4": 1},
    ]


def test_storage_of_version_1_opens(new_device, site):
    """The sample lists the records of the database: path, data as hex, and time written."""
    tab = Tab(new_device())
    tab.page.goto(site + "licences/")
    tab.page.evaluate(
        """records => new Promise(done => {
            const request = indexedDB.open("life3d", 1);
            request.onupgradeneeded = () => {
                const files = request.result.createObjectStore("files", { keyPath: "path" });
                for (const record of records) {
                    files.put({ ...record, data: Uint8Array.fromHex(record.data) });
                }
            };
            request.onsuccess = () => done(request.result.close());
        })""",
        json.loads((SAMPLES / "storage-1.json").read_text()),
    )
    tab.open(site)
    assert (tab.counts, tab.ask(_BOARDS)) == ((0, 3), [3])
    assert tab.ask("list(game.preferences.solved)") == ["still-4"]


def test_the_site_works_offline_and_an_update_comes_whole(new_device, site, tmp_path):
    tab = Tab(new_device(service_workers="allow"))
    cached = "caches.keys().then(names => names.join())"
    answers = []

    class Switched(Host):
        def do_GET(self):
            if answers:
                super().do_GET()

    def visit_and_keep(files, address):
        before = tab.page.evaluate(cached) if answers else ""
        write_site(tmp_path, site_files(files))
        answers.append(True)
        tab.open(address)
        tab.until(lambda: (now := tab.page.evaluate(cached)) != before and "," not in now)
        tab.page.evaluate("navigator.serviceWorker.ready.then(() => 0)")

    with hosting(tmp_path, Switched) as address:
        visit_and_keep({"a.rle": b"3o!"}, address)
        visit_and_keep({"a.rle": b"4o!"}, f"{address}index.html#source=a")
        assert tab.counts == (0, 4)
        assert len(list(tmp_path.glob("parts/teacher-*"))) == 1
        answers.clear()
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
        assert Tab(tab.page.context).open(f"{address}#source=a&view=tower").counts == (0, 4)
