"""A field's value as a person types it, in a cell or on the command line."""

import re
import unicodedata
from datetime import date, time

from extraction.dates import Context
from extraction.doubts import Doubt
from extraction.wording import letters
from storage.areas.gazetteer import NOWHERE, area_named
from storage.corrections.fields import Values
from storage.feeds.wording import as_link, plain
from storage.importing.day_column import DayColumn
from storage.importing.limits import YEARS
from storage.importing.particulars import STATUS_BY_WORD
from storage.importing.results import RowError, quoted
from storage.importing.schedules import times_in
from storage.japanese import STATUS_WORDS
from storage.kinds import KINDS
from storage.sightings import YEAR

_STATUSES = {
    **{word: status for status, japanese in STATUS_WORDS.items() for word in (status, japanese)},
    **{word: status.value for word, status in STATUS_BY_WORD.items()},
}
_EXCEL_ERROR = re.compile(r"#{3,}|#(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|SPILL!)")
# A page's 4月31日 is read as some day in April. From an editor it is a slip.
_EXACT_DAY = re.compile(r"\d[/／-]\d|\d日(?!.*(?:頃|ごろ|前後))")
_NO_HOURS = ("", "終日", "未定", "なし")
_UNTIL = re.compile("[~〜–—−ー-]|から")
_LATE_HOUR = re.compile(r"(?<![\d:.時])(?:2[4-9]|30)(?:\s?[:.時]|(?:\d\d)?$)")
# 30時 is the latest that anyone writes.
_END_OF_NIGHT = time(7)


def read_value(field: str, text: str, near: date, prefecture: str | None, column: DayColumn | None = None) -> Values:
    """A day with no year is taken to be `near` the one that it replaces. Raises RowError."""
    text = plain(text)
    if _EXCEL_ERROR.fullmatch(text):
        raise RowError(f"{quoted(text)} is an error of Excel's")
    if "\ufffd" in text:
        raise RowError("it is garbled; save the file again as CSV UTF-8")
    if not text and field in ("name", "days", "status"):
        raise RowError("it cannot be empty")
    match field:
        case "days":
            return _days(text, near, column or DayColumn([text], near))
        case "time":
            return _time(text)
        case "municipality":
            return _municipality("".join(text.split()), prefecture)
        case "status" if letters(text) not in _STATUSES:
            raise RowError(f"{quoted(text)} is not one of {', '.join(STATUS_WORDS.values())}")
        case "status":
            return {field: _STATUSES[letters(text)]}
        case "kind" if text not in ("event", *KINDS):
            raise RowError(f"{quoted(text)} is not one of event, {', '.join(KINDS)}")
        case "kind":
            return {field: None if text == "event" else text}
        case "url" if text and not as_link(text):
            raise RowError(f"{quoted(text)} is not a web address")
    return {field: text or None}


def _days(text: str, near: date, column: DayColumn) -> Values:
    words = text.removeprefix("「").removesuffix("」")
    schedule = column.read(words, Context(), near)
    if not schedule or (Doubt.VAGUE_DAY in schedule.doubts and _EXACT_DAY.search(words)):
        raise RowError(f"{quoted(text)} is not a day")
    sessions = [] if schedule.rrule else schedule.spell_out(near, near)
    if len(sessions) != 1:
        raise RowError(f"{quoted(text)} is not one day or one run of days; give the others rows of their own")
    [session] = sessions
    if Doubt.WRONG_WEEKDAY in schedule.doubts:
        raise RowError(f"the weekday in {quoted(text)} does not fit the day")
    if session.start_time or session.end_time:
        raise RowError(f"{quoted(text)} has hours, which belong under 時間")
    first = session.first or min(near, session.last or near)
    last = session.last or first + YEAR
    if first.year not in YEARS or last.year not in YEARS:
        raise RowError(f"{quoted(text)} is not between {YEARS[0]} and {YEARS[-1]}")
    if Doubt.DOUBTFUL_YEAR in schedule.doubts:
        raise RowError(f"the year of {quoted(text)} is not sure; write it out")
    is_vague = not {Doubt.VAGUE_DAY, Doubt.TENTATIVE}.isdisjoint(schedule.doubts)
    return {
        "first_day": first,
        "last_day": last,
        "open_start": session.first is None,
        "open_end": session.last is None,
        "when": words if is_vague else None,
        "in_page_words": is_vague,
    }


def _time(text: str) -> Values:
    hours = [(None, None)] if letters(text) in _NO_HOURS else times_in(text)
    if len(hours) != 1:
        raise RowError(f"{quoted(text)} is not one time, such as 10:00 or 10:00～12:00")
    start, end = hours[0]
    opening = _UNTIL.split(unicodedata.normalize("NFKC", text))[0].strip()
    # Days and time are corrected and undone apart, so a time that implied a day could leave the wrong one behind.
    if start is not None and ("翌" in opening or (start < _END_OF_NIGHT and _LATE_HOUR.search(opening))):
        raise RowError(f"{quoted(text)} starts after midnight; give the next day, and {start.hour}:{start:%M}")
    return {"start_time": start, "end_time": end}


def _municipality(name: str, prefecture: str | None) -> Values:
    """The event's own prefecture is tried first. 倉敷 means 倉敷市."""
    area = NOWHERE
    if name:
        readings = (area_named(within, name + kind) for within in (prefecture, None) for kind in ("", *"市区町村"))
        area = next((each for each in readings if each.code), area_named(prefecture, name))
    return {
        "prefecture": area.prefecture or prefecture,
        "municipality": area.municipality,
        "municipality_code": area.code,
        "is_area_assumed": False,
    }
