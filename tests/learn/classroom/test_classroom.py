import csv
import datetime
import io
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from life3d.cli import main
from life3d.errors import LifeError
from life3d.formats.link_text import record_in
from life3d.game import Achievements
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.material import Material, lay_out, material_text
from life3d.learn.classroom.seats import SeatTakenError
from life3d.learn.file_ids import file_ids
from life3d.learn.lessons.lesson import load_lesson

SAMPLE = Path(__file__).parents[1] / "samples" / "journal-v1.json"


def results(folder, language="en", *more):
    options = "--csv", str(folder / "r.csv"), "--lang", language, *more
    assert main(["results", str(folder), *options]) == 0
    data = (folder / "r.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.endswith(b"\r\n")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_version_1_journal_gives_the_results_and_a_damaged_one_is_named(tmp_path, capsys):
    (folder := Classroom(tmp_path).pupil("山田花子").home.folder / "progress").mkdir(parents=True)
    shutil.copy(SAMPLE, folder)
    (folder / "torn.json").write_text('{"version": 1, "na')
    assert results(tmp_path, "ja") == [
        ["名前", "種類", "題名", "結果", "挑戦した回数", "ヒントの回数"],
        ["山田 花子", "レッスン", "4つのルール", "できた", "6", "0"],
        ["山田 花子", "お題", "じっと動かない", "お手本を見てできた", "3", "2"],
        ["山田 花子", "お題", "チカチカ", "できた", "1", "0"],
        ["山田 花子", "お題", "gone/1", "挑戦中", "2", "0"],
    ]
    out, err = capsys.readouterr()
    assert "じっと動かない" in out
    assert "torn.json" in err


def test_a_class_folder_of_version_1_gives_the_grid(tmp_path):
    folder = shutil.copytree(SAMPLE.with_name("class-v1"), tmp_path / "class")
    day = str(datetime.date.fromtimestamp(1798542000))
    assert list(zip(*results(folder, "en", "--grid"), strict=True)) == [
        ("Number", "2", "3", "10"),
        ("Name", "2番 あおい", "3番 =ひなた", "10番 れん"),
        ("Last came", day, "did not come", "did not come"),
        ("予想と考察: Result", "finished, last question missed", "", ""),
        ("予想と考察: Date", day, "", ""),
        ("予想と考察: Step reached", "3", "", ""),
        ("予想と考察: Right at first try", "0", "", ""),
        ("予想と考察: Questions answered", "1", "", ""),
        ("予想と考察: (1) この形はどうなると思いますか？", '\'=1+1, "消える"', "", ""),
        ("予想と考察: (3) この形は？", "Wrong: くり返す", "", ""),
        ("Standing still: Result", "finished", "", ""),
        ("Standing still: Date", day, "", ""),
        ("Standing still: Attempts", "1", "", ""),
        ("Standing still: Hints", "0", "", ""),
        ("Standing still: First try", "Right", "", ""),
    ]
    with pytest.raises(SeatTakenError):
        Classroom(folder).admit("2", "another device")
    assert Classroom(folder).admit("2", "device of 2").name == "2番 あおい"


def test_a_device_takes_each_files_id_from_the_teacher(tmp_path):
    """A copy that is made before an edit looks like a renaming."""
    (teachers := tmp_path / "class").mkdir()
    room, quiz = (
        Classroom(teachers),
        Path(shutil.copy(SAMPLE.with_name("lesson-v2.toml"), teachers)),
    )

    def titles_on_the_device():
        lay_out(record_in(material_text(room), Material), tmp_path / "device")
        return {
            id: unit.title for id, unit in Classroom(tmp_path / "device").course().teachers.items()
        }

    titles_on_the_device()
    shutil.copy(quiz, teachers / "last-week.toml")
    room.course()
    quiz.write_text(quiz.read_text("utf-8").replace("予想と考察", "New"), "utf-8")
    assert titles_on_the_device()["lesson:lesson-v2/"] == "New"


def test_an_invented_journal_cannot_break_the_grid(tmp_path):
    many = Achievements(solved=frozenset(map(str, range(5000))))
    (pupil := Classroom(tmp_path).pupil("Aoi")).record(many)
    answers = '{"tasks": {"lesson:rules": {"answers": {"-99": {"at": 1}}}}}'
    (pupil.folder / "progress/b.json").write_text(f'{{"name": "Aoi", "progress": {answers}}}')
    assert len(results(tmp_path, "en", "--grid")[0]) == 3 + 50 * 4


def test_material_of_version_1_gives_the_same_lesson_under_the_same_id(tmp_path):
    text = SAMPLE.with_name("material-v1.txt").read_text("ascii").strip()
    lay_out(record_in(text, Material), tmp_path)
    course = Classroom(tmp_path).course()
    assert course.today == ("lesson:予想/", "still-4")
    assert course.units["lesson:予想/"] == load_lesson(SAMPLE.with_name("lesson-v2.toml"))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("../../x", "../../x"),
        ("C:\\CON", "C:\\CON"),
        ("=1+1", "'=1+1"),
        ("＝SUM(A1)", "'＝SUM(A1)"),
        ("\t@x", "'@x"),
        ("-2", "'-2"),
        ("3-12", "'3-12"),
        *[
            (name, f"'{name}")
            for name in ("April 2", "2-Sept", "1月2日", "令和３年1月2日", "R3.1.2")
        ],
        *[(name, f"'{name}") for name in ("TRUE", "false", "#N/A", "(5)", "¥100", "9 PM", "1e5")],
        *[(name, name) for name in ("1組 佐藤", "April", "Mark 2", "Trueman", "明日香 2")],
        ('a,"b"\nc\x1b[2J', 'a,"b" c[2J'),
    ],
)
def test_a_name_stays_text(tmp_path, name, written):
    (folder := tmp_path / "a" / "class").mkdir(parents=True)
    Classroom(folder).pupil(name).record(Achievements())
    [file] = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert file.parents[2] == folder / "pupils"
    assert results(folder)[1][0] == written


def test_a_name_is_one_pupil_however_it_is_typed_and_cannot_be_empty(tmp_path):
    room = Classroom(tmp_path)
    room.pupil("Ken Ito").record(Achievements(solved=frozenset(["hoop"])))
    again = room.pupil(" ｋｅｎ\u3000ito")
    assert (again.name, again.earlier.solved) == ("Ken Ito", {"hoop"})
    with pytest.raises(LifeError, match="1 to 40"):
        room.pupil("\u3000\u200b")


@pytest.mark.parametrize("names", [30, 1])
@pytest.mark.desktop("threads")
def test_thirty_writers_at_once_lose_nothing(tmp_path, names):
    ready = threading.Barrier(30)

    def work(number):
        ready.wait()
        pupil = Classroom(tmp_path).pupil(f"pupil {number % names}")
        now = pupil.earlier
        for turn in range(5):
            now = now.plus(
                Achievements(solved=frozenset([f"{number}/{turn}"]), attempts={"hoop": 1})
            )
            pupil.record(now)

    with ThreadPoolExecutor(30) as threads:
        list(threads.map(work, range(30)))
    room = Classroom(tmp_path)
    pupils = room.pupils()
    assert (len(pupils), room.unreadable) == (names, [])
    assert sum(len(pupil.earlier.solved) for pupil in pupils) == 150
    assert sum(pupil.earlier.attempts["hoop"] for pupil in pupils) == 150


@pytest.mark.desktop("the command line")
def test_a_missing_folder_is_named(tmp_path, capsys):
    for command in (["results"], ["--classroom"]):
        assert main([*command, str(tmp_path / "gone"), "--lang", "en"]) == 2
        assert "gone: There is no such folder." in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_a_journal_that_a_teacher_saved_in_notepad_still_counts(tmp_path, encoding):
    (folder := tmp_path / "pupils/a/progress").mkdir(parents=True)
    (folder / "a.json").write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    assert [row[0] for row in results(tmp_path)[1:]] == ["山田 花子"] * 4


def test_the_pupils_folder_is_as_open_as_the_class_folder(tmp_path):
    tmp_path.chmod(0o1777)
    Classroom(tmp_path).pupil("Aoi").record(Achievements())
    assert (tmp_path / "pupils").stat().st_mode == tmp_path.stat().st_mode


def test_a_teachers_file_keeps_its_id_through_renaming_and_editing(tmp_path):
    def ids():
        found = file_ids(sorted(tmp_path.glob("*.toml")), tmp_path / "pupils")
        return {path.stem: id for path, id in found.items()}

    (tmp_path / "pupils").mkdir()
    shutil.copy(SAMPLE.with_name("file-v1.json"), tmp_path / "pupils")
    (tmp_path / "a.toml").write_text("one")
    assert ids() == {"a": "first"}
    shutil.copy(tmp_path / "a.toml", tmp_path / "1 copy.toml")
    assert ids() == {"a": "first", "1 copy": "1 copy"}
    (tmp_path / "a.toml").rename(tmp_path / "b.toml")
    (tmp_path / "a.toml").write_text("another")
    assert ids() == {"a": "a", "b": "first", "1 copy": "1 copy"}
    (tmp_path / "b.toml").write_text("edited")
    (tmp_path / "first.toml").write_text("new")
    assert ids()["b"] == "first" != ids()["first"]
