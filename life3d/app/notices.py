"""What the user is told over the picture, one notice at a time."""

from collections.abc import Callable
from dataclasses import dataclass

from life3d.app.event_loop import EventLoop, Timer
from life3d.engine import World
from life3d.game import Game, Run

Offer = tuple[str, Callable[[], object]]  # a button's label and effect

_SECONDS = 4
_SECONDS_PER_LETTER = 0.07


@dataclass(frozen=True)
class Notice:
    text: str
    offer: Offer | None = None
    error: bool = False
    run: Run | None = None  # it is true of this run only, so the next edit takes it away
    world: World | None = None  # it is for this world only, so a step takes it away too
    lasting: bool = False  # it stays until it is dismissed or replaced
    undoes: bool = False  # while it stays, Undo means its offer


class Notices:
    def __init__(self, loop: EventLoop, on_change: Callable[[], None]) -> None:
        self.current: Notice | None = None
        self._on_change = on_change
        self._expiry = Timer(loop, self.dismiss)
        self._picked: object = None

    @property
    def offers_undo(self) -> bool:
        return self.current is not None and self.current.undoes

    def show(self, notice: Notice) -> None:
        """Replace the current notice. One with no text only takes the current one away."""
        self.current = notice if notice.text else None
        self._expiry.stop()
        if notice.text and not notice.lasting:
            seconds = 2 * _SECONDS if notice.offer else _SECONDS
            self._expiry.start(seconds + _SECONDS_PER_LETTER * len(notice.text))
        self._on_change()

    def tell(self, text: str, offer: Offer | None = None) -> None:
        self.show(Notice(text, offer))

    def show_error(self, text: str, offer: Offer | None = None) -> None:
        self.show(Notice(text, offer, error=True, lasting=True))

    def dismiss(self) -> None:
        self.tell("")

    def accept(self) -> None:
        """Do what the current notice offers."""
        offer = self.current.offer if self.current else None
        self.dismiss()
        if offer:
            offer[1]()

    def drop_outdated(self, game: Game) -> None:
        """Take away a notice about an earlier run, or a tool's tip once the tool has been used."""
        picked = game.look.probe or game.look.spotlight
        has_picked_anew = picked is not None and picked != self._picked
        self._picked = picked
        if notice := self.current:
            is_of_another_run = notice.run not in (None, game.timeline.run)
            is_of_another_world = notice.world is not None and notice.world is not game.world
            if is_of_another_run or is_of_another_world or (has_picked_anew and not notice.lasting):
                self.dismiss()
