"""Keeps the display's memory flat from one scene to the next."""

import contextlib
import ctypes
import gc
import sys


def release_memory() -> None:
    gc.collect()  # views hold their caches in cycles, which seldom meet the collector otherwise
    if sys.platform == "linux":
        # glibc keeps freed blocks between live ones, tens of megabytes of them after a volume.
        with contextlib.suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)
