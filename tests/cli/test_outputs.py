"""No command destroys a file that it reads, or one that is protected, or leaves half of one."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import life3d
from life3d.cli import main
from life3d.storage import write_atomically

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, signals and pipes")

LIFE3D = [sys.executable, "-m", "life3d", "--lang", "en"]
ENDLESS = "gosper-gun -g 99999999999"
FILES = {
    "g.rle": "bo$2bo$3o!",
    "g.png": "bo$2bo$3o!",
    "old.rle": "3o!",
    "show/g.gif": "bo$2bo$3o!",
    "show/mesh.stl": "solid",
    "show/a.toml": 'version = 1\nsource = "g.gif"\nshape = "mesh.stl"',
    "show/cut.toml": 'version = 2\nsource = "glider"\n[[change]]\nat = 1\nsource = "g.gif"',
    "show/board.rle": "3o!",
    "show/pupils/kim/progress/a.json": "{}",
    "two.rle": "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!",
    "two-2.rle": "3o!",
    "show/broken.toml": "version =",
    "show/list.toml": 'version = 1\nscenes = ["a", "broken.toml"]',
}


@pytest.fixture(autouse=True)
def _files(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "life3d.cli.commands.exhibit.require_window", lambda: pytest.fail("it started")
    )
    Path("show/pupils/kim/progress").mkdir(parents=True)
    for name, text in FILES.items():
        Path(name).write_text(text)


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def refusal(capsys):
    def call(line):
        before = everything()
        assert main(["--lang", "en", *line.split()]) == 2
        assert everything() == before
        return capsys.readouterr().err

    return call


def another_name(name, way):
    path = Path(name)
    other = Path("other").with_suffix(path.suffix)
    if way == "symbolic link":
        other.symlink_to(path)
    elif way == "hard link":
        other.hardlink_to(path)
    elif way == "linked folder":
        Path("here").symlink_to(".")
    names = {"same": name, "absolute": path.absolute(), "roundabout": f"./show/../{name}"}
    return (names | {"linked folder": f"here/{name}"}).get(way, other)


WAYS = ["same", "absolute", "roundabout", "linked folder", "symbolic link", "hard link"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("run g.rle --csv", "g.rle"),
        ("render g.png -o", "g.png"),
        ("render show/a.toml -o", "show/g.gif"),
        ("render show/a.toml -o", "show/mesh.stl"),
        ("render show/cut.toml -o", "show/g.gif"),
        ("results show --csv", "show/a.toml"),
        ("results show --csv", "show/board.rle"),
        ("results show --csv", "show/pupils/kim/progress/a.json"),
        ("exhibit show/a.toml --status-file", "show/a.toml"),
        ("exhibit show/list.toml --status-file", "show/list.toml"),
        ("exhibit show/list.toml --status-file", "show/a.toml"),
        ("exhibit show/list.toml --status-file", "show/broken.toml"),
        ("exhibit show/list.toml --status-file", "show/g.gif"),
    ],
)
def test_an_input_is_no_output(refusal, line, name, way):
    assert "also an input" in refusal(f"{line} {another_name(name, way)}")


@pytest.mark.parametrize(
    ("name", "way"), [("old.rle", way) for way in WAYS] + [("new.rle", way) for way in WAYS[:-1]]
)
def test_two_outputs_need_two_files(refusal, name, way):
    assert "different files" in refusal(f"run {ENDLESS} --csv {another_name(name, way)} -o {name}")


def test_standard_input_may_be_the_file_too():
    with Path("g.rle").open() as file:
        done = subprocess.run([*LIFE3D, "run", "-", "--csv", "g.rle"], stdin=file, timeout=60)
    assert (done.returncode, Path("g.rle").read_text()) == (2, FILES["g.rle"])


@pytest.mark.parametrize("way", WAYS)
def test_a_file_that_was_not_read_whole_is_not_updated(refusal, way):
    name = another_name("two.rle", way)
    assert "holds more than life3d has read" in refusal(f"run two.rle -g 1 -o {name}")
    with pytest.warns(UserWarning, match="first pattern"):
        world = life3d.load("two.rle").step().rotated()
    for result in (world, life3d.load("block").placed(world, 9, 9)):
        with pytest.raises(life3d.LifeError, match="holds more than life3d has read"):
            life3d.save(result, name)
    assert Path("two.rle").read_text() == FILES["two.rle"]


def test_the_name_that_is_suggested_is_free_and_works(refusal):
    assert "such as two-3.rle" in refusal("run two.rle -o two.rle")
    assert main(["run", "two.rle", "-o", "two-3.rle"]) == 0


def test_results_may_be_kept_in_the_classroom_and_written_again():
    for _time in range(2):
        assert main(["results", "show", "--csv", "show/results.csv"]) == 0


def test_a_pattern_can_be_updated_and_an_id_is_no_file():
    assert main(["run", "g.rle", "-g", "4", "-o", "g.rle", "--csv", os.devnull]) == 0
    assert life3d.load("g.rle").generation == 4
    assert main(["run", "glider", "--csv", "glider"]) == 0


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"run {ENDLESS} -o", "old.rle"),
        ("run gosper-gun --until-settled --limit 99999999999 --csv", "old.rle"),
        ("run g.rle -o", "g.rle"),
        (f"render {ENDLESS} -o", "g.png"),
        (f"render {ENDLESS} -o", "show/mesh.stl"),
        ("exhibit show/a.toml --status-file", "old.rle"),
    ],
)
@pytest.mark.parametrize("way", ["same", "symbolic link"])
def test_a_write_protected_file_is_refused_before_the_work(refusal, line, name, way):
    Path(name).chmod(0o444)
    assert "write-protected" in refusal(f"{line} {another_name(name, way)}")


def test_no_writer_replaces_a_write_protected_file():
    Path("old.rle").chmod(0o444)
    before = everything()
    with pytest.raises(life3d.LifeError, match="write-protected"):
        life3d.save(life3d.load("glider"), "old.rle")
    with pytest.raises(life3d.LifeError, match="write-protected"):
        write_atomically(Path("old.rle"), b"")
    assert everything() == before


@pytest.mark.parametrize("line", [f"run {ENDLESS} -o", "exhibit show/a.toml --status-file"])
def test_what_is_no_file_is_not_replaced(refusal, line):
    os.mkfifo("pipe.rle")
    assert "not a file" in refusal(f"{line} pipe.rle")
    Path("loop.rle").symlink_to("loop.rle")
    assert "cannot be written" in refusal(f"{line} loop.rle")


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_part_of_a_file(ending):
    before, number = everything(), signal.Signals[ending]
    with subprocess.Popen(
        [*LIFE3D, "run", *ENDLESS.split(), "--csv", "old.rle"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in Path().glob(".*part*")):
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(60), process.stderr.read()) == (1, b"life3d: Interrupted.\n")
    assert everything() == before


PRINTING = [
    "run glider",
    "catalog",
    "check g.rle",
    "render glider --progress -o a.stl",
    "run --help",
    "--version",
]
STREAMING = ["run glider -o -", "run glider --csv -"]


def in_a_shell(line):
    command = ["sh", "-c", f'"$@" {line}', "sh", *LIFE3D]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("line", PRINTING)
def test_a_report_is_dropped_if_standard_output_is_closed(line):
    status, _out, err = in_a_shell(f"{line} >&-")
    assert status == 0 and "Traceback" not in err


@pytest.mark.parametrize("line", STREAMING)
def test_a_file_cannot_go_to_a_closed_standard_output(line):
    assert in_a_shell(f"{line} >&-") == (1, "", "life3d: Standard output is closed.\n")


@pytest.mark.parametrize("line", PRINTING + STREAMING)
def test_a_closed_pipe_ends_every_command_quietly(line):
    before, (reader, writer) = everything(), os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [*LIFE3D, *line.split()],
            stdout=pipe,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
            timeout=100,
        )
    assert (done.returncode, done.stderr, everything()) == (1, b"", before)


def test_messages_stay_out_of_the_results_if_standard_error_is_closed():
    assert in_a_shell("run gone.rle 2>&-") == (2, "", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{ENDLESS} -o a.cells", "cannot hold the generation count"),
        ("gosper-gun --until-settled --limit 99999999999 -o a.cells.gz", "the generation count"),
        (f"{ENDLESS} -o a.rle3", "only volumes"),
        ("random --rule 4555 -g 99999999999 -o a.mc", "2D rule"),
    ],
)
def test_a_format_that_cannot_hold_the_result_is_refused_before_the_run(refusal, line, cause):
    assert cause in refusal(f"run {line} --csv a.csv")
