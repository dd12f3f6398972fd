"""The errors that bad input causes. Their messages are written for the user."""

from life3d.i18n import N_, _

# The system gives its reasons in English. These are the common ones, marked for translation.
N_("No space left on device")
N_("Read-only file system")
N_("Permission denied")
N_("No such file or directory")


class LifeError(Exception):
    """Base of every error that bad input causes."""


class LimitError(LifeError):
    """A file, board or population is past one of the documented limits."""


class UnwritableError(LifeError):
    """A file cannot be written. `reason` is the cause alone, in the current language."""

    def __init__(self, path: object, error: OSError) -> None:
        self.reason = _(error.strerror or str(error))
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
