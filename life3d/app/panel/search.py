"""The Search page: it runs soups under the board's rule, and lists the best of what turns up."""

import functools
import hashlib
import re
import time
from pathlib import Path
from typing import NamedTuple

from life3d.app.app import App
from life3d.app.commands import opening, saving
from life3d.app.controls import (
    Button,
    Control,
    Item,
    Listing,
    Row,
    Text,
    disabled,
    labelled,
    menu_of,
    segments,
)
from life3d.app.job_queue import JobQueue
from life3d.app.notices import Notice
from life3d.app.panel.rule_editor import rule_field
from life3d.app.thumbnails import Thumbnail
from life3d.catalog import Opened, load, name_of_code
from life3d.catalog.hashed_soup import PREFIX, symmetries_in
from life3d.engine import Cells, World, parse_rule
from life3d.errors import LifeError
from life3d.formats import About
from life3d.game import probing
from life3d.i18n import _
from life3d.soups.origin import origin_of
from life3d.soups.search import Search, searched_rule
from life3d.soups.tally import Tally
from life3d.storage import file_name_for, move_over, writing_to
from life3d.workers import cores

_MOST_ROWS = 60
_LISTING_SECONDS = 1.5  # or the rows would move under the pointer
_AFTER_BIRTH = 8  # generations at the top of a tower


class _Find(NamedTuple):
    words: str
    code: str  # empty for a soup
    soup: str


class SearchPage:
    def __init__(self, app: App) -> None:
        self._app, self.jobs = app, JobQueue(app.loop, app.perform, self._tick)
        self._symmetry, self._shown = "C1", "rare"
        self._search: Search | None = None
        self._tally: Tally | None = None  # as it is listed
        self._listed_at = self._grew_at = self._rate = 0.0
        self._marked: _Find | None = None

    def controls(self) -> list[Control]:
        try:
            tally = self._current()
        except LifeError as error:
            return [
                Text(str(error), "muted"),
                self._rule_row(),
                *([Button(_("Start anew"), self._anew)] if self._can_search else []),
            ]
        words = _("{rule} · Soups: {soups:,} · Sorts: {sorts:,}")
        counts = words.format(
            rule=tally.subject.rule[:32], soups=tally.soups, sorts=len(tally.sorts)
        )
        controls = [*self._running_controls(tally), Text(counts, "key")]
        if not tally.soups:
            words = _(
                "A search runs random starts under the board's rule, and counts what they leave. "
                "Nothing is uploaded."
            )
            return [*controls, Text(words, "muted")]
        lists = {
            "rare": _("Rare"),
            "ships": _("Ships"),
            "lives": _("Longest"),
            "open": _("Unsettled"),
        }
        finds = _finds(tally, self._shown)
        items = [
            Item(
                f.words,
                _picture(tally.subject.rule, f.code or PREFIX + f.soup),
                tip=f.code or f.soup,
            )
            for f in finds
        ]
        marked = next(
            (n for n, f in enumerate(finds) if self._marked and f[1:] == self._marked[1:]), None
        )
        listing = Listing(
            _("Finds"),
            items,
            marked,
            lambda row: self._open(finds[row]),
            picture_size=40,
            query=self._shown,
        )
        buttons = Row(
            Button(_("Its soup"), self._trace, "family-tree", "tile"),
            Button(_("Keep"), self._keep, "pin-outline", "tile"),
            Button(_("Copy the code"), self._copy, "content-copy", "tile"),
        )
        reason = None if self._marked else _("Choose an object in the list first.")
        return [
            *controls,
            Row(*segments(lists, self._shown, self._show)),
            listing,
            *disabled([buttons], reason),
        ]

    def _running_controls(self, tally: Tally) -> list[Control]:
        names = {name: name for name in symmetries_in(self._app.game.world.rule.dimensions)}
        menu = menu_of(_("Symmetry"), names | {"C1": _("None (C1)")}, self._symmetry, self._choose)
        if self.jobs.is_busy:
            stop = Button(_("Stop searching"), self.jobs.interrupt, "stop", "primary", id="search")
            rate = _("{rate:,.0f} soups a second").format(rate=self._rate)
            return [
                Row(stop, Text(rate if self._rate else _("Getting ready…"), "muted")),
                *disabled([labelled(menu)], _("Searching")),
            ]
        start = Button(
            _("Search on") if tally.soups else _("Search soups"),
            self._start,
            "magnify",
            "primary",
            id="search",
        )
        return [
            Row(start, *([Button(_("Start anew"), self._anew)] if tally.soups else [])),
            self._rule_row(),
            labelled(menu),
        ]

    def _rule_row(self) -> Control:
        return disabled([labelled(rule_field(self._app))], self._app.game.mode.why_fixed())[0]

    @property
    def _can_search(self) -> bool:
        try:
            return bool(searched_rule(self._app.game.world.rule))
        except LifeError:
            return False

    def _folder(self) -> Path:
        subject = f"{searched_rule(self._app.game.world.rule)} {self._symmetry}"
        name = f"{file_name_for(subject)}-{hashlib.sha256(subject.encode()).hexdigest()[:6]}"
        return self._app.records.home.folder / "searches" / name

    def _current(self) -> Tally:
        """A running search stays, whatever board is opened. Else it is that of the board's rule."""
        if not (self.jobs.is_busy and self._search):
            rule = self._app.game.world.rule
            if self._symmetry not in symmetries_in(rule.dimensions):
                self._symmetry = "C1"
            subject = self._search and self._search.tally.subject
            if not subject or (subject.rule, subject.symmetry) != (
                searched_rule(rule),
                self._symmetry,
            ):
                self._search, self._marked = (
                    Search(rule, None, self._symmetry, self._folder()),
                    None,
                )
            assert self._search
            self._tally = self._search.tally
        assert self._tally
        return self._tally

    def _tick(self) -> None:
        now = self._app.loop.clock()
        if self._search and self._tally and now > self._listed_at + _LISTING_SECONDS:
            if more := self._search.tally.soups - self._tally.soups:  # they come in batches
                self._rate, self._grew_at = more / (now - self._grew_at), now
            self._tally, self._listed_at = self._search.tally, now
            self._app.front.refresh()

    def _start(self) -> None:
        assert self._search
        self._listed_at = self._grew_at = self._app.loop.clock()
        self._rate = 0
        self.jobs.add(self._search.running(None, cores(), may_be_here=False), lambda _none: None)

    def _anew(self) -> None:
        """The old search stays in its folder under another name."""
        folder, self._search = self._folder(), None
        with writing_to(folder):
            move_over(folder, folder.with_name(f"{folder.name}-{time.strftime('%Y%m%d-%H%M%S')}"))

    def _choose(self, symmetry: str) -> None:
        self._symmetry = symmetry

    def _show(self, shown: str) -> None:
        self._shown = shown

    def _opened(self, source: str, name: str) -> Opened:
        assert self._tally and self._marked
        comment = _("From {soup}").format(soup=PREFIX + self._marked.soup)
        return Opened(_world(self._tally.subject.rule, source), About(name, comments=(comment,)))

    def _marked_alone(self) -> Opened:
        assert self._marked
        code, soup = self._marked.code, PREFIX + self._marked.soup
        return self._opened(code or soup, self._marked.words.partition("\n")[0] if code else soup)

    def _open(self, find: _Find) -> None:
        self._marked = find
        opening.show_opened(self._app, self._marked_alone(), "board")
        if self._app.game.is_volume:  # in whose box it would be a speck
            self._app.game.set_look(follow="pattern")

    def _copy(self) -> None:
        assert self._marked
        self._app.front.write_clipboard(self._marked.code or PREFIX + self._marked.soup)
        self._app.notices.tell(_("The code is copied."))

    def _keep(self) -> None:
        saving.keep_world(self._app, self._marked_alone())

    def _trace(self) -> None:
        assert self._marked
        app, soup = self._app, self._opened(PREFIX + self._marked.soup, PREFIX + self._marked.soup)

        def show(origin: tuple[Cells, int]) -> None:
            opening.show_opened(app, soup, "tower")
            probing.show_birth(app.game, *origin, _AFTER_BIRTH)
            words = _("It is born at generation {generation:,}.").format(generation=origin[1])
            app.notices.show(Notice(words, lasting=True, run=app.game.timeline.run))

        if self._marked.code:
            app.opening.replace(origin_of(self._marked.code, soup.world), show)
        else:
            opening.show_opened(app, soup, "tower")
            app.game.play()


def _finds(tally: Tally, shown: str) -> list[_Find]:
    if shown == "lives":
        words = _("{generations:,} generations")
        return [
            _Find(f"{words.format(generations=life)}\n{tally.id_of(n)}", "", tally.id_of(n))
            for life, n in tally.lives
        ]
    if shown == "open":
        return [_Find(id, "", id) for id in map(tally.id_of, tally.unsettled[:_MOST_ROWS])]
    rows = [row for row in tally.commonest_first if shown == "rare" or _kind(row[0]) == "q"]
    rows.sort(key=lambda row: (row[1].count, _kind(row[0]) == "s", -len(row[0])))
    return [
        _Find(
            f"{name_of_code(code, sort.name)}\n× {sort.count:,}  {code[:22]}",
            code,
            tally.id_of(sort.soup),
        )
        for code, sort in rows[:_MOST_ROWS]
    ]


def _kind(code: str) -> str:
    return re.sub("^(x|zz_)", "", code)[0]


def _world(rule: str, source: str) -> World:
    return load(source, rule=parse_rule(rule)).world


@functools.lru_cache(maxsize=4 * _MOST_ROWS)
def _picture(rule: str, source: str) -> Thumbnail:
    return Thumbnail(_world(rule, source).cells())
