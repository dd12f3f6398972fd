"""Finds out why a window cannot open, before Qt aborts or VTK crashes.

Qt is imported late here: importing it is one of the things that can fail.
"""

import ctypes
import functools
import importlib.util
import os
import socket
import sys
from pathlib import Path
from typing import NamedTuple

from life3d.i18n import _
from life3d.render.diagnosis import OLDEST_OPENGL

_GL_RENDERER = 0x1F01


class OpenGL(NamedTuple):
    version: tuple[int, int]
    renderer: str


def window_problem() -> str | None:
    """What would make a QApplication abort, and how to mend it."""
    if sys.platform in ("win32", "darwin"):
        return None
    # Qt takes the first platform that works.
    problems = [_platform_problem(platform) for platform in _platforms()]
    return problems[-1] if all(problems) else None


def opengl_problem() -> str | None:
    """What would make VTK crash, and how to mend it. Needs a QApplication."""
    found = opengl()
    if found is None:
        problem = _("No OpenGL driver works on this display.")
    elif found.version < OLDEST_OPENGL:
        problem = _(
            "life3d needs OpenGL 3.3, and the driver has only {version}: {renderer}"
        ).format(renderer=found.renderer, version="{}.{}".format(*found.version))
    else:
        return None
    if sys.platform == "linux":
        advice = _(
            "Update the graphics driver, or use Mesa, which needs no graphics card. "
            "On Debian and Ubuntu:\n"
            "  sudo apt install libgl1-mesa-dri libglx-mesa0\n"
            "  LIBGL_ALWAYS_SOFTWARE=1 life3d"
        )
    else:
        advice = _("Install or update the graphics driver.")
    return f"{problem}\n{advice}"


@functools.cache
def opengl() -> OpenGL | None:
    """What the driver gives when asked for the context that VTK needs. Needs a QApplication."""
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtGui import QOffscreenSurface, QOpenGLContext, QSurfaceFormat

    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setVersion(*OLDEST_OPENGL)
    context = QOpenGLContext()
    context.setFormat(wanted)
    surface = QOffscreenSurface()
    handler = qInstallMessageHandler(lambda *_message: None)  # ours will be clearer
    try:
        if not context.create():
            return None
        surface.setFormat(context.format())
        surface.create()
        if not context.makeCurrent(surface):
            return None
        given = context.format()
        renderer = context.functions().glGetString(_GL_RENDERER)
        context.doneCurrent()
        return OpenGL((given.majorVersion(), given.minorVersion()), str(renderer))
    finally:
        surface.destroy()
        qInstallMessageHandler(handler)


def _platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM", "").strip(";"):
        return [name.partition(":")[0].lower() for name in chosen.split(";")]
    if not os.environ.get("WAYLAND_DISPLAY"):
        return ["xcb"]
    return ["wayland", "xcb"] if os.environ.get("DISPLAY") else ["wayland"]


def _platform_problem(platform: str) -> str | None:
    if platform == "xcb":
        return _no_display() or _library_problem("xcb") or _x_problem(os.environ["DISPLAY"])
    if platform.startswith("wayland"):
        return _wayland_problem() or _library_problem("wayland")
    return _library_problem(platform)


def _no_display() -> str | None:
    if os.environ.get("DISPLAY"):
        return None
    return _(
        "There is no display to open a window on: DISPLAY is not set.\n"
        "Start life3d from a desktop, or connect with `ssh -X`. "
        "`life3d run` and `life3d render` need no display."
    )


@functools.cache
def _x_problem(display: str) -> str | None:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return None
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server whose last client leaves resets itself, and would turn Qt away.
    connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
    return _unreachable("DISPLAY", display) if xcb.xcb_connection_has_error(connection) else None


def _wayland_problem() -> str | None:
    if "WAYLAND_SOCKET" in os.environ:  # the compositor has handed over a connection
        return None
    display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)))
    except OSError:
        return _unreachable("WAYLAND_DISPLAY", display)
    return None


def _unreachable(variable: str, display: str) -> str:
    return _(
        "The display {variable}={display} does not answer, or does not let this user in.\n"
        "Start life3d from a terminal on the desktop, as the user who is logged in there."
    ).format(variable=variable, display=display)


def _library_problem(platform: str) -> str | None:
    spec = importlib.util.find_spec("PySide6")
    if spec is None or spec.origin is None:
        return _("Qt is not installed. Run: pip install PySide6-Essentials")
    folder = Path(spec.origin).parent / "Qt/plugins/platforms"
    if not folder.is_dir():  # a distribution's own Qt, whose packages bring what it needs
        return None
    plugin = next(folder.glob(f"libq{platform}*.so"), None)
    if plugin is None:
        return _("Qt has no platform called {name}. Unset QT_QPA_PLATFORM.").format(name=platform)
    # Qt blames xcb-cursor whatever is missing; the loader knows better.
    error = _load_error(str(plugin))
    if not error:
        return None
    missing = {name: package for name, package in _libraries().items() if _load_error(name)}
    if not missing:
        return _("Qt cannot load a system library: {error}").format(error=error)
    return _(
        "The window needs system libraries that are missing: {libraries}\n"
        "On Debian and Ubuntu:\n"
        "  sudo apt install {packages}"
    ).format(libraries=", ".join(missing), packages=" ".join(missing.values()))


def _load_error(library: str) -> str | None:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def _libraries() -> dict[str, str]:
    lines = Path(__file__).with_name("libraries.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))
