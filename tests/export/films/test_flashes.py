import numpy as np
import pytest

from life3d.export.films.flashes import measure_flashing, moments_in
from life3d.jobs import finish
from life3d.playback.scene import load_scene

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def area(flashes_a_second, side, one=WHITE, other=BLACK):
    pictures = np.full((60, 90, 90, 3), other, np.uint8)
    pictures[np.arange(60) * 2 * flashes_a_second // 30 % 2 == 1, :side, :side] = one
    return finish(measure_flashing(zip(np.arange(60) / 30, pictures, strict=True), 2))[0]


def test_the_flash_meter_tells_a_strobe_from_a_safe_picture():
    assert area(4, 30) == area(4, 30, (140, 0, 0)) == 1
    assert area(3, 30) == area(10, 30, (0, 0, 120)) == 0
    assert area(10, 10) == pytest.approx(1 / 9)


def test_a_red_flash_is_a_change_of_chromaticity_to_or_from_a_saturated_red():
    assert area(4, 30, (60, 0, 0), (0, 0, 60)) == 1
    assert area(3, 30, (60, 0, 0), (0, 0, 60)) == 0
    assert area(10, 30, (0, 60, 0), (0, 0, 60)) == 0  # neither is red
    assert area(10, 30, (140, 0, 0), (60, 0, 0)) == 0  # both are the same red


def test_every_generation_is_looked_at_whatever_the_speed(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        'version = 2\nsource = "blinker"\nspeed = 60\nlength = 4\nchange = ['
        "{ at = 0.7, speed = 1000 }, { at = 1.2, trails = true }, { at = 2, speed = 0 }, "
        "{ at = 2.01, step = 1 }, { at = 2.02, step = 1 }]"
    )
    scene = load_scene(path)
    moments = moments_in(scene)
    assert set(map(scene.generation_at, moments)) == set(range(42 + 1300 + 2 + 1))
    assert np.diff([*moments, 4]).max() < 1 / 29.9
