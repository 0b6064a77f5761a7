"""Pick from a page's links those that lead to more events: further and framed pages, months, and events' own pages.

One pass over the links. The choice depends on the page alone, not on today or on the rest of the crawl, so it is
stored with the page and replayed when the page is unchanged. The frontier decides which leads are taken.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from urllib.parse import parse_qsl, urlsplit

from crawler.links.scope import is_on_site, requestable
from crawler.links.url_dates import UrlDates, read_url
from crawler.links.wording import Wording, may_lead_on
from extraction.links import Link
from extraction.records import Record

# Raise it when the choice changes, so that stored pages are read again.
LEADS_VERSION = 4

_NOT_A_PAGE = re.compile(
    r"\.(?:pdf|jpe?g|png|gif|webp|avif|svg|bmp|tiff?|ico|docx?|xlsx?|xlsm|pptx?|od[tsp]|jtd|rtf|txt|csv|ics|rss|rdf"
    r"|atom|xml|json|js|css|zip|lzh|gz|exe|mp[34]|m4[av]|mov|wmv|wav|avi|webm)$",
    re.IGNORECASE,
)


class Kind(StrEnum):
    PAGE = "page"
    FRAMED = "framed"
    MONTH = "month"
    DETAIL = "detail"
    FILE = "file"  # perhaps a calendar or an event list
    DATA = "data"  # perhaps the script or JSON from which a page draws its events
    INDEX = "index"  # a sitemap or a feed


@dataclass(frozen=True, slots=True)
class Lead:
    kind: Kind
    url: str
    # A month's first day, or None for "the month after this page's". A detail's last day, or None if it has no end.
    day: date | None = None
    # Of a detail whose time and venue the list gives: its first day. It is wanted only as that comes near.
    wanted_near: date | None = None


def find_leads(
    url: str, as_of: date, records: Sequence[Record], links: Sequence[Link], *, is_detail: bool
) -> list[Lead]:
    own_pages = {record.url for record in records if record.url}
    framed = [
        Lead(Kind.FRAMED, target) for link in links if link.rel == "frame" and (target := page_on_site(link.url, url))
    ]
    anchors = [link for link in links if link.rel != "frame" and link.url not in own_pages]
    ways_on = list(_ways_on(url, as_of, anchors, is_detail))
    details = [
        Lead(Kind.DETAIL, target, record.end_date, _wanted_near(record, as_of))
        for record in records
        if record.url and (target := page_on_site(record.url, url))
    ]
    return list(dict.fromkeys([*framed, *ways_on, *details]))


def _wanted_near(record: Record, as_of: date) -> date | None:
    return (record.start_date or as_of) if record.start_time and record.venue else None


def _ways_on(url: str, as_of: date, links: Sequence[Link], is_detail: bool) -> Iterator[Lead]:
    here = read_url(url)
    months: dict[tuple[str, date | None], tuple[tuple[bool, int], str]] = {}
    short_steps: list[str] = []
    for link in links:
        if not (may_lead_on(link.text) or "next" in link.rel) or not (target := page_on_site(link.url, url)):
            continue
        wording = Wording(link.text)
        is_next = "next" in link.rel or wording.is_next_page
        named_month = wording.month(here.month or as_of)
        is_month_in_words = bool(named_month or wording.is_next_month)
        there = read_url(target)
        if is_month_in_words or _is_other_month(here, there, wording):
            month = there.month or named_month
            # Of several views of one month, the one that is called a month and is most like this page.
            rank = (not is_month_in_words, _difference(url, target))
            months[there.calendar, month] = min(
                (rank, target), months.get((there.calendar, month), (rank, target)), key=lambda view: view[0]
            )
        elif not _is_same_section(url, target):
            continue
        elif there.page_number is not None:
            is_numbered = (wording.number or 0) > 1 and not link.in_record and there.day in (None, 1, here.day)
            if is_numbered or is_next:
                yield Lead(Kind.PAGE, target)
        elif (is_next or wording.is_next_week) and not (is_detail or link.in_record):
            if wording.is_next_week or there.day not in (None, here.day):
                short_steps.append(target)
            else:
                yield Lead(Kind.PAGE, target)
    yield from (Lead(Kind.MONTH, target, month) for (_, month), (_, target) in months.items())
    if not months:  # walk by weeks or days only where there is no quicker way
        yield from (Lead(Kind.PAGE, target) for target in short_steps)


def _is_other_month(here: UrlDates, there: UrlDates, wording: Wording) -> bool:
    if there.month is None or there.month == here.month or (there.page_number or 1) > 1:
        return False
    # Some calendars name a month by its first day. A link that reads "1" is that day's own view.
    return there.day is None or (there.day == 1 and wording.number is None and not wording.is_next_week)


def page_on_site(link_url: str, page_url: str) -> str | None:
    target = requestable(link_url)
    if not (target and is_on_site(target, page_url)):
        return None
    path = "".join(target.partition("?")[0].split("/", 3)[3:])
    return None if _NOT_A_PAGE.search(path) else target


def _is_same_section(url: str, target: str) -> bool:
    """A list goes on in its own top folder. On a shared host, a 「次へ」 to another folder is someone else's site."""
    folders, target_folders = (urlsplit(address).path.split("/")[1:-1] for address in (url, target))
    return not folders or urlsplit(target).path.split("/")[1:2] == folders[:1] or "cgi-bin" in target_folders


def _difference(url: str, target: str) -> int:
    """How many parameters the two do not share. Every month's link changes the same few; a filter adds its own."""
    return len(set(parse_qsl(urlsplit(url).query)) ^ set(parse_qsl(urlsplit(target).query)))
