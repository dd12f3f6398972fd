"""A pupil's folder on a shared drive, with an outbox on this machine for when it is away."""

import contextlib
import secrets
from collections.abc import Callable
from pathlib import Path

from life3d.errors import UnwritableError
from life3d.home import Home, make_shared_folder, write_with_folders
from life3d.storage import move_over, writing_to


class PupilHome(Home):
    def __init__(self, folder: Path, outbox: Path) -> None:
        super().__init__(folder)
        self._outbox = outbox
        self.folders.append(outbox)

    def store(self, write: Callable[[Path], None]) -> None:
        try:
            self._empty_outbox()  # or what waits there would hide what is written now
            write(self.folder)
        except UnwritableError:
            write(self._outbox)

    def send(self) -> bool:
        with contextlib.suppress(UnwritableError):
            self._empty_outbox()
        return not self._waiting()

    def _waiting(self) -> list[Path]:
        return [path for path in self._outbox.rglob("[!.]*") if path.is_file()]

    def _empty_outbox(self) -> None:
        with writing_to(self.folder):
            make_shared_folder(self.folder.parent)
            for path in self._waiting():
                _deliver(path, self.folder / path.relative_to(self._outbox))


def _deliver(path: Path, target: Path) -> None:
    """The pupil may have worked elsewhere meanwhile. Both boards stay; otherwise the later wins."""
    if target.parent.name == "boards" and target.exists():
        move_over(target, target.with_stem(secrets.token_hex(6)))
    is_shared = target.exists() and target.parent.name != "progress"  # a journal has one writer
    if not (is_shared and target.stat().st_mtime > path.stat().st_mtime):
        write_with_folders(target, path.read_bytes())
    path.unlink()
