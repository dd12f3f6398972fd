"""Limits how much a file may ask for. Each check comes before the memory is taken."""

from life3d.engine import MAX_COORDINATE, limits
from life3d.errors import LimitError
from life3d.i18n import _

MAX_FILE_BYTES = 128 * 2**20  # packed or unpacked
MAX_COMMENT_LINES = 100_000
MAX_COMMENT_CHARACTERS = 4_000_000
MAX_GENERATION_DIGITS = 1000
MAX_MACROCELL_LEVEL = 4000  # enough for all that can grow in so many generations


def use_page_limits() -> None:
    """Lower the limits of files and worlds to the browser page's. Call it before opening any."""
    global MAX_FILE_BYTES
    MAX_FILE_BYTES = 8 * 2**20
    limits.use_page_limits()


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        message = _("The file holds more than the limit of {limit} MB.")
        raise limits.refusal(message.format(limit=MAX_FILE_BYTES // 2**20))


def too_far() -> LimitError:
    message = _("The pattern reaches past the coordinate limit of {limit:,}.")
    return LimitError(message.format(limit=MAX_COORDINATE))


def check_coordinates(*coordinates: int) -> None:
    if any(abs(coordinate) > MAX_COORDINATE for coordinate in coordinates):
        raise too_far()
