"""Finds what gave a date its year and month: its own words, a heading, the page's title or address, or its list."""

from dataclasses import dataclass
from datetime import date

from extraction.dates import Kind, Role
from extraction.doubts import Doubt
from extraction.reading import PageReading
from extraction.step1_parse.lines import Line
from extraction.step6_complete.drafts import Draft
from extraction.step6_complete.periods import FIRST_FISCAL_MONTH, PagePart
from extraction.step6_complete.timing import Timing

# An address names its month at its end.
_END_OF_ADDRESS = 30


@dataclass(frozen=True, slots=True)
class Giver:
    source: str
    words: str = ""
    heading: Line | None = None


class Givers:
    def __init__(self, reading: PageReading, url: str, as_of: date) -> None:
        self._as_of = as_of
        self._periods = reading.periods
        self._words = {PagePart.TITLE: reading.outline.title, PagePart.ADDRESS: f"…{url[-_END_OF_ADDRESS:]}"}

    def of(self, draft: Draft) -> dict[str, Giver]:
        """The givers of "year" and "month", for whichever of them the date omits."""
        if not draft.record.spans:
            return {}
        mentions = [m for x in draft.timing.lines if x.phrase for m in x.phrase.mentions if m.role is Role.EVENT]
        days = [mention for mention in mentions if mention.kind not in (Kind.TIME, Kind.YEAR)]
        is_stated = {"month": any(day.month for day in days[:1]), "year": any(mention.year for mention in mentions)}
        return {part: self._giver(part, draft.timing) for part, stated in is_stated.items() if not stated}

    def _giver(self, part: str, timing: Timing) -> Giver:
        anchor, used = timing.lines[0], getattr(timing.context, part)
        if used is None:
            return Giver("nearness to the day of posting" if timing.posted else f"nearness to {self._as_of}")
        if part == "year" and _overrides_year(timing):
            return Giver(f"its weekday, which does not fit {used}")
        if used != getattr(self._periods.at(anchor), part):
            return Giver("the other dates of its list")
        period = self._periods.over(anchor)
        source = period.year_from if part == "year" else period.month_from
        if isinstance(source, PagePart):
            return Giver(source.value, self._words[source])
        return Giver("a heading above", source.date_text or source.text, source)


def _overrides_year(timing: Timing) -> bool:
    context, schedule = timing.context, timing.schedule
    first = schedule.spans[0][0]
    if first is None or Doubt.DOUBTFUL_YEAR not in schedule.doubts:
        return False
    return first.year - (context.fiscal and first.month < FIRST_FISCAL_MONTH) != context.year
