"""The named patterns and presets, and the way from any SOURCE to a world."""

from life3d.catalog.named import (
    CLASSICS,
    KIND_NAMES,
    Entry,
    census,
    count_objects,
    entries,
    entry,
    name_of,
    name_of_code,
    object_tracker,
    search,
)
from life3d.catalog.placing import Choices, Opened, parse_size, place
from life3d.catalog.preset import Preset, presets
from life3d.catalog.soup import random_world
from life3d.catalog.source import load
