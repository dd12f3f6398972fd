"""Makes the messages about a file: they name it and its line, and quote it harmlessly."""

import contextlib
from collections.abc import Iterator

from life3d.errors import LifeError
from life3d.i18n import _


@contextlib.contextmanager
def blaming(origin: str) -> Iterator[None]:
    """Name `origin` in the message of any error in the block."""
    try:
        yield
    except LifeError as error:
        raise located(error, origin) from None


def located(error: LifeError, origin: str, line: int | None = None) -> LifeError:
    """Put the file and the line at the front of the message of `error`, and return it."""
    if line is not None:
        place = _("{file}, line {line}") if origin else _("Line {line}")
        origin = place.format(file=origin, line=line)
    if origin:
        error.args = (f"{origin}: {error}",)
    return error


def quoted(text: str) -> str:
    """Quote a part of a file, short and harmless enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
