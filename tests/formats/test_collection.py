"""Real files, and awkward ones, against the figures that Golly gives for them."""

import csv

import pytest

from life3d.catalog import load
from life3d.engine import PLANE
from life3d.errors import LifeError
from life3d.formats import RuleFinder
from tests.formats.helpers import SHARED, needs_shared

pytestmark = needs_shared


def rows(folder):
    if not SHARED.is_dir():
        return []
    with (SHARED / folder / "expected.tsv").open(encoding="utf-8") as table:
        found = list(csv.DictReader(table, delimiter="\t"))
    return [pytest.param(SHARED / folder / row["file"], row, id=row["file"]) for row in found]


@pytest.mark.parametrize(("path", "row"), rows("patterns") + rows("quirks"))
def test_a_file_gives_what_its_table_says(path, row):
    if row.get("result") == "refuse":
        with pytest.raises(LifeError, match=path.name):
            load(path)
        return
    world, named = load(path).world, RuleFinder().parse(row["rule"])
    assert world.rule == named.rule
    assert world.grid == (named.grid or PLANE) or world.rule.dimensions == 3
    assert world.live_population == int(row.get("pop0") or row["population"])
    cells = world.cells()
    box = cells.chosen(world.rule.is_counted(cells.states)).bounds
    assert (box.size if box else (0, 0, 0)) == (
        int(row["width"]),
        int(row["height"]),
        int(row.get("depth", 1)),
    )
    assert world.step(100).live_population == int(row["pop100"])
