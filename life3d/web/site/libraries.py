"""Fetches the page's libraries with npm and pip, once, and keeps them in the user's cache."""

import contextlib
import hashlib
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs

from life3d.errors import LifeError
from life3d.i18n import _
from life3d.storage import writing_to

PAGE = Path(__file__).parents[1] / "page"
REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_SHOWN_LINES = 12
_DAY = 24 * 3600  # seconds
_FOR_PYODIDE = (
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--ignore-requires-python",  # or pip would hold the wheels to the Python that runs it
    "--only-binary=:all:",
    "--no-compile",
    "--disable-pip-version-check",
)


def libraries() -> Path:
    """Return the folder that holds `node_modules`, and the unpacked wheels in `python`."""
    folder = cached("libraries", [PAGE / "package.json", REQUIREMENTS])
    if not folder.is_dir():
        npm = program("npm")
        with making(folder) as scratch:
            shutil.copy(PAGE / "package.json", scratch)
            run(npm, "install", "--ignore-scripts", "--no-package-lock", "--no-audit", cwd=scratch)
            install_wheels(["--no-deps", "--requirement", REQUIREMENTS], scratch / "python")
    return folder


def install_wheels(arguments: Iterable[str | Path], target: Path) -> None:
    """Have pip unpack wheels that are built for Pyodide."""
    run(sys.executable, "-m", "pip", "install", *_FOR_PYODIDE, "--target", target, *arguments)


def cached(name: str, sources: Iterable[Path]) -> Path:
    """Name the cache's folder for what is made from these files. It may not exist yet."""
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    return platformdirs.user_cache_path("life3d", False) / "page" / name / digest.hexdigest()[:16]


@contextlib.contextmanager
def making(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder, which becomes `folder` only if the block succeeds."""
    with writing_to(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        for older in folder.parent.iterdir():  # of an earlier life3d
            if older.stat().st_mtime < time.time() - _DAY:
                shutil.rmtree(older, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as parent:
            scratch = Path(parent, "scratch")
            scratch.mkdir()
            yield scratch
            if not folder.is_dir():  # or another process has made it meanwhile
                scratch.rename(folder)


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    message = _(
        "Making the site needs Node.js and npm. Install them from https://nodejs.org, "
        "or with “sudo apt install npm” on Debian and Ubuntu, and try again."
    )
    raise LifeError(message)


def run(*command: str | Path, cwd: Path | None = None) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        ending = "\n".join((done.stdout + done.stderr).splitlines()[-_SHOWN_LINES:])
        message = _("{ending}\nThe site could not be made. The first time, it needs a network.")
        raise LifeError(message.format(ending=ending))
