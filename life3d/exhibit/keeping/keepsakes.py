"""The folder of visitors' pages, which the museum may publish. The kiosk only writes files."""

import contextlib
import datetime
import html
import io
import re
import secrets
import time
from collections import Counter
from pathlib import Path

from PIL import Image

from life3d.errors import LifeError
from life3d.formats import UNTITLED, read_file, write_pattern
from life3d.i18n import _, language
from life3d.saves.visitor_towers import VisitorTower
from life3d.storage import write_atomically, writing_to

# A name begins with the page's last day, so no change of the settings can cut its life short.
_OURS = re.compile(r"(\d{8}-)?[0-9a-f]{24}")
_ENDINGS = ".html", ".jpg", ".rle", ".png", ".glb"
_DAY_SECONDS = 86_400
_LARGEST = 400_000  # bytes of one keepsake, at most
_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<body style="margin:0;background:#03040e;color:#e4ebff;font:1.2em sans-serif;text-align:center">
<h1>{title}</h1><p>{museum}</p><img src="{name}.jpg" alt="{title}" style="max-width:100%">
<p>{life}<p><a style="color:#5cc6fa" href="{name}.jpg" download>{picture}</a>
<p><a style="color:#5cc6fa" href="{name}.rle" download>{drawing}</a>
"""


class FolderFullError(LifeError):
    pass


class Keepsakes:
    """Only files that are named as it names them are ever listed or deleted."""

    def __init__(self, folder: Path, megabytes: float) -> None:
        self.folder, self._most_bytes = folder, megabytes * 1e6

    def keep(self, tower: VisitorTower, picture: Image.Image, last_day: datetime.date) -> str:
        """Return its name. It is whole or not there."""
        name, data = f"{last_day:%Y%m%d}-{secrets.token_hex(12)}", io.BytesIO()
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self._make_room()
        try:
            picture.save(data, "JPEG", quality=88, subsampling=0)
            write_atomically(self._file(name, ".jpg"), data.getvalue())
            write_pattern(tower.world, self._file(name, ".rle"), UNTITLED)
            write_atomically(self._file(name, ".html"), _page(name, tower, last_day).encode())
        except BaseException:
            self._remove(name)
            raise
        return name

    def remove_expired(self, today: datetime.date) -> None:
        for name in self._sizes():
            if "-" in name and name[:8] < f"{today:%Y%m%d}":
                self._remove(name)

    def remove_todays(self, tower: VisitorTower) -> None:
        """Remove the pages of this drawing that were written in the last day."""
        cells, since = tower.world.cells(), time.time() - _DAY_SECONDS
        for name in self._sizes():
            with contextlib.suppress(OSError, LifeError):  # it has gone meanwhile
                file = self._file(name, ".rle")
                if file.stat().st_mtime > since and read_file(file).cells.same_as(cells):
                    self._remove(name)

    def _make_room(self) -> None:
        """Only a page that has no last day may go for want of room."""
        sizes = self._sizes()
        undated = [name for name in sizes if "-" not in name]
        while sizes.total() + _LARGEST > self._most_bytes:
            if not undated:
                raise FolderFullError(_("The keepsakes folder is full. Please tell the staff."))
            self._remove(undated[0])
            del sizes[undated.pop(0)]

    def _remove(self, name: str) -> None:
        for ending in _ENDINGS:
            with contextlib.suppress(OSError):
                self._file(name, ending).unlink()

    def _file(self, name: str, ending: str) -> Path:
        return self.folder / f"{name}{ending}"

    def _sizes(self) -> Counter[str]:
        """The bytes of each keepsake, the oldest first."""
        found = []
        for path in self.folder.glob("*"):
            with contextlib.suppress(OSError):  # staff may be deleting it
                if _OURS.fullmatch(path.stem) and path.suffix in _ENDINGS:
                    found.append(((status := path.stat()).st_mtime, path.stem, status.st_size))
        sizes: Counter[str] = Counter()
        for _time, name, size in sorted(found):
            sizes[name] += size
        return sizes


def life_in_words(last_day: datetime.date) -> str:
    words = _("The page stays until {year}-{month:02}-{day:02}.")
    return words.format(year=last_day.year, month=last_day.month, day=last_day.day)


def _page(name: str, tower: VisitorTower, last_day: datetime.date) -> str:
    texts = {
        "title": _("Your tower"),
        "museum": tower.museum,
        "life": life_in_words(last_day),
        "picture": _("The picture"),
        "drawing": _("The drawing, for any Life program"),
    }
    escaped = {key: html.escape(text) for key, text in texts.items()}
    return _PAGE.format(language=language(), name=name, **escaped)
