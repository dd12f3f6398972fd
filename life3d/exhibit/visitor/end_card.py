"""The end of a visit: shows the card, and has the keepsake written."""

import datetime
import functools
import logging
from pathlib import Path

from PIL import Image

from life3d.app.job_queue import JobQueue
from life3d.errors import LifeError
from life3d.exhibit.band.colours import BandColours
from life3d.exhibit.keeping.keepsakes import FolderFullError, Keepsakes, life_in_words
from life3d.exhibit.visitor.card_layout import CardContent, plate_of
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.playback.playlist import KioskSettings
from life3d.render.garden.portraits import portrait
from life3d.render.words.captions import Plate
from life3d.saves.visitor_towers import LONGEST_NAME, VisitorTower
from life3d.widgets.viewport import Viewport

log = logging.getLogger(__name__)

_PICTURE = 1080, 1350  # pixels, as suits a phone


class EndCard:
    def __init__(
        self, viewport: Viewport, settings: KioskSettings, logo: Image.Image | None
    ) -> None:
        self._viewport, self._settings = viewport, settings
        folder = settings.keepsakes
        self.keepsakes = Keepsakes(Path(folder), settings.keepsakes_mb) if folder else None
        self.writing = JobQueue(viewport.loop)
        self.is_folder_full = False
        colours = BandColours(settings.background, settings.accent)
        self._plate = functools.lru_cache(1)(
            functools.partial(plate_of, colours=colours, logo=logo)
        )
        self._kept: VisitorTower | None = None  # the last that was to be written
        self._written: tuple[str, datetime.date] | None = None  # its name and its last day

    def plate(self, tower: VisitorTower, cubes: int, day: datetime.date) -> Plate:
        settings, museum = self._settings, str(self._settings.museum or "")
        named = tower.model_copy(update={"museum": museum[:LONGEST_NAME]})
        if self.keepsakes and self._kept is not tower and not self.writing.is_busy:
            self._kept, self._written = tower, None
            self._keep(self.keepsakes, named, day + datetime.timedelta(settings.keepsake_days))
        address, note = None, ""
        if settings.page_url:
            address, note = f"{settings.page_url}#{named.fragment}", _("Scan it to take it home.")
        elif settings.keepsake_url and self._written and self._kept is tower:
            address = f"{settings.keepsake_url}{self._written[0]}.html"
            note = f"{_('Scan it to take it home.')}\n{life_in_words(self._written[1])}"
        if self.is_folder_full:
            note = f"{note}\n{_('The keepsakes folder is full. Please tell the staff.')}".strip()
        words = _("A few simple rules turned your drawing into {count:,} blocks.").format(
            count=cubes
        )
        card = CardContent(museum, _("Your tower"), words, address, note or _("Take a photograph!"))
        return self._plate(card, self._viewport.real_size)

    def _keep(self, keepsakes: Keepsakes, tower: VisitorTower, last_day: datetime.date) -> None:
        picture = portrait(self._viewport.stage, tower, _PICTURE)
        self._viewport.refresh()

        def write() -> str | LifeError:
            try:
                return keepsakes.keep(tower, picture, last_day)
            except LifeError as error:  # a full disk must not spoil the visit
                log.error("A keepsake could not be written: %s", error)
                return error

        def note(outcome: str | LifeError) -> None:
            self.is_folder_full = isinstance(outcome, FolderFullError)
            self._written = (outcome, last_day) if isinstance(outcome, str) else None

        self.writing.add(in_one_go(write), note)
