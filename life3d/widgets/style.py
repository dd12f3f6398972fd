"""Styles Qt's widgets in the colours of the scene's theme."""

import ctypes
import functools
import sys
from pathlib import Path
from string import Template
from typing import Any

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QLabel

from life3d.i18n import language
from life3d.views.colours.theme import Theme

Role = QPalette.ColorRole

_SHEET = Path(__file__).with_name("style.qss")
# Named for Japanese only: left to itself, Qt may take the Chinese forms of shared characters.
JAPANESE_FONTS = "Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic UI", "Meiryo"


@functools.cache
def need_fonts() -> object:
    """Fonts need an application, which only on Linux would look for a display. It is kept here."""
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    return QApplication.instance() or QApplication(["life3d", *platform])


def text_size(large: bool) -> int:
    return 17 if large else 13


def apply_style(application: QApplication, theme: Theme, large_text: bool) -> None:
    palette = QPalette(QColor(theme.control), QColor(theme.panel))
    for colour, roles in (
        (theme.text, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
        (theme.control, (Role.Base, Role.AlternateBase, Role.ToolTipBase)),
        (theme.accent, (Role.Highlight, Role.Link, Role.Accent)),
        (theme.on_accent, (Role.HighlightedText,)),
        (theme.muted, (Role.PlaceholderText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
            if colour == theme.text:
                palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.faint))
    size, veil = text_size(large_text), QColor(theme.panel)
    sheet = Template(_SHEET.read_text("utf-8")).substitute(
        vars(theme),
        icons=_SHEET.with_name("icons").as_posix(),
        veil=f"rgba({veil.red()}, {veil.green()}, {veil.blue()}, 244)",
        font=f"font-family: {', '.join(map(repr, JAPANESE_FONTS))};" if language() == "ja" else "",
        small=f"{size - 2}px",
        size=f"{size}px",
        large=f"{size + 3}px",
        huge=f"{size + 6}px",
    )
    if sheet != application.styleSheet():
        application.setPalette(palette)
        application.setStyleSheet(sheet)


def apply_icon(application: QApplication) -> None:
    application.setWindowIcon(QIcon(str(_SHEET.with_name("icons") / "life3d.svg")))
    if sys.platform == "win32":  # or the taskbar would show Python's
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("life3d")


def styled_label(text: str, style: str) -> QLabel:
    """A label that is never read as markup, in one of the styles of style.qss."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName(style)
    return label


@functools.cache
def _icon_font() -> Any:
    """Only the one font that is used: `qtawesome.icon` would load a dozen at start."""
    folder = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(folder.glob(f"materialdesignicons6-*.{end}")) for end in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font.name, names.name, str(folder)))


def icon(name: str, theme: Theme, colour: str | None = None) -> QIcon:
    """A Material Design icon, in the accent colour while its button is checked."""
    if not name:
        return QIcon()
    return _icon_font().icon(
        f"mdi6.{name}",
        color=colour or theme.text,
        color_on=colour or theme.accent,
        color_disabled=theme.faint,
    )
