"""Reads opening hours and closed days, and tells whether the exhibition is open."""

import contextlib
import datetime
import re
import unicodedata
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator

from life3d.i18n import _

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_ENGLISH_DAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
_JAPANESE_DAYS = "月火水木金土日"


def _day(given: object) -> object:
    """Read a weekday or a date, in any of the usual English and Japanese spellings."""
    if type(given) is datetime.date:
        return given
    for day, en, ja in zip(get_args(Weekday), _ENGLISH_DAYS, _JAPANESE_DAYS, strict=True):
        if re.fullmatch(f"{day}|{en}|{ja}(曜日?)?", str(given), re.IGNORECASE):
            return day
    if date := re.fullmatch(r"(\d{4})[-/年](\d\d?)[-/月](\d\d?)日?", str(given)):
        with contextlib.suppress(ValueError):
            return datetime.date(*map(int, date.groups()))
    message = _("should be a date that exists, such as 2031-01-01, or one of {days}")
    raise ValueError(message.format(days=", ".join(f'"{day}"' for day in get_args(Weekday))))


Day = Annotated[Weekday | datetime.date, BeforeValidator(_day)]


def _minutes(hours: str) -> tuple[int, int]:
    time = r" *([01]?\d|2[0-4]):([0-5]\d) *"
    found = re.fullmatch(f"{time}[-‐–—―−ー~〜]{time}", unicodedata.normalize("NFKC", hours))
    if not found:
        raise ValueError(_('should be like "09:30-17:00"'))
    hour, minute, last_hour, last_minute = map(int, found.groups())
    return 60 * hour + minute, 60 * last_hour + last_minute


def _readable(hours: str) -> str:
    _minutes(hours)
    return hours


Hours = Annotated[str, AfterValidator(_readable)]


def is_open(now: datetime.datetime, hours: str | None, closed: list[Day]) -> bool:
    """Tell whether it is open. Hours that pass midnight belong to the day on which they begin."""
    opens, closes = _minutes(hours or "0:00-24:00")
    since_opening = now - datetime.timedelta(minutes=opens)
    day = since_opening.date()
    minutes = 60 * since_opening.hour + since_opening.minute
    is_closed = day in closed or get_args(Weekday)[day.weekday()] in closed
    return not is_closed and minutes < ((closes - opens) % 1440 or 1440)
