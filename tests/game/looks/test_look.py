"""Every field of a look survives a save and a scene, and only the game writes to itself."""

import ast
from pathlib import Path

import pytest

import life3d
from life3d.game import CoordinateFrame, Game, Look, Pose, commands
from life3d.game.looks.look import OwnLabel, Probe, Spot
from life3d.learn.puzzles.puzzle import load_puzzles
from life3d.learn.puzzles.session import PuzzleSession
from life3d.playback.scene import load_scene
from life3d.playback.scene_writer import scene_writer
from life3d.saves.save_file import Save
from tests.worlds import named, places, soup, world_of

COMMON = {
    "theme": "light",
    "colour_blind": True,
    "shape": "sphere",
    "palette": "sea",
    "glow": True,
    "guides": False,
    "layers": 20,
    "colour": "age",
    "trails": True,
    "labels": True,
    "label": [OwnLabel(en="Here", ja="ここ", place=[1, 2]), OwnLabel(en="Ship", object="glider")],
    "spotlight": Spot(cell=[1, 1], generation=9),
    "explain": [2, 3],
    "cutaway": True,
    "arrows": False,
    "preview": True,
    "pace": 0.5,
    "follow": "body",
    "pose": Pose((1.5, 2, 3), 77, 123, 12),
}
# No one world can have both a slice and a probe.
LOOKS = {
    "r-pentomino": Look(
        **COMMON, view="tower", probe=Probe(tool="what-if", cell=[1, 1], generation=5)
    ),
    "crystal": Look(**COMMON, slice=3),
    "gosper-gun": Look(**COMMON, view="tower", stride=3, threshold=0.25, grain=8),
}
OF_THE_WINDOW = Look(
    step=2**70, doubling=True, pose=Pose(coordinates=CoordinateFrame((2**80, -(3**60), 0), 2.5))
)


def through_a_save(game, _folder):
    return Save.decode(Save.of(game).encode()).game()


def through_a_scene(game, folder):
    scene_writer(game, folder / "a.toml")()
    return load_scene(folder / "a.toml").game()


def test_these_looks_use_every_field():
    used = {
        name
        for look in (*LOOKS.values(), OF_THE_WINDOW)
        for name, value in look
        if value != getattr(Look(), name)
    }
    assert used == set(Look.model_fields)


@pytest.mark.parametrize("name", LOOKS)
@pytest.mark.parametrize("stored", [through_a_save, through_a_scene])
def test_a_look_survives(name, stored, tmp_path):
    game = Game(named(name), LOOKS[name])
    game.go_to(9)
    assert stored(game, tmp_path).look == LOOKS[name]


def test_a_save_keeps_the_step_and_a_camera_far_out():
    assert through_a_save(Game(named("glider"), OF_THE_WINDOW), None).look == OF_THE_WINDOW


def test_choosing_the_tower_brings_its_layers_and_keeps_those_below_an_edit():
    game = Game(soup())
    game.go_to(5)
    game.editor.toggle((0, 0, 0))
    game.go_to(40)
    commands.show_view(game, "tower")
    assert [world.generation for world in game.timeline.layers(64)] == [*range(5), *range(41)]
    commands.reset(game)
    commands.undo(game)
    assert len(game.timeline.trail) == 41


def test_an_exercise_leaves_the_free_boards_undo_alone():
    game = Game(world_of())
    game.editor.toggle((1, 1, 0))
    PuzzleSession(game, load_puzzles()[0])
    commands.undo(game)
    game.editor.toggle((5, 5, 0))
    game.end_exercise()
    assert places(game.world) == {(1, 1)}
    commands.undo(game)
    assert game.world.population == 0


def test_no_code_outside_the_game_assigns_to_its_state():
    package = Path(life3d.__file__).parent
    writes = [
        f"{file.name}:{node.lineno}"
        for file in package.rglob("*.py")
        if not file.is_relative_to(package / "game")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value).rpartition(".")[2].lstrip("_") in ("game", "editor", "timeline")
    ]
    assert writes == []
