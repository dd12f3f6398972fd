"""The compiled steps, and the choice of when they take over from numpy.

Loading them takes a moment, and the first time on a machine some seconds. So they wait until
numpy has had about that much work, and then load on a thread while numpy carries on.
In a browser there is no numba and no thread, so numpy does all the work.
"""

import atexit
import logging
import sys
import threading
from collections.abc import Callable

CAN_LOAD = sys.platform != "emscripten"

_WORTH_LOADING = 0.25  # Seconds of numpy work in all.
_WORTH_WAITING = 1.0  # Seconds of numpy work in one call.

_lock = threading.Lock()
_loader: threading.Thread | None = None
_leaving = threading.Event()
_loaded = False
_has_hashlife = False  # which loads last, since few runs need it
_spent = 0.0


def take_over(generations: int, seconds_each: float) -> bool:
    """Whether the kernels should do a job, given about how long numpy would need."""
    global _spent
    if CAN_LOAD and not _loaded:
        seconds = min(generations, 10**9) * seconds_each
        _spent += seconds
        if seconds > _WORTH_WAITING:
            _wait(lambda: _loaded)
        elif _spent > _WORTH_LOADING:
            start_loading()
    return _loaded


def has_hashlife() -> bool:
    return _has_hashlife


def load() -> bool:
    """Wait for all the kernels, and tell whether they work."""
    if CAN_LOAD:
        _wait(has_hashlife)
    return _has_hashlife


def _wait(is_enough: Callable[[], bool]) -> None:
    loader = start_loading()
    while loader.is_alive() and not is_enough():
        loader.join(0.02)  # On Windows, Ctrl+C cannot interrupt an endless wait.


def start_loading() -> threading.Thread:
    """Begin to load the kernels, without waiting for them."""
    global _loader
    with _lock:
        if _loader is None:
            _loader = threading.Thread(target=_load, name="life3d kernels", daemon=True)
            _loader.start()
            atexit.register(_abandon, _loader)
        return _loader


def _load() -> None:
    global _loaded, _has_hashlife
    # Compiling is mostly Python: release the GIL often, or the window would stutter.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        from life3d.engine.kernels import warm_up

        warm_up.compile_for(warm_up.step_tiles, _stop_if_leaving)
        _loaded = True
        warm_up.compile_for(warm_up.use_the_others, _stop_if_leaving)
        _has_hashlife = True
    except _Abandoned:
        pass
    except Exception:
        logging.getLogger(__name__).exception("The compiled kernels failed; numpy steps instead.")
    finally:
        sys.setswitchinterval(interval)


class _Abandoned(BaseException):
    """Not an Exception, which numba would catch."""


def _stop_if_leaving() -> None:
    if _leaving.is_set() and threading.current_thread() is _loader:
        raise _Abandoned


def _abandon(loader: threading.Thread) -> None:
    """End the compiling at exit, since LLVM can crash if the process stops beneath it."""
    _leaving.set()
    loader.join()
