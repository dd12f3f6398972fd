"""`life3d doctor`: whether this machine can run life3d, and how to mend what cannot."""

import importlib.metadata
import importlib.util
import platform
import sys
import textwrap

from life3d.i18n import _, language
from life3d.render.diagnosis import font_advice, japanese_font, offscreen_advice, offscreen_renderer
from life3d.storage import home
from life3d.widgets.diagnosis import opengl, opengl_problem, window_problem

_PACKAGES = ("life3d", "numpy", "numba", "PySide6-Essentials", "pyvista", "pyvistaqt", "vtk")


def require_window() -> None:
    """Exit with advice if a window cannot open. Call it before Qt is imported."""
    if problem := window_problem():
        print(problem, file=sys.stderr)
        raise SystemExit(1)
    if language() == "ja" and japanese_font() is None:
        print(font_advice(), file=sys.stderr)


def run() -> int:
    """Print every check. The status is 1 if the window or pictures cannot be drawn."""
    print(", ".join(f"{name} {_version(name)}" for name in _PACKAGES))
    print(f"Python {platform.python_version()}, {platform.platform()}")
    print(_("Saves, settings and logs: {folder}").format(folder=home()), end="\n\n")
    works = [_check_window(), _check_offscreen()]

    if font := japanese_font():
        _report(_("ok"), _("Japanese font"), str(font))
    else:
        _report(_("warning"), _("Japanese font"), font_advice())
    if importlib.util.find_spec("av"):
        _report(_("ok"), "MP4", f"av {_version('av')}")
    else:
        _report(_("warning"), "MP4", _("MP4 films need one more package: pip install av"))
    return 0 if all(works) else 1


def _check_window() -> bool:
    if problem := window_problem():
        _report(_("problem"), _("Display and libraries"), problem)
        return False
    from PySide6.QtWidgets import QApplication

    _application = QApplication.instance() or QApplication(["life3d"])
    _report(_("ok"), _("Display and libraries"), QApplication.platformName())
    if problem := opengl_problem():
        _report(_("problem"), "OpenGL", problem)
    elif found := opengl():
        _report(_("ok"), "OpenGL", "{}.{}, {}".format(*found.version, found.renderer))
    return not problem


def _check_offscreen() -> bool:
    renderer = offscreen_renderer()
    outcome = _("ok") if renderer else _("problem")
    _report(outcome, _("Drawing without a window"), renderer or offscreen_advice())
    return renderer is not None


def _report(outcome: str, subject: str, detail: str) -> None:
    print(f"[{outcome}] {subject}", textwrap.indent(detail, "    "), sep="\n", flush=True)


def _version(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return "-"
