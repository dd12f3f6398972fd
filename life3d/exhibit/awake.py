"""Keeps the screen from blanking, for as long as the exhibition runs."""

import contextlib
import logging
import os
import shutil
import subprocess
import threading
from collections.abc import Iterator

from wakepy import keep

log = logging.getLogger(__name__)

_NUDGE_SECONDS = 30


@contextlib.contextmanager
def screen_awake() -> Iterator[None]:
    done = threading.Event()
    with keep.presenting(on_fail="pass") as mode:
        if not mode.active and os.environ.get("DISPLAY") and shutil.which("xset"):
            threading.Thread(target=_nudge_x, args=(done,), daemon=True).start()
        elif not mode.active:
            log.warning("The screen cannot be kept awake from here. Turn off its blanking.")
        try:
            yield
        finally:
            done.set()


def _nudge_x(done: threading.Event) -> None:
    """Bare X has no desktop to ask. This restarts its idle timer, and changes no setting."""
    while not done.wait(_NUDGE_SECONDS):
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            subprocess.run(["xset", "s", "reset"], capture_output=True, timeout=10, check=False)
