"""Mesa forgives GLSL that other drivers refuse, so Khronos's validator reads what was compiled."""

import collections
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from life3d.game.looks.look import Probe
from life3d.render.offscreen import Offscreen
from life3d.shading.parts import SHADERS
from tests.worlds import named, soup, viewer_of

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("glslangValidator"),
    reason="needs Mesa and glslangValidator",
)

PROBE = Probe(tool="descendants", cell=[1, 1], generation=0)

# Each is drawn by both drawers. Add one for each new shader, and for each new switch of a shader.
SCENES = [
    lambda: viewer_of(soup((8, 8, 1)), preview=True, trails=True),
    lambda: viewer_of(soup((8, 8, 1)), "surface", shape="sphere", theme="light"),
    lambda: viewer_of(soup((12, 12, 1), "klein"), "surface"),
    lambda: viewer_of(soup((2100, 2100, 1), density=0.001)),
    lambda: viewer_of(soup((12, 12, 1), rule="345/2/4"), "tower", 6, preview=True),
    lambda: viewer_of(soup((12, 12, 1), rule="B2/S34H")),
    lambda: viewer_of(named("r-pentomino"), "tower", 8, layers=8, probe=PROBE),
    lambda: viewer_of(soup((12, 12, 1)), "tower", 6, shape="smooth", glow=True),
    lambda: viewer_of(soup((170, 170, 170), rule="4555", density=0.0005)),
]


def draw_the_scenes():
    with Offscreen(64, 48, "draft") as screen:
        for scene in SCENES:
            frame = scene().compose()
            for screen.stage.shading.forced_drawer in ("glyphs", "voxels"):
                screen.stage.draw(frame, 64, 48)
        assert not screen.stage.shading.shader_failed


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The sources of each program that Mesa linked, by the ending that names their stage."""
    folder = tmp_path_factory.mktemp("shaders")
    # Mesa reads these only once in a process. The second has it link, but paint nothing.
    capturing = {
        "MESA_SHADER_CAPTURE_PATH": str(folder),
        "GALLIUM_NOOP": "1",
        "LIBGL_ALWAYS_SOFTWARE": "1",
    }
    command, root = [sys.executable, "-m", "tests.render.test_shaders"], Path(__file__).parents[2]
    subprocess.run(command, cwd=root, env=os.environ | capturing, check=True, timeout=120)
    captured = sorted({file.read_text() for file in folder.iterdir()})
    parts = (re.split(r"^\[(\w{4})\w* shader\]\n", text, flags=re.M)[1:] for text in captured)
    return [dict(zip(part[::2], part[1::2], strict=True)) for part in parts]


def complaints(program, folder):
    for stage, source in program.items():
        (folder / f"a.{stage}").write_text(source)
    command = ["glslangValidator", "-l", *(f"a.{stage}" for stage in program)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.stdout if done.returncode else ""


def test_every_program_is_strict_glsl_of_opengl_3_2(programs, tmp_path):
    for program in programs:
        assert all("#version 150" in source.splitlines() for source in program.values())
        assert complaints(program, tmp_path) == ""


def test_a_later_glsl_would_be_noticed(programs, tmp_path):
    later = programs[0]["frag"] + "\nint ones(int x) { return bitCount(x); }"
    assert "bitCount" in complaints(programs[0] | {"frag": later}, tmp_path)


def test_the_scenes_reach_every_shader_and_both_sides_of_every_switch(programs):
    compiled = "\n".join(source for program in programs for source in program.values())
    sources, missing = {file.name: file.read_text("utf-8") for file in SHADERS.iterdir()}, set()
    lines = collections.Counter(line for text in sources.values() for line in text.splitlines())
    for file, source in sources.items():
        # VTK rewrites some lines, so any line that no other file has will do.
        if not any(lines[line] == 1 and line in compiled for line in source.splitlines()):
            missing.add(file)
        conditions = " ".join(re.findall(r"^#(?:el)?if ([^/\n]*)", source, re.M))
        for name in re.findall(r"[A-Z_]{2,}", conditions):
            if len(set(re.findall(rf"#define {name} (.*)", compiled))) < 2:
                missing.add(name)
    assert not missing, "add to SCENES"


if __name__ == "__main__":
    draw_the_scenes()
