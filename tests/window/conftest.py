import pytest
from PySide6.QtGui import QGuiApplication

from life3d.views.viewer import Viewer
from tests.window.driver import Driver


@pytest.fixture(autouse=True)
def brisk_glides(monkeypatch):
    """Drawing each glide in full would take half of these tests' time."""
    animate = Viewer.animate
    monkeypatch.setattr(Viewer, "animate", lambda v, seconds, *a: animate(v, 8 * seconds, *a))


@pytest.fixture
def start(qtbot):
    """Opens a window, closing the one before it."""
    drivers = []
    QGuiApplication.clipboard().clear()  # of what an earlier test copied

    def open_window(world=None, **options):
        if drivers:
            drivers[-1].close()
        drivers.append(Driver(qtbot, world, **options))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.close()
