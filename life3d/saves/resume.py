"""Keeps the game where the user left off, with the save before it in case of damage."""

import contextlib
import secrets
import time
from pathlib import Path

from life3d.errors import LimitError
from life3d.formats.codecs.saved_board import DamagedSaveError, NewerSaveError
from life3d.home import Home
from life3d.i18n import N_
from life3d.saves.save_file import Save
from life3d.storage import move_over, replacing, writing_to

_LATEST, _PREVIOUS = "game.life3d", "game.previous.life3d"
_ABANDONED_SECONDS = 600

DAMAGED = N_("The last save was damaged. It was set aside, and the one before it is used.")
ALL_DAMAGED = N_("The save was damaged and has been set aside. This is a new board.")
NEWER = N_(
    "The save is from a newer life3d, and is left as it is. "
    "The next start will not continue from here."
)
TOO_LARGE = N_(
    "The save is too large to open here, and is left as it is. "
    "The next start will not continue from here."
)
UNREADABLE = N_(
    "The save cannot be read, and is left as it is. The next start will not continue from here."
)
_LEFT_ALONE: dict[type[Exception], str] = {NewerSaveError: NEWER, LimitError: TOO_LARGE}


class ResumeFile:
    """The latest save. Each write is one rename, so a crash cannot leave half a save."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.trouble: str | None = None  # what `load` has to tell the user
        self.writable = True
        self._ours: tuple[Save, int] | None = None  # as last read or written here, and when

    def load(self) -> Save | None:
        """Read the latest save that is not damaged, and set aside any that is."""
        self._remove_scratch_files()
        for path in map(self._home.path, (_LATEST, _PREVIOUS)):
            try:
                save = Save.decode(path.read_bytes())
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (OSError, NewerSaveError, LimitError) as error:
                self.trouble = _LEFT_ALONE.get(type(error), UNREADABLE)
                self.writable = False
                return None
            except DamagedSaveError:
                self._set_aside(path)
                self.trouble = ALL_DAMAGED
            else:
                if self.trouble:
                    self.trouble = DAMAGED
                self._ours = save, self._stamp()
                return save
        return None

    def store(self, save: Save) -> None:
        """Write `save`, and keep the last one as the previous save."""
        if not self.writable or self._is_stale(save):
            return
        data = save.encode()

        def write(folder: Path) -> None:
            with writing_to(folder):
                folder.mkdir(parents=True, exist_ok=True)
            with replacing(folder / _LATEST) as file:
                file.write(data)
                file.flush()  # a full disk must fail before the latest save is moved
                with contextlib.suppress(FileNotFoundError):
                    move_over(folder / _LATEST, folder / _PREVIOUS)

        self._home.store(write)
        self._ours = save, self._stamp()

    def _is_stale(self, save: Save) -> bool:
        """Whether another window has saved since, and this one has only been looked at."""
        if self._ours is None:
            return False
        last, stamp = self._ours
        return stamp != self._stamp() and last.seen_as(save) == save

    def _stamp(self) -> int:
        try:
            return self._home.path(_LATEST).stat().st_mtime_ns
        except OSError:
            return 0

    def _set_aside(self, path: Path) -> None:
        name = f"game.damaged-{time.strftime('%Y%m%d')}-{secrets.token_hex(3)}.life3d"
        try:
            path.rename(path.with_name(name))
        except OSError:
            self.writable = False  # the damaged file might still be mended, so keep it

    def _remove_scratch_files(self) -> None:
        """Remove what a process that was killed in mid-write left behind."""
        with contextlib.suppress(OSError):
            for scratch in self._home.files("**/.life3d-*.part.*"):
                if scratch.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    scratch.unlink()
