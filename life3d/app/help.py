"""The rows of the help sheet: each gesture and each key, with what it does."""

from collections.abc import Callable, Container

from life3d.app.actions import ACTIONS
from life3d.i18n import N_, _

_GESTURES = (
    (N_("Click, tap"), N_("Toggle a cell")),
    (N_("Drag, right-drag"), N_("Orbit")),
    (N_("Shift+drag"), N_("Draw or erase a line")),
    (N_("Wheel, pinch"), N_("Zoom")),
    (N_("Middle-drag, two fingers"), N_("Pan")),
    (N_("Ctrl+drag"), N_("Pan")),
    (N_("Shift+click"), N_("Remove a cube from a volume")),
    ("Tab", N_("Go to the next control")),
    ("Shift+Tab", N_("Go to the pages' tabs")),
)
_SYMBOLS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter"}


def key_name(key: str, native: Callable[[str], str] = str) -> str:
    """`native` spells a key as the system does, such as ⌘Z on a Mac."""
    modifier, _plus, last = key.rpartition("+")
    return f"{modifier}+{_SYMBOLS[last]}".lstrip("+") if last in _SYMBOLS else native(key)


def help_rows(
    native: Callable[[str], str] = str, taken: Container[str] = ()
) -> list[tuple[str, str]]:
    """Leave out the keys that are `taken` by whatever the front runs in."""
    keys: dict[str, list[str]] = {}
    for action in ACTIONS.values():
        if action.keys and action.keys[0] not in taken:
            keys.setdefault(_(action.label), []).append(key_name(action.keys[0], native))
    gestures = [(_(gesture), _(effect)) for gesture, effect in _GESTURES]
    return gestures + [(_joined(names), label) for label, names in keys.items()]


def _joined(names: list[str]) -> str:
    """Shift+← and Shift+→ become Shift+← →."""
    return " ".join([names[0], *(name.rpartition("+")[2] for name in names[1:])])
