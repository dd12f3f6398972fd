"""What a family takes home: the link in the card's QR code, or a page in the museum's folder."""

import datetime
import os
import random

import numpy as np
import pytest
import trimesh
import zxingcpp
from PIL import Image
from PySide6.QtCore import QPoint

from life3d.cli import main
from life3d.engine import Cells
from life3d.exhibit.keeping.keepsakes import FolderFullError, Keepsakes
from life3d.formats.link_text import record_in
from life3d.saves.visitor_towers import VisitorTower
from tests.exhibit.stand import STAFF, Key
from tests.worlds import named

DAY = datetime.date(2031, 3, 4)


def codes_on(show):
    return [code.text for code in zxingcpp.read_barcodes(show.picture())]


def grown_and_written(show, qtbot):
    show.grow()
    qtbot.waitUntil(lambda: not show.kiosk.end_card.writing.is_busy, timeout=60_000)
    show.wait(0.5)


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280), (960, 720)])
def test_the_most_intricate_drawing_scans_from_a_small_screen(stand, size):
    chance, address = random.Random(1), "https://museum.example/" + "a" * 170 + "/"
    museum = "".join(chr(chance.randrange(0x4E00, 0x9000)) for _letter in range(60))
    show = stand(size=size, page_url=address, museum=museum)
    show.stroke(QPoint(10, 10), QPoint(100, 10))
    columns, rows = (40 * side // max(size) for side in show.kiosk.viewport.real_size)
    noise = [(x, y, 0) for x in range(columns) for y in range(rows) if chance.random() < 0.5]
    show.game.editor.draw(Cells.at(noise))
    show.grow()
    (link,) = codes_on(show)
    tower = record_in(link.removeprefix(f"{address}#drawing="), VisitorTower)
    assert tower.world.same_shape(show.game.layers[0]) and tower.museum == museum[:40]


def test_the_shop_prints_the_tower_from_the_code(stand, tmp_path, capsys):
    show = stand(size=(1280, 720), page_url="https://museum.example/塔")
    show.grow()
    (link,) = codes_on(show)
    assert link.startswith("https://museum.example/%E5%A1%94/#drawing=1.")
    assert main(["render", link, "-o", str(tmp_path / "tower.stl")]) == 0
    solid = trimesh.load(tmp_path / "tower.stl")
    assert solid.is_volume and not capsys.readouterr().err  # which would tell of loose pieces
    assert solid.extents[2] == pytest.approx(2 * 74, abs=3)


def test_a_page_is_light_and_lives_as_long_as_its_card_says(stand, qtbot, tmp_path):
    folder, address = tmp_path / "kept", "https://museum.example/life/"
    settings = {"keepsakes": str(folder), "keepsake_url": address, "museum": "<b>Museum"}
    show = stand(size=(1280, 720), keepsake_days=3, **settings)
    grown_and_written(show, qtbot)
    page, picture, drawing = sorted(folder.iterdir())
    assert codes_on(show) == [address + page.name]
    assert "until 2031-03-07" in page.read_text() and "&lt;b&gt;Museum" in page.read_text()
    assert named(str(drawing)).same_shape(show.game.layers[0])
    assert sum(file.stat().st_size for file in folder.iterdir()) < 250_000
    with Image.open(picture) as image:
        assert image.size == (1080, 1350) and (np.asarray(image).max(axis=2) > 150).mean() > 0.05
    show = stand(keepsake_days=1, **settings)
    for days, files in ((3, 3), (1, 0)):
        show.today += datetime.timedelta(days)
        show.wait(0.5)
        assert len(list(folder.iterdir())) == files


def test_removing_a_tower_removes_its_page(stand, qtbot, tmp_path):
    show = stand(keepsakes=str(tmp_path / "kept"))
    grown_and_written(show, qtbot)
    assert list((tmp_path / "kept").iterdir())
    show.type(Key.Key_Delete, modifiers=STAFF)
    assert not list((tmp_path / "kept").iterdir())


def test_a_full_folder_breaks_no_promise_and_the_staff_are_told(stand, qtbot, tmp_path, caplog):
    (promised := tmp_path / f"20310401-{'a' * 24}.jpg").write_bytes(bytes(20_000_000))
    show = stand(keepsakes=str(tmp_path), keepsakes_mb=20, keepsake_url="https://museum.example")
    grown_and_written(show, qtbot)
    assert promised.exists() and not codes_on(show)
    assert show.kiosk.end_card.is_folder_full and "folder is full" in caplog.text


def test_a_folder_that_cannot_be_written_spoils_no_visit(stand, qtbot, tmp_path, caplog):
    (blocked := tmp_path / "file").touch()
    show = stand(keepsakes=str(blocked / "kept"), keepsake_url="https://museum.example")
    grown_and_written(show, qtbot)
    assert (show.guest.phase, codes_on(show)) == ("card", [])
    assert "could not be written" in caplog.text


def test_pages_with_no_last_day_go_only_for_want_of_room_and_other_files_never(tmp_path):
    (other := tmp_path / "index.html").write_text("x" * 900_000)
    older, newer = (tmp_path / f"{letter * 24}.glb" for letter in "ba")
    for age, file in enumerate((newer, older)):
        file.write_bytes(bytes(400_000))
        os.utime(file, (1e9 - age, 1e9 - age))
    keepsakes, tower = Keepsakes(tmp_path, 1), VisitorTower(drawing="3o!")
    keepsakes.remove_expired(DAY)
    assert older.exists()
    keepsakes.keep(tower, Image.new("RGB", (8, 8)), DAY)
    assert (older.exists(), newer.exists(), other.exists()) == (False, True, True)
    with pytest.raises(FolderFullError):
        Keepsakes(tmp_path, 0.4).keep(tower, Image.new("RGB", (8, 8)), DAY)
