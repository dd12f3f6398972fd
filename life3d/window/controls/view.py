"""What the widgets of all controls have in common."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from life3d.app.app import App
from life3d.app.controls import Control
from life3d.app.thumbnails import Drawing
from life3d.views.colours.theme import Theme
from life3d.widgets.style import icon

C = TypeVar("C", bound=Control)

_SHARPNESS = 2  # pictures are drawn large, for screens that are


@dataclass(frozen=True)
class Host:
    """What a control needs of its window. Another theme or text size makes all controls anew."""

    app: App
    viewport: QWidget
    theme: Theme
    text_size: int

    def icon(self, picture: str | Drawing, side: int, colour: str | None = None) -> QIcon:
        if isinstance(picture, str):
            return icon(picture, self.theme, colour)
        return QIcon(pixmap_of(picture, self.theme, side))


@functools.lru_cache(maxsize=512)
def pixmap_of(picture: Drawing, theme: Theme, side: int) -> QPixmap:
    pixmap = QPixmap(side * _SHARPNESS, side * _SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(picture.svg(theme, side).encode()).render(painter)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    return pixmap


class ControlView(QObject, Generic[C]):
    """Keeps one widget in step with the latest record of its control."""

    stretch = 0  # its share of the spare height in a column

    def __init__(self, host: Host, control: C) -> None:
        super().__init__()
        self.host, self.control = host, control
        self._shown: C | None = None
        self.widget = self.make()
        self.setParent(self.widget)

    def make(self) -> QWidget:
        raise NotImplementedError

    def update(self, control: C, before: C | None) -> None:
        """Show a record that differs from the one `before`."""

    def show(self, control: C) -> None:
        before = self._shown
        self.control = self._shown = control
        if control != before:
            self.widget.setEnabled(not control.why_disabled)
            self.widget.setToolTip(control.why_disabled or control.tip)
            self.update(control, before)

    def tab_stops(self) -> Iterator[QWidget]:
        for widget in (self.widget, *self.widget.findChildren(QWidget)):
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_tab and widget.isVisible() and widget.isEnabled() and not widget.focusProxy():
                yield widget

    def adopt(self, widget: QWidget, focus: Qt.FocusPolicy = Qt.FocusPolicy.TabFocus) -> QWidget:
        """Name a widget that takes input, and watch its events."""
        widget.setAccessibleName(self.control.label)
        widget.setFocusPolicy(focus)
        widget.installEventFilter(self)
        return widget

    def act(self, effect: Callable[[], object], *, is_urgent: bool = False) -> None:
        """Send the app what the user did. Use by the mouse leaves the keys with the picture."""
        self._shown = None  # Qt has already changed the widget, but the app may refuse
        if not self.widget.hasFocus():
            self.host.viewport.setFocus()
        if is_urgent:
            self.host.app.perform(effect)
        else:
            self.host.app.request(effect)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and self.control.why_disabled:
            self.host.app.notices.tell(self.control.why_disabled)
            return True
        if event.type() == QEvent.Type.Wheel:
            event.ignore()  # it scrolls the page, and turns no control that passes under it
            return True
        return False
