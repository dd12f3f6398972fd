import zxingcpp
from PIL import ImageQt
from PySide6.QtGui import QGuiApplication

from tests.worlds import contents, named


def test_the_window_makes_a_link_and_its_code_and_opens_one_that_is_pasted(start):
    life = start(named("r-pentomino"))
    life.push("Tower", "Step", "Step", "Share")
    shared = life.world
    life.type("Address of the page", "school")
    assert "https://" in life.notice
    life.type("Address of the page", "https://school.example/life/#lesson=rules")
    life.push("Copy the link")
    assert life.card("share").card.controls[-2].label.startswith("Copied.")
    link = QGuiApplication.clipboard().text()
    assert link.startswith("https://school.example/life/#board=1.")
    code = ImageQt.fromqpixmap(life.control("QR code").grab())
    assert zxingcpp.read_barcode(code).text == link
    life.press("Esc", "Ctrl+N")
    assert (life.card("share"), life.world.population) == (None, 0)
    life.press("Ctrl+V")
    assert (contents(life.world), life.game.view.name) == (contents(shared), "tower")
    assert start().game.preferences.page_address == "https://school.example/life/"
