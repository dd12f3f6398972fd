"""The desk's part for watching: who is where, how the class answered, and the wall of towers."""

import time
from functools import partial

from life3d.app.app import App
from life3d.app.controls import (
    Button,
    Chart,
    CheckBox,
    Column,
    Control,
    ProgressBar,
    Row,
    Space,
    Table,
    Text,
    in_rows,
    menu_of,
    segments,
)
from life3d.app.plots.experiment import scatter_plot
from life3d.formats.about import printable
from life3d.game.task_record import Answer
from life3d.i18n import _, ngettext
from life3d.learn.classroom.classroom import Pupil
from life3d.learn.classroom.report import Question, current_task, is_stuck
from life3d.learn.classroom.results import outcome
from life3d.learn.classroom.seats import free_seat, is_cut_off
from life3d.views.colours.theme import theme_of
from life3d.window.desk.open_class import OpenClass
from life3d.window.desk.wall import Wall

_PLOTS_ACROSS = 2


class LivePart:
    def __init__(self, app: App, open_class: OpenClass) -> None:
        self._app, self._class = app, open_class
        self.wall = Wall(app)
        self._shown = "pupils"
        self._marked = ""  # a pupil's id
        self._question: Question | None = None

    def controls(self) -> list[Control]:
        labels = {"pupils": _("Pupils"), "answers": _("Replies"), "towers": _("Gallery")}
        controls: list[Control] = [Row(*segments(labels, self._shown, self.show))]
        if self._shown == "towers":
            return [*controls, CheckBox(_("Show names"), self.wall.shows_names, self._show_names)]
        return [*controls, *(self._seat_controls() if self._shown == "pupils" else [])]

    def sheet(self) -> list[Control]:
        pupils = self._class.report.pupils
        if self._shown == "towers":
            return self.wall.sheet(pupils)
        if self._shown == "answers":
            return self._answers()
        now, ids = time.time(), [pupil.id for pupil in pupils]
        tasks = enumerate(map(current_task, pupils))
        stuck = [
            row
            for row, task in tasks
            if task and is_stuck(task[1], now) and not is_cut_off(pupils[row].folder)
        ]
        words = _("Pupils: {all} · Have come: {came} · Stuck: {stuck}")
        came = sum(bool(pupil.written) for pupil in pupils)
        table = Table(
            _("Pupils"),
            [_("Name"), _("Working on"), _("Card"), _("State"), _("Today's list"), _("Seat")],
            [self._row(pupil, now, row in stuck) for row, pupil in enumerate(pupils)],
            warned=stuck,
            marked=ids.index(self._marked) if self._marked in ids else None,
            mark=lambda row: self._mark(ids[row]),
        )
        return [Text(words.format(all=len(pupils), came=came, stuck=len(stuck)), "sentence"), table]

    def _row(self, pupil: Pupil, now: float, is_stuck: bool) -> list[str]:
        report, done = self._class.report, pupil.earlier
        today = report.course.today
        finished = f"{len({*today} & {*done.solved, *done.copied})} / {len(today)}" if today else ""
        seat = _("not connected") if is_cut_off(pupil.folder) else _("taken")
        seat = seat if pupil.seat.devices else _("free")
        if (task := current_task(pupil)) is None:
            state = _("nothing yet") if pupil.written else _("did not come")
            return [printable(pupil.name), "", "", state, finished, seat]
        id, record = task
        state = outcome(report, done, id)
        if is_stuck:
            minutes = int(now - record.since) // 60
            words = (
                _("Stuck: {misses} wrong") if record.misses > minutes else _("Stuck: {minutes} min")
            )
            state = words.format(minutes=minutes, misses=record.misses)
        card = " / ".join(map(str, report.place(id, record.step) or ()))
        return [printable(pupil.name), report.title(id), card, state, finished, seat]

    def _answers(self) -> list[Control]:
        """No name is shown, so that this can be projected."""
        report = self._class.report
        questions = [question for id in report.tasks for question in report.questions(id)]
        if not questions:
            return [Text(_("Nobody has answered a question yet."), "sentence")]
        question = self._question if self._question in questions else questions[0]
        labels = {each: f"{report.title(each.task)} {report.wording(each)}" for each in questions}
        tally = report.tally(question)
        total = sum(count for _words, count in tally)
        words = _("First answers: {count} of {all} pupils").format(
            count=total, all=len(report.pupils)
        )
        return [
            menu_of(_("Question"), labels, question, self._choose),
            Text(report.wording(question), "sentence"),
            Text(words, "muted"),
            *(self._plots(question) or (_line(answer, count, total) for answer, count in tally)),
        ]

    def _plots(self, question: Question) -> list[Control]:
        """Each pupil's plot of an experiment, with any sentences that they changed."""
        theme, tiles = theme_of(self._app.game), []
        for pupil in self._class.report.pupils:
            if (answer := question.answer_of(pupil)) and answer.plot:
                name = printable(pupil.name) if self.wall.shows_names else ""
                plot = partial(scatter_plot, answer.plot, theme)
                words = Text(printable(str(answer)), "muted")
                tiles.append(
                    Column(
                        Text(name, "key"),
                        Chart(_("Plot of the experiment"), answer.at, plot),
                        words,
                        Space(),
                        id=pupil.id,
                    )
                )
        names = CheckBox(_("Show names"), self.wall.shows_names, self._show_names)
        return [names, *in_rows(tiles, _PLOTS_ACROSS)] if tiles else []

    def _seat_controls(self) -> list[Control]:
        pupil = next((each for each in self._class.report.pupils if each.id == self._marked), None)
        if pupil is None:
            return [Text(_("Click a pupil to see their code, or to free their seat."), "muted")]

        def free() -> None:
            free_seat(pupil.folder)
            self._class.read_now()

        def clear() -> None:
            pupil.classroom.set_aside(pupil.folder)
            self._class.read_now()

        clearing = Button(_("Free it, and remove the work"), clear, "account-remove-outline")
        if not (pupil.written or pupil.seat.devices):
            clearing.why_disabled = _("No device has taken this seat.")
        button = Button(_("Free the seat"), free, "lock-open-variant-outline")
        if not pupil.seat.devices:
            button.why_disabled = _("No device has taken this seat.")
        return [
            Text(printable(pupil.name), "title"),
            Text(_("Code: {code}").format(code=pupil.classroom.plan.code_for(pupil.id))),
            button,
            Text(
                _("The next device to pick this name then gets it, with the work so far."), "muted"
            ),
            clearing,
            Text(
                _("For a name that was picked by mistake. The work goes to the folder “removed”."),
                "muted",
            ),
        ]

    def show(self, shown: str) -> None:
        self._shown = shown

    def _show_names(self, is_on: bool) -> None:
        self.wall.shows_names = is_on

    def _mark(self, id: str) -> None:
        self._marked = id

    def _choose(self, question: Question) -> None:
        self._question = question


def _line(answer: Answer, count: int, total: int) -> Control:
    words = printable(str(answer))
    if answer.is_right is None and count == 1:
        return Text(f"· {words}", "sentence")
    if answer.is_right is not None:
        verdict = _("Right") if answer.is_right else _("Wrong")
        words = (
            _("“{answer}” ({verdict})").format(answer=words, verdict=verdict) if words else verdict
        )
    pupils = ngettext("{count} pupil", "{count} pupils", count).format(count=count)
    return Row(Text(words, "sentence"), ProgressBar("", count / total, pupils))
