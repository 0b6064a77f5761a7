"""The year and month that one heading, title or address states."""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from extraction import lexicon
from extraction.dates import Context, Kind, Mention, Role, scan
from extraction.memo import remembered
from extraction.page import ASIDE, HEADED, LINKED, STRESSED
from extraction.step1_parse.lines import Dating, Line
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
# An address names its month near its query's start or its path's end.
_ADDRESS_LETTERS = 300


def _of_mentions(mentions: list[Mention]) -> Context:
    year = next((mention for mention in mentions if mention.year and mention.kind in (Kind.YEAR, Kind.MONTH)), None)
    month = next((mention.month for mention in mentions if mention.kind is Kind.MONTH), None)
    return Context(year.year, month, year.fiscal) if year else Context(None, month)


@remembered
def period_of_text(text: str) -> Context:
    if plan := _FISCAL_YEAR.search(text):
        first = next(iter(scan(plan[0]).mentions), None)
        return Context(first.year if first else None, fiscal=True)
    if has_several_years(text):
        return Context()
    context = _of_mentions(scan(text).mentions)
    return context if context.year else replace(context, year=bare_year(text))


def has_several_years(text: str) -> bool:
    return len(set(_BARE_YEAR.findall(text))) > 1


def bare_year(text: str) -> int | None:
    """The year of 夏祭り2027, if the text has no other. One with 年 is for the grammar to judge."""
    years = set(_BARE_YEAR.findall(text))
    return int(year) if len(years) == 1 and f"{(year := years.pop())}年" not in text else None


def period_of_address(url: str) -> Context:
    try:
        parts = urlsplit(url)
    except ValueError:
        return Context()
    for text in (unquote(parts.query)[:_ADDRESS_LETTERS], parts.path[-_ADDRESS_LETTERS:]):
        for pattern in _MONTH_IN_ADDRESS:
            if (match := pattern.search(text)) and 1 <= int(match[2]) <= 12:
                return Context(int(match[1]), int(match[2]))
    return Context()


def stated_by(line: Line, in_records: set[Line]) -> Context | None:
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
    context = period_of_text(line.date_text or line.text)
    is_heading = marks & HEADED or rest <= 0 or line.block.label == "caption" or _NAMES_A_PLAN.search(line.text)
    is_heading = is_heading or (marks & STRESSED and context.fiscal)
    return context if context.month or (context.year and is_heading) else None


def month_of_row(line: Line) -> Context | None:
    """A month's cell over one row is read with that row's day. It ends the month above all the same."""
    is_joined = line.date_text != line.text and line.dating >= Dating.PLAIN and len(line.mentions) == 1
    is_month = is_joined and line.mentions[0].kind is Kind.MONTH and line.cell.label in ("th", "td")
    return period_of_text(line.text) if is_month else None


def _heads_records(line: Line) -> bool:
    """Inside a list, a month heads others only if it has a heading, a cell or a column to itself."""
    has_column = line.field is not None and line.caption in ("月", "年")
    return line.is_all_date and bool(line.node.marks & HEADED or has_column or line.cell.label in ("th", "td", "dt"))
