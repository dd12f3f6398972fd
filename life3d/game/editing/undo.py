"""Undo and redo, within a budget in bytes."""

from life3d.engine.limits import budget
from life3d.game.runs.timeline import Snapshot

UNDO_BYTES = 192 * 2**20
MAX_UNDO_STEPS = 1000


class UndoStack:
    def __init__(self) -> None:
        self.past: list[Snapshot] = []
        self.future: list[Snapshot] = []

    def record(self, snapshot: Snapshot) -> None:
        self.past.append(snapshot)
        self.future.clear()
        del self.past[: -self._affordable()]

    def undo(self, now: Snapshot) -> Snapshot:
        self.future.append(now)
        return self.past.pop()

    def redo(self, now: Snapshot) -> Snapshot:
        self.past.append(now)
        return self.future.pop()

    def undone_drawings(self) -> set[str]:
        """The ids of the drawings that no state before the present belongs to."""
        undone = {snapshot.drawing for snapshot in self.future}
        return undone - {snapshot.drawing for snapshot in self.past} if undone else undone

    def _affordable(self) -> int:
        """How many of the latest snapshots fit the budget. The very latest always does."""
        spent, below = 0, None
        for count, snapshot in enumerate(reversed(self.past)):
            worlds = {
                snapshot.start,
                snapshot.present,
                *(() if snapshot.below is below else snapshot.below),
            }
            spent, below = spent + sum(world.nbytes for world in worlds), snapshot.below
            if count == MAX_UNDO_STEPS or (count and spent > budget(UNDO_BYTES)):
                return count
        return len(self.past)
