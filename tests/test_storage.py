"""The refusals of Windows and of shares, made here by the system call that gives them there."""

import errno
import itertools
import os
import tempfile
import types
from pathlib import Path

import pytest

from life3d import storage
from life3d.errors import UnwritableError
from life3d.game import Game
from life3d.home import Home
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save, read_save
from tests.worlds import named


def refuse_renames(monkeypatch, refusals):
    replace = Path.replace

    def while_being_read(path, target):
        if next(refusals):
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", while_being_read)


def test_a_save_waits_for_a_reader_to_let_go(home, monkeypatch):
    resume = ResumeFile(Home(home))
    resume.store(Save.of(Game(named("glider"))))
    refuse_renames(monkeypatch, itertools.cycle([True, True, False]))
    resume.store(Save.of(Game(named("acorn"))))
    saves = (read_save(home / name) for name in ("game.life3d", "game.previous.life3d"))
    assert [save.present.population for save in saves] == [7, 5]


def test_a_file_that_stays_open_is_reported_and_kept(home, monkeypatch):
    (path := home / "a").write_text("old")
    refuse_renames(monkeypatch, itertools.repeat(True))
    with pytest.raises(UnwritableError, match="Access is denied"):
        storage.write_atomically(path, b"new")
    assert [file.read_text() for file in home.iterdir()] == ["old"]


def refuse_opening(monkeypatch, refusals):
    real = os.open

    def while_excel_has_it(*arguments):
        if next(refusals):
            raise PermissionError(13, "Permission denied")
        return real(*arguments)

    monkeypatch.setattr(os, "open", while_excel_has_it)


def test_a_file_that_another_program_holds_for_a_moment_is_saved(home, monkeypatch):
    (path := home / "a.csv").write_text("old")
    with monkeypatch.context() as patch:
        refuse_opening(patch, iter([True, True, False]))
        storage.write_atomically(path, b"new")
    assert path.read_text() == "new"


def test_a_file_that_another_program_holds_is_not_called_write_protected(home, monkeypatch):
    (path := home / "a.csv").write_text("old")
    with monkeypatch.context() as patch:
        refuse_opening(patch, itertools.repeat(True))
        with pytest.raises(UnwritableError, match="may be open in another program"):
            storage.write_atomically(path, b"new")
    assert [file.read_text() for file in home.iterdir()] == ["old"]


def test_a_share_that_refuses_chmod_takes_a_second_save(home, monkeypatch):
    def refused(*_arguments, **_options):
        raise OSError(errno.EOPNOTSUPP, "Operation not supported")

    (path := home / "a").write_text("old")
    monkeypatch.setattr(os, "chmod", refused)
    storage.write_atomically(path, b"new")
    assert path.read_text() == "new"


def test_a_folder_is_probed_with_one_file(home, monkeypatch):
    storage.probe_folder(home)
    assert not list(home.iterdir())

    asked = []

    def denied(path, *_how, **_more):
        asked.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "open", denied)
    monkeypatch.setattr(tempfile, "_os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(PermissionError):
        storage.probe_folder(home)
    assert len(asked) == 1
