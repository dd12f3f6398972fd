import pytest

from life3d.errors import LifeError
from life3d.game import Achievements
from life3d.learn.classroom.classroom import Classroom, UnknownNameError
from life3d.learn.classroom.roster import on_roster, read_roster
from life3d.learn.classroom.seats import SeatTakenError, WrongCodeError, free_seat

ROSTER = ["2番 青木 葵", "3番 青木 葵", "10番 佐藤 蓮"]


@pytest.mark.parametrize(
    "pasted",
    [
        "番号\t氏名\r\n10番\t佐藤\u3000蓮\r\n2番\t青木 葵\r\n\r\n3番\t青木 葵\t\t\r\n",
        "\ufeff10番,佐藤 蓮\n3番,青木,葵\n 2番 青木 葵 ",
    ],
)
def test_a_pasted_roster_is_cleaned_and_put_in_its_natural_order(pasted):
    assert read_roster(pasted) == ROSTER


def test_wide_digits_are_in_order_too():
    assert read_roster("１０番\n２番\n1番") == ["1番", "２番", "１０番"]


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("Aoi\nａｏｉ", "on the roster twice"),
        ("Aoi\n" + "long\t" * 20, "Row 2: A name has 1 to 40"),
        ("\n".join(map(str, range(201))), "up to 200 pupils"),
    ],
)
def test_a_bad_roster_is_refused(pasted, words):
    with pytest.raises(LifeError, match=words):
        read_roster(pasted)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("10", 2), ("２番", 0), ("佐藤蓮", 2), ("3 青木葵", 1), ("青木 葵", None), ("2 佐藤蓮", None)],
)
def test_a_number_or_a_name_finds_the_one_pupil_who_is_meant(typed, meant):
    assert on_roster(typed, ROSTER) == (None if meant is None else ROSTER[meant])


def test_a_seat_is_its_devices_until_the_code_is_given_or_the_teacher_frees_it(tmp_path):
    room = Classroom(tmp_path)
    room.replan(roster=ROSTER)
    ren = room.admit("10", "tablet")
    assert ren.name == room.admit("佐藤蓮", "tablet").name == "10番 佐藤 蓮"
    with pytest.raises(UnknownNameError):
        room.admit("somebody", "tablet")
    with pytest.raises(SeatTakenError):
        room.admit("10", "phone")
    with pytest.raises(WrongCodeError):
        room.admit("10", "phone", room.plan.code_for("another pupil"))
    room.admit("10", "phone", room.plan.code_for(ren.id))
    assert len(room.admit("10", "tablet").seat.devices) == 2
    free_seat(ren.folder)
    room.admit("10", "laptop")
    with pytest.raises(SeatTakenError):
        room.admit("10", "tablet")
    assert "laptop" not in (ren.folder / "seat.json").read_text("utf-8")


def test_a_folder_with_no_slips_takes_no_code(tmp_path):
    Classroom(tmp_path).admit("Aoi", "tablet")
    for code in "00000", " ":
        with pytest.raises(LifeError):
            Classroom(tmp_path).admit("Aoi", "phone", code)


@pytest.mark.parametrize(
    ("new", "is_kept"), [("2番 青木 蒼", True), ("7番 青木 葵", True), ("2番 石井 花", False)]
)
def test_a_corrected_row_keeps_its_work_but_a_new_pupil_does_not_get_it(tmp_path, new, is_kept):
    (room := Classroom(tmp_path)).set_roster(["2番 青木 葵"])
    room.admit("2", "tablet").record(Achievements(solved=frozenset(["hoop"])))
    room.set_roster([new])
    solved = {pupil.name: bool(pupil.earlier.solved) for pupil in room.pupils()}
    assert solved == ({new: True} if is_kept else {new: False, "2番 青木 葵": True})
