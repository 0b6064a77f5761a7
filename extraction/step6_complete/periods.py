"""The year and month that a page's headings, title and address give to dates that omit them."""

import re
from bisect import bisect_left
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from extraction.dates import Context, Kind, Mention, scan
from extraction.page import ASIDE, HEADED, LINKED
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step1_parse.outline import Outline

_YEAR = r"((?:19|20)\d\d)"
_MONTH_IN_ADDRESS = (
    re.compile(rf"(?:^|[?&])(?:y|yy|year|nen)={_YEAR}&(?:.*&)?(?:m|mm|mon|month|tsuki)=(\d\d?)(?!\d)", re.IGNORECASE),
    re.compile(rf"(?<!\d){_YEAR}[-_/]?(0[1-9]|1[0-2])(?:\.\w+|/[a-z_.]*|&.*)?$"),
    re.compile(rf"(?<!\d){_YEAR}[-_/]([1-9])(?:\.\w+|/)?$"),
)
_BARE_YEAR = re.compile(rf"(?<![\d.]){_YEAR}(?![\d.])")
# A line that says more than this beside its month or year is about something else.
_LONGEST_REST = 16
_FIRST_FISCAL_MONTH = 4


class Periods:
    def __init__(self, lines: Lines, outline: Outline, url: str, in_records: set[Line]) -> None:
        self.of_page = _merged(_of_text(outline.title), _of_address(url))
        self._starts: list[int] = []
        self._contexts: list[Context] = []
        current = self.of_page
        for line in lines.all:
            if (line.phrase or line.nodes[0].marks & HEADED) and (stated := _stated_by(line, lines, in_records)):
                current = _following(current, stated, is_first=not self._starts)
                self._starts.append(line.index)
                self._contexts.append(current)

    def at(self, line: Line) -> Context:
        place = bisect_left(self._starts, line.index)
        return shifted(self._contexts[place - 1] if place else self.of_page, line.month_shift or 0)


def shifted(context: Context, months: int) -> Context:
    if not months or context.month is None:
        return context
    year = context.year and context.year + (context.fiscal and context.month < _FIRST_FISCAL_MONTH)
    years, month = divmod(context.month - 1 + months, 12)
    return Context(year and year + years, month + 1)


def _following(current: Context, stated: Context, is_first: bool) -> Context:
    if stated.year:
        return stated if stated.month else replace(stated, month=current.month)
    # Month headings that run on past December have entered the next year.
    if current.year and current.month and stated.month and not current.fiscal and not is_first:  # noqa: SIM102
        if current.month - stated.month >= 9:
            return Context(current.year + 1, stated.month)
    return replace(current, month=stated.month)


def _merged(first: Context, second: Context) -> Context:
    if first.year and (first.month or not second.month):
        return first
    return Context(second.year or first.year, first.month or second.month)


def _of_mentions(mentions: list[Mention]) -> Context:
    year = next((mention for mention in mentions if mention.year and mention.kind in (Kind.YEAR, Kind.MONTH)), None)
    month = next((mention.month for mention in mentions if mention.kind is Kind.MONTH), None)
    return Context(year.year, month, year.fiscal) if year else Context(None, month)


def _of_text(text: str) -> Context:
    context = _of_mentions(scan(text).mentions)
    years = _BARE_YEAR.findall(text)
    if len(set(years)) > 1:
        return Context()
    return replace(context, year=int(years[0])) if years and not context.year else context


def _of_address(url: str) -> Context:
    try:
        parts = urlsplit(url)
    except ValueError:
        return Context()
    for text in (unquote(parts.query)[:300], parts.path[-300:]):
        for pattern in _MONTH_IN_ADDRESS:
            if (match := pattern.search(text)) and 1 <= int(match[2]) <= 12:
                return Context(int(match[1]), int(match[2]))
    return Context()


def _stated_by(line: Line, lines: Lines, in_records: set[Line]) -> Context | None:
    """The period that the line sets for those after it, if it is a heading and no link to another month."""
    marks = line.node.marks
    if line.dating >= Dating.PLAIN or marks & ASIDE or (marks & LINKED and not marks & HEADED):
        return None
    mentions = line.phrase.mentions if line.phrase else []
    if any(mention.kind not in (Kind.YEAR, Kind.MONTH) for mention in mentions):
        return None
    rest = len(line.date_text or line.text) - sum(mention.end - mention.start for mention in mentions)
    if (
        line in in_records
        and not (marks & HEADED and line.is_all_date)
        and not (line.is_all_date and line.field is not None and line.caption in ("月", "年"))
    ):
        if not (line.is_all_date and line.block.label in ("th", "td", "dt")):
            return None
    if rest > _LONGEST_REST * (2 if marks & HEADED else 1) or line.text.endswith("。"):
        return None
    context = _of_text(line.date_text or line.text)
    if context.year and not context.month and not marks & HEADED and rest > 0 and line.block.label != "caption":  # noqa: SIM102
        if not re.search("予定|行事|イベント|カレンダー|日程|一覧|計画|スケジュール", line.text):
            return None
    return context if context.year or context.month else None
