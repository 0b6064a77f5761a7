"""Finds what gave a date its year and month: its own words, a heading, the page's title or address, or its list."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from extraction.dates import Context, Kind, Role
from extraction.doubts import Doubt
from extraction.reading import PageReading
from extraction.step1_parse.lines import Line
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Layout
from extraction.step6_complete.assembly import Draft
from extraction.step6_complete.periods import Periods
from extraction.step6_complete.timing import Timing

# An address names its month at its end.
_END_OF_ADDRESS = 30
_FIRST_FISCAL_MONTH = 4


@dataclass(frozen=True, slots=True)
class Giver:
    source: str
    words: str = ""
    heading: Line | None = None


class Givers:
    """Replays the page's periods, and notes the line at which the year or the month changes. Linear in the lines."""

    def __init__(self, reading: PageReading, outline: Outline, url: str, as_of: date) -> None:
        self._as_of = as_of
        self._address = Giver("the page's address", f"…{url[-_END_OF_ADDRESS:]}")
        regions = (finding.region for finding in reading.findings if finding.region.layout is not Layout.ALONE)
        listed = {line for region in regions for block in region.blocks for line in block.lines}
        self._with_address = Periods(reading.lines, outline, url, listed)
        self._shown = Periods(reading.lines, outline, "", listed)
        current = self._shown.of_page
        year = month = Giver("the page's title", outline.title)
        self._at = [{"year": year, "month": month}]
        for line, following in pairwise(reading.lines.all):
            stated = self._shown.at(replace(following, month_shift=None) if following.month_shift else following)
            if stated != current:
                heading = Giver("a heading above", line.date_text or line.text, line)
                year = heading if _states_year(line, stated) else year
                month = heading if stated.month != current.month or _states_month(line) else month
                current = stated
            self._at.append({"year": year, "month": month})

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
        if used == getattr(self._shown.at(anchor), part):
            return self._at[anchor.index][part]
        if used == getattr(self._with_address.at(anchor), part):
            return self._address
        return Giver("the other dates of its list")


def _overrides_year(timing: Timing) -> bool:
    context, schedule = timing.context, timing.schedule
    first = schedule.spans[0][0]
    if first is None or Doubt.DOUBTFUL_YEAR not in schedule.doubts:
        return False
    return first.year - (context.fiscal and first.month < _FIRST_FISCAL_MONTH) != context.year


def _states_year(line: Line, period: Context) -> bool:
    """1月 after 12月 moves the year on, but the year was still given further up."""
    mentions = line.phrase.mentions if line.phrase else []
    return str(period.year) in line.text or any(mention.year for mention in mentions)


def _states_month(line: Line) -> bool:
    return line.phrase is not None and any(mention.month for mention in line.phrase.mentions)
