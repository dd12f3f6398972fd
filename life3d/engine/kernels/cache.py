"""Keeps the compiled kernels between runs, in the user's cache folder."""

import contextlib
import zlib
from pathlib import Path
from typing import Any

import platformdirs
from numba import config
from numba.core.caching import FunctionCache

from life3d.storage import probe_folder

# numba notices a change only in a kernel's own file, but kernels take code from the others here.
_CHECKSUM = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


class _Cache(FunctionCache):  # type: ignore[misc]
    def _index_key(self, *arguments: object) -> object:
        return super()._index_key(*arguments), _CHECKSUM

    def load_overload(self, *arguments: object) -> object:
        try:
            return super().load_overload(*arguments)
        except Exception:  # A power cut can leave a file empty, or full of anything.
            self.flush()
            return None


def keep_compiled(kernel: Any) -> None:
    """What numba's `cache=True` does, but never in the install, which may be read-only."""
    chosen = config.CACHE_DIR  # NUMBA_CACHE_DIR
    folder = Path(chosen or platformdirs.user_cache_path("life3d", False) / "kernels")
    # With no folder that a cache can be written to, each process compiles anew.
    with contextlib.suppress(OSError, RuntimeError):
        folder.mkdir(parents=True, exist_ok=True)
        probe_folder(folder)
        config.CACHE_DIR = str(folder)
        try:
            kernel._cache = _Cache(kernel.py_func)
        finally:
            config.CACHE_DIR = chosen  # A notebook may have numba functions of its own.
