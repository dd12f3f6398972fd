"""Finds out whether this machine can draw, before VTK can crash because it cannot."""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

from life3d.i18n import _

OLDEST_OPENGL = (3, 3)  # VTK starts on 3.2, but may then draw no instanced cubes
_VTK_WINDOW = "VTK_DEFAULT_OPENGL_WINDOW"
_PROBE = """
import vtkmodules.vtkRenderingOpenGL2
from vtkmodules.vtkRenderingCore import vtkRenderer, vtkRenderWindow

window = vtkRenderWindow()
window.SetOffScreenRendering(True)
window.AddRenderer(vtkRenderer())
window.Render()
print(window.GetClassName())
print(window.ReportCapabilities())
"""
_FONTS = (
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/ヒラギノ角ゴシック W4.ttc",
    "/System/Library/Fonts/ヒラギノ角ゴシック W3.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "%WINDIR%/Fonts/YuGothM.ttc",
    "%WINDIR%/Fonts/meiryo.ttc",
    "%WINDIR%/Fonts/msgothic.ttc",
)


def require_offscreen() -> None:
    """Make sure that VTK can draw with no window, or else say what to install and exit."""
    if offscreen_renderer() is None:
        print(offscreen_advice(), file=sys.stderr)
        raise SystemExit(1)


def offscreen_renderer() -> str | None:
    """Find a renderer that works with no window, tell VTK to use it, and return its name."""
    for kind in _window_kinds():
        if renderer := _probe(kind):
            if kind:
                os.environ[_VTK_WINDOW] = kind
            return renderer
    return None


def offscreen_advice() -> str:
    if sys.platform == "linux":
        return _(
            "Pictures and films need OpenGL 3.3, and none of X, EGL and OSMesa provides it here. "
            "Install Mesa, which needs no graphics card. On Debian and Ubuntu:\n"
            "  sudo apt install libegl1 libgl1 libgl1-mesa-dri"
        )
    return _("Pictures and films need OpenGL 3.3. Install or update the graphics driver.")


def japanese_font() -> Path | None:
    """A font file with Japanese and Latin letters, sans-serif if there is a choice."""
    usual = (Path(os.path.expandvars(name)) for name in _FONTS)
    return next(filter(Path.is_file, usual), None) or _ask_fontconfig()


@functools.lru_cache(maxsize=64)
def font_with(letters: str, bold: bool) -> Path | None:
    """The system's choice for letters that the Japanese font lacks, if it has fontconfig."""
    codes = " ".join(f"{ord(letter):x}" for letter in letters)
    weight = "bold" if bold else "regular"
    name = _output_of(["fc-match", "--format=%{file}", f"sans-serif:{weight}:charset={codes}"])
    return Path(name) if os.path.isfile(name) else None


def font_advice() -> str:
    return _(
        "No Japanese font was found, so Japanese text may show as boxes. On Debian and Ubuntu:\n"
        "  sudo apt install fonts-noto-cjk"
    )


def _window_kinds() -> list[str]:
    """VTK's window classes, best first. An empty name leaves the choice to VTK."""
    if sys.platform != "linux" or os.environ.get(_VTK_WINDOW):
        return [os.environ.get(_VTK_WINDOW, "")]
    on_display = ["vtkXOpenGLRenderWindow"] if os.environ.get("DISPLAY") else []
    return [*on_display, "vtkEGLRenderWindow", "vtkOSOpenGLRenderWindow"]


def _probe(kind: str) -> str | None:
    # In another process, because VTK's answer to a missing driver is a segfault.
    environment = os.environ | ({_VTK_WINDOW: kind} if kind else {})
    report = _output_of([sys.executable, "-P", "-c", _PROBE], environment)
    version = re.search(r"OpenGL version string:\s*(\d+)\.(\d+)", report)
    if not (report.startswith(kind) and version):
        return None
    if (int(version[1]), int(version[2])) < OLDEST_OPENGL:
        return None
    names = (line for line in report.splitlines() if line.startswith("OpenGL renderer string:"))
    return next(names, "").partition(":")[2].strip() or None


def _ask_fontconfig() -> Path | None:
    # fc-match always answers with some font, so its languages have to be checked.
    match = _output_of(["fc-match", "--format=%{lang}\n%{file}", "sans-serif:lang=ja"])
    languages, _newline, file = match.partition("\n")
    return Path(file) if "ja" in languages.split("|") else None


def _output_of(command: list[str], environment: dict[str, str] | None = None) -> str:
    """What `command` prints, or nothing if it is missing, fails or hangs."""
    try:
        output = subprocess.check_output(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=60,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(output)
