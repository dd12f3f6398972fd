"""Runs `life3d render` on a copy of the game, or of its scene.

In a process of its own, it cannot disturb the window's OpenGL, and it can be cancelled at once.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, QProcess, Signal

from life3d.app.event_loop import EventLoop
from life3d.app.job_queue import JobQueue
from life3d.errors import LifeError, UnwritableError
from life3d.export.settings import FILMS, Export
from life3d.i18n import _, language
from life3d.jobs import in_one_go
from life3d.storage import probe_folder, replacing, writing_to


class ExportProcess(QObject):
    progressed = Signal(int, int)
    ended = Signal(str)  # what to tell the user

    def __init__(self, parent: QObject, loop: EventLoop) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._writing = JobQueue(loop, self._guarded)
        self._process.readyReadStandardOutput.connect(self._read_progress)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail)
        # The result is made in a scratch folder, so that killing the process leaves nothing.
        self._work: tuple[tempfile.TemporaryDirectory[str], Path] | None = None
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.cancel)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, writer: Callable[[Path], Callable[[], str]], export: Export) -> None:
        """`writer` takes a path, and returns the call that writes the scene to render there."""
        with writing_to(export.path):
            probe_folder(export.path.parent)  # better to fail now than later
            folder = tempfile.TemporaryDirectory(prefix="life3d-", ignore_cleanup_errors=True)
        scene, is_film = Path(folder.name, "scene.toml"), export.kind in FILMS
        write_scene = writer(scene)
        options = {
            "output": scene.with_suffix(export.kind),
            "resolution": "{}x{}".format(*export.size),
            "cell-size": export.cell_mm,
            "quality": export.quality,
            "lang": language(),
        } | ({"at": export.at, "frames": export.frames, "fps": export.fps} if is_film else {})
        self._work = folder, export.path
        command = ["-P", "-X", "utf8", "-m", "life3d", "render", str(scene), "--progress"]
        command += [f"--{key}={value}" for key, value in options.items()]
        if export.floor:
            command.append("--floor")
        self._writing.add(
            in_one_go(write_scene), lambda _words: self._process.start(sys.executable, command)
        )

    def _guarded(self, effect: Callable[[], object]) -> None:
        try:
            effect()
        except LifeError as error:
            self.cancel()
            self.ended.emit(str(error))

    def cancel(self) -> None:
        if work := self._work:
            self._work = None
            self._writing.interrupt()
            self._writing.wait(1)  # or it might write into the folder after that is removed
            self._process.kill()
            self._process.waitForFinished(3000)
            work[0].cleanup()

    def _read_progress(self) -> None:
        while self._process.canReadLine():
            words = bytes(self._process.readLine().data()).split()
            if len(words) == 2 and all(word.isdigit() for word in words):
                self.progressed.emit(*map(int, words))

    def _fail(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._finish(1, QProcess.ExitStatus.CrashExit)

    def _finish(self, status: int, manner: QProcess.ExitStatus) -> None:
        if self._work is None:
            return
        (folder, path), self._work = self._work, None
        with folder:
            made = Path(folder.name, "scene").with_suffix(path.suffix.lower())
            said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            said = said.replace(str(made), path.name).replace("life3d: ", "").strip()
            if status or manner != QProcess.ExitStatus.NormalExit:
                outcome = [_("The export failed."), said[-600:]]
            else:
                warnings = [line for line in said.splitlines() if line.startswith(path.name)]
                outcome = [_deliver(made, path), *warnings]
        self.ended.emit("\n".join(outcome).strip())


def _deliver(made: Path, path: Path) -> str:
    try:
        with replacing(path) as file, made.open("rb") as result:
            shutil.copyfileobj(result, file)
    except UnwritableError as error:
        return str(error)
    return _("Saved {file}.").format(file=path.name)
