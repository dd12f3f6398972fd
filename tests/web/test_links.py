"""Links, opened in Chromium. tests/saves/test_links.py holds the format."""

import io
from urllib.parse import quote

import zxingcpp
from PIL import Image

from life3d.saves.visitor_towers import VisitorTower
from life3d.web.site.site import site_files, write_site
from tests.web.browser import PHONE, Tab, hosting

_LAYERS = "[world.cells().xyz.tolist() for world in game.layers]"


def test_a_friend_scans_the_code_of_a_tower_and_sees_it_as_it_was(visit, new_device):
    tab = visit("rle=" + quote("x = 3, y = 3, rule = B3/S23:T20,20\nb2o$2o$bo!"))
    tab.push(*["Step"] * 3)
    tab.tap((2, 2), (3, 2), (4, 2))  # so the tower has a past from before the edit
    tab.push("Tower", *["Step"] * 4)
    tab.drag(((200, 300), (300, 320)))
    tab.push("Share")
    code = Image.open(io.BytesIO(tab.page.get_by_alt_text("QR code").screenshot()))
    link = zxingcpp.read_barcode(code).text
    assert link == tab.page.get_by_label("Link", exact=True).input_value()
    friend = Tab(new_device(PHONE)).open(link)
    assert friend.ask(_LAYERS) == tab.ask(_LAYERS) and len(tab.ask(_LAYERS)) == 8
    assert friend.counts == tab.counts
    look = "(game.look.view, round(game.look.pose.azimuth), round(game.look.pose.elevation))"
    assert friend.ask(look) == tab.ask(look)
    friend.push("Watch from the start")
    assert friend.ask(_LAYERS) == tab.ask(_LAYERS)
    friend.push("Build", "Draw", "Draw from above")
    assert friend.ask(look) == ["board", 0, 90]


def test_the_documented_keys_open_what_they_name(visit):
    tab = visit("source=glider&view=tower&lang=ja")
    assert (tab.counts, tab.ask("game.view.name")) == ((0, 5), "tower")
    assert tab.page.locator("html").get_attribute("lang") == "ja" and "再生" in tab.words()
    tab.links_to("lang=en&lesson=rules")
    assert "1 / 10" in tab.words()
    tab.page.evaluate("location.hash = 'scene=doughnut'")
    tab.until(lambda: tab.counts[0] > 2 and tab.page.locator(".scene").count())
    tab.push("Share")
    assert tab.page.get_by_label("Link", exact=True).input_value().endswith("/#scene=doughnut")


def test_a_bad_link_gets_a_sentence_loses_nothing_and_fetches_nothing(visit):
    tab = visit("source=acorn")
    requests = []
    tab.page.context.on("request", lambda request: requests.append(request.url))
    tab.push("Share")
    good = tab.page.get_by_label("Link", exact=True).input_value().partition("#")[2]
    markup = quote("<img src=x onerror=alert(1)>")
    for fragment, words in {
        good[:-9]: "damaged or cut off",
        "boa": "damaged or cut off",
        "board=2.abc": "newer life3d",
        f"source={markup}": "“<img src=x onerror=alert(1)>”, which is not here",
        "source=../teacher/a.rle": "not here",
        "lesson=nothing": "not here",
        "rle=" + quote("x = 3, y = 1, rule = B3/S23:T4000,4000\n3o!"): "512",
        "rle=" + quote("x = 1, y = 1\n2000000o!"): "1,000,000",
    }.items():
        tab.links_to(fragment)
        assert words in tab.page.get_by_role("alert").inner_text(), fragment
        assert tab.counts == (0, 7)
    assert [url for url in requests if not url.startswith("data:")] == []


def test_a_tower_turns_in_a_blog_until_it_is_touched(visit, new_device, tmp_path):
    tab = visit("source=r-pentomino&view=tower", permissions=["clipboard-read", "clipboard-write"])
    tab.push("Step", "Step", "Share", "Copy for a blog")
    iframe = tab.page.evaluate("navigator.clipboard.readText()")
    (tmp_path / "index.html").write_text(f"<link rel=icon href='data:,'><h1>My blog</h1>{iframe}")
    with hosting(tmp_path) as blog:
        reader = Tab(new_device(reduced_motion="no-preference"))
        reader.page.goto(blog)
        inner = reader.page.frame_locator("iframe")
        inner.locator("html[data-generation='2']").wait_for(state="attached")
        first = reader.ask("game.look.pose.azimuth")
        reader.until(lambda: abs(reader.ask("game.look.pose.azimuth") - first) > 3)
        assert inner.locator("nav").is_hidden()
        inner.locator("canvas").tap(position={"x": 20, "y": 20})
        reader.settle()
        assert reader.errors == []


def test_a_teachers_files_are_listed_and_linked(new_device, site, tmp_path):
    lesson = """
        version = 1
        title = "<b>Mine</b>"
        step = [{ do = "draw", board = { size = [8, 8] }, say = "Go on.", then = "Good." }]
    """
    files = {"一時間目.toml": lesson.encode(), "ship.rle": b"bo$2bo$3o!"}
    write_site(tmp_path, site_files(files))
    with hosting(tmp_path) as address:
        tab = Tab(new_device()).open(f"{address}#lesson={quote('一時間目')}")
        assert "<b>Mine</b>" in tab.words("#exercise")
        assert "From your teacher" in tab.words("#page")
        tab.push("ship")
        assert tab.counts == (0, 5)


def test_a_visitors_tower_grows_again_on_a_phone_and_is_drawn_on(site, new_device):
    tower = VisitorTower(drawing="3o$obo$obo!", palette="gold", museum="<b>科学館")
    tab = Tab(new_device(PHONE)).open(f"{site}#{tower.fragment}")
    tab.until(lambda: tab.counts == (72, tower.world.step(72).population))
    assert tab.ask("(game.view.name, game.look.palette)") == ["tower", "gold"]
    assert "<b>科学館" in tab.words() and "three comes alive" in tab.words()
    tab.push("Draw on it")
    tab.tap((4, 1))
    assert tab.counts == (0, 8)
