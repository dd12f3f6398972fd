"""One visit to the page: it starts the app, and hands it whatever the page reports."""

import contextlib
import gc
import json
import string
import traceback
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from life3d.app.commands import clipboard, links
from life3d.app.controls import Button
from life3d.app.event_loop import EventLoop
from life3d.app.input.gestures import Touch
from life3d.app.keys import BY_KEY, press_key
from life3d.app.start import StartOptions, start_app
from life3d.errors import LifeError
from life3d.formats import limits
from life3d.i18n import N_, _, set_language, system_language
from life3d.learn.classroom.classroom import Classroom
from life3d.web.worker.class_visit import CLASS_KEYS, ClassVisit
from life3d.web.worker.controls import effect_of
from life3d.web.worker.front import BROWSERS_KEYS, PageFront
from life3d.web.worker.messages import Json, Post, send
from life3d.web.worker.panel import PanelSender
from life3d.web.worker.picture import Picture

_OPENING_SECONDS = 1.5  # a link that takes longer goes on opening while the page is shown
_TEACHERS_FILES = Path("/teacher")
_STORAGE_FAILURES = {
    "": "",
    "refused": N_("This browser does not keep your work. Save it as a file before you leave."),
    "full": N_("This browser has no room for your work. Save it as a file before you leave."),
}


class Session:
    def __init__(self, post: Post, visit_json: str) -> None:
        """The visit tells of the device and the address; see `Visit` in protocol.ts."""
        visit = self._visit = json.loads(visit_json)
        limits.use_page_limits()
        self._post, self._front = post, PageFront(post, visit["address"], self._ask_for_pupil)
        self.handled = 0  # the number of the last input
        self._class: ClassVisit | None = None
        self._size: Json = {"type": "resize", **visit["size"]}
        keys, trouble = links.keys_of(visit["fragment"]), ""
        try:
            set_language(system_language())
            self._class = ClassVisit.of(keys, post, self._start_again)
        except LifeError as error:
            trouble = str(error)
        # What else the link asks for waits until the pupil has given their name.
        self._link = urlencode({key: keys[key] for key in keys.keys() - CLASS_KEYS})
        self._link = self._link if keys.keys() & CLASS_KEYS else visit["fragment"]
        is_exhibit = visit["isFramed"] and bool(keys.keys() & ({*links.SUBJECTS} - {"lesson"}))
        self._start(is_exhibit=is_exhibit and not self._class)
        if trouble:
            self.app.notices.show_error(trouble)
        known = sorted({*BY_KEY, *string.digits} - BROWSERS_KEYS)
        send(post, "start", keys=known, mostBytes=limits.MAX_FILE_BYTES)
        gc.freeze()  # or each collection would walk through every library
        gc.enable()

    def _start(self, *, is_exhibit: bool = False) -> None:
        """An exhibit is the picture alone, as in a blog."""
        visit, pupil = self._visit, self._class.pupil if self._class else None
        is_waiting = self._class is not None and pupil is None
        has_files = _TEACHERS_FILES.is_dir()
        options = StartOptions(
            saving=not (is_exhibit or is_waiting),
            fresh=is_exhibit or is_waiting,
            pupil=pupil,
            classroom=Classroom(_TEACHERS_FILES) if has_files else None,
        )
        self.app = app = start_app(self._front, EventLoop(), options)
        self.picture = Picture(app, self._show_picture)
        self.panel = PanelSender(app, self._post, by_touch=visit["byTouch"])
        self._front.on_redraw, self._front.on_refresh = self.picture.redraw, self.panel.refresh
        if visit["isStill"]:
            app.game.prefer(reduced_motion=True)
        if is_exhibit:
            app.presentation.turn(True)
        if is_exhibit or "drawing" in links.keys_of(self._link):
            self.picture.turns_by_itself = not app.game.preferences.reduced_motion
        self._take(self._size)
        if self._class:
            self._class.attach(app, self.panel.pages.learn.look)
        if self._link and not is_waiting:
            self._open_first_link()
        self.panel.refresh_now()

    def _open_first_link(self) -> None:
        app, fragment, self._link = self.app, self._link, ""
        if not (self._visit["isReload"] and app.first_world is None):
            with self._reporting_faults():
                self._take({"type": "link", "fragment": fragment})
                app.perform(lambda: app.opening.wait(_OPENING_SECONDS))

    def _start_again(self) -> None:
        self.app.save_all()
        self.app.loop.close()
        self._start()

    def _ask_for_pupil(self) -> None:
        if self._class:
            self._class.become("")

    @property
    def is_at_rest(self) -> bool:
        is_working = self.app.is_busy or self.app.game.playing
        return not (is_working or self.picture.is_moving or self.panel.is_stale)

    def turn(self, inputs_json: str) -> float | None:
        """Take the inputs and do one timer's work. Return the seconds until there is more."""
        before = self.app.game.preferences, self.app.game.playing
        for message in json.loads(inputs_json):
            self.handled = max(self.handled, message["number"])
            with self._reporting_faults():
                self._take(message)
        with self._reporting_faults():
            self.app.loop.turn()
        game = self.app.game
        if (game.preferences, game.playing) != before:  # as when a puzzle has just been solved
            self._answer_at_once()
        return self.app.loop.delay

    @contextlib.contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            traceback.print_exc()
            words = _("Something went wrong inside life3d. Your board is kept.")
            self.app.notices.show_error(words)

    def _take(self, message: Json) -> None:
        app = self.app
        match message:
            case {"type": "drawn", "seconds": seconds}:
                self.picture.note_drawn(seconds)
            case {"type": "resize", "width": width, "height": height, "pixelRatio": ratio}:
                self._size = message
                app.viewer.rig.resize(max(1, width), max(1, height))
                self.picture.pixel_ratio = ratio
                self.picture.redraw()
            case {"type": "covered", "boxes": boxes}:
                app.viewer.covered = tuple(map(tuple, boxes))
                self.picture.redraw()
            case {"type": "refused shader"}:
                if not self.picture.give_up_voxels():
                    send(self._post, "trouble", trouble="browser")
            case {"type": "stored", "failure": failure}:
                app.storage_failure = _(_STORAGE_FAILURES[failure])
                self.panel.refresh()
            case {"type": "reply", "status": status, "text": text} if (
                self._class and self._class.server
            ):
                self._class.server.take_reply(status, text)
                self.panel.refresh()
            case {"type": "hidden"}:
                app.autosave.save_now()
            case {"type": "shown" | "loaded"}:  # another tab may have added boards
                self.panel.refresh()
            case {"type": "touch" | "wheel" | "cancel" | "leave"}:
                self._take_pointer(message)
            case _:
                self._take_command(message)
                self._answer_at_once()

    def _take_pointer(self, message: Json) -> None:
        gestures = self.app.gestures
        self.app.presentation.wake_bar()
        match message:
            case {"type": "touch", "finger": finger, "act": act, "pixel": [x, y]}:
                gestures.touch(Touch(finger, act, (x, y), message["button"], message["shifted"]))
                if act == "hover":
                    return
                if act == "lift":
                    self._answer_at_once()
            case {"type": "wheel", "notches": notches, "pixel": [x, y]}:
                gestures.wheel(notches, (x, y))
            case {"type": "cancel"}:
                gestures.cancel()
            case _:
                gestures.target.hover(None)
                return
        self.picture.turns_by_itself = False
        self.picture.redraw()  # the page goes by its own guess of the camera until then

    def _take_command(self, message: Json) -> None:
        app = self.app
        match message:
            case {"type": "key", "key": key, "inView": in_view, "isRepeat": is_repeat}:
                press_key(app, key, in_view=in_view, is_repeat=is_repeat)
            case {"type": "use", "path": path, "act": act}:
                self._use(path, act, message.get("value"))
            case {"type": "answer", "text": text}:
                app.request(partial(self._front.take_answer, text))
            case {"type": "paste", "text": text}:
                app.request(lambda: clipboard.paste(app, text))
            case {"type": "drop", "path": path}:
                app.request(lambda: clipboard.open_dropped(app, Path(path)))
            case {"type": "link", "fragment": text} if links.keys_of(text).keys() & CLASS_KEYS:
                send(self._post, "reload")
            case {"type": "link", "fragment": fragment}:
                app.first_world = None
                app.notices.dismiss()
                app.perform(lambda: links.open_link(app, fragment))
            case {"type": "presenting", "isOn": is_on}:
                app.perform(lambda: app.presentation.turn(is_on))

    def _use(self, path: str, act: str, value: object) -> None:
        app, control = self.app, self.panel.controls.find(path)
        if control is None:  # it has gone since the page last heard
            return
        app.presentation.wake_bar()
        effect = effect_of(control, act, value)

        def enter() -> None:
            effect()
            send(self._post, "entered", label=control.label)

        if control.why_disabled:
            app.notices.tell(control.why_disabled)
        elif isinstance(control, Button) and control.is_urgent:
            app.perform(effect)
        else:
            app.request(enter if act == "enter" else effect)

    def _answer_at_once(self) -> None:
        """A tab can be closed at any moment, and gives no time to save then."""
        self.panel.refresh_now()
        self.app.autosave.save_soon()

    def _show_picture(self, picture: Json) -> None:
        send(self._post, "picture", handled=self.handled, **picture)
        self.app.note_frame()
        self.panel.send_cards()
