"""When the kernels load, each time in a new process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import life3d

pytestmark = pytest.mark.desktop("processes")

PRELUDE = """
import sys
from life3d.analysis import identify
from life3d.engine import *
from life3d.engine import kernels
glider = Cells.at([(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)])
plane = make_world(glider, LIFE, PLANE)
board = make_world(glider, LIFE, Grid("torus", (64, 64, 1)))
"""


def output_of(code, cwd=None, **variables):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + code],
        env=os.environ | variables,
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_short_jobs_do_not_import_numba():
    code = "board.step(100), identify(plane); print('numba' in sys.modules, kernels._loader)"
    assert output_of(code) == ["False", "None"]


def test_a_short_cycle_is_skipped_without_numba():
    code = "board.step(10**18), plane.step(10**12); print('numba' in sys.modules, kernels._loader)"
    assert output_of(code) == ["False", "None"]


def test_many_small_jobs_add_up(compiled):
    code = """
while not kernels._loaded and board.generation < 10**6:
    board = board.step()
print(kernels._loaded)
"""
    assert output_of(code) == ["True"]


def test_leaving_during_the_first_compile_is_quiet(tmp_path):
    code = """
import time
kernels.take_over(1, 0.5)
while "life3d.engine.kernels.drivers" not in sys.modules:
    time.sleep(0.01)
print(board.step(256).same_cells(board))
"""
    assert output_of(code, NUMBA_CACHE_DIR=str(tmp_path)) == ["True"]
    assert not list(tmp_path.rglob("*run_plane*"))


def test_a_cache_that_a_power_cut_damaged_is_made_again(compiled, tmp_path):
    from life3d.engine.kernels import hashlife

    cache = Path(hashlife.add_nodes.stats.cache_path)
    assert not cache.is_relative_to(Path(life3d.__file__).parent)  # which may be read-only
    indexes = list(shutil.copytree(cache, tmp_path / cache.name).glob("*.add_nodes-*.nbi"))
    for index in indexes:
        index.write_bytes(b"")
    assert output_of("print(kernels.load())", NUMBA_CACHE_DIR=str(tmp_path)) == ["True"]
    assert any(index.stat().st_size > 200 for index in indexes)


def test_a_kernel_is_compiled_again_when_a_file_beside_it_changes(tmp_path):
    package = tmp_path / "life3d"
    shutil.copytree(Path(life3d.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    (package / "engine/kernels/probe.py").write_text(
        "from life3d.engine.kernels import compiled, simd\n"
        "@compiled.entry\n"
        "def answer(): return simd.ANSWER\n"
    )
    code = """
from life3d.engine.kernels.probe import answer
print(answer(), len(answer.stats.cache_hits))
"""
    printed = []
    for addition in ("ANSWER = 1\n", "", "ANSWER = 22\n"):
        with (package / "engine/kernels/simd.py").open("a") as file:
            file.write(addition)
        printed.append(output_of(code, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache")))
    assert printed == [["1", "0"], ["1", "1"], ["22", "0"]]


def test_long_jobs_use_the_kernels_with_nowhere_to_write_a_cache(tmp_path):
    package = tmp_path / "life3d"
    shutil.copytree(Path(life3d.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    # Not even the superuser can make a folder where a file is.
    blocked = package / "engine/kernels/__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    code = """
block = Cells.at([(x, y, 0) for x in (-9, -8) for y in (-9, -8)])  # so that no cycle is skipped
print(plane.edited(block).step(400_000).bounds.end[0] - 3, kernels._loaded)
"""
    # Unoptimised code compiles sooner.
    assert output_of(code, tmp_path, NUMBA_OPT="0", **homes) == ["100000", "True"]
    assert not list(tmp_path.rglob("*.nbi"))
