"""`life3d site`: static files that run life3d in a browser."""

import argparse
import sys
from pathlib import Path

from life3d.catalog import place
from life3d.errors import LifeError
from life3d.formats import blaming, read_bytes, read_file
from life3d.formats.limits import use_page_limits
from life3d.i18n import _
from life3d.learn.classroom.classroom import BOARD_ENDINGS
from life3d.learn.course import units_in
from life3d.web.site.site import check_folder, site_files, write_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="*", help=_("lessons, puzzles and patterns"))
    add("-o", "--output", metavar="FOLDER", type=Path, required=True, help=_("the site's folder"))


def run(arguments: argparse.Namespace) -> int:
    check_folder(arguments.output)
    use_page_limits()
    teachers_files: dict[str, bytes] = {}
    for path in arguments.files:
        data = _checked(path)
        if teachers_files.setdefault(path.name, data) != data:
            raise LifeError(_("Two of the files are called {name}.").format(name=path.name))
    print(_("Making the site. The first time takes about a minute."), file=sys.stderr)
    files = site_files(teachers_files)
    write_site(arguments.output, files)
    words = _("Wrote {folder} ({size:.1f} MB). Put it on any web host, and open its index.html.")
    print(words.format(folder=arguments.output, size=sum(map(len, files.values())) / 1e6))
    return 0


def _checked(path: Path) -> bytes:
    """Read a file, and refuse one that the page could not open."""
    ending = path.suffix.lower()
    if path.name.startswith(".") or ending not in (".toml", *BOARD_ENDINGS):
        message = _("{file}: A site takes only files that end in {endings}.")
        raise LifeError(message.format(file=path, endings=" ".join((".toml", *BOARD_ENDINGS))))
    data = read_bytes(path)
    if ending == ".toml":
        units_in(path)
    else:
        pattern = read_file(path)
        with blaming(str(path)):
            place(pattern)
    return data
