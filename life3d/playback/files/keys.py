"""Defines the keys of a scene file. docs/scenes.md explains them."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from life3d.catalog import parse_size
from life3d.engine import LIFE, Edge, parse_rule_and_grid
from life3d.errors import LifeError
from life3d.formats.toml.tables import Line, Table, Translations, localized
from life3d.game import FARTHEST, NEAREST, Following, LookOptions, ViewName
from life3d.game.looks.look import MAX_LABELS, MAX_LAYERS, Generations, OwnLabel, PaletteName, Place
from life3d.game.looks.view_table import Colouring
from life3d.i18n import _

MAX_SPEED = 1000.0  # generations a second; the window plays this as "fastest"
MAX_LENGTH = 86_400.0
MAX_SKIP = 100_000
MAX_CUTS = 24  # their worlds are all read with the scene
_USUAL_SPEED = 5


def _plain(name: str) -> str:
    if re.search(r"[\0-\x1f\x7f-\x9f]", name):
        raise ValueError(_("a name cannot hold control characters"))
    return name


Name = Annotated[str, Field(min_length=1, max_length=4000), AfterValidator(_plain)]
Seconds = Annotated[float, Field(ge=0, le=MAX_LENGTH)]
Speed = Annotated[float, Field(ge=0, le=MAX_SPEED)]
Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Side = Annotated[float, Field(ge=0, le=FARTHEST)]


LANGUAGE_CODE = r"[a-z]{2}(-[A-Za-z]{2,4})?"


class Polyglot(Translations):
    """A text in several languages. Any code such as `fr` or `zh-Hans` may be a key."""

    further: dict[str, Line] = Field(default_factory=dict, repr=False)  # not a key of the file

    @model_validator(mode="before")
    @classmethod
    def _gather_languages(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        known = {*cls.model_fields, "jp"}  # a common slip for ja, and no language's code
        codes = [key for key in data if key not in known and re.fullmatch(LANGUAGE_CODE, key)]
        rest = {key: value for key, value in data.items() if key not in codes}
        return rest | {"further": {code: data[code] for code in codes}} if codes else data

    def lines(self, languages: Sequence[str]) -> tuple[str, ...]:
        """Return the text in each of `languages` that it has, or else in the current one."""
        texts = asdict(localized(self)) | self.further
        found = tuple(dict.fromkeys(texts[code] for code in languages if code in texts))
        return found or (str(self),)


class Caption(Polyglot):
    """Words that are shown for a part of the scene."""

    at: Seconds = 0
    until: Seconds | None = None  # by default the next caption, or the end

    @model_validator(mode="after")
    def _lasts(self) -> Self:
        if self.until is not None and self.until <= self.at:
            raise ValueError(_("until should be later than at"))
        return self


class WorldKeys(Table):
    """The world that a scene begins with, or cuts to."""

    source: Name | None = None
    rle: str | None = None
    rule: Name | None = None
    size: Name | list[int] | None = None
    edge: Edge | None = None
    density: Annotated[float, Field(ge=0, le=1)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    skip: Annotated[int, Field(ge=0, le=MAX_SKIP)] = 0

    @field_validator("rule", "size")
    @classmethod
    def _can_be_read(cls, value: str | list[int], info: ValidationInfo) -> str | list[int]:
        try:
            if info.field_name == "size":
                parse_size(value)
            else:  # a name is looked for later, when the scene's folder is known
                parse_rule_and_grid(str(value), lambda _name, is_name: LIFE if is_name else None)
        except LifeError as error:
            raise ValueError(str(error)) from error
        return value


class Change(WorldKeys):
    """What changes at one moment of a scene. If it names a world, it is a cut to that world."""

    at: Seconds
    speed: Speed | None = None
    step: Annotated[int, Field(ge=0, le=MAX_SKIP)] = 0
    view: ViewName | None = None
    rise: bool = False  # the past is forgotten, so that a tower grows from the floor
    release: Place | None = None  # the scene's `touch` is added there, as if by a visitor
    preview: bool | None = None
    layers: Annotated[int, Field(ge=2, le=MAX_LAYERS)] | None = None
    stride: Generations | None = None
    colour: Colouring | None = None
    palette: PaletteName | None = None
    trails: bool | None = None
    labels: bool | None = None
    label: Annotated[list[OwnLabel], Field(max_length=MAX_LABELS)] | None = None
    explain: Place | Literal[False] | None = None

    @model_validator(mode="after")
    def _strides_from_a_cut(self) -> Self:
        if self.stride and not self.is_cut:
            raise ValueError(_("stride can change only at a cut to another world"))
        return self

    @property
    def is_cut(self) -> bool:
        return bool(self.model_fields_set & set(WorldKeys.model_fields))

    @property
    def look(self) -> dict[str, object]:
        """The look's options that it sets."""
        given = self.model_fields_set & set(LookOptions.model_fields)
        look = {name: getattr(self, name) for name in given}
        return look | {"explain": None} if self.explain is False else look


class Shot(Table):
    """Where the camera is. What is left out is chosen so that the subject fills the picture."""

    azimuth: Annotated[float, Field(ge=-1e6, le=1e6)] | None = None
    elevation: Annotated[float, Field(ge=-90, le=90)] | None = None
    target: Annotated[list[Coordinate], Field(min_length=3, max_length=3)] | None = None
    span: Annotated[list[Side], Field(min_length=3, max_length=3)] | None = None
    zoom: Annotated[float, Field(ge=0.01, le=100)] | None = None
    distance: Annotated[float, Field(ge=NEAREST, le=FARTHEST)] | None = None

    @model_validator(mode="after")
    def _has_one_distance(self) -> Self:
        if self.distance and (self.zoom or self.span):
            raise ValueError(_("give distance, or zoom and span, but not both"))
        return self


class Keyframe(Shot):
    at: Seconds


def _in_order(items: Sequence[Caption | Change | Keyframe]) -> object:
    for number, (earlier, later) in enumerate(itertools.pairwise(items), 2):
        if later.at <= earlier.at:
            message = _("at should rise from one to the next, and number {number} does not")
            raise ValueError(message.format(number=number))
    return items


_Item = TypeVar("_Item")
_Timed = Annotated[list[_Item], Field(max_length=1000), AfterValidator(_in_order)]


class Camera(Shot):
    """The first shot, and how the camera moves from it."""

    orbit: Annotated[float, Field(ge=-360, le=360)] = 0  # degrees a second
    portrait_turn: Annotated[float, Field(ge=-180, le=180)] = 0  # degrees, on an upright screen
    follow: Following = "off"
    keyframe: _Timed[Keyframe] = Field(default_factory=list)


class SceneFile(LookOptions, WorldKeys):
    """The whole of a scene file."""

    version: Literal[1, 2, 3]
    title: Line | Polyglot | None = None
    headline: bool = False  # the title is set large, as the show's own

    shape: Name = "cube"
    counter: bool = False
    garden: bool = False  # the visitors' towers stand behind the world
    touch: Name | None = None  # the pattern or preset that a visitor's touch adds
    colouring: Literal["state", "age", "height", "distance"] | None = None  # `colour`, for a volume

    speed: Speed = _USUAL_SPEED
    length: Annotated[float, Field(gt=0, le=MAX_LENGTH)] = 30
    generations: Annotated[int, Field(ge=0)] | None = None
    camera: Camera = Camera()
    change: _Timed[Change] = Field(default_factory=list)
    caption: _Timed[Caption] = Field(default_factory=list)

    @property
    def speeds(self) -> list[float]:
        """The speeds above 0 that the scene plays at, in order, or else the usual one."""
        speeds = self.speed, *(change.speed for change in self.change)
        return [speed for speed in speeds if speed] or [_USUAL_SPEED]

    @field_validator("change")
    @classmethod
    def _has_few_cuts(cls, changes: list[Change]) -> list[Change]:
        if sum(change.is_cut for change in changes) > MAX_CUTS:
            message = _("a scene can cut to another world up to {most} times")
            raise ValueError(message.format(most=MAX_CUTS))
        return changes
