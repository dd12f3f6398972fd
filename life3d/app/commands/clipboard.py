"""Copying, pasting and dropping, and taking a pattern in hand."""

from collections.abc import Callable
from pathlib import Path

from life3d.app.app import App
from life3d.app.commands import board, links, opening
from life3d.app.notices import Notice
from life3d.engine import LIFE, Box, Clip, MarkedRule, Plane, Quadtree, Rule
from life3d.engine.editing.transform import states_under
from life3d.errors import LifeError
from life3d.formats import Pattern, read_file, read_pattern
from life3d.formats.rule_files.finder import pasted_rule
from life3d.i18n import _
from life3d.jobs import Job


def copy(app: App, then: Callable[[], None] = lambda: None) -> None:
    selected = app.game.editor.selection

    def put(text: str) -> None:
        app.front.write_clipboard(text)
        app.copied = (text, Box((0, 0, 0), selected.size)) if selected else None
        app.notices.tell(
            _("Copied the selection as RLE.") if selected else _("Copied the world as RLE.")
        )
        then()

    app.game.editor.copy(put)


def cut(app: App) -> None:
    copy(app, then=app.game.editor.delete_selection)


def open_dropped(app: App, content: Path | str) -> None:
    if isinstance(content, Path):
        opening.open_path(app, content)
    elif fragment := links.fragment_in(content):
        links.open_link(app, fragment)
    elif rule := pasted_rule(content):
        _take_rule(app, rule)
    else:
        known = app.game.world.rule
        opening.open_pattern(app, lambda: read_pattern(content, _("the text"), known=known))


def _take_rule(app: App, rule: Rule) -> None:
    app.notices.dismiss()
    board.set_rule(app, rule)
    if not app.notices.current:
        app.notices.tell(_("The rule is now {rule}.").format(rule=rule.abridged))


def ask_to_paste(app: App) -> None:
    app.front.read_clipboard(lambda content: paste(app, content))


def paste(app: App, content: Path | str) -> None:
    if isinstance(content, Path):
        take_in_hand(app, lambda: read_file(content))
    elif fragment := links.fragment_in(content):
        links.open_link(app, fragment)
    elif rule := pasted_rule(content):
        _take_rule(app, rule)
    elif content.strip():
        known = app.game.world.rule
        margins = app.copied[1] if app.copied and app.copied[0] == content else None
        take_in_hand(app, lambda: read_pattern(content, _("clipboard"), known=known), margins)
    else:
        raise LifeError(_("The clipboard holds no text to paste."))


def take_in_hand(app: App, read: Callable[[], Pattern], margins: Box | None = None) -> None:
    """Hold a pattern as a ghost. If it is of another rule, say so and offer to open it alone.

    `margins` is the selection that it was copied from, whose empty border it keeps.
    """
    rule, room = app.game.world.rule, app.game.world.grid.room
    if margins and (app.game.mode.teaches or (room and room & margins != margins)):
        margins = None

    def show(pattern: Pattern, clip: Clip | None) -> None:
        if clip and app.game.world.rule == rule:
            app.pointer.pick_up(clip, pattern.about, is_paste=True)
        if pattern.rule and pattern.rule != rule:
            board.offer_own_rule(
                app, pattern.rule, lambda: opening.open_pattern(app, lambda: pattern)
            )
        else:
            app.notices.show(Notice("\n".join(pattern.warnings), lasting=True))

    app.edits.add(_read_clip(read, rule, margins), lambda result: show(*result))


def _read_clip(
    read: Callable[[], Pattern], rule: Rule, margins: Box | None
) -> Job[tuple[Pattern, Clip | None]]:
    """The clip is None if `rule` cannot hold the pattern's cells."""
    pattern = read()
    tree, own = pattern.content, pattern.rule or LIFE
    states = states_under(rule, own)  # History's marks stay behind under an unmarked rule
    if own.dimensions != rule.dimensions and pattern.rule:
        return pattern, None
    if isinstance(tree, Quadtree) and tree.bounds and rule.can_leap and rule.dimensions == 2:
        world = Plane.of_tree(tree, own)
        world = world if own == rule else world.recoded(rule, states)
        return pattern, (yield from Clip.cut(world, tree.bounds))
    cells = pattern.cells
    if not len(cells):
        raise LifeError(_("The pattern has no cells."))
    if isinstance(own, MarkedRule):
        cells = cells.recoded(states)
    fits = len(cells) and cells.states.max() < rule.states
    return pattern, Clip.of(cells, rule, margins) if fits else None
