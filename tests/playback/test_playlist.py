import datetime
from pathlib import Path

import pytest

from life3d.errors import LifeError
from life3d.playback.hours import is_open
from life3d.playback.playlist import KioskSettings, load_playlist
from life3d.playback.scene import SHIPPED

SAMPLES = Path(__file__).parent / "samples"


def test_the_version_1_sample_opens_and_finds_a_shipped_scene_by_name():
    playlist = load_playlist(SAMPLES / "playlist-v1.toml")
    assert playlist.scenes == (SAMPLES / "scene-v1.toml", SHIPPED / "glider.toml")
    assert playlist.kiosk == KioskSettings(
        language="ja", both_languages=False, idle=20, countdown=5, fade=0.5, pin="0123"
    )


def test_the_version_2_sample_opens_and_its_night_belongs_to_the_day_before():
    kiosk = load_playlist(SAMPLES / "playlist-v2.toml").kiosk
    assert kiosk.keepsakes == str(SAMPLES / "kept")
    assert kiosk.keepsake_url == "https://museum.example/life/"
    assert kiosk.invitation.lines(kiosk.languages) == ("Dessinez !", "Draw!")
    hours = [datetime.datetime(2031, 3, 3, hour) for hour in (1, 2, 21, 23)]  # of a Monday
    assert [is_open(now, kiosk.hours, kiosk.closed) for now in hours] == [True, False, False, False]


def test_a_playlist_of_version_3_has_hours_by_day_and_colours():
    kiosk = load_playlist(SAMPLES / "playlist-v3.toml").kiosk
    assert (kiosk.accent, kiosk.page_url, kiosk.gallery) == ("#ff8800", "https://a.example/", 100)
    moments = [(3, 12), (4, 12), (4, 18), (8, 12), (8, 23), (9, 1), (9, 3)]  # from a Monday
    found = [is_open(datetime.datetime(2031, 3, *at), kiosk.hours, kiosk.closed) for at in moments]
    assert found == [False, True, False, False, True, True, False]


def test_a_shipped_scenes_name_is_a_playlist_of_one():
    assert load_playlist("gun-tower").scenes == (SHIPPED / "gun-tower.toml",)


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
        ('scenes = ["a"]\n[kiosk]\nhours = "9-5"', "kiosk.hours: should be like"),
        ('scenes = ["a"]\n[kiosk]\nclosed = ["mun"]', 'or one of "mon", "tue"'),
        ('scenes = ["a"]\n[kiosk]\nlanguages = ["jp"]', "languages[1]: should be the code"),
        pytest.param(
            'scenes = ["a"]\n[kiosk]\nlogo = "list.toml"',
            "kiosk.logo: ",
            marks=pytest.mark.desktop("Pillow"),
        ),
        ('scenes = ["a"]\n[kiosk]\nkeepsake_url = "https://a.example"', "needs a keepsakes folder"),
        ('scenes = ["a"]\n[kiosk]\naccent = "red"', "kiosk.accent: should be a colour"),
        ('scenes = ["a"]\n[kiosk]\nhours = { mun = "9:00-17:00" }', 'one of "mon"'),
        ('scenes = ["a"]\n[kiosk]\nhours = { mon = "9-5" }', "kiosk.hours: should be like"),
        ('scenes = ["a"]\n[kiosk]\nkeepsake_url = "museum"', "beginning with https://"),
        ('scenes = ["a"]\n[kiosk]\npin = 1234', "kiosk.pin: should be text in quotes"),
        ('scenes = ["a"]\n[kiosk]\npin = "１２３"', "kiosk.pin: should be 4 to 12 digits"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, said):
    (tmp_path / "list.toml").write_text(f"version = 1\n{text}", "utf-8")
    with pytest.raises(LifeError) as caught:
        load_playlist(tmp_path / "list.toml")
    assert said in str(caught.value)
