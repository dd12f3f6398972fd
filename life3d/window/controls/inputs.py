"""Buttons, tick boxes, menus, sliders and fields."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from life3d.app.controls import Button, CheckBox, Field, Menu, Number, Slider, TextBox
from life3d.app.help import key_name
from life3d.widgets.style import styled_label
from life3d.window.controls.view import ControlView
from life3d.window.dialogs.help import native_key

Policy = QSizePolicy.Policy

_HANDLE = 16  # pixels
_THUMBNAIL, _PICTURE = 30, 110
_FILLED = "primary", "large", "offer"


class ButtonView(ControlView[Button]):
    def make(self) -> QWidget:
        style = self.control.style
        button: QAbstractButton = QPushButton()
        if style in ("tile", "picture"):
            button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setObjectName(style)
        button.setProperty("filled", style in _FILLED)
        is_narrow = style in ("icon", "offer", "narrow")
        button.setSizePolicy(Policy.Fixed if is_narrow else Policy.Expanding, Policy.Fixed)
        button.clicked.connect(
            lambda: self.act(self.control.effect, is_urgent=self.control.is_urgent)
        )
        self._button = button
        return self.adopt(button)

    def update(self, control: Button, before: Button | None) -> None:
        button, host = self._button, self.host
        button.setAccessibleName(control.label)
        if control.style != "icon":
            button.setText((control.face or control.label).replace("&", "&&"))
        if before is None or control.icon != before.icon:
            side = round((host.text_size + 5) * (1.25 if control.style == "tile" else 1))
            if not isinstance(control.icon, str) and control.style != "segment":
                side = _PICTURE if control.style == "picture" else _THUMBNAIL
            colour = host.theme.on_accent if control.style in _FILLED else None
            button.setIcon(host.icon(control.icon, side, colour))
            button.setIconSize(QSize(side, side))
        button.setCheckable(control.checked is not None)
        button.setChecked(bool(control.checked))
        tip = control.tip or control.label
        if control.shortcut and not control.why_disabled:
            button.setToolTip(f"{tip}  ({key_name(control.shortcut, native_key)})")
        elif control.style == "icon" and not control.why_disabled:
            button.setToolTip(tip)


class CheckBoxView(ControlView[CheckBox]):
    def make(self) -> QWidget:
        box = self._box = QCheckBox()
        box.setSizePolicy(Policy.Fixed, Policy.Fixed)
        box.clicked.connect(lambda on: self.act(lambda: self.control.change(on)))
        return self.adopt(box)

    def update(self, control: CheckBox, before: CheckBox | None) -> None:
        self._box.setText(control.label.replace("&", "&&"))
        self._box.setAccessibleName(control.label)
        self._box.setChecked(control.checked)


class MenuView(ControlView[Menu]):
    def make(self) -> QWidget:
        menu = self._menu = QComboBox(placeholderText=self.control.label, maxVisibleItems=20)
        menu.setSizePolicy(Policy.Ignored, Policy.Fixed)
        menu.activated.connect(lambda index: self.act(lambda: self.control.choose(index)))
        return self.adopt(menu)

    def update(self, control: Menu, before: Menu | None) -> None:
        menu = self._menu
        if list(control.options) != [menu.itemText(index) for index in range(menu.count())]:
            menu.clear()
            menu.addItems(control.options)
            for index, tip in enumerate(control.tips):
                menu.setItemData(index, tip, Qt.ItemDataRole.ToolTipRole)
        menu.setCurrentIndex(-1 if control.chosen is None else control.chosen)


class _Slider(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle comes to the pointer, where Qt would move it by a page."""
        along, length = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
        self.setSliderDown(True)
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, length))

    mouseMoveEvent = mousePressEvent

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.setSliderDown(False)


class SliderView(ControlView[Slider]):
    def make(self) -> QWidget:
        self._slider = _Slider(Qt.Orientation.Horizontal)
        self._slider.valueChanged.connect(self._slide)
        self._reading = styled_label("", "muted")
        self._reading.setMinimumWidth(self.host.text_size * 4)
        parts = [self._reading] if self.control.reading else []
        return _side_by_side(self.adopt(self._slider), *parts)

    def _slide(self, value: int) -> None:
        if self._slider.isSliderDown():
            self.host.viewport.setFocus()
        self.host.app.request(lambda: self.control.change(value))

    def show(self, control: Slider) -> None:
        super().show(control)
        self._reading.setText(control.reading)
        if not self._slider.isSliderDown():
            with QSignalBlocker(self._slider):
                self._slider.setMaximum(control.most)
                self._slider.setValue(control.value)


class NumberView(ControlView[Number]):
    def make(self) -> QWidget:
        (least, most), step = self.control.span, self.control.step
        box = self._box = QDoubleSpinBox(decimals=3 if step < 1 else 0, minimum=least, maximum=most)
        box.setKeyboardTracking(False)
        box.setSingleStep(step)
        box.valueChanged.connect(
            lambda value: self.host.app.request(lambda: self.control.change(value))
        )
        return self.adopt(box, Qt.FocusPolicy.StrongFocus)

    def update(self, control: Number, before: Number | None) -> None:
        with QSignalBlocker(self._box):
            self._box.setValue(control.value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if _is_enter(event):
            self.host.viewport.setFocus()  # on leaving, the box takes what was typed
            return True
        return super().eventFilter(watched, event)


class FieldView(ControlView[Field]):
    def make(self) -> QWidget:
        control = self.control
        edit = self._edit = QLineEdit(placeholderText=control.label)
        edit.setClearButtonEnabled(control.change is not None)
        edit.textChanged.connect(self._typed)
        self.adopt(edit, Qt.FocusPolicy.StrongFocus)
        if not control.button:
            return edit
        button = QPushButton(control.button)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setAccessibleName(control.button)
        button.clicked.connect(self._enter)
        return _side_by_side(edit, button)

    def show(self, control: Field) -> None:
        super().show(control)
        if not self._edit.isModified() and self._edit.text() != control.text:
            with QSignalBlocker(self._edit):
                self._edit.setText(control.text)
                self._edit.setCursorPosition(0)  # or a long text would show only its end

    def _typed(self, text: str) -> None:
        if change := self.control.change:
            self._edit.setModified(False)
            self.host.app.perform(lambda: change(text))

    def _enter(self) -> None:
        """Text that is refused keeps the focus, selected, so that retyping fires no shortcuts."""
        text, enter = self._edit.text(), self.control.enter

        def attempt() -> None:
            self._edit.setFocus()
            self._edit.selectAll()
            self._edit.setModified(True)
            enter(text)
            self._edit.setModified(False)
            self.host.viewport.setFocus()

        self.host.app.request(attempt)

    def _leave(self) -> None:
        """What was typed is taken, or else gives way to what is true."""
        text, control = self._edit.text(), self.control
        if self._edit.isModified() and not control.button:
            self._edit.setModified(False)
            if control.enters_on_leaving:
                self.host.app.request(lambda: control.enter(text))
            self.host.app.front.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if _is_enter(event):
            self._enter()
            return True
        if _is_left(self._edit, event):
            self._leave()
        return super().eventFilter(watched, event)


class TextBoxView(ControlView[TextBox]):
    """What was typed is taken on leaving the box too, so that none of it is lost."""

    stretch = 100

    def make(self) -> QWidget:
        box = self._box = QPlainTextEdit(tabChangesFocus=True)
        box.setMinimumHeight(round(self.control.lines * 1.45 * self.host.text_size))
        button = QPushButton(self.control.button)
        button.setAccessibleName(self.control.button)
        button.clicked.connect(self._enter)
        both = QWidget()
        layout = QVBoxLayout(both)
        layout.setContentsMargins(0, 6, 12, 0)
        layout.addWidget(self.adopt(box, Qt.FocusPolicy.StrongFocus))
        layout.addWidget(button)
        return both

    def show(self, control: TextBox) -> None:
        super().show(control)
        if not self._box.document().isModified() and self._box.toPlainText() != control.text:
            self._box.setPlainText(control.text)

    def _enter(self) -> None:
        def attempt() -> None:
            self.control.enter(self._box.toPlainText())
            self._box.document().setModified(False)

        if self._box.document().isModified():
            self.host.app.request(attempt)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if _is_left(self._box, event):
            self._enter()
        return False


def _is_left(field: QWidget, event: QEvent) -> bool:
    """A dialog such as Save ends the typing, but a look at another program does not."""
    if event.type() != QEvent.Type.FocusOut:
        return False
    return field.window().focusWidget() is not field or bool(QApplication.activeModalWidget())


def _is_enter(event: QEvent) -> bool:
    """Qt would pass Enter on from a field to the window, where it toggles a cell."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
        return False
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _side_by_side(wide: QWidget, *narrow: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setSpacing(5)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(wide, 1)
    for widget in narrow:
        layout.addWidget(widget)
    return row
