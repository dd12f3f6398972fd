"""Each fault is a real one, given to a new process: unchecked, most would crash it."""

import os
import socket
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the faults are those of Linux")
needs_display = pytest.mark.skipif(not os.environ.get("DISPLAY"), reason="needs an X server")

DOCTOR = "from life3d.cli.commands.doctor import run; raise SystemExit(run())"
WINDOW = "from life3d.cli.commands.doctor import require_window; require_window()"
OFFSCREEN = "from life3d.render.diagnosis import require_offscreen; require_offscreen()"
OPENGL = """
from PySide6.QtWidgets import QApplication
from life3d.widgets.diagnosis import opengl_problem
application = QApplication([])
raise SystemExit(opengl_problem())
"""


def python(code, **changes):
    cleared = {"WAYLAND_DISPLAY": None, "QT_QPA_PLATFORM": None, "VTK_DEFAULT_OPENGL_WINDOW": None}
    environment = {k: str(v) for k, v in (os.environ | cleared | changes).items() if v is not None}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def refusal(code, **changes):
    result = python(code, **changes)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@needs_display
def test_a_sound_machine_passes_and_names_its_renderer():
    result = python(DOCTOR)
    assert result.returncode == 0
    assert "[problem]" not in result.stdout
    assert float(result.stdout.split("[ok] OpenGL\n")[1].split(",")[0]) >= 3.3


@needs_display
def test_the_start_up_check_is_silent_and_light():
    heavy = "import sys; print({'PySide6', 'vtkmodules'} & set(sys.modules))"
    result = python(f"import subprocess; subprocess.Popen = None; {WINDOW}; {heavy}")
    assert (result.returncode, result.stdout, result.stderr) == (0, "set()\n", "")


@needs_display
def test_old_opengl_is_named_with_its_version():
    result = python(DOCTOR, MESA_GL_VERSION_OVERRIDE="2.1")
    assert result.returncode == 1
    assert "needs OpenGL 3.3, and the driver has only 2.1" in result.stdout
    assert "[problem] Drawing without a window" in result.stdout


@needs_display
def test_a_driver_that_would_draw_no_cubes_is_refused():
    result = python(DOCTOR, MESA_EXTENSION_OVERRIDE="-GL_ARB_instanced_arrays")
    assert result.returncode == 1
    assert "needs OpenGL 3.3, and the driver has only 3.2" in result.stdout
    assert "[problem] Drawing without a window" in result.stdout


@needs_display
def test_no_driver():
    no_vendor = {"__GLX_VENDOR_LIBRARY_NAME": "none", "__EGL_VENDOR_LIBRARY_FILENAMES": ""}
    message = refusal(OPENGL, LIBGL_DRIVERS_PATH="/nonexistent", GALLIUM_DRIVER="none", **no_vendor)
    assert "No OpenGL driver works" in message
    assert "libgl1-mesa-dri" in message


def test_no_display():
    assert "DISPLAY is not set" in refusal(WINDOW, DISPLAY=None)


def test_advice_is_translated():
    japanese = f"from life3d.i18n import set_language; set_language('ja'); {WINDOW}"
    assert "ディスプレイがありません" in refusal(japanese, DISPLAY=None)


def test_dead_x_display():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        display = f"127.0.0.1:{deaf.getsockname()[1] - 6000}"
        assert f"DISPLAY={display} does not answer" in refusal(WINDOW, DISPLAY=display)


def test_dead_wayland_display(tmp_path):
    message = refusal(WINDOW, DISPLAY=None, WAYLAND_DISPLAY="gone", XDG_RUNTIME_DIR=tmp_path)
    assert "WAYLAND_DISPLAY=gone does not answer" in message


@needs_display
def test_x_stands_in_for_a_dead_wayland(tmp_path):
    assert python(WINDOW, WAYLAND_DISPLAY="gone", XDG_RUNTIME_DIR=tmp_path).returncode == 0


def test_unknown_platform():
    assert "no platform called cocoa" in refusal(WINDOW, QT_QPA_PLATFORM="cocoa")


@needs_display
def test_every_broken_library_is_named_with_its_package(tmp_path):
    for name in ("libxcb-icccm.so.4", "libxkbcommon-x11.so.0"):
        (tmp_path / name).touch()
    message = refusal(WINDOW, LD_LIBRARY_PATH=tmp_path)
    assert "libxcb-icccm.so.4" in message
    assert "apt install libxkbcommon-x11-0 libxcb-icccm4\n" in message
    assert "cursor" not in message


def test_pictures_need_no_display():
    draw = "import pyvista; print(pyvista.Plotter(off_screen=True).screenshot(None).ndim)"
    result = python(f"{OFFSCREEN}; {draw}", DISPLAY=None)
    assert (result.returncode, result.stdout) == (0, "3\n")


def test_pictures_without_any_opengl(tmp_path):
    for name in ("libEGL.so", "libEGL.so.1", "libOSMesa.so", "libOSMesa.so.6", "libOSMesa.so.8"):
        (tmp_path / name).touch()
    assert "apt install libegl1" in refusal(OFFSCREEN, DISPLAY=None, LD_LIBRARY_PATH=tmp_path)
