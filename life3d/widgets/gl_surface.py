"""Brings what VTK draws to the window, either directly or as a copy of its pixels."""

import logging

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget
from pyvistaqt import QtInteractor
from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING

from life3d.widgets.diagnosis import opengl

_GL_RGB8 = 0x8051
_Layout = QImage.Format


def draws_in_software() -> bool:
    found = opengl()
    return found is not None and found.renderer.startswith(("llvmpipe", "softpipe"))


@calldata_type(VTK_STRING)  # type: ignore[untyped-decorator]
def _pass_on(_window: object, _event: str, warning: str) -> None:
    """VTK asks for the depth of a colour buffer that it never draws in, and that Wayland lacks."""
    if "color buffer size" not in warning:
        logging.getLogger(__name__).warning("%s", warning)


class DirectScreen(QtInteractor):  # type: ignore[misc]
    """pyvistaqt's widget, which Qt composes into the window with OpenGL. It takes no input."""

    resized = Signal()

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, multi_samples=0, auto_update=False, lighting="none")
        self.setAcceptDrops(False)  # or pyvistaqt would load a dropped file as a mesh
        self.setTextureFormat(_GL_RGB8)  # with no alpha to clear and blend, Qt presents sooner
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def initializeGL(self) -> None:
        window = self.render_window
        if window is None:
            return
        observer = window.AddObserver("WarningEvent", _pass_on)
        super().initializeGL()
        window.RemoveObserver(observer)

    def resizeGL(self, width: int, height: int) -> None:
        super().resizeGL(width, height)
        if self.render_window is not None:
            self.resized.emit()


class Canvas(QWidget):
    """Paints a copy of VTK's pixels: a refined picture, or without a GPU every picture.

    There, composing a window with OpenGL takes several times as long as the copy.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.is_clear = False  # what lies behind it shows through
        self._rows = np.zeros((0, 0, 4), np.uint8)  # reused: fresh memory costs more than the copy
        self._picture = QImage()

    def show_pixels(self, pixels: NDArray[np.uint8]) -> None:
        """Show `pixels`, which are as `Stage.pixels` gives them."""
        if self._rows.shape != pixels.shape:
            self._rows = np.empty_like(pixels)
        rows = self._rows
        rows[:] = pixels[::-1]
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not self.is_clear)
        layout = _Layout.Format_RGBA8888_Premultiplied if self.is_clear else _Layout.Format_RGBX8888
        picture = QImage(rows.data, rows.shape[1], rows.shape[0], layout)
        size = self.size() * self.devicePixelRatioF()
        if picture.size() != size:
            picture = picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        self._picture = picture
        self.show()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._picture)
