"""Runs `life3d serve` as a process of its own, so that a busy class never slows the window."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QProcess, QProcessEnvironment

from life3d.i18n import _, language


class ServerProcess:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._process: QProcess | None = None
        self.link = self.failure = ""

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, folder: Path, host: str, port: int) -> None:
        self.stop()
        process = self._process = QProcess()
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONIOENCODING", "utf-8")
        process.setProcessEnvironment(environment)
        process.readyReadStandardOutput.connect(lambda: self._read_link(process))
        process.finished.connect(lambda: self._note_end(process))
        options = f"--host={host}", f"--port={port}", f"--lang={language()}", "--until-input-ends"
        process.start(sys.executable, ["-P", "-m", "life3d", "serve", *options, str(folder)])

    def stop(self) -> None:
        process, self._process = self._process, None
        self.link = self.failure = ""
        if process:
            process.closeWriteChannel()
            if not process.waitForFinished(2000):  # it may still be making the site
                process.kill()
                process.waitForFinished()

    def _read_link(self, process: QProcess) -> None:
        if process is self._process and process.canReadLine():
            self.link = bytes(process.readLine().data()).decode().strip()
            self._on_change()

    def _note_end(self, process: QProcess) -> None:
        if process is self._process:
            said = bytes(process.readAllStandardError().data()).decode(errors="replace").strip()
            self.failure = (
                _("The class has stopped.") + "\n" + said.rpartition("life3d: ")[2][-600:]
            )
            self._process, self.link = None, ""
            self._on_change()
