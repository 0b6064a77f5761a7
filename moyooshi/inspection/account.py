"""Everything that the two views say of one reading."""

from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from extraction.dates import Kind, Role, scan
from extraction.page import FOOTER, NAVIGATION
from extraction.reading import PageReading
from extraction.records import Record
from extraction.step1_parse.lines import Line
from extraction.step6_complete.drafts import Draft
from moyooshi.inspection.judgements import Judgement, judgements_of
from moyooshi.inspection.omitted_parts import Givers
from moyooshi.inspection.origins import Origin, origins_of
from moyooshi.inspection.phrasing import counted, quoted

_OTHER_DAYS = {
    Role.DEADLINE: "a deadline",
    Role.RAIN: "a rain date",
    Role.CLOSED: "a closing day",
    Role.POSTED: "a day of posting",
}
_MOST_EXAMPLES = 5


@dataclass(frozen=True, slots=True, eq=False)
class TracedRecord:
    number: int
    record: Record
    # None for a record that only schema.org markup gave.
    draft: Draft | None
    origins: list[Origin]


@dataclass(frozen=True, slots=True)
class Account:
    title: str
    summary: str
    lines: list[Line]
    judgements: list[Judgement]
    records: list[TracedRecord]
    # Why there was nothing to consider, if so, and where the events may be instead.
    advice: list[str]


def account_of(reading: PageReading, url: str, as_of: date) -> Account:
    outline = reading.outline
    givers = Givers(reading, url, as_of)
    records = [
        TracedRecord(number, record, draft, origins_of(record, draft, givers, outline))
        for number, (record, draft) in enumerate(zip_longest(reading.records, reading.kept), 1)
    ]
    summary = (
        f"Read as of {as_of}: {counted(len(reading.lines.all), 'line')} of text, "
        f"{counted(len(reading.findings), 'region')}, {counted(len(records), 'record')}."
    )
    if reading.is_detail:
        summary += " This is one event's own page."
    if records and not url:
        summary += " Without --url, relative links are left out."
    advice = [] if reading.findings or records else [*_passed_over(reading.lines.all), *_elsewhere(reading)]
    return Account(outline.title, summary, reading.lines.all, judgements_of(reading), records, advice)


def _passed_over(lines: list[Line]) -> list[str]:
    reasons = [f"{quoted(line.text)} {reason}." for line in lines if (reason := _why_no_day(line))]
    if not reasons:
        return ["No date was found outside the page's menus and footer, and events are sought only around dates."]
    rest = [f"There are {len(reasons) - _MOST_EXAMPLES} more."] if len(reasons) > _MOST_EXAMPLES + 1 else []
    return ["No date on the page led to an event:", *(reasons[:_MOST_EXAMPLES] if rest else reasons), *rest]


def _why_no_day(line: Line) -> str | None:
    in_frame = line.node.marks & (NAVIGATION | FOOTER)
    mentions = (line.phrase or scan(line.text)).mentions if line.phrase or in_frame else []
    day = next((mention for mention in mentions if mention.kind not in (Kind.TIME, Kind.YEAR)), None)
    if day is None:
        return None
    if in_frame:
        return "is in a menu or footer"
    if day.role in _OTHER_DAYS:
        return f"gives {_OTHER_DAYS[day.role]}"
    if line.dating:
        return "has no name near it"
    return "gives only a month" if day.kind is Kind.MONTH else "does not read as an event's day"


def _elsewhere(reading: PageReading) -> list[str]:
    document = reading.page.document
    places = {
        "frame": len(list(document.iter("frame", "iframe"))),
        "PDF link": sum(".pdf" in link.get("href", "").lower() for link in document.iter("a")),
        "picture": len(list(document.iter("img"))),
        "script": len(list(document.iter("script"))),
    }
    unread = ", ".join(counted(count, noun) for noun, count in places.items() if count)
    return [f"Any events may be in what is not read here: {unread}."] if unread else []
