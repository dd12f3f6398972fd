"""Cards that tell the user something: a notice, unsaved work, a discovery, or a welcome."""

from life3d.app.app import App
from life3d.app.buttons import action_button, picture_of
from life3d.app.commands import exercises
from life3d.app.controls import Button, Card, Control, Picture, Row, Text, shortened
from life3d.app.start import HOW_TO_LOOK
from life3d.i18n import _
from life3d.learn.course import FIRST_LESSON
from life3d.views.colours.theme import theme_of

_LONGEST_NOTICE = 700  # letters


def notice_card(app: App) -> Card | None:
    notice = app.notices.current
    if notice is None:
        return None
    parts: list[Control] = [Text(shortened(notice.text, _LONGEST_NOTICE))]
    if notice.offer:
        parts.append(Button(notice.offer[0], app.notices.accept, style="offer", id="offer"))
    parts.append(Button(_("Close"), app.notices.dismiss, "close", "icon"))
    return Card("notice", "bottom", [Row(*parts, id="notice")], is_error=notice.error)


def unsaved_card(app: App) -> Card | None:
    """The sign that stays while any work is not saved."""
    words = "\n".join(app.unsaved)
    if not words and app.autosave.is_sending:
        words = _(
            "The class folder cannot be reached. "
            "Your work is kept on this computer, and will be sent when it is back."
        )
    if not words and app.is_cut_off:
        words = _("No connection to your teacher. Just go on.")
    parts: list[Control] = [Text(words)]
    if app.storage_failure:
        parts.append(action_button(app, "hand-in" if app.pupil else "save-work", "offer"))
    if app.writer.failures:
        parts.append(Button(_("Close"), app.writer.failures.clear, "close", "icon"))
    return Card("unsaved", "top-left", [Row(*parts, id="sign")], is_error=True) if words else None


def discovery_card(app: App) -> Card | None:
    if not app.discoverer.news:
        return None
    entry = app.discoverer.news[0]
    picture = Picture(str(entry.name), picture_of(entry.id, theme_of(app.game).ghost), id="found")
    words = _("★ Discovered: {name}!\nIt is now marked in the catalog.").format(name=entry.name)
    return Card("discovery", "top-left", [Row(picture, Text(words))])


def welcome_card(app: App) -> Card | None:
    """A new user's choice. It goes by itself when the board is changed."""
    if app.first_world is None or app.share:
        return None

    def play_freely() -> None:
        app.first_world = None
        app.notices.tell(_(HOW_TO_LOOK))

    first = app.course.next_for_today(app.game.preferences) if app.classroom else None
    first = first or FIRST_LESSON
    question = Text(_("New to the Game of Life? Learn it in five minutes."), "title")
    if first != FIRST_LESSON:
        question.label = _("Today begins with: {title}").format(title=app.course.units[first].title)
    start = Button(_("Start here"), lambda: exercises.begin(app, first), "school-outline", "large")
    return Card(
        "welcome",
        "bottom",
        [question, Row(start, Button(_("Free play"), play_freely, style="narrow"))],
    )
