"""Runs `life3d render` on a copy of the game, or of its scene.

In a process of its own, it cannot disturb the window's OpenGL, and it can be cancelled at once.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, QProcess, Signal

from life3d.errors import LifeError, UnwritableError
from life3d.export.job import FILMS, Job
from life3d.i18n import _, language
from life3d.storage import probe_folder, replacing, writing_to
from life3d.widgets.task import Task


class ExportProcess(QObject):
    progressed = Signal(int, int)
    ended = Signal(str)  # what to tell the user

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process, self._task = QProcess(self), Task(self, self._guarded)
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

    def start(self, writer: Callable[[Path], Callable[[], str]], job: Job) -> None:
        """`writer` takes a path, and returns the call that writes the scene to render there."""
        with writing_to(job.path):
            probe_folder(job.path.parent)  # better to fail now than later
            folder = tempfile.TemporaryDirectory(prefix="life3d-", ignore_cleanup_errors=True)
        scene, is_film = Path(folder.name, "scene.toml"), job.kind in FILMS
        write_scene = writer(scene)
        options = {
            "output": scene.with_suffix(job.kind),
            "resolution": "{}x{}".format(*job.size),
            "cell-size": job.cell_mm,
            "quality": job.quality,
            "lang": language(),
        } | ({"at": job.at, "frames": job.frames, "fps": job.fps} if is_film else {})
        self._work = folder, job.path
        command = ["-P", "-X", "utf8", "-m", "life3d", "render", str(scene), "--progress"]
        command += [f"--{key}={value}" for key, value in options.items()]
        if job.floor:
            command.append("--floor")
        self._guarded(
            lambda: self._task.start(
                lambda _report: write_scene(),
                lambda _none: self._process.start(sys.executable, command),
            )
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
            self._task.close()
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
