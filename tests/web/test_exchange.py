"""Work passes between a pupil's device and the teacher's folder, file by file."""

import math

import pytest

from life3d.home import Home
from life3d.saves.work_file import work_in
from life3d.web.exchange import LARGEST_FILE, changes_in, checksums_after, take_changes

BOARD = "boards/a1.life3d"


class Device:
    def __init__(self, folder, server):
        self.home, self.server, self.known = Home(folder), server, {}

    def send(self, *, is_heard=True):
        files = changes_in(self.home, self.known)
        take_changes(self.server, files)
        if is_heard:
            self.known = checksums_after(self.known, files)
        return files


@pytest.fixture
def server(tmp_path):
    return Home(tmp_path / "server")


def contents(home):
    return sorted(path.read_bytes() for path in work_in(home).values())


def test_only_changes_are_sent_and_a_lost_reply_doubles_nothing(tmp_path, server):
    tablet = Device(tmp_path / "tablet", server)
    tablet.home.write(BOARD, b"one")
    tablet.send(is_heard=False)
    tablet.send()
    assert tablet.send() == {}
    tablet.home.write(BOARD, b"two")
    tablet.send()
    assert contents(server) == [b"two"]
    tablet.home.path(BOARD).unlink()
    tablet.send()
    assert contents(server) == []


def test_a_board_that_two_devices_changed_is_kept_twice_and_outlasts_deleting(tmp_path, server):
    tablet, phone = Device(tmp_path / "tablet", server), Device(tmp_path / "phone", server)
    for device in tablet, phone:
        device.home.write(BOARD, b"first")
        device.send()
    for device, data in (tablet, b"tablet"), (phone, b"phone"):
        device.home.write(BOARD, data)
        device.send()
    tablet.home.path(BOARD).unlink()
    tablet.send()
    assert contents(server) == [b"phone", b"tablet"]


def test_much_work_goes_in_parts_with_the_progress_first(tmp_path, server):
    tablet = Device(tmp_path / "tablet", server)
    for number in range(6):
        tablet.home.write(f"boards/{number}.life3d", bytes([number]) * LARGEST_FILE)
    tablet.home.write("progress/a.json", b"{}")
    assert "progress/a.json" in tablet.send()
    assert len(contents(server)) == 4
    tablet.send()
    assert changes_in(tablet.home, tablet.known, math.inf) == {}
    assert contents(server) == contents(tablet.home)
