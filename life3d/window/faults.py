"""An exception that nobody expected is logged and shown once, and the board lives on."""

import contextlib
import logging
import logging.handlers
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType

from life3d import storage
from life3d.i18n import _
from life3d.window.controller import Controller, Notice

_LOG_BYTES = 1_000_000


@contextlib.contextmanager
def reporting_faults(app: Controller) -> Iterator[None]:
    path, seen = storage.home() / "life3d.log", set[str]()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        where = f"{kind.__name__} {''.join(traceback.format_tb(trace)[-1:])}"
        if where in seen:
            return
        seen.add(where)
        _write_log(path, error)
        message = _("Something went wrong inside life3d. Your board is kept. Details are in {log}")
        app.noticed.emit(Notice(message.format(log=path), error=True, lasting=True))

    before, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = before


def _write_log(path: Path, error: BaseException) -> None:
    traceback.print_exception(error)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(path, "a", _LOG_BYTES, 2, "utf-8")
        with contextlib.closing(handler):
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            fault = type(error), error, error.__traceback__
            handler.handle(logging.makeLogRecord({"msg": "unexpected error", "exc_info": fault}))
