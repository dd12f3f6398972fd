"""What the window tells the user, over the picture."""

from collections.abc import Callable
from dataclasses import dataclass

from life3d.game import Run

Offer = tuple[str, Callable[[], object]]  # a button's label and effect


@dataclass(frozen=True)
class Notice:
    text: str
    offer: Offer | None = None
    error: bool = False
    run: Run | None = None  # it is true of this run only, so the next edit takes it away
    lasting: bool = False  # it stays until it is dismissed or replaced
    undoes: bool = False  # while it stays, Undo means its offer
