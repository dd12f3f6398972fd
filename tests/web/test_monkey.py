"""A seeded monkey uses the real page by touch. LIFE3D_MONKEY=2000 makes it a long one."""

import os
import random

import pytest

from life3d.app.keys import BY_KEY
from life3d.web.worker.front import BROWSERS_KEYS
from tests.web.browser import PHONE, TABLET, UPRIGHT

ACTIONS = int(os.environ.get("LIFE3D_MONKEY", "120"))
SEEDS = [int(seed) for seed in os.environ.get("LIFE3D_MONKEY_SEED", "1").split()]
KEYS = sorted(key for key in set(BY_KEY) - BROWSERS_KEYS if len(key) == 1)
TEXTS = ["", "7", "-1", "２０", "40x30", "1x1", "B2/S", "WireWorld", "4555", "<b>?", "2^40"]
LINKS = ["source=forest-fire", "source=traffic", "source=orbium&view=tower", "source=gosper-gun"]
LINKS += ["source=bays-4555-glider", "scene=doughnut", "scene=circuit", "source=acorn&view=tower"]


class Monkey:
    def __init__(self, tab, seed):
        self.tab, self.page, self.chance = tab, tab.page, random.Random(seed)

    def pixel(self):
        size = self.page.viewport_size
        return self.chance.randrange(size["width"]), self.chance.randrange(size["height"])

    def on_any(self, selector):
        """Tap where one of them is. The page may have changed meanwhile, as under a finger."""
        middle = (
            self.page.locator(selector)
            .filter(visible=True)
            .evaluate_all(
                """(all, share) => {
                const one = all[Math.floor(share * all.length)];
                one?.scrollIntoView({ block: "center" });
                const box = one?.getBoundingClientRect();
                return box && [box.x + box.width / 2, box.y + box.height / 2];
            }""",
                self.chance.random(),
            )
        )
        if middle:
            self.page.touchscreen.tap(*middle)
        return bool(middle)

    def button(self):
        self.on_any("button:not(.Listing *), .CheckBox, [type=range]")

    def row(self):
        self.on_any(".Listing button, .Chart")

    def field(self):
        if self.on_any("form input"):
            self.page.keyboard.press("Control+A")
            self.page.keyboard.insert_text(self.chance.choice(TEXTS))
            self.page.keyboard.press("Enter")

    def menu(self):
        self.page.locator("select").filter(visible=True).evaluate_all(
            """(all, [which, share]) => {
                const menu = all[Math.floor(which * all.length)];
                if (!menu) return;
                menu.selectedIndex = 1 + Math.floor(share * (menu.length - 1));
                menu.dispatchEvent(new Event("change", { bubbles: true }));
            }""",
            [self.chance.random(), self.chance.random()],
        )

    def tap(self):
        self.page.touchscreen.tap(*self.pixel())

    def drag(self):
        fingers = [(self.pixel(), self.pixel()) for _finger in range(self.chance.randint(1, 3))]
        self.tab.drag(*fingers, settle=False)

    def key(self):
        self.page.keyboard.press(self.chance.choice(KEYS).lower())

    def link(self):
        self.page.evaluate("link => { location.hash = link }", self.chance.choice(LINKS))

    def turn_device(self):
        width, height = self.chance.choice([TABLET, UPRIGHT, PHONE, PHONE[::-1]])
        self.page.set_viewport_size({"width": width, "height": height})

    def act(self):
        moves = [self.button, self.row, self.field, self.menu, self.tap, self.drag, self.key]
        moves += [self.link, self.turn_device]
        self.chance.choices(moves, [44, 10, 6, 8, 10, 6, 10, 4, 2])[0]()
        self.page.evaluate("document.querySelector('dialog')?.close()")
        self.tab.next_frame()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_monkey_meets_no_fault_and_the_page_opens_again(visit, seed):
    tab = visit("", PHONE)
    tab.page.on("filechooser", lambda _chooser: None)
    monkey, boards = Monkey(tab, seed), set()
    for count in range(ACTIONS):
        monkey.act()
        assert not tab.errors, f"action {count}"
        boards.add(tab.counts)
    assert len(boards) > 3
    tab.page.reload()
    tab.page.wait_for_selector("html[data-generation]", state="attached")
