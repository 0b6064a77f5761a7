"""A year in a title, against the year that its date was given. Yearly plans are often only half brought up to date."""

from dataclasses import replace
from datetime import date

from extraction.dates import Context, Kind, Schedule, scan
from extraction.doubts import Doubt
from extraction.step6_complete.stated_periods import bare_year, has_several_years
from extraction.step6_complete.timing import Timing

# A year further off than this is the event's subject, as in 「1964東京五輪展」.
_YEARS_BEHIND, _YEARS_AHEAD = 2, 1


class StaleRows:
    """Reads one list from the top. Below a row left over from an earlier year, no bare date is sure of its year."""

    def __init__(self, as_of: date) -> None:
        self._as_of = as_of
        self._has_seen_one = False

    def checked(self, timing: Timing, title: str) -> Timing:
        first = timing.first_day
        if first is None or (timing.context.year and timing.context.month):
            return timing
        if any(mention.year or mention.has_weekday for mention in timing.phrase.mentions):
            return timing
        titled = _year_of_title(title, first)
        if titled is None:
            return replace(timing, schedule=_doubted(timing.schedule)) if self._has_seen_one else timing
        context = replace(titled, month=timing.context.month)
        schedule = timing.phrase.resolve(self._as_of, context)
        is_behind = (titled.year or 0) < first.year
        # 2028年カレンダー作り may as well be on the day that is just ahead.
        is_disputed = timing.context.year or (first >= self._as_of and not is_behind)
        if is_disputed and schedule.spans != timing.schedule.spans:
            self._has_seen_one |= is_behind
            schedule = _doubted(schedule)
        return replace(timing, schedule=schedule, context=context) if schedule else timing


def _year_of_title(title: str, guessed: date) -> Context | None:
    if has_several_years(title):
        return None
    stated = next((m for m in scan(title).mentions if m.kind is Kind.YEAR), None) if "年" in title else None
    year = stated.year if stated else bare_year(title)
    if year is None or not guessed.year - _YEARS_BEHIND <= year <= guessed.year + _YEARS_AHEAD:
        return None
    return Context(year, fiscal=bool(stated and stated.fiscal))


def _doubted(schedule: Schedule) -> Schedule:
    return replace(schedule, doubts=tuple(dict.fromkeys([*schedule.doubts, Doubt.DOUBTFUL_YEAR])))
