"""Each test has a home folder of its own, and each pytest process a screen of its own."""

import gc
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from life3d import i18n
from life3d.engine import kernels
from life3d.engine import limits as engine_limits
from life3d.formats import limits as file_limits

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

IN_PYODIDE = sys.platform == "emscripten"  # see web/test_core_in_pyodide.py
if IN_PYODIDE:
    collect_ignore = [
        "playback/test_shipped_scenes.py",  # imports Pillow and VTK
        "views/test_equal_worlds.py",  # imports manifold3d, and needs HashLife
    ]


def pytest_configure(config):
    config.addinivalue_line("markers", "desktop(needs): skipped in Pyodide, which lacks `needs`")
    # Under Python 3.14, `gc.freeze` hides from Hypothesis who holds its own random generator.
    config.addinivalue_line("filterwarnings", "ignore:It looks like `register_random`")
    start_screen(config)


def pytest_runtest_setup(item):
    if IN_PYODIDE and (marker := item.get_closest_marker("desktop")):
        pytest.skip(f"needs {marker.args[0]}")


def start_screen(config):
    """On a shared screen, two workers would take the focus and the clipboard from each other."""
    only_hands_out_work = config.getoption("numprocesses", 0) and not hasattr(config, "workerinput")
    if sys.platform != "linux" or not shutil.which("Xvfb") or only_hands_out_work:
        return
    # The server must outlive this process: Qt and VTK abort if they lose it, even while exiting.
    # Without -noreset, it turns clients away for a moment whenever the last one leaves.
    script = f"""
        Xvfb -displayfd 1 -screen 0 2560x1440x24 -nolisten tcp -noreset &
        server=$!
        (while kill -0 {os.getpid()}; do sleep 0.2; done; kill $server) >/dev/null &
    """
    quiet = dict.fromkeys(("stdin", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(["sh", "-c", script], stdout=subprocess.PIPE, **quiet) as shell:
        os.environ.update(DISPLAY=f":{int(shell.stdout.readline())}", QT_QPA_PLATFORM="xcb")
    os.environ.pop("WAYLAND_DISPLAY", None)


def pytest_collection_finish():
    gc.freeze()  # as the program does, or each collection would walk through every library


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LIFE3D_HOME", str(folder))
    yield folder
    i18n.set_language("en")


@pytest.fixture
def use_page_limits(monkeypatch):
    """Call it to lower the limits for the rest of the test."""
    for module in (engine_limits, file_limits):
        for name, value in vars(module).items():
            if isinstance(value, int):
                monkeypatch.setattr(module, name, value)  # so that it is put back
    return file_limits.use_page_limits


@pytest.fixture(scope="session")
def compiled():
    """The kernels are loaded, except in Pyodide, where numpy does the same tests' steps."""
    assert kernels.load() == kernels.CAN_LOAD


@pytest.fixture
def use_kernels(compiled, monkeypatch):
    """Call it with True or False to choose what steps from then on."""

    def choose(chosen):
        monkeypatch.setattr(kernels, "take_over", lambda *_cost: chosen and kernels.CAN_LOAD)

    return choose


@pytest.fixture(params=["numpy", pytest.param("kernels", marks=pytest.mark.desktop("the kernels"))])
def either_step(request, use_kernels):
    use_kernels(request.param == "kernels")
