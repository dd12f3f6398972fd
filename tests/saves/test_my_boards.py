import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from life3d.game import Game, Preferences
from life3d.home import Home
from life3d.saves.my_boards import MyBoards
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save, read_save
from tests.worlds import contents, named, places, world_of

SAMPLES = Path(__file__).parent / "samples"


def drawn(*cells, game=None):
    game = game or Game(world_of(size=(64, 64, 1)))
    for cell in cells:
        game.editor.toggle((*cell, 0))
    return game


def reopened(shelf, board):
    shelf.adopt(save := read_save(board.path))
    return save.game()


def drawings(home):
    return sorted(sorted(places(read_save(b.path).start)) for b in MyBoards(Home(home)).boards())


def test_edits_of_one_board_go_into_one_file(home):
    shelf, game = MyBoards(Home(home)), drawn((1, 1))
    shelf.keep(Save.of(game))
    shelf.keep(Save.of(drawn((2, 2), game=game)))
    assert drawings(home) == [[(1, 1), (2, 2)]]


def test_two_windows_that_edit_one_board_keep_both(home):
    MyBoards(Home(home)).keep(Save.of(drawn((1, 1))))
    windows = [
        (shelf, reopened(shelf, *shelf.boards()))
        for shelf in (MyBoards(Home(home)), MyBoards(Home(home)))
    ]
    for x, (shelf, game) in enumerate(windows * 2):
        shelf.keep(Save.of(drawn((x, 5), game=game)))
    assert drawings(home) == [[(0, 5), (1, 1), (2, 5)], [(1, 1), (1, 5), (3, 5)]]


def test_no_board_is_deleted_however_many_follow(home):
    shelf = MyBoards(Home(home))
    cells = [(x, y) for x in range(11) for y in range(11)]
    for cell in cells:
        shelf.keep(Save.of(drawn(cell)))
    assert drawings(home) == [[cell] for cell in cells]


def test_edits_of_a_pinned_board_go_into_a_copy_until_they_are_undone(home):
    shelf, game = MyBoards(Home(home)), drawn((9, 9))
    shelf.keep(Save.of(game))
    shelf.relabel(shelf.boards()[0].path, pinned=True, name="わたしの")
    for _time in range(2):
        shelf.keep(Save.of(drawn((8, 8), game=game)))
        assert drawings(home) == [[(8, 8), (9, 9)], [(9, 9)]]
        game.editor.undo()
        shelf.keep(Save.of(game))
        assert drawings(home) == [[(9, 9)]]
    assert shelf.boards()[0].label.name == "わたしの"


@pytest.mark.parametrize("wish", [{"name": "Mine"}, {"pinned": True}, None])
def test_a_board_that_was_named_pinned_or_opened_is_not_withdrawn(home, wish):
    shelf, game = MyBoards(Home(home)), drawn((1, 1))
    shelf.keep(Save.of(game))
    if wish:
        shelf.relabel(shelf.boards()[0].path, **wish)
    else:
        reopened(shelf, *shelf.boards())
    shelf.withdraw(game.timeline.drawing)
    assert drawings(home) == [[(1, 1)]]


@pytest.mark.desktop("threads")
def test_many_writers_lose_nothing(home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda x: MyBoards(Home(home)).keep(Save.of(drawn((x, 0)))), range(55)))
    assert drawings(home) == [[(x, 0)] for x in range(55)]


def test_a_deleted_board_comes_back_only_if_it_is_edited(home):
    shelf, game = MyBoards(Home(home)), drawn((1, 1))
    shelf.keep(Save.of(game))
    shelf.delete(shelf.boards()[0].path)
    game.go_to(1)
    shelf.keep(Save.of(game))
    assert drawings(home) == []
    shelf.keep(Save.of(drawn((2, 2), game=game)))
    assert drawings(home) == [[(2, 2)]]


def test_a_board_holds_nothing_of_the_person(home):
    game = drawn((1, 1))
    game.prefer(recent_files=("secret.rle",))
    game.set_look(colour_blind=True, shape="/home/me/secret.stl")
    MyBoards(Home(home)).keep(Save.of(game))
    record = read_save(MyBoards(Home(home)).boards()[0].path).record
    assert (record.preferences, record.look.colour_blind) == (Preferences(), False)
    assert "secret" not in record.model_dump_json()


def test_files_that_others_put_there_are_never_removed(home):
    (folder := home / "boards").mkdir()
    shutil.copy(SAMPLES / "game-1.life3d", folder / "a friend's.life3d")
    (folder / "broken.life3d").write_text("not a zip")
    for x in range(3):
        MyBoards(Home(home)).keep(Save.of(drawn((x, 0))))
    assert (len(list(folder.iterdir())), MyBoards(Home(home)).boards()[0].label.name) == (
        5,
        "a friend's",
    )


@pytest.mark.parametrize("name", ["game.life3d", "game.replaced.life3d"])
def test_the_boards_of_version_1_carry_over_once(home, name):
    shutil.copy(SAMPLES / "game-1.life3d", home / name)
    for _start in range(2):
        MyBoards(Home(home)).carry_over(ResumeFile(Home(home)).load())
    [board] = MyBoards(Home(home)).boards()
    assert contents(read_save(board.path).present) == contents(
        named("glider", size="20x12").step(7)
    )
