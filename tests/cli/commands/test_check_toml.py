import pytest

from life3d.cli import main
from life3d.learn.puzzles.puzzle import SHIPPED
from life3d.playback.playlist import DEFAULT_PLAYLIST


@pytest.fixture
def check(capsys):
    def check(*files):
        return main(["check", "--lang", "en", *map(str, files)]), *capsys.readouterr()

    return check


def test_each_kind_of_file_is_recognised(check):
    status, out, err = check(DEFAULT_PLAYLIST, DEFAULT_PLAYLIST.with_name("gun.toml"), SHIPPED)
    assert (status, err) == (0, "")
    playlist, scene, puzzle = out.splitlines()
    assert "a playlist" in playlist
    assert "a scene of" in scene
    assert "16 puzzles" in puzzle


def test_every_mistake_in_a_playlists_scenes_is_told(check, tmp_path):
    (tmp_path / "a.toml").write_text('version = 1\nsource = "glider"\nlenght = 3\nview = "towre"')
    (tmp_path / "list.TOML").write_text('version = 1\nscenes = ["a", "gun", "gone.toml"]')
    status, out, err = check(tmp_path / "list.TOML")
    assert (status, out) == (2, "")
    assert "a.toml: lenght: unknown key. Did you mean length?" in err
    assert 'Did you mean "tower"?' in err
    assert "list.TOML: scenes[3]: There is no file" in err


def test_a_keepsakes_folder_must_be_one_that_can_be_written(check, tmp_path):
    playlist = tmp_path / "list.toml"
    for folder, expected in (("new/towers", 0), ("list.toml", 2), ("list.toml/towers", 2)):
        playlist.write_text(f'version = 2\nscenes = ["glider"]\nkiosk.keepsakes = "{folder}"')
        status, _out, err = check(playlist)
        assert (status, "kiosk.keepsakes" in err) == (expected, bool(expected))
    assert list(tmp_path.iterdir()) == [playlist]


def test_a_scene_that_flashes_fails_with_its_second(check, tmp_path):
    strobe = 'version = 2\nsource = "blinker"\nspeed = 0\nlength = 3\n'
    strobe += "change = [{ at = 1, speed = 10 }]\ncamera = { elevation = 90, distance = 6 }"
    (tmp_path / "strobe.toml").write_text(strobe)
    (tmp_path / "calm.toml").write_text(strobe.replace("speed = 10", "speed = 1"))
    (tmp_path / "list.toml").write_text('version = 1\nscenes = ["calm", "strobe"]')
    assert check(tmp_path / "strobe.toml")[0] == 0
    status, out, err = check("--flashes", tmp_path / "list.toml", tmp_path / "calm.toml")
    assert status == 2
    assert "strobe.toml: It flashes in landscape at 1." in err
    assert "calm.toml" not in err
    assert "calm.toml: ok (a scene of 3 seconds; at worst 0% of a region flashes" in out


@pytest.mark.parametrize("speed", [30, 60, 120])
def test_flashing_that_keeps_step_with_a_frame_rate_is_found(check, tmp_path, speed):
    stripes = "x = 40, y = 40, rule = B6/S:T40,40\\n" + "40o2$" * 19 + "40o!"
    (path := tmp_path / "strobe.toml").write_text(
        f'version = 2\nrle = "{stripes}"\nspeed = {speed}\nlength = 1'
    )
    status, _out, err = check("--flashes", path)
    assert status == 2
    assert "strobe.toml: It flashes in landscape at 0." in err


def test_a_scene_too_short_to_flash_in_one_showing_does_not_pass(check, tmp_path):
    (path := tmp_path / "a.toml").write_text('version = 2\nsource = "blinker"\nlength = 0.1')
    status, _out, err = check("--flashes", path)
    assert status == 2
    assert "a.toml: A scene of less than a second may flash when it repeats." in err
