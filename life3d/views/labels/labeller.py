"""Chooses which objects to name. A label stays where it is, or else goes for a while."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from life3d.analysis import LiveObject, WhatIf, explain
from life3d.engine import Cell, state_at
from life3d.formats.toml.tables import localized
from life3d.game import Game, Vectors, as_point, cell_of
from life3d.i18n import _
from life3d.views.drawing.frame import Frame, SceneLabel
from life3d.views.drawing.projection import Projection
from life3d.views.labels.sheet import (
    COVERING,
    SLACK,
    TRIES,
    LabelSheet,
    Rect,
    pixels_of_labels,
    with_legend_laid_out,
)
from life3d.views.object_names import colour_of, detail_of, name_of, outcome_of
from life3d.views.view import View

_MOST_LABELS = 7
_REVIEW_SECONDS = 2.5  # in play, between two looks at what the labels hide
_MOST_HIDDEN = 15  # busy squares under a label in play
_FEW_LABELS = 3  # past so many, a label is left out unless it has a good place
_GOOD_COST = 600  # the most that a good place costs
_TURN_FOR_NEW_PLACES = 0.25  # radians
_REST_SECONDS = 1.5  # before a label that had to go may come back elsewhere


@dataclass
class _Placed:
    thing: LiveObject | None
    base: Vectors  # in the scene; the words keep their `offset` in pixels from it
    offset: Vectors


class Labeller:
    """Adds labels to each frame, and remembers their places so that the words do not jump."""

    def __init__(self) -> None:
        self._placed: dict[str, _Placed] = {}
        self._resting: dict[str, float] = {}
        self._subject: object = None
        self._facing, self._turned = np.zeros(3), 0.0
        self._unreviewed = 0.0  # seconds since it was last seen what the labels hide
        self._is_still = False

    def animate(self, seconds: float) -> None:
        self._unreviewed += seconds
        self._is_still = False
        self._resting = {
            sort: left - seconds for sort, left in self._resting.items() if left > seconds
        }

    def rest(self) -> None:
        """Nothing moves any more, so every label may come back. After a turn, all are laid anew."""
        self._resting, self._is_still = {}, True
        if self._turned > _TURN_FOR_NEW_PLACES:
            self._placed, self._turned = {}, 0.0

    def labelled(
        self,
        frame: Frame,
        view: View,
        projection: Projection,
        foot: float,
        covered: Sequence[Rect] = (),
    ) -> Frame:
        """Return `frame` with labels that keep clear of the picture's `foot` and of `covered`."""
        self._note_camera(view, projection)
        frame = _without_covered_ruler(frame, projection, covered)
        frame = with_legend_laid_out(frame, projection, covered)
        if not view.coordinates.is_plain:
            return frame
        sheet = LabelSheet(frame, view, projection, foot, covered)
        before, self._placed = self._placed, {}
        self._label_places(sheet, before)
        self._label_objects(sheet, before)
        for sort in before.keys() - self._placed.keys():
            self._resting[sort] = _REST_SECONDS
        return replace(frame, labels=(*frame.labels, *sheet.labels))

    def _note_camera(self, view: View, projection: Projection) -> None:
        """Forget all places if the picture shows something else. Otherwise add up the turning."""
        game, size = view.game, (projection.width, projection.height)
        subject = game.timeline.run, game.view, view.objects.lit, size
        if subject == self._subject:
            self._turned += float(np.linalg.norm(projection.pose.axes[2] - self._facing))
        else:
            self._subject = subject
            self._resting, self._placed = {}, {}
            self._turned = 0.0
        self._facing = projection.pose.axes[2]

    def _label_places(self, sheet: LabelSheet, before: dict[str, _Placed]) -> None:
        for sort, point, text, detail in _fixed_labels(sheet.view):
            at = as_point(point - sheet.frame.origin)
            label, old = SceneLabel(at, text, sheet.frame.theme.text, detail), before.get(sort)
            if old and sheet.add(label, point, old.offset):
                self._placed[sort] = old
            else:
                # Words that are far up a tower would seem to name another generation.
                level = sheet.game.view.stacks_time and sort.startswith("own")
                self._place(sheet, sort, {label: None}, math.inf, level=level)

    def _label_objects(self, sheet: LabelSheet, before: dict[str, _Placed]) -> None:
        game, look = sheet.game, sheet.game.look
        is_paused = self._is_still and not game.playing
        reviewing = is_paused or (game.playing and self._unreviewed > _REVIEW_SECONDS)
        if reviewing:
            self._unreviewed = 0.0
        own = _own_names(game)
        if not (look.labels or own) or sheet.projection.cells_per_pixel >= 0.7 or game.probe:
            return
        sorts = sheet.sorts()
        for sort in sorted(sorts, key=lambda sort: sort not in before):
            things = [t for t in sorts[sort] if look.labels or (t and t.name in own)]
            if not things or len(sheet.labels) >= _MOST_LABELS or sort in self._resting:
                continue
            old = before.get(sort)
            if old is None:
                self._add(sheet, sort, things)
            elif not (reviewing and _hidden_by(old, sheet) > (1 if is_paused else _MOST_HIDDEN)):
                self._keep(sheet, sort, old)
            elif is_paused:  # in play it goes for a while, rather than jump
                self._add(sheet, sort, things)

    def _add(self, sheet: LabelSheet, sort: str, things: list[LiveObject | None]) -> None:
        """Label one of `things`. A label hides cubes only if it is needed and has no other room."""
        in_tower = sheet.game.view.stacks_time
        labels = {
            _label_of(thing, dot, sheet): thing
            for thing in sheet.nearest_first(things)[:TRIES]
            for dot in sheet.dots_on(thing, None)
        }
        if in_tower and self._place(sheet, sort, labels, _GOOD_COST, level=True):
            return
        is_spare = len(sheet.labels) >= _FEW_LABELS
        most: float = _GOOD_COST if in_tower and is_spare else COVERING
        is_asked_for = _own_names(sheet.game) or sheet.view.objects.lit
        if is_asked_for or (not is_spare and sheet.is_zoomed_in):
            most = math.inf
        if not self._place(sheet, sort, labels, most):
            self._resting[sort] = _REST_SECONDS

    def _keep(self, sheet: LabelSheet, sort: str, old: _Placed) -> None:
        """Leave the words where they were, unless their object has pulled them along."""
        dot = next(sheet.dots_on(old.thing, old.base), None)
        if dot is None:
            return
        pull = old.base - dot
        base = dot + pull * min(1, SLACK / max(float(np.linalg.norm(pull)), 1e-9))
        if sheet.add(_label_of(old.thing, dot, sheet), base, old.offset):
            self._placed[sort] = replace(old, base=base)

    def _place(
        self,
        sheet: LabelSheet,
        sort: str,
        labels: dict[SceneLabel, LiveObject | None],
        most: float,
        *,
        level: bool = False,
    ) -> bool:
        if best := sheet.best_of(list(labels), most, level=level):
            label, offset = best
            base = np.add(label.at, sheet.frame.origin)
            if sheet.add(label, base, offset):
                self._placed[sort] = _Placed(labels[label], base, offset)
        return sort in self._placed


def _own_names(game: Game) -> dict[str, str]:
    """The words that a scene gives to objects, by their catalog ids."""
    return {label.object: str(localized(label)) for label in game.look.label if label.object}


def _label_of(thing: LiveObject | None, dot: Vectors, sheet: LabelSheet) -> SceneLabel:
    """A label is just a name. Only a lesson adds a line on what the object does."""
    game = sheet.game
    at, colour = as_point(dot - sheet.frame.origin), colour_of(thing, sheet.frame.theme)
    words = _own_names(game).get(thing.name or "") if thing else None
    if words:
        return SceneLabel(at, words, colour)
    if game.mode.explains_labels:
        return SceneLabel(at, name_of(thing), colour, detail_of(thing, game.view.stacks_time))
    return SceneLabel(at, name_of(thing), colour)


def _hidden_by(placed: _Placed, sheet: LabelSheet) -> int:
    """Count the cubes that have grown or moved under a label's words."""
    return sheet.hidden_by(_label_of(placed.thing, placed.base, sheet), placed.base, placed.offset)


def _without_covered_ruler(frame: Frame, projection: Projection, covered: Sequence[Rect]) -> Frame:
    clear = [
        label
        for label, (x, y) in zip(frame.labels, pixels_of_labels(frame, projection), strict=True)
        if not any(
            left < x < right + 30 and top < y < bottom for left, top, right, bottom in covered
        )
    ]
    return replace(frame, labels=tuple(clear))


def _fixed_labels(view: View) -> Iterator[tuple[str, Vectors, str, str]]:
    """Yield the labels of places: for each a key, the point, the words and their detail."""
    game = view.game

    def point(cell: Cell, lift: int = 0) -> Vectors:
        return view.place(np.add(cell, (0.5, 0.5, 0.5 + lift)))

    if probe := game.probe:
        lift, detail = probe.generation - game.world.generation, ""
        if isinstance(probe, WhatIf):
            trail = game.timeline.trail
            was_alive = state_at(trail[probe.generation - trail[0].generation], probe.cell)
            text = _("Without this cell") if was_alive else _("With a cell here")
            detail = outcome_of(probe, trail)
        else:
            text = _("This cell")
            detail = _("its descendants are lit") if probe.upward else _("its ancestors are lit")
        yield "probe", point(probe.cell, lift), text, detail
    if game.look.explain:
        cell = cell_of(game.look.explain)
        said = explain(game.world, cell)
        yield "explain", point(cell), said.headline, said.verdict
    for index, label in enumerate(game.look.label):
        if label.place:  # in a tower, z counts from the floor
            at = point(cell_of(label.place), int(view.floor_height))
            yield f"own {index}", at, str(localized(label)), ""
