"""What a visitor can be doing: drawing a tower of their own, or playing with the scene."""

from abc import ABC, abstractmethod

from life3d.app.controls import Button
from life3d.app.input.gestures import Pixel, Touch
from life3d.exhibit.visitor.camera import VisitorCamera
from life3d.i18n import N_
from life3d.views.lettering import ScreenText
from life3d.views.viewer import Viewer

PACE = 0.18  # seconds a generation; a blinker then flashes less than three times a second
LOOK_HINT = N_("Drag to look around.")


class Activity(ABC):
    """The target of the visitor's gestures. While they do not draw, they turn and zoom."""

    camera: VisitorCamera

    def __init__(self, viewer: Viewer, obeyed: set[str]) -> None:
        """`obeyed` collects the hints that the visitor has followed, which are not shown again."""
        self.viewer, self.game = viewer, viewer.game
        self.obeyed = obeyed

    @property
    @abstractmethod
    def is_drawing(self) -> bool: ...

    @property
    @abstractmethod
    def hint(self) -> str:
        """What the visitor could do now, not yet translated."""

    @abstractmethod
    def words(self) -> list[ScreenText]: ...

    @abstractmethod
    def buttons(self, *, has_earlier: bool) -> list[Button]:
        """The session gives their effects to "again", "earlier" and "scene"."""

    @abstractmethod
    def look(self) -> None:
        """Stop drawing, and look around."""

    @abstractmethod
    def advance(self, seconds: float) -> bool:
        """Let time pass, and return whether the picture has changed."""

    @property
    def every_finger_draws(self) -> bool:
        return self.is_drawing

    @abstractmethod
    def begin_stroke(self, touch: Touch) -> bool: ...

    @abstractmethod
    def continue_stroke(self, finger: int, pixel: Pixel) -> None: ...

    @abstractmethod
    def end_stroke(self, finger: int) -> None: ...

    def orbit(self, across: float, down: float) -> None:
        if not self.is_drawing:
            self.look()
            self.camera.drag(across, down)
            self.obeyed.add(LOOK_HINT)

    def zoom(self, factor: float, toward: Pixel) -> None:
        if not self.is_drawing:
            self.camera.zoom(factor)

    def click(self, touch: Touch) -> None:  # noqa: B027
        """A tap that does not draw does nothing."""

    def hover(self, pixel: Pixel | None) -> None:  # noqa: B027
        """Nothing is pointed at on a touch screen."""

    def pan(self, start: Pixel, end: Pixel) -> None:  # noqa: B027
        """A visitor's camera always has the world in its middle."""
