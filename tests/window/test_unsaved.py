"""Whatever could not be saved is told, and Quit waits or asks."""

import errno
import os
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton

from life3d.window.dialogs.quitting import QuitDialog
from tests.worlds import contents, named, soup

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


class Disk:
    """Every file is flushed before it takes its name, so that is where writing stalls or fails."""

    def __init__(self, monkeypatch):
        self.full, self.slow, self.resumed = set(), None, threading.Event()
        monkeypatch.setattr(os, "fsync", self.flush)

    def flush(self, descriptor):
        folder = Path(f"/proc/self/fd/{descriptor}").readlink().parent
        if folder == self.slow:
            self.resumed.wait(60)
        if any(map(folder.is_relative_to, self.full)):
            raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def disk(monkeypatch):
    yield (disk := Disk(monkeypatch))
    disk.resumed.set()


def save_as(life, path):
    life.press("Ctrl+S", settle=False)
    life.answer_dialog(path, settle=False)


def answer(life, label):
    def asking():
        return [dialog for dialog in life.window.findChildren(QuitDialog) if dialog.isVisible()]

    life.until(asking)
    life.control(label, QAbstractButton, *asking()).click()


def test_saves_queue_and_each_reports(start, disk, tmp_path):
    (full := tmp_path / "full").mkdir()
    life, disk.full, disk.slow = start(soup()), {full}, full
    for path in (full / "first.rle", tmp_path / "second.rle", tmp_path / "third.rle"):
        save_as(life, path)
    assert life.notice == "Writing first.rle…\nWriting second.rle…\nWriting third.rle…"
    disk.resumed.set()
    life.settle()
    assert life.notice == "Saved second.rle.\nSaved third.rle."
    life.press("Space", "Space")
    assert "first.rle" in life.sign
    assert "No space left" in life.sign
    assert contents(named(tmp_path / "second.rle")) == contents(soup())
    life.push("Close")
    assert life.sign == ""


def test_quit_waits_for_a_save(start, disk, tmp_path):
    life, disk.slow = start(soup()), tmp_path
    save_as(life, tmp_path / "a.rle")
    life.press("Ctrl+Q", settle=False)
    assert life.window.isVisible()
    disk.resumed.set()
    life.until(life.window.isHidden)
    assert contents(named(tmp_path / "a.rle")) == contents(soup())


def test_a_save_that_fails_after_quit_keeps_the_window_open(start, disk, tmp_path):
    life, disk.slow, disk.full = start(soup()), tmp_path, {tmp_path}
    save_as(life, tmp_path / "a.rle")
    life.press("Ctrl+Q", settle=False)
    disk.resumed.set()
    answer(life, "Save somewhere else…")
    disk.full.clear()
    life.answer_dialog(tmp_path / "a.rle")
    assert (life.sign, life.notice, life.window.isVisible()) == ("", "Saved a.rle.", True)


def test_the_sign_is_up_whenever_autosave_fails_and_closing_asks(start, disk, home, monkeypatch):
    monkeypatch.setattr("life3d.app.writing.autosave._RETRY_DELAY", 0.05)
    life = start(soup())
    for _time in range(2):
        disk.full = {home}
        life.press("N")
        life.until(lambda: "not saved: No space left" in life.sign)
        life.press("Esc")
        assert life.sign
        disk.full = set()
        life.until(lambda: not life.sign)
    disk.full = {home}
    life.press("N")
    life.window.close()
    answer(life, "Go on working")
    life.settle()
    assert life.window.isVisible()
    life.window.close()
    answer(life, "Quit anyway")
    life.until(life.window.isHidden)
    assert start().world.generation == 2
