"""Who gets what from the class's server."""

import base64
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from life3d.formats.link_text import record_in
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.material import Material
from life3d.learn.classroom.seats import free_seat
from tests.web.teacher import Server, ask, fetch

SAMPLES = Path(__file__).parents[1] / "learn/samples"
JOURNAL = {"data": base64.b64encode((SAMPLES / "journal-v1.json").read_bytes()).decode()}


@pytest.fixture(scope="module")
def server(site_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    Classroom(folder).replan(roster=[f"{n}番 Pupil" for n in range(1, 61)], today=["hoop"])
    shutil.copy(SAMPLES / "lesson-v1.toml", folder)
    (folder / "marks.csv").write_text("the teacher's own")
    yield (server := Server(folder).start())
    server.kill()


def seat(server, number, device=None, **fields):
    device = device or f"device {number}"
    return ask(server.link, "seat", name=str(number), device=device, may_take=True, **fields)


def send(server, number, files, device=None):
    return ask(
        server.link, "work", name=str(number), device=device or f"device {number}", files=files
    )


def test_forty_pupils_who_come_at_once_all_get_in_and_are_recorded(server):
    def come(number):
        assert fetch(server.link, "")[0] == 200
        assert len(ask(server.link, "class")["roster"]) == 60
        assert seat(server, number)["name"] == f"{number}番 Pupil"
        assert send(server, number, {"progress/a.json": JOURNAL})["stamp"]

    with ThreadPoolExecutor(40) as threads:
        list(threads.map(come, range(1, 41)))
    pupils = Classroom(server.folder).pupils()[:40]
    assert [pupil.name for pupil in pupils] == [f"{n}番 Pupil" for n in range(1, 41)]
    assert all("blink-3" in pupil.earlier.solved for pupil in pupils)


def test_without_the_link_there_is_no_name_no_work_and_no_file(server):
    seat(server, 41)
    for kind in "class", "seat", "work":
        for secret in "", "guess":
            assert ask(server.link, kind, secret=secret, name="41", device="device 41") == "link"
    for path in "class.json", "marks.csv", "pupils/", "parts/../class.json", "%2e%2e/class.json":
        assert fetch(server.link, path)[0] == 404
    assert fetch(server.link, "api/class")[0] == 405


def test_with_the_link_there_is_the_material_and_none_of_the_teachers_secrets(server):
    reply = ask(server.link, "class")
    material = record_in(reply["material"], Material)
    assert (list(material.files), material.today) == (["lesson-v1.toml"], ["hoop"])
    assert Classroom(server.folder).plan.code_key not in f"{reply} {material}"


def test_no_pupil_reads_or_changes_anothers_work(server):
    seat(server, 42), seat(server, 43)
    send(server, 42, {"progress/a.json": JOURNAL})
    assert seat(server, 42, "device 43") == "taken"
    assert ask(server.link, "seat", name="42", device="device 43") == "taken"
    assert send(server, 42, {"progress/a.json": {"data": None}}, "device 43") == "taken"
    assert send(server, 44, {"progress/a.json": JOURNAL}) == "taken"  # though it is free
    other = Classroom(server.folder).pupil("42")
    for name in "seat.json", f"../{other.id}/progress/a.json", "progress/a.json\n", "/tmp/a.json":
        assert send(server, 43, {name: JOURNAL}) == "bad"
    assert seat(server, 43)["files"] == {}
    assert seat(server, 42)["files"]["progress/a.json"]["data"] == JOURNAL["data"]
    assert seat(server, 999) == "name"


def test_a_code_opens_a_seat_but_cannot_be_found_by_trying(server):
    room = Classroom(server.folder)
    for number in 45, 46:
        seat(server, number)
    assert seat(server, 45, "phone", code=room.plan.code_for(room.pupil("45").id))["name"]
    assert [seat(server, 46, f"phone {n}", code="x") for n in range(6)] == ["code"] * 5 + ["often"]
    assert seat(server, 46, "phone", code=room.plan.code_for(room.pupil("46").id)) == "often"
    assert seat(server, 46)["name"], "the pupil's own device is not locked out"
    free_seat(room.pupil("46").folder)
    assert seat(server, 46, "phone")["name"]


def test_what_is_too_large_or_no_board_is_refused(server):
    seat(server, 47)
    assert fetch(server.link, "api/work", b" " * (2**20 + 1))[0] == 413
    assert fetch(server.link, "api/work", b"[")[0] == 400
    assert send(server, 47, {"boards/a.life3d": JOURNAL, "progress/a.json": JOURNAL})["stamp"]
    assert list(seat(server, 47)["files"]) == ["progress/a.json"]
    large = {"data": "AAAA" * 66_000}
    replies = [send(server, 47, {f"bookmarks/{n}.json": large}) for n in range(44)]
    assert replies[-2:] == ["large"] * 2 and "large" not in replies[:-2]


def test_a_file_too_large_to_hand_out_does_not_stop_the_class(server):
    before = ask(server.link, "class")["material"]
    (path := server.folder / "large.rle").write_text("bo" * 2**21)
    after = ask(server.link, "class")["material"]
    path.unlink()
    assert after == before


def test_a_port_that_is_in_use_is_named(server):
    options = "--host=127.0.0.1", f"--port={server.port}", "--lang=en"
    command = [sys.executable, "-m", "life3d", "serve", server.folder, *options]
    second = subprocess.run(command, capture_output=True, text=True, check=False)
    assert second.returncode == 2 and f"port {server.port}. Another class" in second.stderr
