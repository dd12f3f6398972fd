"""Reads opening hours and closed days, and tells whether the exhibition is open."""

import contextlib
import datetime
import re
import unicodedata
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from life3d.i18n import _

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
_ENGLISH_DAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
_JAPANESE_DAYS = "月火水木金土日"


def _day(given: object) -> object:
    """Read a weekday or a date, in any of the usual English and Japanese spellings."""
    if type(given) is datetime.date:
        return given
    for day, en, ja in zip(WEEKDAYS, _ENGLISH_DAYS, _JAPANESE_DAYS, strict=True):
        if re.fullmatch(f"{day}|{en}|{ja}(曜日?)?", str(given), re.IGNORECASE):
            return day
    if date := re.fullmatch(r"(\d{4})[-/年](\d\d?)[-/月](\d\d?)日?", str(given)):
        with contextlib.suppress(ValueError):
            return datetime.date(*map(int, date.groups()))
    message = _("should be a date that exists, such as 2031-01-01, or one of {days}")
    raise ValueError(message.format(days=", ".join(f'"{day}"' for day in WEEKDAYS)))


Day = Annotated[Weekday | datetime.date, BeforeValidator(_day)]


def _minutes(hours: str) -> tuple[int, int]:
    time = r" *([01]?\d|2[0-4]):([0-5]\d) *"
    found = re.fullmatch(f"{time}[-‐–—―−ー~〜]{time}", unicodedata.normalize("NFKC", hours))
    if not found:
        raise ValueError(_('should be like "09:30-17:00"'))
    hour, minute, last_hour, last_minute = map(int, found.groups())
    return 60 * hour + minute, 60 * last_hour + last_minute


def _readable(hours: object) -> object:
    """Take one span for every day, or a table that gives the span of each day that is open."""
    if not isinstance(hours, dict):
        _minutes(str(hours))
        return hours
    for span in hours.values():
        _minutes(str(span))
    days = {_day(day): span for day, span in hours.items()}
    if not days.keys() <= set(WEEKDAYS):
        raise ValueError(_("should have days of the week as its keys"))
    return days


Hours = Annotated[str | dict[Weekday, str], BeforeValidator(_readable)]


def hours_on(weekday: Weekday, hours: Hours | None) -> str | None:
    return hours.get(weekday) if isinstance(hours, dict) else hours or "0:00-24:00"


def is_open(now: datetime.datetime, hours: Hours | None, closed: list[Day]) -> bool:
    """Tell whether it is open. Hours that pass midnight belong to the day on which they begin."""
    for days_ago in (0, 1):
        day = now.date() - datetime.timedelta(days_ago)
        weekday = WEEKDAYS[day.weekday()]
        if (span := hours_on(weekday, hours)) and day not in closed and weekday not in closed:
            opens, closes = _minutes(span)
            minutes = 1440 * days_ago + 60 * now.hour + now.minute
            if 0 <= minutes - opens < ((closes - opens) % 1440 or 1440):
                return True
    return False
