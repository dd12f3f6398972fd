"""Makes packs, which are the files that the page unpacks for its Python.

A pack is gzipped as a whole. It holds a line of JSON that gives each file's size by its path,
and then the files.
"""

import gzip
import json
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from life3d.i18n import compiled_catalogue
from life3d.playback.scene import SHIPPED
from life3d.web.site.libraries import libraries, program, run

PACKAGE = Path(__file__).parents[2]
_STANDARD = "/lib/python3.14"
_INSTALLED = f"{_STANDARD}/site-packages"

# What the page never imports, as the beginnings of paths.
_UNUSED_STANDARD = (
    *("_pyrepl/", "http/server.", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("bdb.", "doctest.", "ftplib.", "imaplib.", "mailbox.", "optparse.", "pdb.", "pickletools."),
    *("poplib.", "pydoc", "smtplib.", "_pyio.", "_pydatetime.", "_pydecimal.", "sqlite3/"),
)
_UNUSED_LIBRARIES = (
    *("bin/", "share/", "polib", "pydantic/v1/", "pydantic/mypy.", "numpy/linalg/lapack_lite."),
    *(f"numpy/{name}" for name in ("f2py/", "polynomial/", "testing/", "_pyinstaller/")),
)
_NEED_HASHLIFE = ("deep-time.toml",)
_UNUSED_OWN = (
    *("cli/", "scripting/", "window/", "exhibit/", "widgets/", "export/", "render/", "locale/"),
    *("soups/", "workers."),
    *("web/page/", "web/server/", "web/site/", "web/built/", "scenes/", "launcher.", "__main__."),
)


def pack(files: Mapping[str, bytes]) -> bytes:
    sizes = json.dumps({path: len(data) for path, data in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)


def standard_pack() -> bytes:
    with zipfile.ZipFile(libraries() / "node_modules/pyodide/python_stdlib.zip") as archive:
        names = [name for name in archive.namelist() if not name.startswith(_UNUSED_STANDARD)]
        sources = {name: archive.read(name) for name in names if not name.endswith("/")}
    return pack(_compiled(sources, _STANDARD))


def libraries_pack() -> bytes:
    files = {
        name: file.read_bytes()
        for name, file in _files_in(libraries() / "python", _UNUSED_LIBRARIES).items()
        if file.suffix in (".py", ".so") and "tests" not in name
    }
    return pack(_compiled(files, _INSTALLED))


def own_files() -> dict[str, Path]:
    """List the files of life3d that the page needs, by their paths in the package."""
    scenes = {f"scenes/{name}": file for name, file in _files_in(SHIPPED, _NEED_HASHLIFE).items()}
    return _files_in(PACKAGE, _UNUSED_OWN) | scenes


def own_pack() -> bytes:
    files = {f"life3d/{name}": file.read_bytes() for name, file in own_files().items()}
    files["life3d/locale/ja.mo"] = compiled_catalogue("ja")
    return pack(_compiled(files, _INSTALLED))


def _files_in(folder: Path, unused: tuple[str, ...]) -> dict[str, Path]:
    named = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*"))}
    return {
        name: file
        for name, file in named.items()
        if file.is_file() and not name.startswith(unused) and "__pycache__" not in name
    }


def _compiled(sources: Mapping[str, bytes], place: str) -> dict[str, bytes]:
    """Put bytecode in place of each source, which halves the time that the imports take."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in sources.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        script = Path(__file__).with_name("compile.mjs")
        pyodide = libraries() / "node_modules/pyodide/pyodide.mjs"
        run(program("node"), script, pyodide, scratch)
        files = _files_in(Path(scratch), ()).items()
        return {f"{place}/{name}": f.read_bytes() for name, f in files if f.suffix != ".py"}
