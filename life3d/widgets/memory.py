"""Keeps the memory of a window that runs for weeks flat."""

import ctypes
import linecache
import sys


def return_freed_memory() -> None:
    """Give freed blocks back. glibc would keep 150 MB of them, as VTK's buffers change size."""
    linecache.clearcache()  # PySide fills it with the source of whatever is imported
    if sys.platform == "linux" and hasattr(ctypes.CDLL(None), "malloc_trim"):
        ctypes.CDLL(None).malloc_trim(0)
