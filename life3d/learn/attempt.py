"""The puzzle in progress."""

from dataclasses import dataclass, replace
from pathlib import Path

from life3d.engine import LIFE, PLANE, World, empty_world, make_world
from life3d.errors import LifeError
from life3d.game import Exercise, Game, Pose, commands
from life3d.learn.goals import Verdict
from life3d.learn.puzzles import Puzzle, load_puzzles

_POSE = Pose((0.5, 0.5, 0), 44, 0, 66)
_CHECK_SECONDS = 6.0  # about how long the longest check plays
_SLOWEST_PACE = 0.35


@dataclass(eq=False, kw_only=True)
class Attempt(Exercise):
    puzzle: Puzzle
    hints: int = 0
    verdict: Verdict | None = None  # on the answer in the trial


def attempt_in(game: Game) -> Attempt | None:
    return game.exercise if isinstance(game.exercise, Attempt) else None


def puzzles_of(path: Path | None) -> tuple[Puzzle, ...]:
    """A teacher's ids carry the file's name, so that solving one marks no other file's puzzle."""
    prefix = f"{path.stem}/" if path else ""
    return tuple(replace(puzzle, id=prefix + puzzle.id) for puzzle in load_puzzles(path))


def puzzles_for(game: Game) -> tuple[Puzzle, ...]:
    """The teacher's puzzles, or the shipped ones if there is no such file, or no longer."""
    file = game.preferences.puzzle_file
    try:
        return puzzles_of(Path(file) if file else None)
    except LifeError:
        return load_puzzles()


def begin(game: Game, puzzle: Puzzle, answer: World | None = None) -> None:
    game.begin_exercise(
        Attempt(puzzle.id, puzzle=puzzle), answer or empty_world(LIFE, PLANE), _POSE
    )


def resume(game: Game, id: str, answer: World) -> None:
    """Take up a saved attempt, if its puzzle still exists."""
    for puzzle in puzzles_for(game):
        if puzzle.id == id:
            begin(game, puzzle, answer)


def check(game: Game, attempt: Attempt, verdict: Verdict) -> None:
    """The verdict on the player's cells shows once its generations have been played."""
    attempt.verdict, length = verdict, verdict.generations
    commands.begin_trial(game, length, min(_SLOWEST_PACE, _CHECK_SECONDS / max(1, length)))


def verdict_shown(game: Game) -> Verdict | None:
    attempt = attempt_in(game)
    if not (
        attempt and attempt.verdict and attempt.trial and attempt.trial[0] is game.timeline.run
    ):
        return None
    return attempt.verdict if game.world.generation >= attempt.verdict.generations else None


def collect_success(game: Game) -> None:
    if game.exercise and (verdict := verdict_shown(game)) and verdict.passed:
        game.prefer(solved=game.preferences.solved | {game.exercise.id})


def hint(game: Game, attempt: Attempt) -> None:
    """The first hint is a clue; each further one places the example."""
    game.pause()
    attempt.hints += 1
    if attempt.hints > 1:
        commands.try_again(game)
        game.editor.replace(make_world(attempt.puzzle.example.centred_on((0, 0, 0)), LIFE, PLANE))
        game.set_look(pose=_POSE)
