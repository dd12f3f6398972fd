"""The Models page, through the app's records."""

import csv
import itertools

import pytest

from life3d import i18n
from life3d.app.controls import Chart
from life3d.catalog import load
from life3d.formats.models.sentences import in_words
from life3d.game import commands
from life3d.jobs import finish
from life3d.saves.links import read_link, write_link
from tests.app.headless import Headless
from tests.app.pupil import begin, do_steps, run_experiment


@pytest.fixture
def pupil():
    pupil = Headless(load("forest-fire", size="24x24"))
    pupil.push("Models")
    return pupil


def chart(pupil):
    return next(each for each in pupil.controls() if isinstance(each, Chart))


def choose(pupil, name, option):
    menu = pupil.control(name)
    pupil.do(lambda: menu.choose(menu.options.index(option)))


def test_a_slider_begins_again_and_the_chart_keeps_the_last_run(pupil):
    pupil.do(lambda: pupil.game.go_to(12))
    burnt = pupil.game.world.state_counts[3]
    for notch in (70, 80, 90):
        pupil.do(lambda notch=notch: pupil.control("Density").change(notch))
    assert (pupil.game.world.generation, pupil.game.world.population) == (0, round(0.9 * 24 * 24))
    plot = chart(pupil).plot()
    (*_others, ash), (at, top) = [s for s in plot.series if s.style == "dashed"], plot.y_ticks[-1]
    assert ash.points[-1, 1] / at * int(top) == pytest.approx(burnt)


def test_a_firebreak_stays_while_another_parameter_changes(pupil):
    pupil.do(lambda: pupil.game.editor.toggle((5, 5, 0)))
    drawn = pupil.game.world
    pupil.do(lambda: pupil.control("Spread").change(50))
    pupil.push("Other luck")
    assert pupil.game.world.same_cells(drawn) and pupil.game.world.rule.transitions[0].chance == 0.5


def test_a_sentence_is_added_with_menus_and_travels_in_a_link(pupil):
    pupil.push("Sentences", "Add a sentence")
    choose(pupil, "A cell that is", "Tree")
    choose(pupil, "Becomes", "Fire")
    pupil.do(lambda: pupil.control("From 0 to 1").change(0.02))
    assert "1. “Tree” becomes “Fire”, with chance 0.02." in pupil.words()
    shared = finish(read_link(write_link(pupil.game, 1))).snapshot.start
    assert shared.step(9).same_cells(pupil.game.world.step(9))
    i18n.set_language("ja")
    model = shared.rule.model
    assert in_words(model, model.transition[0]) == "「木」は、確率0.02で、「火」になる。"


def test_a_dot_opens_its_trial_and_the_csv_has_every_trial(pupil, tmp_path):
    run_experiment(pupil, trials=2)
    trial, plot = pupil.app.lab.results.trials[4], chart(pupil).plot()
    x, y = plot.placed(plot.series[0].points[4])
    pupil.do(lambda: chart(pupil).pick(x / plot.width, y / plot.height))
    pupil.wait(60)
    assert pupil.game.world.state_counts[1:] == list(trial.counts[1:])
    pupil.push("日本語", "CSVで保存")
    pupil.answer_with_file(tmp_path / "a.csv")
    pupil.wait(1)
    headings, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert headings[:7] == ["木の密度", "シード", "世代", "空き地", "木", "火", "灰"]
    assert len(rows) == 18 and [*map(str, (0.6, 4, 600, *trial.counts))] in [r[:7] for r in rows]


def test_a_cancelled_experiment_keeps_its_trials(pupil):
    pupil.push("Experiment")
    pupil.loop.clock = itertools.count(pupil.now, 0.01).__next__
    pupil.app.request(pupil.control("Run the experiment").effect)
    while len(pupil.app.lab.results.trials) < 3:
        pupil.loop.turn()
    pupil.app.perform(pupil.control("Cancel").effect)
    assert 3 <= len(chart(pupil).plot().series[0].points) < 180
    assert "Save the plot" in pupil.labels()


def test_life_has_experiments_too():
    pupil = Headless(load("random", size="16x16"))
    pupil.push("Models")
    run_experiment(pupil, trials=1)
    value, seed, counts, _reaches = pupil.app.lab.results.trials[3]
    assert (
        counts[1]
        == load("random", size="16x16", density=value, seed=seed).world.step(200).population
    )


def test_a_lessons_plots_and_changed_model_come_back_after_a_restart():
    pupil = Headless()
    begin(pupil, "lesson:fire")
    do_steps(pupil, 6)
    scatters, rule = pupil.app.lab.scatters(), pupil.game.world.rule
    assert pupil.app.save_all()
    again = Headless()
    assert (again.app.lab.scatters(), again.game.world.rule) == (scatters, rule)
    assert len(scatters) == 2 and len(rule.transitions) == 4


def test_a_changed_chance_counts_as_an_improvement_but_a_changed_density_does_not():
    pupil = Headless()
    begin(pupil, "lesson:fire")
    do_steps(pupil, 5)
    for key, actions in (("density", ()), ("spread", ("experiment",))):
        commands.tune(pupil.game, lambda rule, key=key: rule.with_value(key, 0.8))
        pupil.app.show_change()
        assert pupil.game.exercise.task.actions == actions


def test_an_improved_model_is_compared_with_the_first_over_the_whole_range():
    pupil = Headless()
    begin(pupil, "lesson:fire")
    do_steps(pupil, 3)
    lab, (first,) = pupil.app.lab, pupil.app.lab.scatters()
    lab.design = lab.design.changed(least=0.55, most=0.65)
    do_steps(pupil, 2)
    assert (lab.design.least, lab.design.most) == (0.4, 0.8)
    commands.tune(pupil.game, lambda rule: rule.with_value("spread", 0.8))
    for _again in range(2):
        pupil.push("Experiment")
        run_experiment(pupil, trials=1)
    assert lab.scatters()[1] == first != lab.scatters()[0]
