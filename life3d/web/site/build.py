"""Builds what every site holds: the scripts, the packs, the icons and the licences."""

import gzip
import json
import re
import shutil
from pathlib import Path

from life3d.web.site import packs
from life3d.web.site.libraries import PAGE, REQUIREMENTS, cached, libraries, making, program, run

READY_MADE = packs.PACKAGE / "web/built"  # which a bundle has, so that it needs no npm
_HERE = Path(__file__).parent
_SCRIPTS = {"page": "main.tsx", "worker": "worker/main.ts", "offline": "offline.ts"}


def built() -> Path:
    """Return the folder of these files. They are built anew only when their sources change."""
    if READY_MADE.is_dir():
        return READY_MADE
    sources = [*_sources_in(_HERE), *_sources_in(PAGE), *packs.own_files().values()]
    folder = cached("built", [*sources, packs.PACKAGE / "locale/ja.po"])
    if not folder.is_dir():
        with making(folder) as scratch:
            shutil.copytree(_runtime(), scratch, dirs_exist_ok=True)
            (scratch / "life3d.bin").write_bytes(packs.own_pack())
            (scratch / "icons.json").write_text(json.dumps(_icons()), "utf-8")
            _bundle_scripts(scratch)
            _gather_licences(scratch / "licences")
    return folder


def _sources_in(folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return [file for file in files if "__pycache__" not in file.parts]


def _runtime() -> Path:
    """Python and its libraries, which seldom change and take a while to pack."""
    recipe = [PAGE / "package.json", REQUIREMENTS, _HERE / "packs.py", _HERE / "compile.mjs"]
    folder = cached("runtime", recipe)
    if not folder.is_dir():
        wasm = (libraries() / "node_modules/pyodide/pyodide.asm.wasm").read_bytes()
        with making(folder) as scratch:
            (scratch / "python.bin").write_bytes(gzip.compress(wasm, mtime=0))
            (scratch / "standard.bin").write_bytes(packs.standard_pack())
            (scratch / "libraries.bin").write_bytes(packs.libraries_pack())
    return folder


def _icons() -> dict[str, str]:
    """Find the outline of each Material Design icon whose name is a string in `app/`."""
    source = "".join(file.read_text("utf-8") for file in packs.PACKAGE.glob("app/**/*.py"))
    words = set(re.findall(r'"([a-z0-9-]+)"', source))
    files = sorted((libraries() / "node_modules/@mdi/svg/svg").iterdir())
    drawings = {file.stem: file.read_text("utf-8") for file in files if file.stem in words}
    return {name: re.findall(r' d="([^"]*)"', svg)[0] for name, svg in drawings.items()}


def _bundle_scripts(folder: Path) -> None:
    modules = libraries() / "node_modules"
    options = {
        "entryPoints": {name: str(PAGE / file) for name, file in _SCRIPTS.items()},
        "outdir": str(folder),
        "nodePaths": [str(modules)],
        "external": ["node:*", "ws"],  # which Pyodide imports only under Node
        "format": "esm",
        "tsconfigRaw": {"compilerOptions": {"jsx": "react-jsx", "jsxImportSource": "preact"}},
        "bundle": True,
        "minify": True,
    }
    script = "require('esbuild').buildSync(JSON.parse(process.argv[1]))"
    run(program("node"), "-e", script, json.dumps(options), cwd=modules.parent)


def _gather_licences(folder: Path) -> None:
    shutil.copytree(_HERE / "licences", folder)
    for name in ("three", "preact", "@mdi/svg"):
        target = folder / f"{name.strip('@').partition('/')[0]}.txt"
        shutil.copyfile(libraries() / "node_modules" / name / "LICENSE", target)
    for wheel in (libraries() / "python").glob("*.dist-info"):
        files = [
            file for file in _sources_in(wheel) if "licen" in str(file.relative_to(wheel)).lower()
        ]
        texts = b"\n\n".join(file.read_bytes() for file in files)
        (folder / f"{wheel.name.partition('-')[0]}.txt").write_bytes(texts)
