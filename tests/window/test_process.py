"""The program as a process of its own, driven by the X server's real events."""

import contextlib
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from life3d.cli import main
from life3d.home import Home
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save
from life3d.views.drawing.projection import Projection
from tests.window.test_long_work import ENDLESS
from tests.worlds import places

pytestmark = pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")


def xdotool(*words):
    return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=90).strip()


@contextlib.contextmanager
def running(*arguments, **environment):
    command = [sys.executable, "-m", "life3d", *arguments]
    with subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.PIPE) as process:
        try:
            window = xdotool(
                "search",
                "--sync",
                "--all",
                "--onlyvisible",
                "--pid",
                process.pid,
                "--name",
                "life3d",
            )
            xdotool("windowfocus", "--sync", window)
            yield process, window
        finally:
            process.kill()


def saved(home, test=lambda save: True):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with contextlib.suppress(FileNotFoundError):
            if test(save := Save.decode((home / "game.life3d").read_bytes())):
                return save
        time.sleep(0.05)
    pytest.fail("no such save was written")


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_real_clicks_hit_their_cells_at_each_display_scale(home, scale):
    with running("--size", "24x24", QT_SCALE_FACTOR=str(scale)) as (process, window):
        xdotool("key", "t")
        projection = Projection(
            saved(home, lambda save: save.record.look.pose.elevation == 90).record.look.pose,
            904,
            720,
        )
        cells = {(0, 0), (23, 5), (11, 22)}
        for x, y in cells:
            pixel = (projection.project((x + 0.5, y + 0.5, 0)) * scale).round().astype(int)
            xdotool("mousemove", "--window", window, *pixel, "click", 1)
        assert places(saved(home, lambda save: save.present.population == 3).present) == cells
        assert scale > 1 or psutil.Process(process.pid).memory_info().rss < 600e6
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_a_kill_during_play_leaves_a_save_that_continues_the_run(home):
    with running("gosper-gun", "--play") as (process, _window):
        xdotool("key", "3")
        seen = saved(home, lambda save: save.present.generation > 40).present.generation
        process.kill()
    resume = ResumeFile(Home(home))
    save = resume.load()
    assert resume.trouble is None
    assert save.present.generation >= seen
    assert places(save.present) == places(save.start.step(save.present.generation))


@pytest.mark.parametrize("call", ["Save.encode", "Path.replace", "os.fsync"])
def test_a_kill_in_the_middle_of_a_save_leaves_a_good_one(home, call):
    script = f"""
import os
from pathlib import Path
from life3d.catalog import load
from life3d.game.game import Game
from life3d.home import Home
from life3d.saves.save_file import Save
from life3d.saves.resume import ResumeFile
resume, real = ResumeFile(Home(Path(os.environ["LIFE3D_HOME"]))), {call}
resume.store(Save.of(Game(load("glider").world)))
{call} = lambda *arguments: (real(*arguments), os.kill(os.getpid(), 9))
resume.store(Save.of(Game(load("acorn").world)))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert ResumeFile(Home(home)).load().present.population == 5


def test_the_window_comes_back_where_it_was(home):
    def geometry(window):
        return xdotool("getwindowgeometry", window).splitlines()[1:]

    with running() as (process, window):
        xdotool("windowmove", "--sync", window, 140, 90, "windowsize", "--sync", window, 1000, 640)
        xdotool("key", "n")
        saved(home, lambda save: save.present.generation)
        left = geometry(window)
        process.terminate()
        process.wait(30)
    with running() as (_process, window):
        assert geometry(window) == left
        assert "1000x640" in left[1]


def test_a_signal_ends_the_opening_of_a_slow_scene(home, tmp_path):
    (tmp_path / "a.toml").write_text(ENDLESS)
    with running(str(tmp_path / "a.toml")) as (process, _window):
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_a_mistyped_scene_touches_nothing(home, tmp_path):
    (tmp_path / "typo.toml").write_text("version = 1\nsorce = 'glider'")
    assert main([str(tmp_path / "typo.toml")]) == 2
    assert not list(home.iterdir())
