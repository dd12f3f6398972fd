"""What the app asks of the front that shows it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, Protocol

from life3d.app.plots.plot import Plot
from life3d.views.colours.theme import Theme

SoundName = Literal["place", "step", "solve", "fail"]


class Front(Protocol):
    page_address: str  # of the page that this is in a browser, and empty on the desktop

    def redraw(self) -> None:
        """Draw the viewer's frame soon, and then the cards."""

    def refresh(self) -> None:
        """Show the panel and the cards anew soon."""

    def play_sound(self, name: SoundName) -> None: ...

    def check_shape(self, shape: str) -> None:
        """Raise `LifeError` if cells cannot be drawn in that shape, which may be a mesh file."""

    def read_clipboard(self, then: Callable[[Path | str], object]) -> None: ...

    def write_clipboard(self, text: str) -> None: ...

    def ask_for_file(
        self, title: str, filters: Sequence[str], then: Callable[[Path], object], name: str = ""
    ) -> None:
        """Ask for a file to open or, if a `name` is suggested, for one to save."""

    def ask_for_folder(self, title: str, then: Callable[[Path], object]) -> None: ...

    def ask_for_text(
        self, title: str, question: str, usual: str, then: Callable[[str], object]
    ) -> None: ...

    def save_plot(self, plot: Plot, theme: Theme, name: str) -> None:
        """Give the user a PNG file of it."""

    def show_help(self) -> None: ...

    def show_export(self) -> None: ...

    def quit(self, *, for_next_pupil: bool = False) -> None:
        """Close once the work is saved, or ask the user if it cannot be."""
