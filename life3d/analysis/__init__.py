"""Studies what a world does: its fate, its objects, and why each cell lives or dies."""

from life3d.analysis.census.census import UNIDENTIFIED, CensusRow
from life3d.analysis.explanation import explain
from life3d.analysis.fate.describe import (
    describe_details,
    describe_fate,
    describe_pace,
    describe_travel,
)
from life3d.analysis.fate.fate import Fate, Growth
from life3d.analysis.fate.finder import FateFinder, find_fate, identify
from life3d.analysis.lineage import Lineage, WhatIf
from life3d.analysis.motion import Motion
from life3d.analysis.tracking.objects import LiveObject, ObjectLayer, ObjectTracker
