"""The puzzle in progress, and the free board that waits for it to end."""

from dataclasses import dataclass, replace
from pathlib import Path

from life3d.engine import LIFE, PLANE, empty_world, make_world
from life3d.errors import LifeError
from life3d.game.game import Game
from life3d.game.pose import Pose
from life3d.game.run import Run
from life3d.game.settings import Settings
from life3d.game.timeline import Snapshot
from life3d.game.undo import UndoStack
from life3d.learn.goals import Verdict
from life3d.learn.puzzles import Puzzle, load_puzzles

_POSE = Pose((0.5, 0.5, 0), 44, 0, 66)


@dataclass(frozen=True)
class FreeBoard:
    moment: Snapshot
    history: UndoStack
    pose: Pose
    settings: Settings


@dataclass
class Attempt:
    puzzle: Puzzle
    free_board: FreeBoard
    hints: int = 0
    pose: Pose = _POSE  # from before the check, during which the camera follows the cells
    checked: tuple[Run, Verdict] | None = None  # the run that was judged, and how


def puzzles_of(path: Path | None) -> tuple[Puzzle, ...]:
    """A teacher's ids carry the file's name, so that solving one marks no other file's puzzle."""
    prefix = f"{path.stem}/" if path else ""
    return tuple(replace(puzzle, id=prefix + puzzle.id) for puzzle in load_puzzles(path))


def puzzles_for(settings: Settings) -> tuple[Puzzle, ...]:
    """The teacher's puzzles, or the shipped ones if there is no such file, or no longer."""
    try:
        return puzzles_of(Path(settings.puzzle_file) if settings.puzzle_file else None)
    except LifeError:
        return load_puzzles()


def begin(game: Game, puzzle: Puzzle) -> None:
    free_board = game.challenge.free_board if game.challenge else _free_board(game)
    game.challenge = Attempt(puzzle, free_board)
    game.editor.replace(empty_world(LIFE, PLANE))
    game.editor.history, game.editor.edits_start = UndoStack(), True
    game.editor.cancel()
    game.editor.cursor = game.editor.mirror_centre = (0, 0, 0)
    game.settings.view, game.settings.follow, game.pose = "board", "off", _POSE


def _free_board(game: Game) -> FreeBoard:
    history, game.editor.history = game.editor.history, UndoStack()
    return FreeBoard(game.timeline.moment, history, game.pose, game.settings.model_copy())


def leave(game: Game) -> None:
    if game.challenge is None:
        return
    board, game.challenge = game.challenge.free_board, None
    game.editor.cancel()
    game.editor.edits_start = False
    game.editor.commit(board.moment)
    game.editor.history, game.pose = board.history, board.pose
    game.settings.view, game.settings.follow = board.settings.view, board.settings.follow


def begin_check(game: Game, challenge: Attempt, verdict: Verdict) -> None:
    """The verdict on the player's cells shows once its generations have been played."""
    game.timeline.rewind()
    challenge.checked = game.timeline.run, verdict
    if game.settings.follow == "off":
        challenge.pose, game.settings.follow = game.pose, "pattern"


def verdict_shown(game: Game) -> Verdict | None:
    if game.challenge is None or game.challenge.checked is None:
        return None
    run, verdict = game.challenge.checked
    played = run is game.timeline.run and game.world.generation >= verdict.generations
    return verdict if played else None


def collect_success(game: Game) -> bool:
    """Mark the puzzle solved if a passing verdict is on show. True if that is news."""
    verdict = verdict_shown(game)
    if game.challenge is None or verdict is None or not verdict.passed:
        return False
    before, game.solved = game.solved, game.solved | {game.challenge.puzzle.id}
    return game.solved != before


def try_again(game: Game, challenge: Attempt) -> None:
    if challenge.checked and game.settings.follow != "off":
        game.pose, game.settings.follow = challenge.pose, "off"
    challenge.checked = None
    game.timeline.rewind()


def hint(game: Game, challenge: Attempt) -> None:
    """The first hint is a clue; each further one places the example."""
    challenge.hints += 1
    if challenge.hints > 1:
        try_again(game, challenge)
        example = challenge.puzzle.example.centred_on((0, 0, 0))
        game.editor.replace(make_world(example, LIFE, PLANE))
        game.pose = _POSE
