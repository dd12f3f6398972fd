"""Reads the bytes of a file or a stream, up to the size limit."""

import os
from pathlib import Path
from typing import BinaryIO

from life3d.errors import LifeError, system_reason
from life3d.formats.limits import check_file_size
from life3d.formats.text.messages import blaming
from life3d.i18n import _


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Read a whole file, unless it is past the size limit."""
    with blaming(str(path)):
        try:
            with Path(path).open("rb") as file:
                check_file_size(os.fstat(file.fileno()).st_size)
                return read_stream(file)
        except (FileNotFoundError, ValueError):
            cause = _("There is no such file.")
        except IsADirectoryError:
            cause = _("This is a folder, not a file.")
        except OSError as error:
            cause = _("The file cannot be read: {reason}").format(reason=system_reason(error))
        raise LifeError(cause)


def read_stream(stream: BinaryIO) -> bytes:
    data = bytearray()
    while chunk := stream.read(2**20):
        data += chunk
        check_file_size(len(data))
    return bytes(data)
