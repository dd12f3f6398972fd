"""The core's own tests pass in Pyodide, which has 32 bits, no threads and no kernels.

A test that needs what Pyodide lacks is marked `desktop`, and is skipped there.
"""

import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from life3d.web.site.libraries import cached, install_wheels, libraries, making, program

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")

LAUNCHER = Path(__file__).with_name("pytest_in_pyodide.mjs")
REQUIREMENTS = Path(__file__).with_name("requirements.txt")

# Each run takes some seconds to start, so small folders share one.
FEWEST_PASSES = {
    "engine test_32_bits.py": 400,
    "analysis test_models.py": 190,
    "formats catalog": 600,
    "game test_without_kernels.py": 200,
    "learn saves library test_jobs.py": 150,
    "views playback app": 250,
}


@pytest.fixture(scope="module")
def wheels():
    folder = cached("test-wheels", [REQUIREMENTS])
    if not folder.is_dir():
        with making(folder) as scratch:
            install_wheels(["--no-deps", "--requirement", REQUIREMENTS], scratch)
    return folder


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("pyodide")


@pytest.mark.parametrize("folders", FEWEST_PASSES)
def test_the_core_passes_in_pyodide(folders, wheels, scratch):
    report = scratch / "report.xml"
    report.unlink(missing_ok=True)
    command = [program("node"), LAUNCHER, libraries(), wheels, scratch]
    command += ["-q", "--tb=short", f"--junit-xml=/scratch/{report.name}"]
    command += [f"tests/{folder}" for folder in folders.split()]
    assert subprocess.run(command, stdin=subprocess.DEVNULL, timeout=900).returncode == 0
    counts = ElementTree.parse(report).find("testsuite").attrib
    assert int(counts["tests"]) - int(counts["skipped"]) >= FEWEST_PASSES[folders]
