"""A classroom is a shared folder with the teacher's files, and a folder for each pupil."""

import contextlib
import hashlib
import os
import secrets
import unicodedata
from collections.abc import Callable
from pathlib import Path

from life3d import storage
from life3d.errors import LifeError, UnwritableError
from life3d.home import Home, make_shared_folder, write_with_folders
from life3d.i18n import _
from life3d.learn.journal import Journal
from life3d.storage import move_over, writing_to

LONGEST_NAME = 40
BOARD_ENDINGS = (".life3d", ".rle", ".rle3", ".cells", ".lif", ".life", ".mc")


class PupilHome(Home):
    """A pupil's folder on a shared drive, with an outbox on this machine for when it is away."""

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
    """Move a file from the outbox. If it exists, both boards stay, or else the later file wins."""
    if target.parent.name == "boards" and target.exists():
        move_over(target, target.with_stem(secrets.token_hex(6)))
    is_shared = target.exists() and target.parent.name != "progress"  # a journal has one writer
    if not (is_shared and target.stat().st_mtime > path.stat().st_mtime):
        write_with_folders(target, path.read_bytes())
    path.unlink()


class Pupil(Journal):
    def __init__(self, classroom: "Classroom", id: str, name: str = "") -> None:
        super().__init__(PupilHome(classroom.work / id, classroom.outbox / id), name)
        self.classroom = classroom


class Classroom:
    def __init__(self, folder: Path, *, may_be_away: bool = False) -> None:
        """If it `may_be_away`, a folder that this machine has used before need not be there."""
        self.folder, self.work = folder, folder / "pupils"
        self.outbox = storage.home() / "outbox" / _digest(os.path.realpath(folder))
        self.unreadable: list[Path] = []  # journals that have been passed over
        if not (os.path.isdir(folder) or (may_be_away and os.path.isdir(self.outbox))):
            raise LifeError(_("{folder}: There is no such folder.").format(folder=folder))

    def join(self) -> None:
        """Note that this machine is used by the class, and send what any pupil left on it."""
        with contextlib.suppress(OSError):
            self.outbox.mkdir(parents=True, exist_ok=True)
        for waiting in self.outbox.glob("*"):
            PupilHome(self.work / waiting.name, waiting).send()

    def files(self) -> list[Path]:
        return self._with_endings(".toml")

    def boards(self) -> list[Path]:
        return self._with_endings(*BOARD_ENDINGS)

    def _with_endings(self, *endings: str) -> list[Path]:
        found = self.folder.glob("[!.]*")
        return sorted(path for path in found if path.suffix.lower() in endings and path.is_file())

    def pupils(self) -> list[Pupil]:
        ids = {path.name for folder in (self.work, self.outbox) for path in folder.glob("*")}
        found = [Pupil(self, id) for id in sorted(ids)]
        self.unreadable = [path for pupil in found for path in pupil.unreadable]
        return sorted((pupil for pupil in found if pupil.name), key=lambda pupil: _key(pupil.name))

    def pupil(self, typed: str) -> Pupil:
        """Find or begin a pupil. Their folder is named by a digest, so no name becomes a path."""
        name = " ".join("".join(c for c in typed if c.isprintable() or c.isspace()).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise LifeError(_("A name has 1 to {most} letters.").format(most=LONGEST_NAME))
        return Pupil(self, _digest(_key(name)), name)


def _key(name: str) -> str:
    """Spell a name one way, however its widths, cases and spaces were typed."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
