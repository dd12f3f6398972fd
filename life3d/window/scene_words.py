"""The open scene's title, counter and captions, over the window's picture."""

from life3d.playback.files.keys import SceneFile
from life3d.playback.narration import languages_for, words_at
from life3d.render.words.captions import plates_for
from life3d.views.colours.theme import theme_of
from life3d.widgets.plates import PlateLayer
from life3d.widgets.viewport import Viewport


class SceneWords(PlateLayer):
    def __init__(self, viewport: Viewport) -> None:
        """Made before the cards, it lies beneath them."""
        super().__init__(viewport)
        self._viewport = viewport
        self.lines: list[str] = []
        self.head = self.foot = 0  # the pixels that the words take at the top and the bottom

    def show_words(self, script: SceneFile | None, seconds: float, *, fading: bool) -> None:
        game, scale = self._viewport.viewer.game, self.devicePixelRatioF()
        languages = languages_for("one")
        words = words_at(script, seconds, game.world, languages, fading=fading) if script else []
        self.setGeometry(self._viewport.rect())
        size = round(self.width() * scale), round(self.height() * scale)
        self.show_plates(plates := plates_for(words, size, theme_of(game)))
        self.lines, self.head, self.foot = [line for text in words for line in text.lines], 0, 0
        self.setAccessibleName("\n".join(self.lines))
        for text, plate in zip(words, plates, strict=True):
            if text.place == "caption":
                self.foot = round(plate.image.height / scale)
            else:
                self.head = round(plate.box[3] / scale)
