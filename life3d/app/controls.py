"""Controls as plain records. A front draws them, and calls their effects through `App.request`.

The records are made anew at each refresh. Two that look alike are equal, whatever their effects,
and a front keeps the same widget for as long as a record has the same `key`.
"""

import bisect
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar
from unicodedata import east_asian_width

from life3d.app.plots.plot import Plot
from life3d.app.thumbnails import Drawing, Thumbnail

T = TypeVar("T")

TextStyle = Literal[
    "",
    "heading",
    "title",
    "counts",
    "sentence",
    "address",
    "muted",
    "key",
    "clue",
    "failed",
    "good",
    "bad",
]
ButtonStyle = Literal[
    "",
    "primary",
    "large",  # and primary
    "offer",  # primary, and only as wide as its label
    "narrow",  # only as wide as its label
    "tile",  # its icon is above its label
    "picture",  # a tile with a large icon
    "icon",  # it has no label
    "segment",  # one of a tight row
    "item",  # one of a list
    "quiet",
    "choice",  # an answer to a lesson's question
]
Place = Literal[
    "top-left", "right", "top-right", "bottom-left", "bottom", "middle", "exercise", "toward-cells"
]


@dataclass(slots=True)
class Control:
    label: str = ""  # shown, or else read out by a screen reader
    id: str = field(default="", kw_only=True)  # for a control whose label changes
    tip: str = field(default="", kw_only=True)
    why_disabled: str | None = field(default=None, kw_only=True)

    @property
    def key(self) -> str:
        return self.id or self.label


@dataclass(slots=True)
class Text(Control):
    """Words, which are never read as markup."""

    style: TextStyle = ""
    colour: str = ""
    wraps: bool = True

    @property
    def key(self) -> str:
        return ""


@dataclass(slots=True)
class Button(Control):
    effect: Callable[[], object] = field(default=lambda: None, compare=False)
    icon: str | Drawing = ""
    style: ButtonStyle = ""
    checked: bool | None = None  # None if it is no switch
    shortcut: str = ""
    face: str = ""  # what it shows, where that is shorter than its label
    is_urgent: bool = False  # it does not wait for the edits in progress


@dataclass(slots=True)
class CheckBox(Control):
    checked: bool = False
    change: Callable[[bool], object] = field(default=lambda _on: None, compare=False)


@dataclass(slots=True)
class Menu(Control):
    options: Sequence[str] = ()
    chosen: int | None = None
    choose: Callable[[int], object] = field(default=lambda _index: None, compare=False)
    tips: Sequence[str] = ()


@dataclass(slots=True)
class Slider(Control):
    value: int = 0
    most: int = 0
    change: Callable[[int], object] = field(default=lambda _value: None, compare=False)
    reading: str = ""  # the value in words, beside it


@dataclass(slots=True)
class Number(Control):
    value: float = 0
    span: tuple[float, float] = (0, 100)
    change: Callable[[float], object] = field(default=lambda _value: None, compare=False)
    step: float = 1


@dataclass(slots=True)
class Field(Control):
    """A line to type in. `enter` may refuse the text with a `LifeError`, and then it stays."""

    text: str = ""
    enter: Callable[[str], object] = field(default=lambda _text: None, compare=False)
    change: Callable[[str], object] | None = field(default=None, compare=False)  # at each letter
    enters_on_leaving: bool = False
    button: str = ""  # the label of one that does what Enter does


@dataclass(slots=True)
class Notes(Control):
    """Text that may be long, to be scrolled and copied."""

    text: str = ""
    lines: int = 7


@dataclass(slots=True)
class TextBox(Control):
    """Lines to type or paste. `enter` may refuse the text with a `LifeError`, and then it stays."""

    text: str = ""
    enter: Callable[[str], object] = field(default=lambda _text: None, compare=False)
    button: str = ""
    lines: int = 18


@dataclass(slots=True)
class Table(Control):
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    warned: Sequence[int] = ()  # the rows that stand out
    marked: int | None = None
    mark: Callable[[int], object] | None = field(default=None, compare=False)


class Item(NamedTuple):
    text: str
    icon: str | Thumbnail = ""
    colour: str | None = None  # of a named icon
    tip: str = ""
    is_heading: bool = False


@dataclass(slots=True)
class Listing(Control):
    """Rows to choose from. Each effect gets the number of a row."""

    items: Sequence[Item] = ()
    marked: int | None = None
    choose: Callable[[int], object] | None = field(default=None, compare=False)  # a click, Enter
    mark: Callable[[int], object] | None = field(default=None, compare=False)  # also the arrows
    open: Callable[[int], object] | None = field(default=None, compare=False)  # a double click
    on_sight: Callable[[range], object] | None = field(default=None, compare=False)
    details: Mapping[int, Item] = field(default_factory=dict)  # in place of the items in sight
    picture_size: int = 0
    query: str = ""  # when it changes, the list scrolls to its top


@dataclass(slots=True)
class Picture(Control):
    thumbnail: Drawing | None = None
    size: int = 40


@dataclass(slots=True)
class ProgressBar(Control):
    share: float = 0  # with none, it shows mere activity
    words: str = ""


@dataclass(slots=True)
class Chart(Control):
    """A plot that is slow to make. A front asks for it now and then, while `subject` changes."""

    subject: object = None
    plot: Callable[[], Plot] | None = field(default=None, compare=False)
    # It gets the place of a click, in shares of the picture's width and height.
    pick: Callable[[float, float], object] | None = field(default=None, compare=False)


@dataclass(slots=True)
class Space(Control):
    """Takes up the room that is left."""


class Group(Control):
    def __init__(self, *children: Control, id: str = "") -> None:
        super().__init__(id=id)
        self.children = children

    @property
    def key(self) -> str:
        return self.id or next((child.key for child in self.children if child.key), "")


class Row(Group):
    """Controls side by side."""


class Column(Group):
    """Controls close together, one under the other."""


@dataclass(slots=True)
class Card:
    """Controls that float over the picture."""

    id: str
    place: Place
    controls: Sequence[Control]
    buttons: Sequence[Control] = ()  # of an exercise, beside its words
    is_error: bool = False
    is_fleeting: bool = False  # it comes and goes too often for labels to make way
    is_faded: bool = False
    angle: float = 0  # toward the cells, in radians from the right


def heading(text: str) -> Text:
    return Text(text, "heading")


def labelled(control: Control, *more: Control) -> Row:
    """A row that shows the control's name before it."""
    return Row(Text(control.label, wraps=False), control, *more)


def segments(
    labels: Mapping[T, str], chosen: object, choose: Callable[[T], object]
) -> list[Button]:
    """A button for each value, of which the chosen one is lit."""

    def segment(value: T) -> Button:
        return Button(labels[value], lambda: choose(value), "", "segment", value == chosen)

    return [segment(value) for value in labels]


def menu_of(
    name: str, labels: Mapping[T, str], chosen: object, choose: Callable[[T], object]
) -> Menu:
    values = list(labels)
    place = next((index for index, value in enumerate(values) if value == chosen), None)
    return Menu(name, list(labels.values()), place, lambda index: choose(values[index]))


def in_rows(controls: Sequence[Control], across: int) -> list[Row]:
    """A grid of so many controls across. The last row is filled up with spaces."""
    cells = [*controls, *(Space() for _gap in range(-len(controls) % across))]
    return [Row(*cells[first : first + across]) for first in range(0, len(cells), across)]


def disabled(controls: Iterable[Control], reason: str | None) -> list[Control]:
    """The same controls, all disabled if there is a `reason`."""
    controls = list(controls)
    for control in flattened(controls):
        control.why_disabled = reason or control.why_disabled
    return controls


def flattened(controls: Iterable[Control]) -> Iterator[Control]:
    """The controls in reading order, with no rows and columns round them."""
    for control in controls:
        if isinstance(control, Group):
            yield from flattened(control.children)
        else:
            yield control


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def narrowed(text: str, most: int) -> str:
    """Cut it to the width of `most` letters. A Japanese character is as wide as two."""
    widths = [*itertools.accumulate(1 + (east_asian_width(each) in "WF") for each in text)]
    if not widths or widths[-1] <= most:
        return text
    return text[: bisect.bisect(widths, most - 1)] + "…"
