"""`life3d-gui`, started as a desktop starts it: with no standard streams."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.window.test_process import xdotool

pytestmark = pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")
ROOT = Path(__file__).parents[1]


@contextlib.contextmanager
def launched(*arguments, **environment):
    command = [sys.executable, "-m", "life3d.launcher", *arguments]
    with subprocess.Popen(
        command, env=os.environ | environment, preexec_fn=lambda: os.closerange(0, 3)
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children():
                    child.kill()
            process.kill()


def test_the_window_opens_with_its_icon(home):
    with launched("glider", "--lang", "en") as process:
        window = xdotool("search", "--sync", "--onlyvisible", "--name", "The Game of Life")
        icon = subprocess.check_output(["xprop", "-id", window, "32c", "_NET_WM_ICON"], text=True)
        assert str(0xFFFFAB24) in icon.split(", ")  # the front of the glider's golden cube
        psutil.Process(int(xdotool("getwindowpid", window))).terminate()
        assert process.wait(30) == 0
    assert not (home / "failure.log").exists()


def test_bad_input_is_shown_in_a_dialog_and_logged(home):
    with launched("ない.rle", "--lang", "ja") as process:
        dialog = xdotool("search", "--sync", "--onlyvisible", "--name", "^life3d$")
        xdotool("windowfocus", "--sync", dialog, "key", "Return")
        assert process.wait(30) == 2
    assert "ない.rle" in (home / "failure.log").read_text("utf-8")


def test_with_no_numpy_and_no_qt_the_log_still_says_so(home, tmp_path):
    for name in ("numpy", "PySide6"):
        (tmp_path / f"{name}.py").write_text(f"raise ImportError('{name}: DLL load failed')")
    paths = os.pathsep.join([str(tmp_path), str(ROOT)])
    with launched(PYTHONPATH=paths) as process:
        assert process.wait(30) == 1
    assert "numpy: DLL load failed" in (home / "failure.log").read_text("utf-8")
