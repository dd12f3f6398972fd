"""A file is read and saved on exactly its grid."""

import shutil
import subprocess
from pathlib import Path

import pytest

from life3d.catalog import load, random_world
from life3d.engine import LIFE, Grid, unmarked
from life3d.errors import LifeError
from life3d.formats import write_pattern
from life3d.game import Game
from life3d.saves.save_file import Save
from tests.engine.samples import GRIDS

GOLLY = Path("/usr/share/golly/Patterns/Life/Bounded-Grids")
needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")


def by_golly(path, n, end):
    """Only a macrocell file from bgolly says where its cells are."""
    command = ["bgolly", "-a", "HashLife", "-m", str(n), "-i", "1", "-o", str(end), str(path)]
    subprocess.run(command, check=True, capture_output=True, timeout=30)
    return load(end).world


@pytest.mark.parametrize("spelling", GRIDS)
def test_every_format_keeps_the_grid_or_refuses(tmp_path, spelling):
    grid = Grid.parse(spelling.format(w=70, h=14))
    start = random_world(LIFE, grid, grid.size_or((9, 9, 1)), 0.4, 1)
    game = Game(start)
    game.go_to(7)
    back = [Save.decode(Save.of(game).encode()).game().world]
    for name in ("w.rle", "w.mc"):
        write_pattern(game.world, tmp_path / name)
        back.append(load(tmp_path / name).world)
    for world in back:
        assert (world.grid, world.generation) == (grid, 7)
        assert world.same_cells(start.step(7))
    with pytest.raises(LifeError, match="size and edge"):
        write_pattern(start, tmp_path / "w.cells")


@needs_golly
@pytest.mark.parametrize("grid", ["T0,21", "P21,0", "K20,21*", "S21"])
@pytest.mark.parametrize(
    "header", ["x = 3, y = 3", "x = 0, y = 0", "x = 3, y = 99", "x = 99, y = 3"]
)
def test_a_pattern_lands_where_golly_puts_it(tmp_path, grid, header):
    (path := tmp_path / "start.rle").write_text(f"{header}, rule = B3/S23:{grid}\n$2bo$3bo$b3o!\n")
    ours, theirs = load(path).world.step(4), by_golly(path, 4, tmp_path / "end.mc")
    assert ours.grid == theirs.grid and ours.population and ours.same_cells(theirs)


@needs_golly
@pytest.mark.skipif(not GOLLY.is_dir(), reason="Golly's patterns are not installed")
@pytest.mark.parametrize(
    "name", ["torus-with-shift", "sphere", "cross-surface", "pulsars-in-tube", "Klein-bottle"]
)
def test_gollys_own_examples_run_as_in_golly_once_we_have_saved_them(tmp_path, name):
    world = unmarked(load(GOLLY / f"{name}.rle").world)
    write_pattern(world, path := tmp_path / "start.rle")
    assert f"{world.grid.suffix}\n" in (GOLLY / f"{name}.rle").read_text()
    assert by_golly(path, 150, tmp_path / "end.mc").same_cells(world.step(150))


def test_cells_beside_a_tube_are_dropped_with_a_word_and_kept_on_the_plane(tmp_path):
    (path := tmp_path / "w.rle").write_text(
        "#CXRLE Pos=-500,0\nx = 1, y = 3, rule = Life:T0,4\no$o$o!"
    )
    opened = load(path)
    assert opened.world.cells().places == {(-500, 2, 0), (-500, 3, 0)}
    assert "1 cell outside the file's own ∞x4 grid was dropped" in opened.warnings[0]
    assert load(path, edge="infinite").world.cells().places == {(-500, y, 0) for y in range(3)}
