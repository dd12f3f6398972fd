"""Chooses which objects to name. A label stays where it is, or else goes for a while."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from life3d.analysis import LiveObject, WhatIf, explain
from life3d.engine import Cell, state_at
from life3d.formats.toml.tables import localized
from life3d.game import Vectors, as_point, cell_of
from life3d.i18n import _
from life3d.views.drawing.frame import Frame, Label
from life3d.views.drawing.projection import Projection
from life3d.views.labels.sheet import SLACK, TRIES, LabelSheet, Rect
from life3d.views.object_names import colour_of, detail_of, name_of, outcome_of
from life3d.views.view import View

_MOST_LABELS = 7
_REVIEW_SECONDS, _MOST_HIDDEN = 2.5, 25  # in play; of the cubes that the sheet samples
_FEW_LABELS, _MOST_COST = 3, 600  # past so many, a tower does without a label that hides cubes
_TURN_FOR_NEW_PLACES = 0.25  # radians
_REST_SECONDS = 1.5  # before a label that had to go may come back elsewhere


@dataclass
class _Placed:
    thing: LiveObject | None
    base: Vectors  # in the scene; the words keep their `offset` in pixels from it
    offset: Vectors


class Labeller:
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
        game, look = view.game, view.game.look
        subject = (
            game.timeline.run,
            game.view,
            view.objects.lit,
            projection.width,
            projection.height,
        )
        if subject != self._subject:
            self._subject, self._resting = subject, {}
            self._placed, self._turned = {}, 0.0
        else:
            self._turned += float(np.linalg.norm(projection.pose.axes[2] - self._facing))
        self._facing = projection.pose.axes[2]
        frame = _without_covered_ruler(frame, projection, covered)
        if not view.coordinates.is_plain:
            return frame
        sheet = LabelSheet(frame, view, projection, foot, covered)
        before, self._placed = self._placed, {}
        for sort, point, text, detail in _fixed_labels(view):
            label = Label(as_point(point - frame.origin), text, frame.theme.text, detail)
            old = before.get(sort)
            # Words that are far up a tower would seem to name another generation.
            wants_level = game.view.stacks_time and sort.startswith("own")
            if old and sheet.add(label, point, old.offset):
                self._placed[sort] = old
            else:
                self._place(sheet, sort, {label: None}, math.inf, level=wants_level)
        is_paused = self._is_still and not game.playing
        reviewing = is_paused or (game.playing and self._unreviewed > _REVIEW_SECONDS)
        self._unreviewed *= not reviewing
        own = {label.object: str(localized(label)) for label in look.label if label.object}
        if (look.labels or own) and projection.cells_per_pixel < 0.7 and not game.probe:
            sorts = sheet.sorts()
            for sort in sorted(sorts, key=lambda sort: sort not in before):
                things = [t for t in sorts[sort] if look.labels or (t and t.name in own)]
                if things and len(sheet.labels) < _MOST_LABELS and sort not in self._resting:
                    old = before.get(sort)
                    if old and reviewing and self._is_in_the_way(sheet, old, is_paused):
                        old = None
                        if not is_paused:  # in play it goes for a while, rather than jump
                            continue
                    self._name(sheet, sort, things, old, own)
        for sort in before.keys() - self._placed.keys():
            self._resting[sort] = _REST_SECONDS
        return replace(frame, labels=(*frame.labels, *sheet.labels))

    def _is_in_the_way(self, sheet: LabelSheet, old: _Placed, is_paused: bool) -> bool:
        """Cubes may have grown or moved under its words."""
        words = name_of(old.thing), detail_of(old.thing, sheet.game.view.stacks_time)
        return sheet.hidden_by(*words, old.base, old.offset) > (1 if is_paused else _MOST_HIDDEN)

    def _name(
        self,
        sheet: LabelSheet,
        sort: str,
        things: list[LiveObject | None],
        old: _Placed | None,
        own: dict[str, str],
    ) -> None:
        def label_at(dot: Vectors, thing: LiveObject | None) -> Label:
            words = own.get(thing.name or "") if thing else None
            detail = "" if words else detail_of(thing, sheet.game.view.stacks_time)
            at, colour = as_point(dot - sheet.frame.origin), colour_of(thing, sheet.frame.theme)
            return Label(at, words or name_of(thing), colour, detail)

        if old is None:
            is_optional = sheet.game.view.stacks_time and len(sheet.labels) >= _FEW_LABELS
            most = _MOST_COST if is_optional and not own else math.inf
            nearest = sheet.nearest_first(things)[:TRIES]
            labels = {label_at(dot, t): t for t in nearest for dot in sheet.dots_on(t, None)}
            is_beside = sheet.game.view.stacks_time and self._place(
                sheet, sort, labels, _MOST_COST, level=True
            )
            if not (is_beside or self._place(sheet, sort, labels, most)):
                self._resting[sort] = _REST_SECONDS
        elif (dot := next(sheet.dots_on(old.thing, old.base), None)) is not None:
            pull = old.base - dot
            base = dot + pull * min(1, SLACK / max(float(np.linalg.norm(pull)), 1e-9))
            if sheet.add(label_at(dot, old.thing), base, old.offset):
                self._placed[sort] = replace(old, base=base)

    def _place(
        self,
        sheet: LabelSheet,
        sort: str,
        labels: dict[Label, LiveObject | None],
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


def _without_covered_ruler(frame: Frame, projection: Projection, covered: Sequence[Rect]) -> Frame:
    pixels = projection.project(
        np.reshape([label.at for label in frame.labels], (-1, 3)) + frame.origin
    )
    clear = [
        label
        for label, (x, y) in zip(frame.labels, pixels.tolist(), strict=True)
        if not any(
            left < x < right + 30 and top < y < bottom for left, top, right, bottom in covered
        )
    ]
    return replace(frame, labels=tuple(clear))


def _fixed_labels(view: View) -> Iterator[tuple[str, Vectors, str, str]]:
    """Those of places, not objects: a key, the point, the words and their detail."""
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
        said = explain(game.world, cell := cell_of(game.look.explain))
        yield "explain", point(cell), said.headline, said.verdict
    for index, label in enumerate(game.look.label):
        if label.place:  # in a tower, z counts from the floor
            yield (
                f"own {index}",
                point(cell_of(label.place), int(view.floor_height)),
                str(localized(label)),
                "",
            )
