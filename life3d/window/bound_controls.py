"""A column of controls that show the game's state and act on it."""

import functools
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QScroller,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from life3d.errors import LifeError
from life3d.formats import parse_count
from life3d.formats.text.counts import exact_and_short
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.widgets.style import icon, styled_label, text_size
from life3d.window.actions import ACTIONS
from life3d.window.controller import Controller
from life3d.window.dialogs.help import key_name

Value = TypeVar("Value")
Widget = TypeVar("Widget", bound=QWidget)
Policy = QSizePolicy.Policy

_TURNED_BY_WHEEL = QComboBox | QAbstractSpinBox | QSlider | QLineEdit
_HANDLE = 16  # pixels
_ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter


class Form(QFrame):
    """The methods that make a control return it; `row` puts controls in the column."""

    def __init__(self, app: Controller) -> None:
        super().__init__()
        self.app, self.game = app, app.game
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(12, 6, 12, 10)
        self.column.setSpacing(6)
        self.part = ""  # of a page that has several
        self._reasons: dict[QObject, str] = {}  # of the controls that are barred
        self._updates: list[Callable[[], object]] = []

    def refresh(self) -> None:
        for update in self._updates:
            update()

    def on_refresh(self, update: Callable[[], object]) -> None:
        self._updates.append(update)

    def act(self, source: QWidget, effect: Callable[[], object]) -> None:
        """A control used by the mouse leaves the keys with the view."""
        if not source.hasFocus():
            self.app.viewport.setFocus()
        self.app.request(effect)

    def row(self, *widgets: QWidget, when: Callable[[], object] | None = None) -> QWidget:
        row = widgets[0] if len(widgets) == 1 else side_by_side(*widgets)
        self.column.addWidget(row)
        return self.shown_when(row, when) if when else row

    def section(self, title: str = "", when: Callable[[], object] | None = None) -> "Form":
        section = Form(self.app)
        section.column.setContentsMargins(0, 0, 0, 0)
        if title:
            section.row(section.text(title, "heading"))
        self.row(section, when=when)
        self.on_refresh(lambda: None if section.isHidden() else section.refresh())
        return section

    def include(self, form: "Form") -> None:
        """A part that has a class of its own."""
        form.column.setContentsMargins(0, 0, 0, 0)
        self.row(form)
        self.on_refresh(form.refresh)

    def folded(self, title: str) -> "Form":
        """A section that stays closed until its title is clicked."""
        opener = self.button(title, lambda: None, "chevron-right", style="quiet")
        opener.setCheckable(True)
        opener.toggled.connect(
            lambda open: opener.setIcon(
                icon(f"chevron-{'down' if open else 'right'}", theme_of(self.game))
            )
        )
        self.row(opener)
        return self.section(when=opener.isChecked)

    def shown_when(self, widget: Widget, test: Callable[[], object]) -> Widget:
        self.on_refresh(lambda: widget.setVisible(bool(test())))
        return widget

    def barred_when(self, widget: Widget, obstacle: Callable[[], str | None]) -> Widget:
        """Disabled while there is a reason, which it tells when it is pointed at or clicked."""
        tip = widget.toolTip()

        def update() -> None:
            reason = obstacle() or ""
            if reason != self._reasons.get(widget, ""):
                widget.setEnabled(not reason)
                widget.setToolTip(reason or tip)
                parts: list[QWidget] = [widget, *widget.findChildren(QWidget)]
                for part in parts:  # none passes its clicks on
                    self._reasons[part] = reason
                    part.installEventFilter(self)

        self.on_refresh(update)
        return widget

    def parts(self, labels: Mapping[str, str]) -> list["Form"]:
        """Sections of which one shows at a time, under a row of buttons."""
        self.part = next(iter(labels))

        def show(part: str) -> None:
            self.part = part

        def shows(part: str) -> bool:
            return self.part == part

        self.row(
            *(self.option(part, label, lambda: self.part, show) for part, label in labels.items())
        )
        return [self.section(when=functools.partial(shows, part)) for part in labels]

    def text(self, words: str | Callable[[], str], style: str = "") -> QLabel:
        """Never read as markup. Changing text is hidden while it is empty."""
        label = styled_label("", style)
        label.setWordWrap(True)
        label.setMinimumWidth(1)
        if isinstance(words, str):
            label.setText(words)
            return label
        self.on_refresh(lambda: label.setText(words()))
        return self.shown_when(label, label.text)

    def button(
        self, label: str, effect: Callable[[], object], picture: str = "", style: str = ""
    ) -> QAbstractButton:
        """Styles: "tile" has its icon above the label, "icon" no label; others are in style.qss."""
        button = QToolButton() if style == "tile" else QPushButton()
        if isinstance(button, QToolButton):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        theme, side = theme_of(self.game), text_size(self.game.preferences.large_text) + 5
        button.setObjectName(style)
        button.setText("" if style == "icon" else label.replace("&", "&&"))
        button.setIcon(icon(picture, theme, theme.on_accent if style == "primary" else None))
        button.setIconSize(QSize(side, side) * (1.25 if style == "tile" else 1))
        button.setToolTip(label if style == "icon" else "")
        button.setSizePolicy(Policy.Fixed if style == "icon" else Policy.Expanding, Policy.Fixed)
        button.clicked.connect(lambda: self.act(button, effect))
        return self._adopt(button, label)

    def action(self, id: str, style: str = "", label: str = "") -> QAbstractButton:
        action, app = ACTIONS[id], self.app
        button = self.button(
            label or _(action.label), lambda: action.effect(app), action.icon, style
        )
        key = f"  ({key_name(action.keys[0])})" if action.keys else ""
        button.setToolTip(_(action.tip or action.label) + key)
        if checked := action.checked:
            self.checked_when(button, lambda: bool(checked(app.game)))
        return self.barred_when(button, lambda: action.obstacle(app.game))

    def checked_when(self, button: QAbstractButton, test: Callable[[], bool]) -> QAbstractButton:
        button.setCheckable(True)
        self.on_refresh(lambda: button.setChecked(test()))
        return button

    def option(
        self,
        value: Value,
        label: str,
        get: Callable[[], object],
        set: Callable[[Value], object],
        picture: str = "",
    ) -> QAbstractButton:
        button = self.button(label, lambda: set(value), picture, "tile" if picture else "segment")
        return self.checked_when(button, lambda: get() == value)

    def choice(
        self, option: str, labels: Mapping[str, str], then: Callable[[], object] = lambda: None
    ) -> QWidget:
        """One button for each value of an option of the look."""

        def choose(value: str) -> None:
            self.game.set_look(**{option: value})
            then()

        def chosen() -> object:
            return getattr(self.game.look, option)

        return side_by_side(*(self.option(v, label, chosen, choose) for v, label in labels.items()))

    def menu(
        self,
        name: str,
        labels: Mapping[Value, str],
        get: Callable[[], object],
        set: Callable[[Value], object],
    ) -> QComboBox:
        menu, values = QComboBox(placeholderText=name, maxVisibleItems=16), list(labels)
        menu.addItems(list(labels.values()))
        menu.setSizePolicy(Policy.Ignored, Policy.Fixed)
        menu.activated.connect(lambda index: self.act(menu, lambda: set(values[index])))
        places: dict[object, int] = {value: index for index, value in enumerate(values)}
        self.on_refresh(lambda: menu.setCurrentIndex(places.get(get(), -1)))
        return self._adopt(menu, name)

    def check(
        self, label: str, get: Callable[[], bool], set: Callable[[bool], object]
    ) -> QAbstractButton:
        box = QCheckBox(label)
        box.setSizePolicy(Policy.Fixed, Policy.Fixed)
        box.clicked.connect(lambda on: self.act(box, lambda: set(on)))
        return self._adopt(self.checked_when(box, get), label)

    def slider(
        self,
        name: str,
        span: Callable[[], tuple[int, int]],
        get: Callable[[], int],
        set: Callable[[int], object],
    ) -> QSlider:
        slider = _Slider(Qt.Orientation.Horizontal)
        slider.setToolTip(name)
        slider.valueChanged.connect(lambda value: self.act(slider, lambda: set(value)))

        def update() -> None:
            if not slider.isSliderDown():
                with QSignalBlocker(slider):
                    slider.setRange(*span())
                    slider.setValue(get())

        self.on_refresh(update)
        return self._adopt(slider, name)

    def number(
        self,
        name: str,
        span: tuple[float, float],
        get: Callable[[], float],
        set: Callable[[float], object],
        decimals: int = 0,
    ) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=decimals, minimum=span[0], maximum=span[1])
        box.setKeyboardTracking(False)
        box.setSingleStep(0.05 if decimals else 1)
        box.valueChanged.connect(lambda value: self.app.request(lambda: set(value)))
        box.lineEdit().returnPressed.connect(self.app.viewport.setFocus)

        def update() -> None:
            if box.value() != get() and not box.hasFocus():
                with QSignalBlocker(box):
                    box.setValue(get())

        self.on_refresh(update)
        return self._adopt(box, name, Qt.FocusPolicy.StrongFocus)

    def field(self, name: str, enter: Callable[[str], object]) -> QLineEdit:
        field = QLineEdit(placeholderText=name)
        self._on_return(field, lambda: enter(field.text()))
        return self._adopt(field, name, Qt.FocusPolicy.StrongFocus)

    def count(self, name: str, get: Callable[[], int], set: Callable[[int], object]) -> QLineEdit:
        """For a whole number from 1 up, which may be written 1e6 or 2^20."""
        field = QLineEdit()

        def take() -> None:
            if field.isModified():
                field.setModified(False)
                if not (number := parse_count(field.text())):
                    raise LifeError(_("It must be 1 or more."))
                set(number)

        def update() -> None:
            if not field.isModified() and field.text() != (text := exact_and_short(get())):
                field.setText(text)
                field.home(False)

        field.editingFinished.connect(lambda: self.app.request(take))
        self._on_return(field, take)
        self.on_refresh(update)
        return self._adopt(field, name, Qt.FocusPolicy.StrongFocus)

    def _on_return(self, field: QLineEdit, take: Callable[[], object]) -> None:
        """Text that is refused keeps the focus, so that typing it again fires no shortcuts."""

        def enter() -> None:
            field.setFocus()
            take()
            self.app.viewport.setFocus()

        field.returnPressed.connect(lambda: self.app.request(enter))

    def reading(self, name: str) -> QPlainTextEdit:
        box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        box.setFixedHeight(140)
        return self._adopt(box, name)

    def listing(self, name: str, choose: Callable[[int], object]) -> QListWidget:
        """`choose` gets the row that is clicked, or entered with the keyboard."""
        listing = QListWidget()
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        QScroller.grabGesture(listing.viewport())

        def chosen() -> None:
            self.app.viewport.setFocus()
            self.app.request(lambda: choose(listing.currentRow()))

        listing.clicked.connect(chosen)
        return self._adopt(listing, name)

    def _adopt(
        self, control: Widget, name: str, focus: Qt.FocusPolicy = Qt.FocusPolicy.TabFocus
    ) -> Widget:
        control.setAccessibleName(name)
        control.setFocusPolicy(focus)
        if isinstance(control, _TURNED_BY_WHEEL):
            control.installEventFilter(self)
        return control

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and self._reasons.get(watched):
            self.app.tell(self._reasons[watched])
            return True
        if event.type() == QEvent.Type.Wheel and isinstance(watched, _TURNED_BY_WHEEL):
            event.ignore()  # it scrolls the page, and turns no control that passes under it
            return True
        key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if key in _ENTER_KEYS and isinstance(watched, QLineEdit | QAbstractSpinBox):
            # Qt would pass Enter on to the window, where it toggles a cell.
            watched.event(event)
            event.accept()
            return True
        return False


class _Slider(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle comes to the pointer, where Qt would move it by a page."""
        along, length = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
        self.setSliderDown(True)
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, length))

    mouseMoveEvent = mousePressEvent

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.setSliderDown(False)


def side_by_side(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setSpacing(5)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget, int(widget.sizePolicy().horizontalPolicy() != Policy.Fixed))
    return row
