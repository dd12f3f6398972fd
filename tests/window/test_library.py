"""The library, in the real window."""

import threading

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QListWidget, QPlainTextEdit

from life3d.app.panel.patterns import previews
from life3d.engine import LIFE, Grid, empty_world
from life3d.library import folders
from life3d.library.folders import LibraryFolders
from life3d.library.preview import preview_of
from tests.library.test_library import GLIDER, write
from tests.window.driver import LEFT


@pytest.fixture(autouse=True)
def golly(tmp_path, monkeypatch):
    folder = write(tmp_path / "Patterns", {"Life/row.rle": "x = 10, y = 1\n10o!"})
    monkeypatch.setattr(folders, "golly_patterns", lambda: folder)


class Browser:
    def __init__(self, life):
        self.life = life
        life.page("Patterns", "Library")
        self.list = life.control("Library", QListWidget)

    def rest(self):
        """Wait for the files in sight to be found, painted and read."""
        window = self.life.window
        for _round in range(2):
            self.life.until(lambda: window.is_up_to_date and not window.pages.library.is_busy)
            self.list.viewport().repaint()

    def names(self):
        self.rest()
        return [self.list.item(row).text().splitlines()[0] for row in range(self.list.count())]

    def notes(self):
        self.rest()
        return self.life.control("About this pattern", QPlainTextEdit).toPlainText()

    def choose_folder(self, name):
        menu = self.life.control("Folder", QComboBox)
        QTest.keyClicks(menu, name)


def test_a_folder_is_added_searched_taken_from_remembered_and_removed(start, tmp_path):
    files = {"a.rle": "#O Richard <b>Guy\n" + GLIDER, "bad.rle": "x = 1, y = 1\no?!"}
    mine = write(tmp_path / "mine", files)
    life = start(empty_world(LIFE, Grid("torus", (32, 32, 1))))
    browser = Browser(life)
    assert browser.names() == ["row.rle"]
    life.push("Add a folder…")
    life.answer_dialog(mine)
    assert browser.names() == ["a.rle", "bad.rle"]

    life.choose("Library", "bad.rle")
    assert browser.notes().startswith("Line 2: '?' has no meaning")
    life.push("Open")
    assert life.notice.startswith("Line 2: '?' has no meaning")

    life.type("Search", "richard")
    assert browser.names() == ["a.rle"]
    assert browser.notes().splitlines()[:2] == ["Cells: 5 · B3/S23 · 3×3", "Richard <b>Guy"]
    life.push("Take in hand", "Place")
    assert (life.world.population, life.world.edge) == (5, "torus")
    life.push("Open")
    assert (life.world.population, life.world.edge) == (5, "infinite")

    life = start()
    browser = Browser(life)
    assert browser.names() == ["a.rle", "bad.rle", "row.rle"]
    point = browser.list.visualItemRect(browser.list.item(2)).center()
    where = browser.list.viewport().mapTo(life.window, point)
    QTest.mouseDClick(life.window.windowHandle(), LEFT, pos=where)
    life.settle()
    assert life.world.population == 10

    browser.choose_folder("mine")
    life.push("Remove this folder")
    assert (browser.names(), sorted(file.name for file in mine.iterdir())) == (
        ["row.rle"],
        [*files],
    )
    life.press("Ctrl+Z")
    assert browser.names() == ["a.rle", "bad.rle"]
    write(mine, {"new.rle": GLIDER})
    life.push("Catalog", "Library")
    assert browser.names() == ["a.rle", "bad.rle", "new.rle"]


def test_only_rows_in_sight_are_read_and_a_slow_one_holds_nothing_up(
    start, home, tmp_path, monkeypatch
):
    read, go_on = [], threading.Event()

    def slowly(file):
        read.append(file.name)
        assert go_on.wait(60)
        return preview_of(file)

    monkeypatch.setattr(previews, "preview_of", slowly)
    LibraryFolders(home).add(write(tmp_path / "mine", {f"{n}.rle": GLIDER for n in range(200)}))
    life = start()
    browser = Browser(life)
    life.until(lambda: read)
    life.push("Step")
    browser.list.scrollToBottom()
    assert (life.world.generation, read) == (1, ["0.rle"])
    go_on.set()
    assert len(browser.names()) == 201
    assert read[1:] == browser.names()[1 - len(read) :]
    assert 4 < len(read) < 12

    last = browser.list.visualItemRect(browser.list.item(200))
    corner = browser.list.viewport().mapTo(life.window, last.topLeft())
    square = life.picture()[corner.y() :, corner.x() :][: last.height(), : last.height()]
    rows, columns = (square[..., 2] > 150).nonzero()
    assert len(set(columns)) >= 30 and len(set(rows)) <= 5  # the row of ten cells

    life.push("日本語")
    life.until(lambda: life.control("ライブラリ", QListWidget).count() == 201)
