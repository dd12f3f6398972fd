"""Pupils in Chromium, who reach their teacher by the school's network or by a file."""

import shutil
from pathlib import Path

import pytest

from life3d.jobs import finish
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.material import material_text
from life3d.learn.classroom.seats import free_seat
from life3d.window.desk.hand_ins import take_in
from tests.web.browser import PHONE, Tab
from tests.web.teacher import Server

SAMPLES = Path(__file__).parents[1] / "learn/samples"
AOI, REN = "2番 <b>あおい</b>", "10番 Ren"
CUT_OFF = "No connection to your teacher"


@pytest.fixture
def room(tmp_path):
    (folder := tmp_path / "class").mkdir()
    shutil.copy(SAMPLES / "lesson-v2.toml", folder)
    room = Classroom(folder)
    room.replan(roster=[AOI, REN], today=["still-4", "blink-3", "lesson:lesson-v2/"])
    return room


@pytest.fixture
def server(room, site_folder):
    yield (server := Server(room.folder).start())
    server.kill()


def pick(tab, name):
    tab.push(name, "Start", within="#name-card")


def solve(tab):
    tab.tap(*tab.ask("game.exercise.puzzle.solution.xyz[:, :2].tolist()"))
    tab.push("Check")


def test_work_reaches_the_teacher_through_a_dropped_network_and_a_restart(room, server, new_device):
    def solved():
        return room.pupil(AOI).earlier.solved

    link = server.link.replace("127.0.0.1", "laptop.test")
    tab = Tab(new_device()).open(link)
    assert not tab.page.evaluate("isSecureContext"), "as on a school's network"
    pick(tab, AOI)
    tab.push("Start here")
    solve(tab)
    tab.until(lambda: solved() == {"still-4"})
    server.kill()
    tab.push("Next")
    solve(tab)
    tab.until(lambda: CUT_OFF in tab.words())
    tab.push("Not you?")  # her work is sent even so
    tab.page.close()
    server.start()
    tab = Tab(tab.page.context).open(link)
    tab.until(lambda: solved() == {"still-4", "blink-3"})
    assert room.pupil(AOI).earlier.attempts == {"still-4": 1, "blink-3": 1}
    room.replan(today=["hoop"])
    pick(tab, AOI)
    tab.until(lambda: "Through the hoop" in tab.words("#page"))

    phone = Tab(new_device(PHONE)).open(link)
    pick(phone, AOI)
    for code, words in ("1", "not the code"), (room.plan.code_for(room.pupil(AOI).id), "Today"):
        phone.page.get_by_label("Code on your slip").fill(code)
        phone.push("Start")
        phone.until(lambda words=words: words in phone.words())
    assert phone.ask("sorted(game.preferences.solved)") == ["blink-3", "still-4"]
    free_seat(room.pupil(AOI).folder)
    phone.until(lambda: "What is your name?" in phone.words())
    assert phone.ask("list(game.preferences.solved)") == []


def test_a_link_carries_the_material_and_a_file_brings_the_work_back(room, visit, tmp_path):
    tab = visit(f"material={material_text(room)}", PHONE)
    assert "Ren" not in tab.words()
    tab.page.get_by_label("Your number and name").fill("10")
    tab.push("Start", "No. 1: Standing still")
    solve(tab)
    tab.push("Back to the free board", "Learn", "予想と考察")
    tab.page.get_by_label("Write it in your own words").fill("=きっと消える")
    tab.push("Done", "Back to the free board", "Learn")
    with tab.page.expect_download() as download:
        tab.push("Hand in…")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.stat().st_size < 20_000
    receipt = finish(take_in(room, [file, file]))
    assert (receipt.names, receipt.held, receipt.troubles) == ([REN, REN], [], [])
    done = room.pupil(REN).earlier
    assert (done.solved, done.attempts) == ({"still-4"}, {"still-4": 1})
    assert str(done.tasks["lesson:lesson-v2/"].replies[0]) == "=きっと消える"
