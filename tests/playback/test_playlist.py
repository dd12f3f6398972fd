from pathlib import Path

import pytest

from life3d.errors import LifeError
from life3d.playback.playlist import KioskSettings, load_playlist
from life3d.playback.scene import SHIPPED

SAMPLES = Path(__file__).parent / "samples"


def test_the_version_1_sample_opens_and_finds_a_shipped_scene_by_name():
    playlist = load_playlist(SAMPLES / "playlist-v1.toml")
    assert playlist.scenes == (SAMPLES / "scene-v1.toml", SHIPPED / "glider.toml")
    assert playlist.kiosk == KioskSettings(
        language="ja", both_languages=False, idle=20, countdown=5, fade=0.5, pin="0123"
    )


def test_a_scene_is_a_playlist_of_one():
    assert load_playlist(SAMPLES / "scene-v1.toml").scenes == (SAMPLES / "scene-v1.toml",)


def test_the_curators_scene_beats_a_shipped_one(tmp_path):
    (tmp_path / "glider.toml").touch()
    (tmp_path / "list.toml").write_text('version = 1\nscenes = ["glider"]')
    assert load_playlist(tmp_path / "list.toml").scenes == (tmp_path / "glider.toml",)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("scenes = []", "scenes: has too few"),
        ('scene = ["a"]', "Did you mean scenes?"),
        ('secnes = ["a"]', "Did you mean scenes?"),
        ('scenes = ["a\\u001b"]', "scenes[1]: a name cannot"),
        ('scenes = ["a"]\n[kiosk]\nidel = 3', "kiosk.idel: unknown key. Did you mean idle?"),
        ('scenes = ["a"]\n[kiosk]\npin = 1234', "kiosk.pin: should be text in quotes"),
        ('scenes = ["a"]\n[kiosk]\npin = "１２３４"', "kiosk.pin: should be 4 to 12 digits"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, said):
    (tmp_path / "list.toml").write_text(f"version = 1\n{text}", "utf-8")
    with pytest.raises(LifeError) as caught:
        load_playlist(tmp_path / "list.toml")
    assert said in str(caught.value)
