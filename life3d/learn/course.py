"""The course is all the lessons and puzzles on offer: the shipped ones, and a teacher's."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.formats.toml.tables import read_toml
from life3d.game import Achievements, Bookmark, Game
from life3d.i18n import _
from life3d.learn.file_ids import file_ids
from life3d.learn.lessons.lesson import SHIPPED, Lesson, is_lesson, load_lesson
from life3d.learn.lessons.session import LessonSession
from life3d.learn.puzzles.puzzle import Puzzle, is_puzzle_file, load_puzzles
from life3d.learn.puzzles.session import PuzzleSession

LESSON = "lesson:"  # begins the id of every lesson
FIRST_LESSON = LESSON + "rules"
# What the teacher's guide plans for 45 minutes.
USUAL_PLAN = (
    *(LESSON + id for id in ("rules", "predict", "shapes", "tower")),
    "still-4",
    "blink-3",
    "hoop",
)

Unit = Lesson | Puzzle


@dataclass(frozen=True, eq=False)
class Course:
    """Lessons and puzzles by id. A teacher's ids carry their file's id, so that they differ."""

    shipped: dict[str, Unit]
    teachers: dict[str, Unit] = field(default_factory=dict)
    mistakes: dict[Path, str] = field(default_factory=dict)  # of the files that cannot be used
    today: tuple[str, ...] = ()  # the ids that a class is to do, in order

    @property
    def units(self) -> dict[str, Unit]:
        return self.teachers | self.shipped

    def with_files(self, paths: Iterable[Path], records: Path) -> "Course":
        """Offer these files of a teacher. `records` is the folder that `file_ids` keeps."""
        found: dict[str, Unit] = {}
        mistakes = {}
        for path, file_id in file_ids(paths, records).items():
            try:
                found |= units_in(path, file_id)
            except LifeError as error:
                mistakes[path] = str(error)
        return replace(self, teachers=found, mistakes=mistakes)

    def numbered_title(self, id: str) -> str:
        """A shipped lesson or puzzle has a number, by which the guides name it."""
        unit = self.units[id]
        if id not in self.shipped:
            return printable(str(unit.title))
        same_sort = [other for other, each in self.shipped.items() if type(each) is type(unit)]
        words = _("{number}. {title}") if isinstance(unit, Lesson) else _("No. {number}: {title}")
        return words.format(number=same_sort.index(id) + 1, title=unit.title)

    def for_today(self, ids: Iterable[str]) -> "Course":
        return replace(self, today=tuple(id for id in ids if id in self.units))

    def next_for_today(self, done: Achievements, after: str = "") -> str | None:
        first = self.today.index(after) + 1 if after in self.today else 0
        ids = self.today[first:] + self.today[:first]
        return next((id for id in ids if id not in {*done.solved, *done.copied, after}), None)

    def begin(self, game: Game, id: str) -> None:
        """Begin a lesson or puzzle where it was left."""
        bookmark = game.bookmarks.get(id, Bookmark(id=id))
        unit = self.units[id]
        if isinstance(unit, Lesson):
            LessonSession(game, unit, bookmark)
        else:
            PuzzleSession(game, unit, bookmark.work.get(0))

    def after(self, game: Game) -> str | None:
        """Find what is still to do: on today's list, or else of the same sort as the present."""
        now, units, ids = game.exercise, self.units, list(self.units)
        if now is None or now.id not in units:
            return None
        if now.id in self.today:
            return self.next_for_today(game.preferences, now.id)
        place, sort = ids.index(now.id), type(units[now.id])
        left = [id for id in ids[place + 1 :] + ids[:place] if id not in game.preferences.solved]
        return next((id for id in left if isinstance(units[id], sort)), None)

    def lesson_called(self, name: str, files: Mapping[str, Path]) -> str | Path:
        """The id of a shipped lesson, or else one of the teacher's `files`, by their names."""
        shipped = {id.removeprefix(LESSON): id for id in self.shipped if id.startswith(LESSON)}
        ids: dict[str, str | Path] = {**files, **shipped}
        if name not in ids:
            words = _("There is no lesson or file called {name}. The lessons are: {known}")
            raise LifeError(words.format(name=name, known=", ".join(ids)))
        return ids[name]


@functools.cache
def shipped_course() -> Course:
    """Load what comes with life3d. A lesson's file name is its place and id: `01-rules`."""
    paths = sorted(SHIPPED.glob("*.toml"))
    units: dict[str, Unit] = {LESSON + p.stem.partition("-")[2]: load_lesson(p) for p in paths}
    return Course(units | {puzzle.id: puzzle for puzzle in load_puzzles()})


def is_course_file(path: Path) -> bool:
    data = read_toml(path)
    return is_lesson(data) or is_puzzle_file(data)


def is_lesson_file(path: Path) -> bool:
    try:
        return is_lesson(read_toml(path))
    except LifeError:
        return False


def units_in(path: Path, file_id: str = "") -> dict[str, Unit]:
    """Load the lesson or the puzzles of a teacher's file."""
    if is_lesson(read_toml(path)):
        return {f"{LESSON}{file_id}/": load_lesson(path)}
    puzzles = [p.model_copy(update={"id": f"{file_id}/{p.id}"}) for p in load_puzzles(path)]
    return {puzzle.id: puzzle for puzzle in puzzles}
