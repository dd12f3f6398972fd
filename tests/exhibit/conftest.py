import pytest

from tests.exhibit.stand import Stand


@pytest.fixture
def stand(qapp, tmp_path, home):
    stands = []

    def stand(scenes=("first", "broken", "last"), size=(480, 320), **settings):
        stands.append(Stand(tmp_path, scenes, size, settings))
        return stands[-1]

    yield stand
    for made in stands:
        made.kiosk.stop()
        made.kiosk.deleteLater()
    assert {path.name for path in home.iterdir()} <= {"garden.json"}
