"""The library's folders, files, search and previews."""

import gzip
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from life3d import i18n
from life3d.catalog import load
from life3d.engine import LIFE, PLANE, Cells, make_world
from life3d.errors import LifeError
from life3d.jobs import finish
from life3d.library import files, folders
from life3d.library.files import FileIndex, scan_folders, search_files
from life3d.library.folders import Folder, LibraryFolders, golly_patterns
from life3d.library.preview import MOST_BYTES, picture_of, preview_of

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def listed(folder, earlier=None):
    return finish(scan_folders([Folder(folder, "mine")], earlier or FileIndex({})))


def files_in(folder):
    [files] = listed(folder).folders.values()
    return files


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """The home folder of a computer without Golly."""
    for variable in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "PATH"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "usr/share"))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "Program Files"))
    return tmp_path


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("linux", "usr/share/golly"),
        ("linux", "Downloads/golly-4.3-gtk-64bit"),
        ("win32", "Program Files/Golly"),
        ("win32", "Desktop/golly-4.3-win-64bit"),
        ("win32", "scoop/apps/golly/current"),
        ("darwin", "Applications/golly-4.1-mac"),
    ],
)
def test_golly_is_found_in_its_usual_places(computer, monkeypatch, platform, place):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(shutil, "which", lambda _program: None)
    assert golly_patterns() is None
    write(computer / place, {"Patterns/Life/a.rle": GLIDER})
    assert golly_patterns() == computer / place / "Patterns"


def test_golly_is_found_beside_its_program(computer):
    golly = write(computer / "apps/golly-4.3", {"Patterns/Life/a.rle": GLIDER, "golly": ""})
    (golly / "golly").chmod(0o755)
    (computer / "golly").symlink_to(golly / "golly")
    assert golly_patterns() == golly / "Patterns"


def test_folders_are_remembered_and_gollys_can_be_left_out(home, tmp_path, monkeypatch):
    golly, mine = tmp_path / "Patterns", tmp_path / "模様 'a' \\ b"
    monkeypatch.setattr(folders, "golly_patterns", lambda: golly)
    one, other = LibraryFolders(home), LibraryFolders(home)
    for _twice in range(2):
        one.add(mine)
    assert other.folders() == [Folder(mine, mine.name), Folder(golly, "Golly")]
    other.remove(golly)
    assert one.folders() == [Folder(mine, mine.name)]
    one.add(golly)
    other.remove(mine)
    assert one.folders() == [Folder(golly, "Golly")]


def test_version_1_is_read(home):
    shutil.copy(Path(__file__).with_name("samples") / "library-v1.toml", home / "library.toml")
    assert [folder.name for folder in LibraryFolders(home).folders()] == ["模様", "guns"]


@pytest.mark.parametrize(("text", "said"), [("version = 2", "newer"), ("folders = [", "line 1")])
def test_a_newer_or_damaged_list_is_named_and_left_alone(home, text, said):
    (home / "library.toml").write_text(text)
    with pytest.raises(LifeError, match=rf"library\.toml.*{said}"):
        LibraryFolders(home).add(home)
    assert (home / "library.toml").read_text() == text


@pytest.mark.desktop("named pipes")
def test_only_pattern_files_are_listed_and_each_once(tmp_path):
    names = ("p30.rle", "p8.RLE", "a/b.mc.gz", "notes.txt", "a.tar.gz", "._p8.rle", ".git/c.rle")
    write(tmp_path, dict.fromkeys(names, GLIDER))
    (tmp_path / "a/circle").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.rle")
    assert [(*file.place, file.name) for file in files_in(tmp_path)] == [
        ("mine", "p8.RLE"),
        ("mine", "p30.rle"),
        ("mine", "a", "b.mc.gz"),
    ]


def test_a_lost_folder_and_too_many_files_are_told(tmp_path, monkeypatch):
    [trouble] = listed(tmp_path / "gone").troubles
    assert "gone cannot be read" in trouble
    monkeypatch.setattr(files, "MOST_FILES", 2)
    listing = listed(write(tmp_path, {f"{n}.rle": GLIDER for n in range(3)}))
    assert [len(files) for files in listing.folders.values()] == [2]
    assert listing.troubles == ("Only the first 2 files are listed.",)


def test_a_second_look_reads_only_what_has_changed(tmp_path):
    before = listed(write(tmp_path, {"a.rle": GLIDER, "b.rle": GLIDER}))
    after = listed(write(tmp_path, {"b.rle": "#C fresh\n" + GLIDER}), before)
    [old], [new] = before.folders.values(), after.folders.values()
    assert new[0] is old[0]
    assert search_files(new, "fresh") == [new[1]]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("GUN", ["z-gun.rle", "a.rle", "c.cells"]),
        ("gosper 1971", ["a.rle"]),
        ("b36/s23", ["b.rle.gz"]),
        ("ｸﾞﾗｲﾀﾞｰ", ["d.rle"]),
        ("2bo", []),
    ],
)
def test_search_goes_by_name_and_then_by_folder_comments_and_rule(tmp_path, query, names):
    files = {
        "a.rle": "#C A gun.\n#O Bill Gosper, 1971\n" + GLIDER,
        "b.rle.gz": gzip.compress(GLIDER.replace("B3", "B36").encode()),
        "d.rle": ("#C これは小さなグライダーです。\n" + GLIDER).encode("cp932"),
        "guns/c.cells": "OO\nOO\n",
        "z-gun.rle": GLIDER,
    }
    assert [f.name for f in search_files(files_in(write(tmp_path, files)), query)] == names


def test_a_preview_has_the_figures_the_credit_and_the_picture(tmp_path):
    [file] = files_in(write(tmp_path, {"a.rle": "#N Glider\n#O Richard Guy\n" + GLIDER}))
    preview = preview_of(file)
    assert (preview.summary, preview.about.author) == ("Cells: 5 · B3/S23 · 3×3", "Richard Guy")
    assert preview.picture.tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_file_that_cannot_be_opened_says_why(tmp_path):
    files = {"a.rle": "x = 3, y = 1\n3o?!", "b.rle": "", "c.rle.gz": gzip.compress(b"3o!")[:12]}
    (tmp_path / "d.rle").symlink_to(tmp_path / "nowhere")
    previews = [preview_of(file) for file in files_in(write(tmp_path, files))]
    assert not any(preview.opens for preview in previews)
    assert [preview.summary for preview in previews] == [
        "Line 2: '?' has no meaning in cell data.",
        "The file is empty.",
        "The gzip data is incomplete. Download the file again.",
        "There is no such file.",
    ]
    i18n.set_language("ja")
    assert preview_of(files_in(tmp_path)[0]).summary.startswith("2 行目: ")


def test_a_large_file_is_not_read_for_a_preview(tmp_path):
    text = b"#N Vast\nx = 0, y = 0\n" + b"ob$" * (MOST_BYTES // 3) + b"!"
    [file] = files_in(write(tmp_path, {"a.rle.gz": gzip.compress(text, 1)}))
    preview = preview_of(file)
    assert (preview.opens, preview.picture, preview.about.name) == (True, None, "Vast")


def test_a_picture_lists_no_cells_however_far_apart_they_are(monkeypatch):
    far = 10**11
    world = make_world(Cells.at([(-far, -7, 0), (far, -7, 0), (far, far, 0)]), LIFE, PLANE)
    monkeypatch.delattr(type(world), "cells")
    picture = picture_of(world)
    height, width = picture.shape
    assert 32 <= width <= 65
    assert np.argwhere(picture).tolist() == [[0, 0], [0, width - 1], [height - 1, width - 1]]


def test_a_volume_is_pictured_from_above():
    assert picture_of(load("bays-5766-glider").world).tolist() == [[0, 2, 0], [0, 0, 2], [2, 2, 2]]
