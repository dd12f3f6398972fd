"""`life3d-gui` runs `life3d` with no console, and reports a failure in a log and a dialog.

It runs life3d as another process and imports nothing from it, so that it outlives a library that
cannot be imported and a driver that crashes.
"""

import collections
import contextlib
import ctypes
import os
import subprocess
import sys
from pathlib import Path

_LOGGED_LINES, _SHOWN_LINES = 500, 12
_DIALOG = """
import sys
from PySide6.QtWidgets import QApplication, QMessageBox

application = QApplication(["life3d"])
QMessageBox.critical(None, "life3d", sys.argv[1])
"""


def main() -> int:
    status, lines = _run_life3d()
    if status:
        lines = lines or [f"life3d: exit status {status}"]
        log = _write_log(lines)
        _show("\n".join([*lines[-_SHOWN_LINES:], "", str(log or "")]).strip())
    return status


def _python() -> list[str]:
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):  # in a bundle, the other program stands in for Python
        program = program.with_stem("life3d")
    return [str(program), "-P", "-X", "utf8"]


def _run_life3d() -> tuple[int, list[str]]:
    with subprocess.Popen(
        [*_python(), "-m", "life3d", *sys.argv[1:]],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        lines = collections.deque(process.stdout or (), _LOGGED_LINES)
    return process.returncode, [line.rstrip() for line in lines]


def _write_log(lines: list[str]) -> Path | None:
    try:
        import platformdirs

        # The same folder as life3d.storage.home.
        home = Path(os.environ.get("LIFE3D_HOME") or platformdirs.user_data_dir("life3d", False))
        home.mkdir(parents=True, exist_ok=True)
        log = home / "failure.log"
        log.write_text("\n".join([*lines, ""]), "utf-8")
    except (ImportError, OSError):
        return None
    return log


def _show(text: str) -> None:
    if sys.stderr:
        with contextlib.suppress(OSError):
            print(text, file=sys.stderr)
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "life3d", 0x10)  # with the error sign
    else:
        # In another process, because Qt aborts where it cannot start.
        subprocess.run([*_python(), "-c", _DIALOG, text], stderr=subprocess.DEVNULL, check=False)


if __name__ == "__main__":
    sys.exit(main())
