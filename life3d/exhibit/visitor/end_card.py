"""The end of a visit: shows the card, and has the keepsake written once the picture is at rest."""

import datetime
import functools
import logging
from dataclasses import replace

from PIL import Image
from PySide6.QtGui import QImage

from life3d.app.job_queue import JobQueue
from life3d.engine import World
from life3d.exhibit.visitor.card_layout import CardContent, plate_of
from life3d.exhibit.visitor.drawing_session import DrawingSession
from life3d.exhibit.visitor.keepsakes import Keepsakes
from life3d.exhibit.visitor.result_summary import sentence
from life3d.jobs import in_one_go
from life3d.playback.playlist import KioskSettings
from life3d.render.words.captions import Plate, captioned
from life3d.widgets.viewport import Viewport

log = logging.getLogger(__name__)


class EndCard:
    def __init__(
        self,
        viewport: Viewport,
        settings: KioskSettings,
        keepsakes: Keepsakes | None,
        logo: Image.Image | None,
    ) -> None:
        self._viewport, self._settings, self._keepsakes = viewport, settings, keepsakes
        self.writing = JobQueue(viewport.loop)
        self._plate = functools.lru_cache(maxsize=1)(functools.partial(plate_of, logo=logo))
        self._kept: World | None = None  # the top of the last tower that was to be written
        self._written: tuple[World, str | None] | None = None  # a drawing, and its keepsake's name

    def name_of(self, visit: DrawingSession) -> str | None:
        """A drawing has one keepsake, which is written again when its tower is made taller."""
        return self._written[1] if self._written and self._written[0] is visit.worlds[0] else None

    def awaits_code(self, visit: DrawingSession) -> bool:
        has_tried = self._written is not None and self._written[0] is visit.worlds[0]
        return bool(self._settings.keepsake_url) and not has_tried

    def plate(self, visit: DrawingSession, day: datetime.date) -> Plate:
        view, settings, top = self._viewport, self._settings, visit.worlds[-1]
        size = (view.size() * view.devicePixelRatioF()).toTuple()
        card = CardContent(
            tuple(visit.worlds), sentence(visit.objects, top), str(settings.museum or ""), day
        )
        if self._keepsakes and self._kept is not top and view.at_rest and not self.writing.is_busy:
            picture = captioned(self._grab(), {self._plate(card, size): 1})
            self._kept = top
            self._keep(card.worlds[0], top.generation, picture, self.name_of(visit))
        if settings.keepsake_url and (name := self.name_of(visit)):
            card = replace(card, address=f"{settings.keepsake_url}{name}.html")
        return self._plate(card, size)

    def _grab(self) -> Image.Image:
        image = self._viewport.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        return Image.frombytes(
            "RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "RGBX"
        )

    def _keep(self, drawing: World, height: int, picture: Image.Image, name: str | None) -> None:
        def write() -> str | None:
            assert self._keepsakes
            try:
                return self._keepsakes.keep(drawing, height, picture, name)
            except Exception as error:  # a full disk must not spoil the visit
                log.error("A keepsake could not be written: %s", error)
                return None

        def note(written_as: str | None) -> None:
            self._written = drawing, written_as

        self.writing.add(in_one_go(write), note)
