"""Runs Golly's batch program, as the reference for the rules that are not Life-like."""

import shutil
import subprocess
from pathlib import Path

import pytest

from life3d.engine import Cells, LifeLikeRule
from life3d.engine.rules.larger import LargerRule
from life3d.formats import read_file

GOLLY = Path("/usr/share/golly")
JVN = "JvN29", "Nobili32", "Hutton32"
needs_golly = pytest.mark.skipif(
    not (shutil.which("bgolly") and GOLLY.is_dir()), reason="Golly is not installed"
)


def algorithm_for(rule):
    if isinstance(rule, LifeLikeRule):
        return ("QuickLife" if rule.has_b0 else "HashLife") if rule.states == 2 else "Generations"
    if isinstance(rule, LargerRule):
        return "Larger than Life"
    return "JvN" if str(rule) in JVN else "RuleLoader"


def golly_runs(start, rule, generations, folder, ending="rle"):
    """Return Golly's pattern after so many generations of the file `start`."""
    end, rules = (
        folder / f"golly.{ending}",
        folder if (folder / f"{rule}.rule").exists() else GOLLY / "Rules",
    )
    options = "-a", algorithm_for(rule), "-s", f"{rules}/", "-m", str(generations), "-q", "-q"
    subprocess.run(["bgolly", *options, "-o", end, start], check=True, capture_output=True)
    return read_file(end)


def are_alike(one: Cells, other: Cells):
    """Golly's RLE does not say where the cells lie."""
    return one.centred_on((0, 0, 0)).same_as(other.centred_on((0, 0, 0)))
