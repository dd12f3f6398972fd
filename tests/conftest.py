"""Each test has a home folder of its own, and each pytest process a screen of its own."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from life3d import i18n

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _screen():
    """On a shared screen, two workers would take the focus and the clipboard from each other."""
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        yield
        return
    # Without -noreset, the server turns clients away for a moment whenever the last one leaves.
    command = "Xvfb -displayfd 1 -screen 0 2560x1440x24 -nolisten tcp -noreset"
    server = subprocess.Popen(command.split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    os.environ.update(DISPLAY=f":{int(server.stdout.readline())}", QT_QPA_PLATFORM="xcb")
    os.environ.pop("WAYLAND_DISPLAY", None)
    yield
    _stop_when_this_process_ends(server)


def _stop_when_this_process_ends(server):
    """Not sooner: Qt and VTK hold their connections to the end, and abort if they lose them."""
    watch = f"while kill -0 {os.getpid()}; do sleep 0.2; done; kill {server.pid}"
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["sh", "-c", f"({watch}) &"], check=True, **quiet)
    server.stdout.close()
    server.returncode = 0  # so that Popen does not warn that it is still running


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LIFE3D_HOME", str(folder))
    yield folder
    i18n.set_language("en")
