"""An exception that nobody expected is logged and shown once, and the board lives on."""

import contextlib
import logging
import sys
import traceback
from collections.abc import Iterator
from types import TracebackType

from life3d.app.notices import Notices
from life3d.errors import UnwritableError
from life3d.i18n import _
from life3d.storage import home, log_file


@contextlib.contextmanager
def reporting_faults(notices: Notices) -> Iterator[None]:
    path, seen = home() / "life3d.log", set[str]()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        where = f"{kind.__name__} {''.join(traceback.format_tb(trace)[-1:])}"
        if where in seen:
            return
        seen.add(where)
        traceback.print_exception(error)
        record = logging.makeLogRecord(
            {"msg": "unexpected error", "exc_info": (kind, error, trace)}
        )
        with contextlib.suppress(UnwritableError), contextlib.closing(log_file(path, 3)) as log:
            log.handle(record)
        message = _("Something went wrong inside life3d. Your board is kept. Details are in {log}")
        notices.show_error(message.format(log=path))

    before, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = before
