"""Brings the record of an old save up to the current version, as the file is opened."""

from collections.abc import Callable
from typing import Any

from life3d.engine import World
from life3d.game import Bookmark, Preferences, StepWork

_MOST_STEPS = 40  # of a lesson in version 2


def migrate(record: dict[str, Any], world: Callable[[str], World]) -> Bookmark | None:
    """Update `record` in place, and return the bookmark of the exercise that it held, if any.

    `world` reads one of the save's worlds by its name.
    """
    if record["version"] == 1:
        _from_version_1(record, is_volume=world("present").rule.dimensions == 3)
    if record["version"] == 2:
        return _from_version_2(record, world("puzzle") if record["puzzle"] else None)
    return None


def _from_version_1(record: dict[str, Any], is_volume: bool) -> None:
    """Version 1 kept the look and the preferences together, as `settings`."""
    look = record.pop("settings") | {"pose": record.pop("pose"), "solved": record.pop("solved")}
    preferences = {key: look.pop(key) for key in Preferences.model_fields if key in look}
    mesh = look.pop("mesh_file")
    if look["shape"] == "mesh":
        look["shape"] = mesh
    look["pace"] = look.pop("seconds_per_generation")
    look["layers"] = look.pop("tower_depth")
    look["slice"] = record["cursor"][2] if look.pop("slicing") else None
    colouring = look.pop("colouring")
    look.update(colour=colouring if is_volume else None, labels=True, trails=True)
    record.update(version=2, drawing="", look=look, preferences=preferences)


def _from_version_2(record: dict[str, Any], cells: World | None) -> Bookmark | None:
    """Version 2 held the step and the cells of the exercise on screen. They become a bookmark."""
    step = record.pop("step", 0)
    is_by_hand = record.pop("puzzle_by_hand", False)
    record["version"] = 3
    pose = record["look"]["pose"]
    if "chart" in pose:
        pose["coordinates"] = pose.pop("chart")
    if cells is None:
        return None
    places = cells.cells().places
    work = StepWork(cells=places, own=places if is_by_hand else frozenset())
    steps = range(min(step, _MOST_STEPS) + 1)  # it did not note in which step they were drawn
    return Bookmark(id=record["puzzle"], step=step, work=dict.fromkeys(steps, work))
