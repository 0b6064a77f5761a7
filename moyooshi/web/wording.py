"""The words and marks that templates give to days and events."""

from datetime import date
from functools import cache
from itertools import groupby

import holidays

from moyooshi.web.question import Question
from storage.feeds.wording import as_link, days_of, plain
from storage.japanese import STATUS_WORDS, word_day, word_days, word_times
from storage.models import Event
from storage.queries import LONG_RUN_DAYS

__all__ = ["STATUS_WORDS", "as_link", "days_of", "word_day", "word_times"]

WEEKDAYS = "月火水木金土日"


def holiday_on(day: date) -> str | None:
    return _holidays_of(day.year).get(day)


def colour_of(day: date) -> str:
    """As Japanese calendars print them: Sundays and holidays red, Saturdays blue."""
    return "red" if day.weekday() == 6 or holiday_on(day) else "blue" if day.weekday() == 5 else "plain"


def name_of(event: Event) -> str:
    """Without the 【中止】 that the page's own badge repeats."""
    return plain(event.name.removeprefix(f"【{STATUS_WORDS[event.status]}】") or event.name)


def is_under_way(event: Event, day: date | None) -> bool:
    """A long run that began before this day."""
    return day is not None and event.first_day < day and event.day_count > LONG_RUN_DAYS


def sections(events: list[Event], since: date | None) -> list[tuple[bool, list[Event]]]:
    """A page's events, with the long runs under way apart."""
    return [(apart, list(part)) for apart, part in groupby(events, lambda event: is_under_way(event, since))]


def heading_of(question: Question) -> str:
    if question.since or question.until:
        return f"{word_days(question.since, question.until)}の催し"
    return {"today": "今日の催し", "weekend": "今週末の催し", "": "これからの催し"}[question.when]


def window_of(question: Question) -> str:
    """The days that 今日 or 今週末 stands for."""
    return word_days(question.wanted.since, question.wanted.until) if question.when else ""


@cache
def _holidays_of(year: int) -> dict[date, str]:
    return dict(holidays.country_holidays("JP", years=year, language="ja"))
