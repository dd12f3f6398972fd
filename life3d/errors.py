"""The errors that bad input causes. Their messages are written for the user."""

from life3d.i18n import N_, _

# The system gives its reasons in English. These are the common ones, marked for translation.
N_("No space left on device")
N_("Read-only file system")
N_("Permission denied")
N_("No such file or directory")
N_("Operation not permitted")
N_("Input/output error")
N_("Disk quota exceeded")
N_("File too large")
N_("File name too long")
N_("File exists")
N_("Is a directory")
N_("Not a directory")
N_("Invalid argument")
N_("Device or resource busy")
N_("No such device")
N_("Too many open files")
N_("Too many levels of symbolic links")
N_("Stale file handle")
N_("Host is down")
N_("Network is unreachable")
N_("Connection timed out")


def system_reason(error: OSError) -> str:
    """The cause alone, without the path; in the current language if it is a common one."""
    return _(error.strerror or str(error))


class LifeError(Exception):
    """Base of every error that bad input causes."""


class LimitError(LifeError):
    """A file, board or population is past one of the documented limits."""


class UnwritableError(LifeError):
    """A file cannot be written. `reason` is the cause alone, in the current language."""

    def __init__(self, path: object, error: OSError) -> None:
        self.reason = system_reason(error)
        cause = _("The file cannot be written: {reason}").format(reason=self.reason)
        super().__init__(f"{path}: {cause}")


class NoRoomError(LifeError):
    """A pattern does not fit the board that was asked for. `needed` is a size that it fits."""

    def __init__(self, message: str, needed: tuple[int, int, int]) -> None:
        super().__init__(message)
        self.needed = needed


class NotNowError(LifeError):
    """A lesson or puzzle does not allow this at the moment. It is a reminder, not a fault."""


def refuse(reason: str | None) -> None:
    """Raise `NotNowError` if there is a reason why something cannot be done now."""
    if reason:
        raise NotNowError(reason)
