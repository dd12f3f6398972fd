"""Describes the app's controls to the page, and finds the one that the user has used."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from life3d.app import controls
from life3d.app.app import App
from life3d.app.controls import Control, Group, Item, Text
from life3d.app.thumbnails import Drawing
from life3d.views.colours.theme import Theme, theme_of
from life3d.web.worker.messages import Json

_THUMBNAIL = 44  # pixels, unless a control says otherwise
_FOR_FINGERS = {
    "Click": "Tap",
    "click": "tap",
    "クリック": "タップ",
    "scroll to zoom": "pinch to zoom",
    "ホイールで": "2本の指で",
}


class ControlWriter:
    """Each control has a path, which stays the same for as long as the control stays."""

    def __init__(self, app: App, *, by_touch: bool) -> None:
        self._app, self._by_touch = app, by_touch
        self._by_path: dict[str, dict[str, Control]] = {}  # for each region

    def describe(self, region: str, listed: Sequence[Control]) -> list[Json]:
        found = self._by_path[region] = {}
        return self._describe_all(listed, region, found)

    def find(self, path: str) -> Control | None:
        return self._by_path.get(path.partition("/")[0], {}).get(path)

    def _describe_all(
        self, listed: Sequence[Control], parent: str, found: dict[str, Control]
    ) -> list[Json]:
        described, seen = [], Counter[str]()
        for control in listed:
            if isinstance(control, Text) and not control.label:
                continue
            name = f"{type(control).__name__} {control.key}"
            seen[name] += 1
            path = f"{parent}/{name} {seen[name]}"
            found[path] = control
            fields = self._fields(control)
            if isinstance(control, Group):
                fields["children"] = self._describe_all(control.children, path, found)
            described.append({"type": type(control).__name__, "path": path, **fields})
        return described

    def _fields(self, control: Control) -> Json:
        shown = (field.name for field in dataclasses.fields(control) if field.compare)  # no effects
        fields = {name: getattr(control, name) for name in shown}
        match control:
            case Text() if self._by_touch:
                for for_a_mouse, for_a_finger in _FOR_FINGERS.items():
                    fields["label"] = fields["label"].replace(for_a_mouse, for_a_finger)
            case controls.Button():
                fields["icon"] = self._icon(control.icon, _THUMBNAIL)
            case controls.Picture() if control.thumbnail:
                fields["thumbnail"] = self._icon(control.thumbnail, control.size)
            case controls.Field():
                fields["is_live"] = control.change is not None
            case controls.Listing():
                fields["items"] = [self._item(item) for item in control.items]
            case controls.Chart() if control.plot:
                fields["subject"] = control.plot().svg(theme_of(self._app.game))
        return fields

    def _item(self, item: Item) -> Json:
        return item._asdict() | {"icon": self._icon(item.icon, _THUMBNAIL)}

    def _icon(self, icon: str | Drawing, side: int) -> str:
        """Return an icon's name, or else a picture as SVG."""
        return icon if isinstance(icon, str) else _svg(icon, theme_of(self._app.game), side)


def effect_of(control: Control, act: str, value: Any) -> Callable[[], object]:
    """Say what it does to press, change or enter a control."""

    def effect() -> None:
        match control:
            case controls.Button():
                control.effect()
            case controls.Chart() if control.pick:
                control.pick(*value)
            case controls.Menu():
                control.choose(value)
            case controls.Field() if act == "enter":
                control.enter(value)
            case controls.Listing() if value < len(control.items):
                for use in filter(None, (control.mark, control.choose)):
                    use(value)
            case controls.Number():
                control.change(min(max(value, control.span[0]), control.span[1]))
            case controls.CheckBox() | controls.Slider() | controls.Field() if control.change:
                control.change(value)

    return effect


@functools.lru_cache(maxsize=512)
def _svg(picture: Drawing, theme: Theme, side: int) -> str:
    return picture.svg(theme, side)
