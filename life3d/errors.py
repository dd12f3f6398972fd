"""The errors that bad input causes. Their messages are written for the user."""


class LifeError(Exception):
    """Base of every error that bad input causes."""


class LimitError(LifeError):
    """A file, board or population is past one of the documented limits."""


class NoRoomError(LifeError):
    """A pattern does not fit the board that was asked for."""

    def __init__(self, message: str, needed: tuple[int, int, int]) -> None:
        super().__init__(message)
        self.needed = needed
