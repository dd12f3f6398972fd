import pytest

from tests.window.driver import Driver


@pytest.fixture
def start(qtbot):
    """Opens a window, closing the one before it."""
    drivers = []

    def open_window(world=None, **options):
        if drivers:
            drivers[-1].close()
        drivers.append(Driver(qtbot, world, **options))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.close()
