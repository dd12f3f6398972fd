import csv
import json

import pytest
from PIL import Image

from life3d.cli import main


def test_each_row_is_a_run_that_can_be_repeated(tmp_path, capsys, qapp):
    world = ["forest-fire", "--size", "20x20", "--set", "spread=0.9", "-g", "15"]
    files = ["--csv", str(tmp_path / "a.csv"), "-o", str(tmp_path / "a.png"), "--lang", "ja"]
    assert main(["experiment", *world, "--vary", "density=0.5,80%", "--trials", "3", *files]) == 0
    assert "木の密度" in capsys.readouterr().out
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert list(rows[0]) == ["density", "seed", "generation", "empty", "tree", "fire", "ash"]
    assert [row["density"] for row in rows] == ["0.5"] * 3 + ["0.8"] * 3
    for row in rows:
        main(["run", *world, "--density", row["density"], "--seed", row["seed"], "--json"])
        report = json.loads(capsys.readouterr().out)
        counts = [report["states"].get(state, 0) for state in "123"]
        assert (report["edge"], counts) == ("dead", [int(row[n]) for n in ("tree", "fire", "ash")])
    assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 20


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("traffic --vary speed=0.5", "no parameter 'speed'"),
        ("traffic --vary density=0.5,2", "from 0 to 1"),
        ("traffic --vary density=0.5 --trials 1e6", "10,000 trials"),
        ("traffic --vary density=0.5 --edge infinite", "four edges"),
        ("traffic --vary density=0.5 -o a.gif", ".png or .svg"),
        ("random --vary spread=0.5", "only density"),
        ("random --vary density=0.5 --set spread=1", "Only a model"),
    ],
)
def test_bad_input_is_refused_before_any_trial(capsys, line, cause):
    assert main(["experiment", *line.split(), "-g", "5", "--lang", "en"]) == 2
    assert cause in capsys.readouterr().err
