import io
import random
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from life3d.cli import main
from life3d.errors import LimitError
from life3d.formats.codecs.saved_board import DamagedSaveError
from life3d.game import Game
from life3d.home import Home
from life3d.learn.puzzles.puzzle import load_puzzles
from life3d.saves import resume
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save
from life3d.storage import check_writable
from tests.worlds import contents, named, places, resumed, soup, world_of

SAMPLE = Path(__file__).parent / "samples" / "game-1.life3d"


def save_at(generation):
    game = Game(soup())
    game.go_to(generation)
    return Save.of(game)


def test_a_save_of_version_1_opens_whole():
    game = resumed(Save.decode(SAMPLE.read_bytes()))
    assert game.exercise.puzzle.id == load_puzzles()[1].id
    assert places(game.world) == {(0, 0), (1, 0)}
    assert game.preferences.solved == {load_puzzles()[0].id}
    assert (game.preferences.language, game.look.theme, game.preferences.density) == (
        "ja",
        "light",
        0.3,
    )
    game.end_exercise()
    assert contents(game.timeline.start) == contents(named("glider", size="20x12"))
    assert contents(game.world) == contents(named("glider", size="20x12").step(7))
    assert (game.look.pose.distance, game.view.name, game.timeline.about.name) == (
        42,
        "tower",
        "グライダー",
    )


@pytest.mark.parametrize(
    "world",
    [
        world_of([(10**12, -(10**12)), (0, 0)], "infinite"),
        world_of([], size=(1, 1, 1)),
        soup((7, 5, 3), "dead", "4/4/5/M").step(2),
        soup(rule="B0/S8").step(3),
    ],
)
def test_any_world_comes_back(world):
    assert contents(Save.decode(Save.of(Game(world)).encode()).present) == contents(world)


def test_no_damage_gives_a_wrong_board_or_another_error():
    good, chance = save_at(3), random.Random(1)
    data, refused = good.encode(), 0
    for _ in range(300):
        at = chance.randrange(len(data))
        damaged = data[:at] + chance.randbytes(3) + data[at + 3 :][: chance.choice([0, len(data)])]
        try:
            assert contents(Save.decode(damaged).present) == contents(good.present)
        except DamagedSaveError:
            refused += 1
    assert refused > 200


def test_a_damaged_save_is_set_aside_and_the_one_before_is_used(home):
    ResumeFile(Home(home)).store(save_at(1))
    ResumeFile(Home(home)).store(save_at(2))
    (home / "game.life3d").write_bytes(b"half a file")
    again = ResumeFile(Home(home))
    assert again.load().present.generation == 1
    assert again.trouble == resume.DAMAGED
    again.store(save_at(3))
    assert [path.read_bytes() for path in home.glob("game.damaged-*")] == [b"half a file"]


def test_a_newer_save_is_left_intact(home):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("game.json", '{"version": 4}')
    (home / "game.life3d").write_bytes(data.getvalue())
    ours = ResumeFile(Home(home))
    assert (ours.load(), ours.trouble) == (None, resume.NEWER)
    ours.store(save_at(1))
    assert [path.read_bytes() for path in home.iterdir()] == [data.getvalue()]


def test_a_save_past_the_pages_limits_says_so_and_is_left_intact(home, use_page_limits):
    data = Save.of(Game(world_of([(1, 1)], size=(513, 8, 1)))).encode()
    (home / "game.life3d").write_bytes(data)
    use_page_limits()
    with pytest.raises(LimitError, match="the limit is 512 cells a side"):
        Save.decode(data)
    ours = ResumeFile(Home(home))
    assert (ours.load(), ours.trouble) == (None, resume.TOO_LARGE)
    ours.store(save_at(1))
    assert [path.read_bytes() for path in home.iterdir()] == [data]


def test_a_save_that_unpacks_to_too_much_says_so(use_page_limits):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.json", " " * (8 * 2**20 + 1))
    use_page_limits()
    with pytest.raises(LimitError, match="limit of 8 MB"):
        Save.decode(data.getvalue())


@pytest.mark.desktop("threads")
def test_two_writers_leave_a_whole_save(home):
    def write(save):
        for _ in range(25):
            ResumeFile(Home(home)).store(save)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, [save_at(1), save_at(2)]))
    ours = ResumeFile(Home(home))
    assert ours.load().present.generation in (1, 2)
    assert ours.trouble is None


def test_the_camera_cannot_go_where_a_save_could_not_follow():
    game = Game(soup())
    game.set_look(pose=game.look.pose.zoomed(1e-30, (0, 0, 0)).moved((1e30, -1e30, 0)))
    assert Save.decode(Save.of(game).encode()).record.look.pose == game.look.pose


@pytest.mark.parametrize("name", ["game-1.life3d", "game-2.life3d", "game-3.life3d"])
@pytest.mark.desktop("the command line")
def test_a_saved_board_is_a_source_for_every_command(name, tmp_path, capsys):
    path = str(SAMPLE.with_name(name))
    assert contents(named(path)) == contents(named("glider", size="20x12").step(7))
    assert main(["check", path]) == main(["render", path, "-o", str(tmp_path / "a.glb")]) == 0
    assert main(["run", path, "-g", "1", "-o", "-"]) == 0
    assert "Gen=8\n#N グライダー" in capsys.readouterr().out


def test_a_save_of_version_2_opens_whole():
    old, new = (Save.decode(SAMPLE.with_name(f"game-{n}.life3d").read_bytes()) for n in (1, 2))
    assert new.record == old.record.changed(drawing="0123456789ab")
    assert (new.record.look.view, new.record.preferences.density) == ("tower", 0.3)
    assert new.bookmark == old.bookmark


def test_a_save_of_version_3_and_its_bookmark_open_whole(home):
    old, new = (Save.decode(SAMPLE.with_name(f"game-{n}.life3d").read_bytes()) for n in (2, 3))
    assert (new.record, contents(new.present)) == (old.record, contents(old.present))
    (home / "bookmarks").mkdir()
    shutil.copy(SAMPLE.with_name("bookmark-v1.json"), home / "bookmarks")
    assert places(resumed(new, BookmarkFiles(Home(home)).stored).world) == {(0, 0), (1, 0)}


def test_a_file_moved_away_by_another_writer_is_not_write_protected(tmp_path, monkeypatch):
    (path := tmp_path / "game.life3d").touch()
    status = path.stat()
    path.unlink()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", lambda _path, **_options: status)
        check_writable(path)
    assert not path.exists()
