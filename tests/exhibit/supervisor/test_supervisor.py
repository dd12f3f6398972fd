"""Real display processes, really killed and frozen."""

import contextlib
import datetime
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from life3d.cli import main
from life3d.exhibit.supervisor.messages import DisplaySettings
from life3d.exhibit.supervisor.supervisor import Supervisor, Timeouts
from life3d.playback.playlist import DEFAULT_PLAYLIST, KioskSettings, load_playlist


@pytest.fixture
def folder(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.toml").write_text('version = 1\nsource = "glider"\nlength = 999')
    (tmp_path / "list.toml").write_text('version = 1\nscenes = ["gone", "a", "b"]')
    return tmp_path


def until(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def playing(folder, restarts):
    def status():
        with contextlib.suppress(FileNotFoundError):
            found = json.loads((folder / "status.json").read_text())
            return found["restarts"] == restarts and found["frames"] > 2 and found

    return until(status)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextlib.contextmanager
def exhibiting(folder, *options):
    words = ["exhibit", "list.toml", "--windowed", "--status-file", "status.json", *options]
    with subprocess.Popen([sys.executable, "-m", "life3d", *words], cwd=folder) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def supervising(folder, timeouts):
    scenes = tuple(folder / f"{name}.toml" for name in "abc")
    orders = DisplaySettings(scenes=scenes, kiosk=KioskSettings(), language="en", windowed=True)
    supervisor = Supervisor(orders, folder / "status.json", timeouts)
    (thread := threading.Thread(target=supervisor.run)).start()
    try:
        yield
    finally:
        supervisor.stop()
        thread.join()


def test_a_killed_display_comes_back_at_the_next_scene_and_sigterm_ends_both(folder, home):
    with exhibiting(folder) as supervisor:
        first = playing(folder, 0)
        assert (first["scene"], first["frames"] > 0, first["rss_mb"] > 50) == ("a", True, True)
        assert psutil.Process(first["pid"]).ppid() == supervisor.pid
        os.kill(first["pid"], signal.SIGKILL)
        second = playing(folder, 1)
        assert second["scene"] == "b"
        supervisor.terminate()
        assert supervisor.wait(20) == 0
    assert has_ended(second["pid"])
    assert [path.name for path in home.iterdir()] == ["exhibit.log"]
    log = (home / "exhibit.log").read_text("utf-8")
    assert "Skipping gone" in log
    assert "ended with status -9 in a" in log


def test_a_frozen_display_is_replaced(folder, caplog):
    with supervising(folder, Timeouts(silence=6)):
        first = playing(folder, 0)
        os.kill(first["pid"], signal.SIGSTOP)
        assert playing(folder, 1)["scene"] == "b"
        assert has_ended(first["pid"])
    assert "stopped answering in a" in caplog.text


@pytest.mark.skipif(not shutil.which("setpriv"), reason="needs util-linux")
def test_the_status_is_that_of_the_display_behind_a_launcher(folder, monkeypatch):
    """As in a venv on Windows, whose python.exe starts the real one, and ends with it."""
    launcher = folder / "python"
    launcher.write_text(f'#!/bin/sh\nsetpriv --pdeathsig KILL "{sys.executable}" "$@"\nexit $?')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    with supervising(folder, Timeouts()):
        status = playing(folder, 0)
        assert psutil.Process(status["pid"]).parent().ppid() == os.getpid()
        assert status["rss_mb"] > 50


def test_the_display_does_not_outlive_a_killed_supervisor(folder):
    with exhibiting(folder) as supervisor:
        pid = playing(folder, 0)["pid"]
        supervisor.kill()
        until(lambda: has_ended(pid))


def test_failures_in_a_row_lengthen_the_pause_up_to_a_limit(folder, monkeypatch, caplog):
    monkeypatch.setenv("PYTHONHOME", str(folder))  # where no Python can start

    def pauses():
        return [line.split()[-2] for line in caplog.messages if "Restarting" in line]

    with supervising(folder, Timeouts(first_pause=0.01, longest_pause=0.05)):
        until(lambda: len(pauses()) >= 5)
    assert pauses()[:5] == ["0.01", "0.02", "0.04", "0.05", "0.05"]


def test_the_usual_timeouts_leave_time_to_restart_as_promised():
    timeouts = Timeouts()
    assert timeouts.longest_pause <= 15 - 7
    assert timeouts.silence + timeouts.longest_pause <= 45 - 7


def test_a_playlist_with_no_scene_that_works_is_refused(folder, capsys):
    (folder / "list.toml").write_text('version = 1\nscenes = ["gone.toml"]')
    assert main(["exhibit", "--lang", "en", str(folder / "list.toml")]) == 2
    assert "gone.toml" in capsys.readouterr().err


def test_with_fallback_a_broken_playlist_is_logged_and_the_shipped_show_plays(folder, home):
    (folder / "list.toml").write_text(
        'version = 1\nscenes = ["a"]\n[kiosk]\nidel = 30\npin = "4071"'
    )
    assert main(["exhibit", str(folder / "list.toml")]) == 2
    with exhibiting(folder, "--fallback"):
        status = playing(folder, 0)
    assert (status["fallback"], status["visits"]) == (True, 0)
    assert status["scene"] == load_playlist(DEFAULT_PLAYLIST).scenes[0].stem
    assert "Did you mean idle?" in (log := (home / "exhibit.log").read_text("utf-8"))
    assert "To end the kiosk, press Ctrl+C in its terminal" in log


@pytest.mark.parametrize(("mistake", "pin_holds"), [("", True), ("idel = 30", False)])
def test_with_fallback_the_kiosk_is_never_left_unlocked(folder, monkeypatch, mistake, pin_holds):
    (folder / "list.toml").write_text(
        f'version = 1\nscenes = ["gone"]\n[kiosk]\npin = "4071"\n{mistake}'
    )
    pins = []
    monkeypatch.setattr(Supervisor, "run", lambda self: pins.append(self._orders.kiosk.pin))
    monkeypatch.setattr(signal, "signal", lambda *_arguments: None)
    monkeypatch.setattr("life3d.cli.commands.exhibit._start_logging", lambda: None)
    assert main(["exhibit", "--lang", "en", "--fallback", str(folder / "list.toml")]) == 0
    assert pins == ["4071"] if pin_holds else len(pins[0]) == 12


def test_the_show_starts_at_a_moment_and_visits_are_counted_by_day(folder, home):
    shutil.copy(Path(__file__).with_name("samples") / "visits-v1.json", home / "visits.json")
    with exhibiting(folder, "--at", "500"):
        status = playing(folder, 0)
        assert (status["generation"] >= 2500, status["fallback"]) == (True, False)
        search = [
            "xdotool",
            "search",
            "--sync",
            "--onlyvisible",
            "--pid",
            str(status["pid"]),
            "life3d",
        ]
        subprocess.run(
            [*search, "mousemove", "--window", "%1", "400", "300", "click", "1"], check=True
        )
        until(lambda: json.loads((folder / "status.json").read_text())["visits"] == 1)
    days = {"2020-01-05": 12, datetime.date.today().isoformat(): 1}
    assert json.loads((home / "visits.json").read_text()) == {"version": 1, "days": days}
