"""Files as people type them open, or `life3d check` names the real cause."""

import datetime
from pathlib import Path

import pytest

from life3d import i18n
from life3d.cli import main
from life3d.learn.lessons.lesson import load_lesson
from life3d.playback.hours import is_open
from life3d.playback.playlist import KioskSettings, load_playlist
from life3d.playback.scene import load_scene

SAMPLES = Path(__file__).with_name("samples")
SCENE = 'version = 2\nsource = "acorn"\n'


@pytest.fixture
def typed(tmp_path):
    def file_of(text):
        (path := tmp_path / "a.toml").write_text(text, "utf-8")
        return path

    return file_of


@pytest.fixture
def refusal(capsys):
    def message(path):
        assert main(["--lang", "en", "check", str(path)]) == 2
        return capsys.readouterr().err

    return message


def playlist(keys):
    return f'version = 2\nscenes = ["glider"]\n[kiosk]\n{keys}'


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tab-case-lesson", "Step: unknown key. Did you mean step?"),
        ("comma-scene", "line 5: Write a number like 0.5 or 1000, with no comma"),
        ("jp-scene", "caption[1].jp: unknown key. Did you mean ja?"),
        ("ja-comma-lesson", "line 7: 、 is a full-width character. Type , instead."),
        ("pic-zero-puzzle", "'0' has no meaning in a row of cells. Draw a live cell as the letter"),
    ],
)
def test_the_real_cause_is_named(refusal, name, cause):
    assert cause in refusal(SAMPLES / f"{name}.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'{SCENE}[camera]\ntitle = "Acorn"', "camera.title: this key belongs at the top"),
        (f"{SCENE}[[camera.keyframe]]\nat = 1\norbit = 5", "belongs in the table camera"),
        (f'{SCENE}[[caption]]\nen = "a"\nzzz = 1', "The keys here are: en, ja, at, until"),
        (f"{SCENE}step = 4", "step: this key belongs in the table change"),
        ("version = 2\n[[PUZZEL]]", "Did you mean puzzle?"),
        (playlist('closed = ["2031-02-30"]'), "closed[1]: should be a date that exists"),
    ],
)
def test_a_key_or_table_that_is_astray(refusal, typed, text, cause):
    assert cause in refusal(typed(text))


@pytest.mark.parametrize(
    "hours", ["9:30～17:00", "９：３０ー１７：００", "9:30\u3000〜\u300017:00"]
)
def test_hours(typed, hours):
    kiosk = load_playlist(typed(playlist(f'hours = "{hours}"'))).kiosk
    times = [datetime.datetime(2031, 1, 2, *t) for t in ((9, 29), (9, 30), (16, 59), (17, 0))]
    assert [is_open(time, kiosk.hours, []) for time in times] == [False, True, True, False]


@pytest.mark.parametrize("date", ["2031-01-02", "2031/1/2", "２０３１年１月２日"])
def test_a_date_in_quotes(typed, date):
    kiosk = load_playlist(typed(playlist(f'closed = ["mon", "{date}"]'))).kiosk
    assert kiosk.closed == ["mon", datetime.date(2031, 1, 2)]
    assert KioskSettings.model_validate_json(kiosk.model_dump_json()) == kiosk


def test_weekdays_in_full_and_in_japanese(typed):
    kiosk = load_playlist(typed(playlist('closed = ["Monday", "TUE", "水", "日曜日"]'))).kiosk
    assert kiosk.closed == ["mon", "tue", "wed", "sun"]


def test_full_width_characters_in_any_value(typed):
    assert load_playlist(typed(playlist('pin = "４０７１"'))).kiosk.pin == "4071"
    keys = 'source = "ａｃｏｒｎ"\nrule = "Ｂ３６／Ｓ２３"\nsize = "３２×２０"\nstride = "２＾３"'
    scene = load_scene(typed(f'version = 2\ntitle = "２年"\n{keys}'))
    world = scene.start
    assert (world.population, str(world.rule), world.size) == (7, "B36/S23", (32, 20, 1))
    assert (scene.script.stride, scene.script.title) == (8, "２年")


def test_in_japanese_a_few_kanji_are_not_taken_for_windows_1252(monkeypatch):
    monkeypatch.setattr(i18n, "_language", "ja")
    assert load_lesson(SAMPLES / "shift-jis-lesson.toml").title == "2年B組"


def test_in_english_windows_1252_is_read(tmp_path):
    title = "Ekström and Frédéric’s café"
    (path := tmp_path / "a.toml").write_text(f'{SCENE}title = "{title}"', "cp1252")
    assert load_scene(path).script.title == title
