import numpy as np
import pytest

from life3d.analysis import explain
from life3d.catalog import census
from life3d.engine import state_at
from life3d.export.films.flashes import MOST_AREA, measure_flashing
from life3d.jobs import finish
from life3d.playback.narration import words_at
from life3d.playback.performer import Performer
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from life3d.playback.scene import SHIPPED, load_scene
from life3d.render.diagnosis import require_offscreen
from life3d.render.words.captions import captioned, plates_for
from life3d.views.colours.theme import theme_of
from life3d.views.viewer import Viewer

SHOW = load_playlist(DEFAULT_PLAYLIST).scenes
PATHS = sorted(set(SHIPPED.glob("*.toml")) - {DEFAULT_PLAYLIST})
SIZE = 240, 136


@pytest.fixture(scope="module")
def offscreen():
    require_offscreen()
    from life3d.render.offscreen import Offscreen

    with Offscreen(*SIZE, "draft") as offscreen:
        yield offscreen


def playing(name):
    scene = load_scene(SHIPPED / f"{name}.toml")
    return Performer(scene, Viewer(scene.game(), *SIZE))


def test_the_show_opens_with_the_garden_and_lasts_under_seven_minutes():
    assert SHOW[0].stem == "garden"
    assert 120 < sum(load_scene(path).script.length for path in SHOW) < 420


@pytest.mark.desktop("OpenGL")
@pytest.mark.parametrize("size", [(190, 92), (190, 302)])
@pytest.mark.parametrize("path", SHOW, ids=lambda path: path.stem)
def test_a_scene_of_the_show_fills_its_frame(path, size):
    require_offscreen()
    from life3d.export.films.pictures import pictures

    scene = load_scene(path)
    for picture in pictures(
        scene, [scene.script.length / 2], size, quality="draft", captions="none"
    ):
        is_bright = np.asarray(picture).max(axis=2) > 110
        assert is_bright.mean() > 0.15
        assert min(is_bright.any(axis=0).mean(), is_bright.any(axis=1).mean()) > 0.5


@pytest.mark.parametrize("name", [path.stem for path in PATHS if path.stem != "garden"])
def test_a_scene_runs_to_its_end_with_cubes_in_the_picture(offscreen, name):
    performer = playing(name)
    scene, viewer = performer.scene, performer.viewer
    assert not scene.warnings
    assert scene.script.caption
    assert all(words.en and words.ja for words in (scene.script.title, *scene.script.caption))
    for moment in np.linspace(0.5, scene.script.length - 0.5, 4):
        performer.skip_to(moment)
        assert not performer.finished
        picture = offscreen.picture(viewer.compose())
        assert np.count_nonzero(np.asarray(picture).max(axis=2) > 190) > 8
        words = words_at(scene.script, moment, viewer.game.world, ["en", "ja"])
        assert captioned(picture, plates_for(words, SIZE, theme_of(viewer.game))) != picture


def saying(name, words):
    """The performance as the caption with those words begins."""
    performer = playing(name)
    (caption,) = (caption for caption in performer.scene.script.caption if words in caption.en)
    performer.skip_to(caption.at + 0.01)
    return performer


@pytest.mark.parametrize("name", [path.stem for path in PATHS])
def test_a_caption_is_short_enough_for_one_line(name):
    for caption in load_scene(SHIPPED / f"{name}.toml").script.caption:
        assert len(caption.en) <= 55
        assert len(caption.ja) <= 27


@pytest.mark.parametrize(
    ("name", "words", "generation", "population"),
    [
        ("glider", "five cells", 0, 5),
        ("one-line", "41 living", 0, 41),
        ("r-pentomino", "Five cells", 0, 5),
        ("r-pentomino", "generation 400", 400, None),
        ("r-pentomino", "Generation 800", 800, None),
        ("r-pentomino", "Past 1,000", 1050, None),
        ("r-pentomino", "1,103", 1103, 116),
        ("ancestry", "26 generations", 26, None),
        ("crystal", "begins with one", 0, 1),
        ("bays-glider", "Ten cells", None, 10),
    ],
)
def test_a_captions_counts_are_true(name, words, generation, population):
    world = saying(name, words).game.world
    assert generation in (None, world.generation)
    assert population in (None, world.population)


@pytest.mark.parametrize(
    ("name", "words", "period"),
    [
        ("still-lifes", "perfect balance", 1),
        ("oscillators", "two generations", 2),
        ("oscillators", "three generations", 3),
        ("oscillators", "eight generations", 8),
        ("oscillators", "fifteen", 15),
        ("soup", "Nobody placed", 6),
    ],
)
def test_a_captions_period_is_true(name, words, period):
    world = saying(name, words).game.world
    repeats = [n for n in range(1, period + 1) if world.step(n).same_cells(world)]
    assert repeats == [period]
    assert all(row.name for row in census(world))


def test_the_r_pentomino_cuts_to_its_own_later_generations():
    scene = playing("r-pentomino").scene
    assert scene.cuts
    for cut in scene.cuts.values():
        assert cut.world.same_cells(scene.start.step(cut.world.generation))


def test_the_other_figures_are_true():
    assert playing("ancestry").scene.start.population == 7
    assert saying("other-worlds", "four cells").game.timeline.start.population == 4
    for name, neighbours in (("crystal", 6), ("clouds", 26)):
        assert len(playing(name).game.world.rule.offsets) == neighbours
    gun = playing("gun").game.world
    assert gun.step(30).population == gun.population + 5
    for name in ("glider", "bays-glider"):
        ship = playing(name).game.world
        assert ship.step(4).cells().places == ship.cells().moved((1, 1, 0)).places
    for name, period in (("spaceships", 20), ("doughnut", 4)):
        start = playing(name).game.world
        assert start.step(period * 12).population == start.population  # nothing collides


@pytest.mark.parametrize(
    ("words", "count", "outcome", "label"),
    [
        ("Too crowded", 4, "overcrowding", "Gone"),
        ("Too lonely", 1, "underpopulation", "Gone"),
        ("Just right", 2, "survival", "Still here"),
        ("Birth", 3, "birth", "Born"),
    ],
)
def test_each_rule_has_its_example(words, count, outcome, label):
    performer = saying("rules", words)
    game, middle = performer.game, (2, 2, 0)
    said = explain(game.world, middle)
    assert (game.look.explain, said.count, said.outcome) == ([2, 2], count, outcome)
    performer.advance(7)
    assert game.look.label[0].en == label
    assert state_at(game.world, middle) == (label != "Gone")


def test_the_flight_enters_the_caves_and_hits_no_wall():
    performer = saying("clouds", "fly in")
    game = performer.game
    while not performer.finished:
        performer.advance(0.1)
        eye = tuple(np.floor(game.look.pose.eye).astype(int).tolist())
        is_inside = game.world.grid.box.holds(eye)
        assert not (is_inside and state_at(game.world, eye))
    assert is_inside


@pytest.mark.parametrize(("name", "at"), [("soup", 17), ("r-pentomino", 20), ("rules", 25)])
def test_the_busiest_moments_do_not_flash(offscreen, name, at):
    """`life3d check --flashes` measures every frame of every scene."""
    (performer := playing(name)).skip_to(at)

    def pictures():
        for _frame in range(60):
            performer.advance(1 / 30)
            performer.viewer.animate(1 / 30)
            yield performer.seconds, offscreen.picture(performer.viewer.compose())

    assert finish(measure_flashing(pictures(), at + 2))[0] < MOST_AREA
