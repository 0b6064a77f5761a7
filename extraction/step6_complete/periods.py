"""The year and month that hold at each line of a page, for the dates that omit them."""

from bisect import bisect_left
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from extraction.dates import Context, Kind
from extraction.page import ARTICLE, HEADED, HEADING_TAGS, LINKED
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step1_parse.outline import Outline
from extraction.step6_complete.month_tabs import MonthTabs
from extraction.step6_complete.stated_periods import month_of_row, period_of_address, period_of_text, stated_by
from extraction.wording import word_pattern

FIRST_FISCAL_MONTH = 4
# Month headings that go back by this many have run on past December. By fewer, they are newest first.
_MONTHS_BACK_AT_NEW_YEAR = 9
_LOOKS_BACK = word_pattern("報告 記録 様子 結果 実績 振り?返 ふりかえ 終了 過去 昨年")


class PagePart(StrEnum):
    TITLE = "the page's title"
    ADDRESS = "the page's address"


class Period(NamedTuple):
    """A year and a month, each with the heading or the part of the page that gave it."""

    context: Context
    year_from: Line | PagePart
    month_from: Line | PagePart


class Periods:
    def __init__(self, lines: Lines, outline: Outline, url: str, in_records: set[Line]) -> None:
        # One for the top of the page, and one from each of the lines `_starts` on.
        self._periods = [_of_page(outline.title, url)]
        self._starts: list[int] = []
        # For each month, the year in which the page's own event is said to be: its programme does not repeat that.
        self._own_years: dict[int | None, int] = {}
        tabs = MonthTabs(lines)
        # A heading that looks back, and the period that holds again after its section.
        digression: tuple[Line, Period] | None = None
        for line in lines.all:
            if not (line.phrase or line.node.marks & HEADED):
                continue
            if line.dating is Dating.CAPTIONED and line not in in_records:
                self._own_years |= {x.month: x.year for x in line.mentions if x.kind is Kind.DAY and x.year}
            if digression and _ends_section(line, digression[0], in_records):
                self._begin(line.index - 1, digression[1])
                digression = None
            above = self._periods[-1]
            if tab := tabs.panels.get(line):
                self._begin(line.index - 1, _following(above, period_of_text(tab.text), tab))
            elif stated := month_of_row(line):
                self._begin(line.index - 1, _following(above, stated, line))
            elif line not in tabs.idle and (stated := stated_by(line, in_records)):
                if digression is None and not stated.month and _dates_its_section_only(line):
                    digression = line, above
                self._begin(line.index, _following(above, stated, line))

    def _begin(self, after: int, period: Period) -> None:
        self._starts.append(after)
        self._periods.append(period)

    def over(self, line: Line) -> Period:
        return self._periods[bisect_left(self._starts, line.index)]

    def at(self, line: Line) -> Context:
        """The period over the line, or the month beside it for a grid's days of that month."""
        context = self.over(line).context
        if self._own_years and not context.year and line.mentions and (month := line.mentions[0].month):
            context = replace(context, year=self._own_years.get(month))
        return shifted(context, line.month_shift or 0)


def shifted(context: Context, months: int) -> Context:
    if not months or context.month is None:
        return context
    year = context.year and context.year + (context.fiscal and context.month < FIRST_FISCAL_MONTH)
    years, month = divmod(context.month - 1 + months, 12)
    return Context(year and year + years, month + 1)


def _following(above: Period, stated: Context, line: Line) -> Period:
    """The period from a line on, given what it states."""
    current, month_from = above.context, above.month_from
    if stated.year and stated.month:
        return Period(stated, line, line)
    if stated.year:
        return Period(replace(stated, month=current.month), line, month_from)
    year = current.year
    if year and current.month and stated.month and _counts_on(above):
        year += current.month - stated.month >= _MONTHS_BACK_AT_NEW_YEAR
    return Period(Context(year, stated.month, current.fiscal), above.year_from, line)


def _counts_on(period: Period) -> bool:
    """Whether its month's heading is the latest word on time, so that a January after it is the next year's."""
    year_from, month_from = period.year_from, period.month_from
    if period.context.fiscal or isinstance(month_from, PagePart):
        return False
    return isinstance(year_from, PagePart) or year_from.index <= month_from.index


def _of_page(title: str, url: str) -> Period:
    titled, addressed = period_of_text(title), period_of_address(url)
    if not addressed.month or (titled.year and titled.month):
        return Period(titled, PagePart.TITLE, PagePart.TITLE)
    context = Context(addressed.year, titled.month or addressed.month)
    year_from = PagePart.TITLE if titled.year == addressed.year else PagePart.ADDRESS
    return Period(context, year_from, PagePart.TITLE if titled.month else PagePart.ADDRESS)


def _dates_its_section_only(heading: Line) -> bool:
    """令和7年度の活動報告, or 映画祭2026 as a card's link. Other years hold until the next."""
    marks = heading.node.marks
    is_title = marks & LINKED and marks & ARTICLE
    return bool(marks & HEADED and heading.block.label != "h1" and (is_title or _LOOKS_BACK.search(heading.text)))


def _ends_section(line: Line, heading: Line, in_records: set[Line]) -> bool:
    is_peer = line.block.label in HEADING_TAGS and line.block.label <= heading.block.label and not line.is_caption
    leaves_card = heading.node.marks & ARTICLE & ~line.node.marks
    is_new_matter = line.block is not heading.block and line not in in_records and not line.is_all_date
    return bool(leaves_card) or (is_peer and is_new_matter)
