"""The year and month that a page's headings, title and address give to dates that omit them."""

import re
from bisect import bisect_left
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from extraction import lexicon
from extraction.dates import Context, Kind, Mention, Role, scan
from extraction.memo import remembered
from extraction.page import ARTICLE, ASIDE, HEADED, HEADING_TAGS, LINKED
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step1_parse.outline import Outline, is_title_with_period
from extraction.step6_complete.month_tabs import is_other_tab
from extraction.wording import word_pattern

_YEAR = f"({lexicon.YEAR})"
_MONTH_IN_ADDRESS = (
    re.compile(rf"(?:^|[?&])(?:y|yy|year|nen)={_YEAR}&(?:.*&)?(?:m|mm|mon|month|tsuki)=(\d\d?)(?!\d)", re.IGNORECASE),
    re.compile(rf"(?<!\d){_YEAR}[-_/]?(0[1-9]|1[0-2])(?:\.\w+|/[a-z_.]*|&.*)?$"),
    re.compile(rf"(?<!\d){_YEAR}[-_/]([1-9])(?:\.\w+|/)?$"),
)
_BARE_YEAR = re.compile(rf"(?<![\d.]){_YEAR}(?![\d.])")
# A fiscal year, spelt out.
_FISCAL_YEAR = re.compile(
    r"(?:令和\d\d?|\d{4})年\s?(?:[4-9４-９]|[1１][0-2０-２])月\W+(?:(?:令和\d\d?|\d{4}|翌)年\s?)?[1-3１-３]月"
)
# A line that says more than this beside its month or year is about something else.
_LONGEST_REST = 16
_NAMES_A_PLAN = word_pattern("予定 行事 イベント カレンダー 日程 一覧 計画 スケジュール")
# 1957年創業 and 「演奏会（1995年～）」 tell when something began, and not the year of what follows.
_FOUNDING = word_pattern(r"""
    年[のに]?(?:創[業立建設]|設立|開[業館園校]|結成|発足)(?!\s?\d|記念) 年以来 年[～〜~][)）]?$ since est\.
    (?:創[業立]|設立|結成|発足)\W?(?:明治|大正|昭和|平成|\d{4})
""")
FIRST_FISCAL_MONTH = 4
# Month headings that go back by this many have run on past December. By fewer, they are newest first.
_MONTHS_BACK_AT_NEW_YEAR = 9
# An address names its month near its query's start or its path's end.
_ADDRESS_LETTERS = 300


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
        # A heading on some matter of its own, and the period that holds again after its section.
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
            if stated := _month_of_row(line):
                self._begin(line.index - 1, _following(above, stated, line))
            elif (stated := _stated_by(line, in_records)) and not is_other_tab(line, lines, above.context):
                if digression is None and not stated.month and _has_own_matter(line):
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
        # A month and its year may each have a line. A month further up is the last of the year before.
        is_beside = isinstance(month_from, PagePart) or line.index == month_from.index + 1
        return Period(replace(stated, month=current.month if is_beside else None), line, month_from)
    year = current.year
    if year and current.month and stated.month and isinstance(month_from, Line) and not current.fiscal:
        year += current.month - stated.month >= _MONTHS_BACK_AT_NEW_YEAR
    return Period(Context(year, stated.month, current.fiscal), above.year_from, line)


def _of_page(title: str, url: str) -> Period:
    titled, addressed = _of_text(title), _of_address(url)
    if not addressed.month or (titled.year and titled.month):
        return Period(titled, PagePart.TITLE, PagePart.TITLE)
    context = Context(addressed.year, titled.month or addressed.month)
    year_from = PagePart.TITLE if titled.year == addressed.year else PagePart.ADDRESS
    return Period(context, year_from, PagePart.TITLE if titled.month else PagePart.ADDRESS)


def _of_mentions(mentions: list[Mention]) -> Context:
    year = next((mention for mention in mentions if mention.year and mention.kind in (Kind.YEAR, Kind.MONTH)), None)
    month = next((mention.month for mention in mentions if mention.kind is Kind.MONTH), None)
    return Context(year.year, month, year.fiscal) if year else Context(None, month)


@remembered
def _of_text(text: str) -> Context:
    if plan := _FISCAL_YEAR.search(text):
        first = next(iter(scan(plan[0]).mentions), None)
        return Context(first.year if first else None, fiscal=True)
    context = _of_mentions(scan(text).mentions)
    years = _BARE_YEAR.findall(text)
    if len(set(years)) > 1:
        return Context()
    return (
        replace(context, year=int(years[0])) if years and not context.year and f"{years[0]}年" not in text else context
    )


def _of_address(url: str) -> Context:
    try:
        parts = urlsplit(url)
    except ValueError:
        return Context()
    for text in (unquote(parts.query)[:_ADDRESS_LETTERS], parts.path[-_ADDRESS_LETTERS:]):
        for pattern in _MONTH_IN_ADDRESS:
            if (match := pattern.search(text)) and 1 <= int(match[2]) <= 12:
                return Context(int(match[1]), int(match[2]))
    return Context()


def _stated_by(line: Line, in_records: set[Line]) -> Context | None:
    """The period that the line sets for those after it, if it is a heading and no link to another month."""
    marks = line.node.marks
    if line.dating >= Dating.PLAIN or marks & ASIDE or (marks & LINKED and not marks & HEADED):
        return None
    mentions = line.date_mentions
    if any(mention.kind not in (Kind.YEAR, Kind.MONTH) or mention.role is not Role.EVENT for mention in mentions):
        return None
    rest = len(line.date_text or line.text) - sum(mention.end - mention.start for mention in mentions)
    if line in in_records and not _heads_records(line):
        return None
    if rest > _LONGEST_REST * (2 if marks & HEADED else 1) or line.text.endswith(("。", "ます", "です", "ません")):
        return None
    if (not mentions and not _BARE_YEAR.search(line.text)) or _FOUNDING.search(line.text):
        return None
    if not marks & HEADED and is_title_with_period(line):
        return None
    context = _of_text(line.date_text or line.text)
    is_heading = marks & HEADED or rest <= 0 or line.block.label == "caption" or _NAMES_A_PLAN.search(line.text)
    return context if context.month or (context.year and is_heading) else None


def _month_of_row(line: Line) -> Context | None:
    """A month's cell over one row is read with that row's day. It ends the month above all the same."""
    is_joined = line.date_text != line.text and line.dating >= Dating.PLAIN and len(line.mentions) == 1
    is_month = is_joined and line.mentions[0].kind is Kind.MONTH and line.cell.label in ("th", "td")
    return _of_text(line.text) if is_month else None


def _has_own_matter(heading: Line) -> bool:
    """令和7年度の活動報告 and 映画祭2026 date their own sections. 2026年の予定 dates all that follows."""
    is_worded = heading.node.marks & HEADED and not heading.is_all_date and heading.block.label != "h1"
    return bool(is_worded) and not _NAMES_A_PLAN.search(heading.text)


def _ends_section(line: Line, heading: Line, in_records: set[Line]) -> bool:
    is_peer = line.block.label in HEADING_TAGS and line.block.label <= heading.block.label and not line.is_caption
    leaves_card = heading.node.marks & ARTICLE & ~line.node.marks
    return bool(leaves_card) or (is_peer and line.block is not heading.block and line not in in_records)


def _heads_records(line: Line) -> bool:
    """Inside a list, a month heads others only if it has a heading, a cell or a column to itself."""
    has_column = line.field is not None and line.caption in ("月", "年")
    return line.is_all_date and bool(line.node.marks & HEADED or has_column or line.cell.label in ("th", "td", "dt"))
