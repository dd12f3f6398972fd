"""Looks now and then at what the user's own drawing has become, and announces what is new."""

from collections import deque

from life3d.app.event_loop import EventLoop, Timer
from life3d.app.job_queue import JobQueue, Perform
from life3d.catalog import Entry, entry
from life3d.engine import World
from life3d.game import Achievements, Game
from life3d.learn.discoveries import find_discoveries

_INTERVAL = 0.6  # seconds
_ANNOUNCING_SECONDS = 4


class Discoverer:
    def __init__(self, game: Game, loop: EventLoop, perform: Perform) -> None:
        self._game = game
        self._perform = perform
        self._jobs = JobQueue(loop)
        self._timer = Timer(loop, self._look)
        self._seen: World | None = None
        self.news: deque[Entry] = deque()  # the first is being announced
        self._announcing = Timer(loop, lambda: perform(self._announce_next))

    @property
    def is_busy(self) -> bool:
        return self._timer.is_active or self._jobs.is_busy

    @property
    def _is_worth_a_look(self) -> bool:
        game = self._game
        if not (game.preferences.discoveries and game.timeline.own) or game.editor.area:
            return False
        is_played = game.world.generation > game.timeline.start.generation
        return is_played and game.world is not self._seen

    def note_change(self) -> None:
        if self._is_worth_a_look and not self.is_busy:
            self._timer.start(_INTERVAL)

    def _look(self) -> None:
        if self._is_worth_a_look:
            board = self._game.timeline.snapshot
            self._seen = board.present
            job = find_discoveries(board.start, board.own, board.present)
            self._jobs.add(job, self._take)

    def _take(self, ids: list[str]) -> None:
        if new := [id for id in ids if id not in self._game.preferences.discovered]:
            if not self.news:
                self._announcing.start(_ANNOUNCING_SECONDS)
            self.news.extend(map(entry, new))
            self._perform(lambda: self._game.achieve(Achievements(discovered=frozenset(new))))
        self.note_change()

    def _announce_next(self) -> None:
        self.news.popleft()
        if self.news:
            self._announcing.start(_ANNOUNCING_SECONDS)
