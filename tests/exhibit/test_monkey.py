"""A seeded crowd hammers on the real kiosk. LIFE3D_MONKEY=5000 makes it a long day."""

import datetime
import os
import random

import pytest
from PySide6.QtCore import QPoint

ACTIONS = int(os.environ.get("LIFE3D_MONKEY", "200"))
SEEDS = [int(seed) for seed in os.environ.get("LIFE3D_MONKEY_SEED", "1").split()]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowd_cannot_break_or_end_the_show(stand, qtbot, caplog, seed):
    show = stand(("garden", "pond", "first"), gallery=5, page_url="https://museum.test/life/")
    chance, phases = random.Random(seed), set()

    def point():
        return QPoint(chance.randrange(show.kiosk.width()), chance.randrange(show.kiosk.height()))

    def stroke():
        show.stroke(*(point() for _point in range(chance.randint(1, 4))))

    def two_fingers():
        show.touch(("press", 0, point()), ("press", 1, point()))
        show.wait(chance.choice([0, 1]))
        show.touch(("move", 0, point()), ("move", 1, point()))
        show.touch(("release", 0, point()), ("release", 1, point()))

    def button():
        if show.guest:  # by its place, since it may be gone when the finger lands
            box = show.controls.boxes[chance.choice(show.controls.buttons).id]
            show.wait(0.5)
            show.stroke(box.center().toPoint() + show.controls.pos())

    def leave():
        show.now += 600
        show.today += datetime.timedelta(hours=9)
        show.wait(1)

    moves = [stroke, two_fingers, button, lambda: show.wait(chance.randint(1, 5)), leave]
    for count in range(ACTIONS):
        with qtbot.capture_exceptions() as raised:
            chance.choices(moves, [22, 6, 40, 30, 2])[0]()
        assert not raised, f"action {count}"
        phases.add(show.guest and show.guest.phase)
    assert {None, "explaining", "growing", "card"} <= phases
    assert (show.ended, caplog.messages) == (False, [])
