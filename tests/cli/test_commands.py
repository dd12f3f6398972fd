"""The commands as a script sees them: status, standard output and standard error."""

import json
import os
import signal
import subprocess
import sys
import types
from pathlib import Path

import pytest

import life3d
from life3d import i18n
from life3d.cli import main, progress

LIFE3D = [sys.executable, "-m", "life3d"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


@pytest.fixture(autouse=True)
def _english_in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    # The C library would obey LANGUAGE too, and keep its own translations after the test.
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(i18n, "_language", "en")


@pytest.fixture
def shell(capsys):
    def call(line):
        try:
            status = main(line.split())
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def report(shell):
    def call(line):
        status, out, err = shell(f"run {line} --json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return call


def test_run_prints_one_object(report):
    assert report("glider -g 4 --size 9x8 --edge dead") == {
        "rule": "B3/S23",
        "edge": "dead",
        "size": [9, 8, 1],
        "grid": "P9,8",
        "generation": 4,
        "population": 5,
        "states": {"1": 5},
        "extent": [3, 3, 1],
    }
    assert report("diehard --generations 130")["extent"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("line", "edge", "size", "grid"),
    [
        ("glider --edge klein --size 40x20", "klein", [40, 20, 1], "K40*,20"),
        ("glider --edge moebius --size 40x20", "moebius", [40, 20, 1], "M40,20"),
        ("glider --edge tube --size 40x20", "tube", None, "T0,20"),
        ("random --edge cross", "cross", [64, 64, 1], "C64,64"),
        ("random --rule Life:P20,0", "strip", None, "P20,0"),
        ("glider --rule Life:T30-5,20", "torus", [30, 20, 1], "T30-5,20"),
        ("glider --rule Life:K9,8*+1 --size 40x20", "klein", [40, 20, 1], "K40,20*+1"),
        ("own.rle --rule HighLife", "klein", [9, 8, 1], "K9,8*"),
        ("own.rle --edge klein", "klein", [9, 8, 1], "K9,8*"),
        ("own.rle --edge sphere", "sphere", [9, 9, 1], "S9"),
        ("own.rle --size 9x8", "torus", [9, 8, 1], "T9,8"),
    ],
)
def test_run_on_other_surfaces(report, line, edge, size, grid):
    Path("own.rle").write_text("x = 3, y = 1, rule = B3/S23:K9,8*\n3o!")
    found = report(f"{line} -g 2")
    assert (found["edge"], found["size"], found["grid"]) == (edge, size, grid)


def test_a_surface_that_cannot_be_is_refused(shell):
    assert "square" in shell("run glider --edge sphere --size 40x20")[2]
    assert "torus or dead" in shell("run random --rule 4555 --edge klein")[2]
    assert "torus or dead" in shell("run glider --rule 4555 --edge tube")[2]


def test_cycles_are_skipped(report):
    found = report(f"blinker -g {10**18 + 1}")
    assert (found["generation"], found["extent"]) == (10**18 + 1, [1, 3, 1])
    assert report(f"diehard --size 700x700 -g {10**18}")["population"] == 0


def test_a_ship_with_dying_states_stops_at_the_last_generation_within_the_plane(shell):
    Path("a.rle").write_text("x = 2, y = 2, rule = /2/3\nBA$BA!")
    status, _out, err = shell(f"run a.rle -g {10**18} -o last.rle")
    assert status == 2 and f"Stopped at generation {2**40 - 1}." in err
    assert life3d.load("last.rle").origin == (2**40 - 1, 0, 0)


def test_a_far_ship_is_refused_as_rle_and_saved_as_a_macrocell(shell, report):
    Path("a.rle").write_text("bo$2bo$3o!")
    status, _out, err = shell("run a.rle -g 2^80 -o far.rle")
    assert status == 2 and "Save as .mc" in err and not Path("far.rle").exists()
    assert report("a.rle -g 2^80 -o far.mc")["generation"] == 2**80
    assert life3d.load("far.mc").origin == (2**78, 2**78, 0)


@pytest.mark.parametrize(
    "count",
    ["1000000", "1,000,000", "1e6", "10^6", "10**6", "15625*2^6", "10⁶", "１，０００，０００"],
)
def test_generations_are_read_as_people_write_them(report, count):
    assert report(f"blinker -g {count}")["generation"] == 10**6


@pytest.mark.parametrize("count", ["1,5", "1.5", "1e-3", "2^", "1,00,000", "0x10", "9^9999"])
def test_other_counts_are_refused(shell, count):
    status, out, err = shell(f"run blinker -g {count}")
    assert (status, out) == (2, "") and ("whole number" in err or "1,000 digits" in err)


def test_a_run_that_cannot_fit_keeps_the_last_good_world(shell, compiled):
    source = "random --edge infinite --size 1024x1024 --rule B2/S --density 0.05 --seed 1"
    status, _out, err = shell(f"run {source} -g 2^40 --memory 1 -o last.mc")
    last = life3d.load("last.mc")
    assert status == 2 and "1 MB" in err and f"Stopped at generation {last.generation}." in err
    start = life3d.load(
        "random", edge="infinite", size=(1024, 1024), rule="B2/S", density=0.05, seed=1
    )
    assert last == start.step(last.generation)


def test_the_r_pentomino_settles(report):
    found = report("r-pentomino --until-settled --census")
    assert (found["generation"], found["population"], found["extent"]) == (1103, 116, [501, 525, 1])
    assert found["fate"] == {
        "kind": "scattered",
        "since": 1103,
        "period": None,
        "displacement": None,
        "growth": None,
        "is_partial": False,
        **dict.fromkeys(["code", "heat", "mod", "rules", "volatility"]),
    }
    assert found["census"][0] == {"code": "xs4_33", "name": "block", "count": 8}


def test_a_gun_is_named_in_json_and_in_words(report, shell):
    found = report("gosper-gun --until-settled --limit 300")
    assert (found["generation"], found["grid"], found["fate"]["kind"]) == (300, None, "unsettled")
    assert found["fate"]["growth"] == {"kind": "gun", "period": 30}
    assert "A gun of period 30" in shell("run gosper-gun --until-settled --limit 300")[1]


@pytest.mark.parametrize(
    ("line", "kind", "generation", "period"),
    [
        ("diehard", "extinct", 130, None),
        ("glider --size 16x16", "oscillator", 0, 64),
        ("gosper-gun --limit 100", "unsettled", 100, None),
        ("late.rle", "still", 52, 1),
    ],
)
def test_until_settled_stops_where_the_fate_begins(report, line, kind, generation, period):
    Path("late.rle").write_text("#CXRLE Gen=50\n4o!")
    found = report(f"{line} --until-settled")
    assert (found["fate"]["kind"], found["fate"]["period"]) == (kind, period)
    assert found["generation"] == generation


def test_run_for_people(shell):
    status, out, _err = shell("run glider --until-settled --census")
    assert status == 0 and "population  5\n" in out and "c/4 diagonal" in out
    assert out.splitlines()[-1].split() == ["1", "Glider", "xq4_153"]


def test_csv_and_output(shell):
    Path("in.rle").write_text("#N Row\n#O Kim\n4o!")
    assert shell("run in.rle -g 3 --csv p.csv -o out.rle")[0] == 0
    rows = "generation,population\n0,4\n1,6\n2,6\n3,6\n"
    assert Path("p.csv").read_text() == shell("run in.rle -g 3 --csv -")[1] == rows
    assert Path("out.rle").read_text() == shell("run in.rle -g 3 -o -")[1]
    assert "Gen=3\n#N Row\n#O Kim\n" in Path("out.rle").read_text()


@pytest.mark.parametrize("length", ["-g 500", "--until-settled"])
def test_growth_past_the_limit_keeps_the_last_good_generation(shell, monkeypatch, length):
    Path("a.rle").write_text("x = 1, y = 1, rule = 012345678/12345678/3\no!")
    monkeypatch.setattr("life3d.engine.limits.MAX_POPULATION", 201**2)
    status, out, err = shell(f"run a.rle {length} -o last.rle --csv p.csv")
    assert (status, out) == (2, "") and "Stopped at generation 100. The population" in err
    assert life3d.load("last.rle").population == 201**2
    assert Path("p.csv").read_text().endswith(f"\n100,{201**2}\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run", "SOURCE"),
        ("run bad.rle", "bad.rle, line 2: '?'"),
        ("run glider -g -1", "not a whole number"),
        ("run glider -g 1 --until-settled", "not allowed"),
        ("run glider --limit 5", "--until-settled"),
        ("run glider --size 99999x99999", "4096"),
        ("run gosper-gun --size 24x24", "does not fit"),
        ("run random --density much", "not a number"),
        ("run glider --json -o -", "Only one"),
        ("run gosper-gun -g 99999999999 -o a.png", "must end in"),
        ("run gosper-gun -g 99999999999 --csv gone/a.csv", "cannot be written"),
        ("run glider --size 9x9 -o a.cells", "cannot hold"),
        pytest.param(f"run block -g {10**1000} -o a.rle", "1000 digits", id="too old"),
        ("catalog more", "unrecognized"),
        ("bad.rle", "bad.rle, line 2"),
        ("gone.toml", "no such file"),
        ("a.toml --rule Life", "A scene sets"),
        ("--lang fr", "invalid choice"),
    ],
)
def test_bad_input_is_status_2_and_a_short_message(shell, line, cause):
    Path("bad.rle").write_text("x = 1, y = 1\no?!")
    status, out, err = shell(line)
    assert (status, out) == (2, "")
    assert cause in err and len(err.splitlines()) <= 2
    assert [path.name for path in Path().iterdir()] == ["bad.rle"]


def test_warnings_stay_out_of_the_results(shell):
    Path("a.rle").write_text("3o")
    status, out, err = shell("run a.rle --json")
    assert (status, json.loads(out)["population"]) == (0, 3) and "a.rle: warning" in err


def test_check_goes_through_every_file(shell):
    Path("good.rle").write_text("3o!")
    assert shell("check good.rle") == (0, "good.rle: ok (B3/S23, infinite, population 3)\n", "")
    status, out, err = shell("check glider good.rle")
    assert status == 2 and "good.rle: ok" in out and "glider: There is no such file" in err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rle", "#CXRLE Pos=50,50\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!"),
        ("a.toml", 'version = 1\nrule = "B3/S23"\nrle = "x = 3, y = 1, rule = LifeHistory 2BD!"'),
    ],
)
def test_check_is_not_ok_when_every_cell_was_dropped(shell, name, text):
    Path(name).write_text(text)
    status, out, err = shell(f"check {name}")
    assert (status, out) == (2, "") and "dropped" in err and "No cell is left" in err


def test_check_is_ok_with_an_empty_pattern(shell):
    Path("a.rle").write_text("b!")
    assert shell("check a.rle")[0] == 0


@pytest.mark.parametrize("density", ["３５％", "35％", "０．３５", "０。３５"])
def test_numbers_may_be_typed_full_width(report, density):
    typed = report(f"random --density {density} --seed ７ -g ３ --size ９ｘ９ --edge ｄｅａｄ")
    assert typed == report("random --density 0.35 --seed 7 -g 3 --size 9x9 --edge dead")


def test_the_japanese_catalog_fits_the_code_page_of_windows(shell):
    assert "振動子・周期".encode("cp932") in shell("catalog --lang ja")[1].encode("cp932")


def test_catalog(shell):
    records = json.loads(shell("catalog --json")[1])
    name = {"en": "Block", "ja": "ブロック"}
    assert records[0] == {
        "id": "block",
        "kind": "still",
        "name": name,
        "rule": "B3/S23",
        "population": 4,
    }
    listed = {line.split()[0] for line in shell("catalog")[1].splitlines() if line}
    assert listed >= {"crystal", *(record["id"] for record in records)}


def test_version_and_help(shell):
    assert shell("--version")[1].startswith("life3d 1.")
    assert "life3d doctor" in shell("--help")[1]


def test_messages_follow_the_system_language_unless_told(shell, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert "ファイルが見つかりません" in shell("run gone.rle")[2]
    assert "SOURCE を指定してください" in shell("run")[2]
    assert shell("run --help")[1].startswith("使い方: ")
    assert "no such file" in shell("run gone.rle --lang en")[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run glider --edge round", "--edge: 'round' は使えません（"),
        ("run glider -g", "-g/--generations: 値を1つ指定してください"),
        ("run glider -g 1 --until-settled", "-g/--generations と同時には使えません"),
        ("run glider --100%s", "不明な引数です: --100%s"),
    ],
)
def test_a_wrong_command_line_is_explained_in_japanese(shell, line, cause):
    status, _out, err = shell(f"{line} --lang ja")
    assert (status, cause in err) == (2, True)


def test_the_help_has_japanese_headings(shell):
    text = shell("run --help --lang ja")[1]
    assert all(words in text for words in ("\n引数:", "\nオプション:", "このヘルプを表示します"))


@pytest.fixture
def window(shell, monkeypatch):
    def call(line):
        calls = []
        app = types.SimpleNamespace(open_window=lambda *a, **k: calls.append((*a, k)) or 7)
        monkeypatch.setitem(sys.modules, "life3d.window.start", app)
        monkeypatch.setattr("life3d.cli.commands.doctor.require_window", lambda: None)
        assert shell(line)[0] == 7
        return calls[0]

    return call


def test_what_the_window_is_given(window):
    plain = dict.fromkeys(["view", "language", "file", "classroom", "lesson"]) | {
        "play": False,
        "fresh": False,
        "look": {},
    }
    assert window("") == (None, plain)
    opened, options = window("acorn --view tower --play --fresh --lang ja")
    assert opened.world.population == 7
    assert options == plain | {"view": "tower", "play": True, "fresh": True, "language": "ja"}
    Path("a.toml").write_text('version = 1\nsource = "acorn"')
    opened, options = window("a.toml")
    assert (opened.start.population, options["file"]) == (7, Path("a.toml"))
    Path("a.rle").write_text("3o!")
    assert window("a.rle")[1] == plain | {"file": Path("a.rle")}


@pytest.mark.parametrize(
    ("line", "edge", "size"),
    [
        ("--rule HighLife", "torus", (64, 64, 1)),
        ("--rule 4555", "torus", (64, 64, 64)),
        ("--size 9x8 --edge dead", "dead", (9, 8, 1)),
        ("--edge infinite", "infinite", None),
    ],
)
def test_world_options_alone_give_an_empty_world(window, line, edge, size):
    world = window(line)[0].world
    assert (world.population, world.edge, world.size) == (0, edge, size)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_sees_progress(shell, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    status, out, err = shell("run glider -g 100 --json")
    assert (status, json.loads(out)["generation"], "Stepping" in err) == (0, 100, is_terminal)


def test_a_short_run_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "life3d", "run", "-", "-g", "4"]
    done = subprocess.run(command, input="3o!", capture_output=True, text=True, timeout=60)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "numpy" in imported
    assert not imported & {"PySide6", "vtkmodules", "pyvista", "numba", "rich", "pydantic"}


def endless_run():
    command = [*LIFE3D, "run", "glider", "--size", "9x9", "-g", str(10**12), "--csv", "-"]
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test runner in the background ignores Ctrl+C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@posix_only
def test_ctrl_c_ends_cleanly():
    with endless_run() as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (1, "life3d: Interrupted.\n")


@posix_only
def test_a_closed_pipe_ends_quietly():
    with endless_run() as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (1, "")
