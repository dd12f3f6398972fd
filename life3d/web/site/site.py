"""Puts a site together from the built files and a teacher's, and writes it into a folder.

Each file in `parts/` is named by its contents, and `index.html` names them all. So a browser never
mixes the files of two versions, and after an update it fetches only those that have changed.
"""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import get_args
from urllib.parse import quote

from life3d.errors import LifeError
from life3d.home import write_with_folders
from life3d.i18n import N_, Language, _, translate
from life3d.storage import writing_to
from life3d.web.site.build import built
from life3d.web.site.libraries import PAGE
from life3d.web.site.packs import PACKAGE, pack
from life3d.web.site.poster import poster

_MARK = b'<meta name="generator" content="life3d">'
_PART = re.compile(r"\w+-[0-9a-f]{12}\.\w+")
# What the page says while its Python is not running.
_WORDS = {
    "loading": N_("Getting the Game of Life ready…"),
    "again": N_("Load the page again"),
    "download": N_(
        "life3d could not be downloaded. Check the network, and try again. Your work is kept."
    ),
    "browser": N_(
        "This browser cannot run life3d. Update it, or open this link in Chrome, Edge, Safari or "
        "Firefox."
    ),
    "graphics": N_(
        "life3d needs 3D graphics (WebGL 2), which are turned off here. Turn on hardware "
        "acceleration in the browser's settings, or open this link in another browser."
    ),
    "lost": N_("The device has stopped drawing the picture."),
    "stopped": N_("life3d has stopped, perhaps for lack of memory."),
}


def site_files(teachers_files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the site's files by their paths. `index.html` comes last."""
    folder = built()
    parts = {file.name: file.read_bytes() for file in sorted(folder.glob("*.*"))}
    offline, icons = parts.pop("offline.js"), json.loads(parts.pop("icons.json"))
    parts["teacher.bin"] = pack({f"/teacher/{name}": data for name, data in teachers_files.items()})
    paths = {name: _path_for(name, data) for name, data in parts.items()}
    settings = {
        "parts": {
            Path(name).stem: {"url": paths[name], "size": len(parts[name])} for name in parts
        },
        "icons": icons,
        "words": {
            language: {key: translate(text, language) for key, text in _WORDS.items()}
            for language in get_args(Language)
        },
    }
    index = Template((PAGE / "index.html").read_text("utf-8")).substitute(
        style=(PAGE / "style.css").read_text("utf-8"),
        icon=quote((PACKAGE / "widgets/icons/life3d.svg").read_bytes()),
        poster=poster(),
        settings=json.dumps(settings),
        script=paths["page.js"],
    )
    kept = {"version": hashlib.sha256(index.encode()).hexdigest(), "parts": list(paths.values())}
    return {
        **{paths[name]: data for name, data in parts.items()},
        **{f"licences/{file.name}": file.read_bytes() for file in (folder / "licences").iterdir()},
        "offline.js": f"const SITE = {json.dumps(kept)};\n".encode() + offline,
        "index.html": index.encode(),
    }


def _path_for(name: str, data: bytes) -> str:
    stem, ending = name.split(".")
    return f"parts/{stem}-{hashlib.sha256(data).hexdigest()[:12]}.{ending}"


def check_folder(folder: Path) -> None:
    """Refuse a folder in which the site would replace another page."""
    index = folder / "index.html"
    with writing_to(folder):
        is_taken = os.path.exists(index) and _MARK not in index.read_bytes()
    if is_taken or os.path.isfile(folder):
        message = _("{path} is in the way. Choose a new folder, or one with an earlier site.")
        raise LifeError(message.format(path=index if is_taken else folder))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a site, in place of any earlier one."""
    for path, data in files.items():
        write_with_folders(folder / path, data)
    with writing_to(folder):
        for file in (folder / "parts").iterdir():
            if _PART.fullmatch(file.name) and f"parts/{file.name}" not in files:
                file.unlink()
