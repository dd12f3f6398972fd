"""Keeps a pupil's work in step with the teacher's server. The browser's own copy comes first."""

import json
from collections.abc import Callable
from pathlib import Path

from life3d.app.app import App
from life3d.app.event_loop import Timer
from life3d.formats.link_text import record_in
from life3d.home import write_with_folders
from life3d.i18n import N_, _
from life3d.learn.classroom.classroom import Classroom, Pupil, UnknownNameError, id_of
from life3d.learn.classroom.material import Material, lay_out
from life3d.learn.classroom.seats import SeatTakenError, WrongCodeError, device_key
from life3d.web.exchange import Checksums, Reply, Request, changes_in, checksums_after, take_changes
from life3d.web.worker.messages import Post, send

_INTERVAL = 2  # seconds between two looks for new work
_QUIET_ROUNDS = 3  # after which the server is asked for news even with nothing to send
_REFUSALS = {"taken": SeatTakenError, "code": WrongCodeError, "name": UnknownNameError}
_TROUBLES = {
    "link": N_("This is not the link of the class that is running. Ask your teacher for it."),
    "often": N_("That was too many tries. Wait a minute."),
    "large": N_("There is no more room for your work on the teacher's computer."),
}
_NO_ANSWER = N_("Your teacher's computer does not answer. Check the Wi-Fi, or ask your teacher.")


class ServerLink:
    """One request is under way at a time."""

    def __init__(
        self, post: Post, secret: str, folder: Path, become: Callable[[str], None]
    ) -> None:
        self._post, self._secret, self._folder, self._become = post, secret, folder, become
        self.roster: list[str] | None = None  # until the server has answered
        self.wanted = self._code = ""  # the name that the pupil has picked
        self.needs_code = False
        self.trouble = ""
        self._stamp = ""
        self._is_seated = self._is_picking = False
        self._asked: tuple[str, Request] | None = None
        self._unanswered: tuple[str, Request] | None = None
        self._quiet_rounds = 0

    def attach(self, app: App, on_material: Callable[[], None]) -> None:
        self._app, self._on_material = app, on_material
        self._earlier_pupils = Classroom(self._folder).pupils()  # whose work may still be unsent
        self._timer = Timer(app.loop, self._ask)
        self._timer.start(0)

    def ask_for_seat(self, name: str) -> None:
        self.wanted, self._code, self._is_picking = name, "", True
        self._timer.start(0)

    def give_code(self, code: str) -> None:
        self._code, self._is_picking = code, True
        self._timer.start(0)

    def give_up(self) -> None:
        self.needs_code, self.trouble = False, ""

    def _ask(self) -> None:
        self._timer.start(_INTERVAL)
        if self._asked is None and (asked := self._unanswered or self._next_request()):
            self._asked, self._quiet_rounds = asked, 0
            send(self._post, "fetch", path=f"api/{asked[0]}", body=asked[1].model_dump_json())

    def _next_request(self) -> tuple[str, Request] | None:
        pupil, request = self._app.pupil, Request(secret=self._secret, device=device_key())
        self._quiet_rounds += 1
        is_time = self._quiet_rounds > _QUIET_ROUNDS or self._app.is_cut_off
        if not self._stamp:
            return "class", request
        if self._is_picking:
            return "seat", request.changed(name=self.wanted, code=self._code, may_take=True)
        if pupil and not self._is_seated:
            return "seat", request.changed(name=pupil.name)
        for each in filter(None, [pupil, *self._earlier_pupils]):
            if files := changes_in(each.home, _known_to_server(each)):
                return "work", request.changed(name=each.name, files=files)
        self._earlier_pupils = []
        if not is_time:
            return None
        return ("work", request.changed(name=pupil.name)) if pupil else ("class", request)

    def take_reply(self, status: int, text: str) -> None:
        """A status of 0 means that there was no answer."""
        assert self._asked
        (kind, request), self._asked = self._asked, None
        # It may have arrived. Newer work sent in its place would look like another device's.
        self._unanswered = (kind, request) if kind == "work" and not status else None
        self._is_picking &= not request.may_take
        is_of_another = kind == "work" and request.name != getattr(self._app.pupil, "name", "")
        if is_of_another and status not in (0, 200):  # it waits here until they have a seat again
            self._earlier_pupils = [p for p in self._earlier_pupils if p.name != request.name]
            return
        self._app.is_cut_off = status != 200 and self._app.pupil is not None
        if status != 200:
            self._take_refusal(text)
            return
        reply = Reply.model_validate_json(text)
        if not self.needs_code:
            self.trouble = ""
        if kind == "class":
            self._take_class(reply)
        elif kind == "seat":
            self._take_seat(reply, is_picked=request.may_take)
        else:
            pupil = self._pupil(request.name)
            _note_known(pupil, checksums_after(_known_to_server(pupil), request.files))
        if reply.stamp != self._stamp:
            self._stamp = ""

    def _take_refusal(self, reason: str) -> None:
        if reason == "taken" and self._app.pupil:  # the teacher has freed the seat
            self._is_seated = False
            self._become("")
            return
        self.needs_code |= reason == "taken"
        self.trouble = (
            str(_REFUSALS[reason]())
            if reason in _REFUSALS
            else _(_TROUBLES.get(reason, _NO_ANSWER))
        )
        if reason == "large":
            self._app.notices.show_error(self.trouble)

    def _take_class(self, reply: Reply) -> None:
        if reply.stamp != self._stamp:
            lay_out(record_in(reply.material, Material), self._folder)
            self._on_material()
        self._stamp, self.roster = reply.stamp, reply.roster
        self._timer.start(0)

    def _take_seat(self, reply: Reply, *, is_picked: bool) -> None:
        """Take in what the pupil has done on other devices."""
        self._app.autosave.save_now()
        pupil = self._pupil(reply.name)
        known, theirs = _known_to_server(pupil), checksums_after({}, reply.files)
        changed = {
            name: file.changed(replaces=known.get(name))
            for name, file in reply.files.items()
            if theirs.get(name) != known.get(name)
        }
        has_news = take_changes(pupil.home, changed)
        _note_known(pupil, theirs)
        self._is_seated, self.needs_code, self.trouble = True, False, ""
        if has_news or is_picked:
            self._become(reply.name)

    def _pupil(self, name: str) -> Pupil:
        return Pupil(Classroom(self._folder), id_of(name), name)


def _known_to_server(pupil: Pupil) -> Checksums:
    path = pupil.folder / "sent.json"
    return json.loads(path.read_bytes())["checksums"] if path.exists() else {}


def _note_known(pupil: Pupil, checksums: Checksums) -> None:
    if checksums != _known_to_server(pupil):
        record = json.dumps({"version": 1, "checksums": checksums})
        write_with_folders(pupil.folder / "sent.json", record.encode())
