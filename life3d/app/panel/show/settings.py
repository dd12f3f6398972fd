"""The sheet of a show's settings: the museum's name, logo and colours, its visitors and hours."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.controls import (
    Button,
    CheckBox,
    Column,
    Control,
    Field,
    Row,
    Text,
    heading,
    in_rows,
    labelled,
    menu_of,
    shortened,
)
from life3d.errors import LifeError
from life3d.formats.toml.tables import Translations
from life3d.i18n import LANGUAGE_NAMES, N_, _, language
from life3d.playback.hours import WEEKDAYS, Weekday, hours_on
from life3d.playback.show_file import ShowFile

_DAYS = N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun")
_ALL_TOWERS = 100


def show_settings(app: App, show: ShowFile) -> list[Control]:
    kiosk = show.playlist.kiosk
    languages: dict[object, str] = {None: _("That of this computer")}
    languages |= LANGUAGE_NAMES.items()

    def field(key: str, label: str) -> Column:
        given = getattr(kiosk, key)

        def enter(typed: str) -> None:
            if isinstance(given, Translations) and typed.strip():  # the other language stays
                show.set(**{key: given.model_dump(exclude_none=True) | {language(): typed}})
            else:
                show.set(**{key: typed.strip() or None})

        return _row(app, show, label, str(given or ""), enter)

    def colour(key: str, label: str) -> Row:
        swatch = Text("█████", colour=getattr(kiosk, key), wraps=False)
        return Row(field(key, label), swatch)

    visitors = [
        CheckBox(_("Visitors can draw"), kiosk.interactive, lambda on: show.set(interactive=on)),
        CheckBox(
            _("Their towers stay in the garden for the day"),
            bool(kiosk.gallery),
            lambda on: show.set(gallery=_ALL_TOWERS * on),
        ),
        field("page_url", _("Address of the page")),
        Text(
            _("With an address, a QR code takes each tower home. “life3d site” makes the page."),
            "muted",
        ),
        field("pin", _("Staff PIN")),
    ]
    return [
        Text(_("Each change is saved at once, in {file}.").format(file=show.path), "muted"),
        heading(_("Your museum")),
        field("museum", _("Name")),
        field("credit", _("Credit line")),
        _logo(app, show),
        Row(colour("background", _("Background")), colour("accent", _("Letters and buttons"))),
        Row(
            labelled(
                menu_of(
                    _("Language"), languages, kiosk.language, lambda code: show.set(language=code)
                )
            ),
            CheckBox(
                _("Show the other language under it"),
                kiosk.both_languages,
                lambda on: show.set(both_languages=on),
            ),
        ),
        heading(_("Visitors")),
        *visitors,
        heading(_("Opening hours")),
        *_hours(app, show),
    ]


def _row(app: App, show: ShowFile, label: str, text: str, enter: Callable[[str], object]) -> Column:
    """A refusal stays under its field, since the curator has often moved on to the next."""

    def attempt(typed: str) -> None:
        show.refusals.pop(label, None)
        try:
            enter(typed)
        except LifeError as error:  # which names the file and its key
            reason = str(error).split(": ", 2)[-1]
            show.refusals[label] = f"“{shortened(typed, 24)}”: {reason}"
            raise LifeError(f"{label}: {reason}") from error
        app.notices.dismiss()

    field = labelled(Field(label, text, attempt, enters_on_leaving=True))
    return Column(field, Text(show.refusals.get(label, ""), "bad"))


def _logo(app: App, show: ShowFile) -> Row:
    def ask() -> None:
        filters = [f"{_('Pictures')} (*.png *.jpg *.jpeg *.gif *.webp)"]
        app.front.ask_for_file(_("Logo"), filters, lambda path: show.set(logo=show.name_of(path)))

    logo = show.playlist.kiosk.logo
    choose = Button(Path(logo).name if logo else _("Choose…"), ask, "image-outline", id="logo")
    remove = [Button(_("Remove"), partial(show.set, logo=None), "close", "icon")] if logo else []
    return Row(Text(_("Logo"), wraps=False), choose, *remove)


def _hours(app: App, show: ShowFile) -> list[Control]:
    kiosk = show.playlist.kiosk
    spans = {day: None if day in kiosk.closed else hours_on(day, kiosk.hours) for day in WEEKDAYS}

    def enter(days: tuple[Weekday, ...], typed: str) -> None:
        hours = spans | dict.fromkeys(
            days, "" if typed.strip().lower() == _("Closed").lower() else typed.strip()
        )
        dates = [each for each in kiosk.closed if each not in WEEKDAYS]
        show.set(hours={day: span for day, span in hours.items() if span}, closed=dates or None)

    usual = spans["mon"] if len(set(spans.values())) == 1 else ""
    rows = [_row(app, show, _("Every day"), usual or "", partial(enter, WEEKDAYS))]
    for day, name in zip(WEEKDAYS, _DAYS, strict=True):
        rows.append(_row(app, show, _(name), spans[day] or _("Closed"), partial(enter, (day,))))
    words = _("Write them like 09:30-17:00. Empty a day to close it: the screen then stays black.")
    return [Text(words, "muted"), *in_rows(rows, 2)]
