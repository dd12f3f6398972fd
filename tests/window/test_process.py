"""The program as a process of its own, driven by the X server's real events."""

import contextlib
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from life3d.saves.save_file import Save
from life3d.saves.shelf import Shelf
from life3d.views.lens import Lens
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
            if test(save := Save.decode(Shelf(home).latest.read_bytes())):
                return save
        time.sleep(0.05)
    pytest.fail("no such save was written")


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_real_clicks_hit_their_cells_at_each_display_scale(home, scale):
    with running("--size", "24x24", QT_SCALE_FACTOR=str(scale)) as (process, window):
        xdotool("key", "t")
        lens = Lens(
            saved(home, lambda save: save.record.look.pose.elevation == 90).record.look.pose,
            904,
            720,
        )
        cells = {(0, 0), (23, 5), (11, 22)}
        for x, y in cells:
            pixel = (lens.project((x + 0.5, y + 0.5, 0)) * scale).round().astype(int)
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
    shelf = Shelf(home)
    save = shelf.load()
    assert shelf.trouble is None
    assert save.present.generation >= seen
    assert places(save.present) == places(save.start.step(save.present.generation))


@pytest.mark.parametrize("call", ["Save.encode", "Path.replace", "os.fsync"])
def test_a_kill_in_the_middle_of_a_save_leaves_a_good_one(home, call):
    script = f"""
import os, life3d
from pathlib import Path
from life3d.game.game import Game
from life3d.saves.save_file import Save
from life3d.saves.shelf import Shelf
shelf, real = Shelf(Path(os.environ["LIFE3D_HOME"])), {call}
shelf.store(Save.of(Game(life3d.load("glider"))))
{call} = lambda *arguments: (real(*arguments), os.kill(os.getpid(), 9))
shelf.store(Save.of(Game(life3d.load("acorn"))))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert Shelf(home).load().present.population == 5
