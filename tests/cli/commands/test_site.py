import os
import shutil
import subprocess
import sys

import pytest

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")


def site(folder, *words, **variables):
    command = [sys.executable, "-m", "life3d", "site", *words]
    env = os.environ | variables
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


@needs_npm
def test_a_site_has_its_licences_and_replaces_only_its_own_files(tmp_path):
    (tmp_path / "a.rle").write_text("3o!")
    assert site(tmp_path, "-o", "out", "a.rle").returncode == 0
    (mine := tmp_path / "out/parts/notes.txt").write_text("mine")
    first = set(tmp_path.glob("out/parts/*"))
    assert site(tmp_path, "-o", "out", PATH="").returncode == 0, "what was built is kept"
    changed = first ^ set(tmp_path.glob("out/parts/*"))
    assert [file.name[:8] for file in changed] == ["teacher-"] * 2 and mine.exists()
    licences = {file.stem for file in tmp_path.glob("out/licences/*") if file.stat().st_size}
    assert licences >= {"Pyodide", "Python", "three", "preact", "mdi", "numpy", "pydantic", "segno"}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("out/index.html", "<h1>Our school</h1>", "index.html is in the way"),
        ("out", "", "out is in the way"),
        ("a.toml", "version = 1\ntitle = 'A'\n[[step]]\ndo = 'dance'", "a.toml"),
        ("a.rle", "x = 1, y = 1, rule = B3/S23:T900,900\no!", "512"),
        ("a.docx", "", "only files that end in"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, name, text, words):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    before = set(tmp_path.rglob("*"))
    done = site(tmp_path, "-o", "out", *[name] * name.startswith("a"))
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.skipif(sys.platform != "linux", reason="names the cache by a variable")
def test_without_npm_the_message_says_how_to_get_it(tmp_path):
    done = site(tmp_path, "-o", "out", PATH="", XDG_CACHE_HOME=str(tmp_path))
    assert (done.returncode, "apt install npm" in done.stderr) == (2, True)
