"""Rule files, wherever they lie, and the formats that hold many states."""

import io
import zipfile

import pytest

from life3d.catalog import load, place
from life3d.errors import LifeError, LimitError
from life3d.formats import RuleFinder, read_pattern, write_pattern
from life3d.game import Game
from life3d.jobs import finish
from life3d.saves.links import read_link, write_link
from life3d.saves.save_file import Save
from tests.formats.helpers import described, states

HEAD = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
# A cell moves one square to the right, and leaves a 2 behind.
DRIFT = HEAD + "var a={0,1,2}\nvar b={a}\n0,1,a,1\n1,a,b,2\n@COLORS\n1 9 8 7\n@NAMES\n1 Runner\n"
STAY = HEAD + "1,0,0,1\n"
PATTERN = "x = 1, y = 1, rule = Drift\nA!\n"
DRIFTED = {(0, 0, 0): 2, (1, 0, 0): 2, (2, 0, 0): 1}


def after_two(data):
    return states(place(read_pattern(data)).world.step(2).cells())


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        PATTERN + DRIFT,
        (PATTERN + DRIFT).replace("\n", "\r\n"),
        f"Here is my rule:\n[code]{DRIFT}[/code]\nand a ship:\n[code]{PATTERN}[/code]",
        f"```\n{PATTERN}```\nIt needs this:\n```\n{DRIFT}```",
        zipped(**{"ship.rle": PATTERN, "rules/Drift.rule": DRIFT, "run.lua": "os.exit()"}),
    ],
    ids=["after", "crlf", "forum", "chat", "zip"],
)
def test_a_rule_comes_with_its_pattern(text):
    assert after_two(text) == DRIFTED
    assert read_pattern(text).rule.state(1)[:2] == ("Runner", "#090807")


def test_the_nearest_rule_file_counts(tmp_path, home):
    (pattern := tmp_path / "ship.rle").write_text(PATTERN)
    with pytest.raises(LifeError, match=r"no Drift\.rule.*rules"):
        load(pattern)
    (home / "rules").mkdir()
    (home / "rules/Drift.rule").write_text(DRIFT)
    assert load(pattern).world.step(2).population == 3
    (tmp_path / "Drift.rule").write_text(STAY)
    assert load(pattern).world.step(2).population == 1
    assert load(pattern, rule=str(home / "rules/Drift.rule")).world.step(2).population == 3
    pattern.write_text(PATTERN + DRIFT)
    assert load(pattern).world.step(2).population == 3


@pytest.mark.parametrize("name", ["../Drift", "..\\Drift", "{folder}/Drift", "inner/../../Drift"])
def test_a_rules_name_is_never_a_path(tmp_path, name):
    (tmp_path / "Drift.rule").write_text(DRIFT)
    (tmp_path / "patterns/inner").mkdir(parents=True)
    pattern = tmp_path / "patterns/ship.rle"
    pattern.write_text(PATTERN.replace("Drift", name.format(folder=tmp_path)))
    with pytest.raises(LifeError, match="Cannot run the rule"):
        load(pattern)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD + "0,1,q,1\n", 6, "neither a state nor a variable"),
        (HEAD + "\n# why\n0,1,3,1\n", 8, "from 0 to 2"),
        (HEAD + "0,1,1\n", 6, "4 entries"),
        (HEAD + "var a={1,2}\n0,1,0,a\n", 7, "also an input"),
        (HEAD + "0,0,0,1\n", 2, "must stay empty"),
        (HEAD.replace("none", "rotate8"), 5, "not one of these"),
        (HEAD.replace("3", "257"), 3, "from 2 to 256"),
        ("@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1\n", 7, "0"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, words):
    (tmp_path / "Drift.rule").write_text(text)
    with pytest.raises(LifeError, match=rf"Drift\.rule, line {line}: .*{words}"):
        RuleFinder(folder=tmp_path).rule("Drift")
    with pytest.raises(LifeError, match=rf"Line {line + 2}: .*{words}"):
        read_pattern(PATTERN + text)


def test_a_table_that_would_explode_is_refused():
    every = ",".join(map(str, range(256)))
    table = "@RULE Drift\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8\n"
    table += "".join(f"var {name}={{{every}}}\n" for name in "abcd") + "1,a,a,b,b,c,c,d,d,2\n"
    with pytest.raises(LifeError, match=r"Line 12: .*400,000 transitions"):
        read_pattern(PATTERN + table)


def test_a_zip_that_unpacks_to_too_much_is_refused(use_page_limits):
    use_page_limits()
    with pytest.raises(LimitError, match="8 MB"):
        read_pattern(zipped(**{"a.rle": PATTERN, "Drift.rule": " " * 2**23}))
    with pytest.raises(LifeError, match="runs no scripts"):
        read_pattern(zipped(**{"make.py": "print(1)"}))
    with pytest.raises(LifeError, match="damaged"):
        read_pattern(zipped(**{"a.rle": PATTERN})[:-30])


def test_an_mcell_file_is_centred_on_its_board():
    text = "#MCell 4.00\n#GAME Generations\n#RULE 345/2/30\n#BOARD 8x5\n#WRAP 1\n#D Two\n"
    world, about, _warnings = place(read_pattern(text + "#L A2.\n#L B$aB"))
    assert (str(world.rule), world.edge, world.size) == ("345/2/30", "torus", (8, 5, 1))
    assert states(world.cells()) == {(2, 2, 0): 1, (5, 2, 0): 2, (2, 3, 0): 26}
    assert about.comments == ("Two",)


@pytest.mark.parametrize("way", ["a.rle", "a.mc", "a.mc.gz", "board", "link"])
def test_what_is_stored_carries_its_rule_to_another_machine(tmp_path, way):
    (rule_file := tmp_path / "Drift.rule").write_text(DRIFT)
    world = load("blinker", rule=str(rule_file)).world.step(3)
    rule_file.write_text(STAY)  # the other machine has another rule of that name
    if way == "board":
        again = Save.decode(Save.of(Game(world)).encode()).present
    elif way == "link":
        again = finish(read_link(write_link(Game(world), 1))).snapshot.present
    else:
        write_pattern(world, tmp_path / way)
        opened = load(tmp_path / way)
        again = opened.world
        assert not opened.unread
    assert described(again.step(2)) == described(world.step(2))


def test_marks_stay_unless_another_rule_is_chosen(tmp_path):
    (path := tmp_path / "a.rle").write_text("x = 6, y = 1, rule = LifeHistory\nABCDEF!")
    assert load(path).world.to_array().tolist() == [[1, 2, 3, 4, 5, 6]]
    plain = load(path, rule="B3/S23")
    assert plain.world.to_array().tolist() == [[1, 0, 1, 0, 1]]
    assert plain.unread and "marks were dropped" in plain.warnings[0]


def test_wireworlds_head_is_state_1_even_from_gollys_file():
    assert RuleFinder().rule("WireWorld").state(1).name == "Electron's head"
