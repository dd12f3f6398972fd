"""What the page does at the app's request: files, questions, the clipboard and sound."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from life3d.app.front import SoundName
from life3d.app.help import help_rows
from life3d.app.job_queue import Effect
from life3d.app.plots.plot import Plot
from life3d.app.sounds import RATE, synthesise
from life3d.errors import LifeError
from life3d.game import SHAPES
from life3d.i18n import _
from life3d.views.colours.theme import Theme
from life3d.web.worker.messages import Post, send

DOWNLOADS = Path("/downloads")  # the page hands the user any file that appears there
BROWSERS_KEYS = {"F5", "F6", "F7", "F8", "F10", "F11", "Ctrl+D", "Ctrl+N", "Ctrl+Q", "Ctrl+R"}


class PageFront:
    def __init__(self, post: Post, page_address: str, ask_for_pupil: Effect) -> None:
        self._post, self._ask_for_pupil = post, ask_for_pupil
        self.page_address = page_address
        self.on_redraw: Effect = lambda: None
        self.on_refresh: Effect = lambda: None
        self.take_answer: Callable[[Any], object] = lambda _answer: None  # to the last question

    def redraw(self) -> None:
        self.on_redraw()

    def refresh(self) -> None:
        self.on_refresh()

    def play_sound(self, name: SoundName) -> None:
        send(self._post, "sound", samples=synthesise(name), rate=RATE)

    def check_shape(self, shape: str) -> None:
        if shape not in SHAPES:
            raise _not_here()

    def read_clipboard(self, then: Callable[[Path | str], object]) -> None:
        self.take_answer = then
        send(self._post, "paste", question=_("Paste a pattern or a link here."))

    def write_clipboard(self, text: str) -> None:
        send(self._post, "copy", text=text, advice=_("Copy this text."))

    def ask_for_file(
        self, title: str, filters: Sequence[str], then: Callable[[Path], object], name: str = ""
    ) -> None:
        if name:
            then(DOWNLOADS / Path(name).name)
        else:
            self.take_answer = lambda path: then(Path(path))
            send(self._post, "choose file")

    def ask_for_text(
        self, title: str, question: str, usual: str, then: Callable[[str], object]
    ) -> None:
        self.take_answer = then
        send(self._post, "ask", question=question, usual=usual)

    def save_plot(self, plot: Plot, theme: Theme, name: str) -> None:
        send(self._post, "plot", name=name, svg=plot.svg(theme))

    def show_help(self) -> None:
        rows = help_rows(taken=BROWSERS_KEYS)
        send(self._post, "help", title=_("Keys and gestures"), rows=rows, close=_("Close"))

    def ask_for_folder(self, title: str, then: Callable[[Path], object]) -> None:
        raise _not_here()

    def show_export(self) -> None:
        raise _not_here()

    def quit(self, *, for_next_pupil: bool = False) -> None:
        if not for_next_pupil:
            raise _not_here()
        self._ask_for_pupil()


def _not_here() -> LifeError:
    return LifeError(_("A browser cannot do this, but life3d's desktop app can."))
