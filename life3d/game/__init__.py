"""What is being played, with no window. Only this package changes a game."""

from life3d.game.bookmark import Bookmark, StepWork
from life3d.game.game import OLDEST_AGE, TRAIL_LENGTH, Game, PlayRequest
from life3d.game.looks.coordinate_frame import PLAIN, CoordinateFrame, Vectors
from life3d.game.looks.look import (
    FASTEST,
    MAX_LAYERS,
    OF_THE_VIEWER,
    PACES,
    SHAPES,
    Following,
    Look,
    LookOptions,
    cell_of,
)
from life3d.game.looks.pose import FARTHEST, NEAREST, Point, Pose, as_point
from life3d.game.looks.view_table import PROBE_TOOLS, VIEWS, Tool, ViewKind, ViewName
from life3d.game.modes import Exercise, Marks
from life3d.game.preferences import Achievements, Preferences
from life3d.game.runs.run import HistoryNeed, Run, StepResult
from life3d.game.runs.timeline import Snapshot
