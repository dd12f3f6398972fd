"""Makes the app for a person: where they left off, and then what they asked to see."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from life3d import i18n, storage
from life3d.app.app import App
from life3d.app.commands import board, exercises, opening
from life3d.app.event_loop import EventLoop
from life3d.app.front import Front
from life3d.app.notices import Notice
from life3d.app.writing.autosave import Records
from life3d.catalog import Opened, starters
from life3d.errors import LifeError
from life3d.game import VIEWS, Game, Look, ViewName
from life3d.home import Home
from life3d.i18n import N_, Language, _
from life3d.learn.classroom.classroom import Classroom, Pupil
from life3d.learn.journal import Journal
from life3d.playback.scene import Scene
from life3d.saves.save_file import Save

HOW_TO_LOOK = N_("Drag to look around, scroll to zoom, click to add or remove a cell.")

_SCENE_SECONDS = 1.0  # a scene that takes longer goes on opening while the app is shown


@dataclass(frozen=True)
class StartOptions:
    opened: Opened | Scene | Save | None = None  # it leaves the saved board an Undo away
    file: Path | None = None  # that `opened` came from
    view: ViewName | None = None
    look: Mapping[str, object] = field(default_factory=dict)
    play: bool = False
    fresh: bool = False
    language: Language | None = None
    saving: bool = True  # without it, the next start is not changed; drawings are kept either way
    pupil: Pupil | None = None
    lesson: str | Path | None = None
    classroom: Classroom | None = None  # with a teacher's files, where no pupil is named


def start_app(front: Front, loop: EventLoop, options: StartOptions) -> App:
    records = Records(options.pupil or Journal(Home(storage.home())))
    save = records.my_boards.carry_over(records.resume.load())
    if not options.saving:
        records.resume.writable = False
    app = App(_restored_game(records, save, options), records, front, loop)
    app.classroom = app.classroom or options.classroom
    if app.classroom and app.course.today:
        app.navigation.show("learn", "today")
    is_resuming = save is not None and not (options.fresh or options.opened or options.lesson)
    if save and is_resuming:
        _resume(app, save)
    _open(app, options)
    if not (save or options.opened or options.lesson or options.play):
        app.first_world = app.game.world
    _greet(app, save, options)
    if not options.opened or app.opening.is_busy:
        app.autosave.wait_for_a_change()
    app.viewer.obey()
    app.show_change()
    return app


def _restored_game(records: Records, save: Save | None, options: StartOptions) -> Game:
    if save:
        records.my_boards.adopt(save)
    game = save.game() if save and not options.fresh else _first_game(save)
    achieved = records.journal.earlier
    if not options.pupil:  # whose progress was in the save alone, up to version 2
        achieved = achieved.plus(game.preferences.since(achieved))
    game.prefer(language=options.language or game.preferences.language, **dict(achieved))
    game.left_at.update(records.bookmarks.stored)
    if save and save.bookmark:
        game.left_at.setdefault(save.bookmark.id, save.bookmark)
    i18n.set_language(game.preferences.language or i18n.system_language())
    return game


def _first_game(save: Save | None) -> Game:
    """Lay the first board, with what the user had chosen before."""
    if save:
        look = save.record.look.plain().changed(view="board")
        game = Game(starters.welcome(), look, save.record.preferences)
    else:
        game = Game(starters.welcome(), Look(labels=True, trails=True))
    game.reframe(game.view.angles, glide=False)
    return game


def _resume(app: App, save: Save) -> None:
    unit = save.record.puzzle
    if unit and unit in app.course.units:
        app.course.begin(app.game, unit)
        exercises.show_list(app)
    else:
        words = _("Welcome back. This is where you left off.")
        app.notices.show(Notice(words, run=app.game.timeline.run))


def _open(app: App, options: StartOptions) -> None:
    opened, lesson = options.opened, options.lesson

    def begin() -> None:
        if options.file:
            opening.name_board_after(app, options.file)
        app.game.set_look(**options.look)
        if options.view:
            board.show_view(app, VIEWS[options.view], glide=False)
        if options.play:
            app.game.play()

    if isinstance(opened, Scene):
        app.perform(lambda: opening.show_scene(app, lambda: opened, then=begin))
        app.perform(lambda: app.opening.wait(_SCENE_SECONDS))
    else:
        if isinstance(opened, Save):
            opening.show_save(app, opened)
        elif opened:
            opening.show_opened(app, opened, "board")
        begin()
    if isinstance(lesson, Path):
        app.perform(lambda: opening.open_course_file(app, lesson))
    elif lesson:
        exercises.begin(app, lesson)


def _greet(app: App, save: Save | None, options: StartOptions) -> None:
    """Tell of any trouble with the save, or else give a word of help if nothing else is said."""
    trouble = app.records.resume.trouble
    try:
        app.front.check_shape(app.game.look.shape)
    except LifeError as error:
        app.game.set_look(shape="cube")
        app.notices.show_error(str(error))
    if trouble:
        app.notices.show_error(_(trouble))
    elif app.pupil and not os.path.isdir(app.pupil.classroom.folder):
        app.first_world = None
        words = _(
            "Your earlier work is safe in the class folder, but cannot be shown now. "
            "It will be there when you next start with the folder connected."
        )
        app.notices.show(Notice(words, lasting=True))
    if app.notices.current or options.lesson or app.game.exercise:
        return
    if save and save.record.drawing:
        offer = _("Show"), lambda: app.navigation.show("patterns", "boards")
        words = _("Your last drawing is kept in My boards.")
        app.notices.show(Notice(words, offer, lasting=True, run=app.game.timeline.run))
    elif isinstance(options.opened, Opened) and not save:
        app.notices.show(Notice(_(HOW_TO_LOOK), lasting=True, world=app.game.world))
