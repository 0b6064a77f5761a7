"""Pick from a page's links those to calendars and lists: .ics, .csv and .xlsx. Only their content tells more."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from crawler.links.scope import is_on_site, requestable
from extraction.links import Link, web_address
from extraction.reading import PageReading

# A page with more is a catalogue of data, which would use up the site's budget.
_MOST_FILES = 5

_MAY_BE_FILE = re.compile("ics|ical|csv|xlsx")
_SUFFIX = re.compile(r"\.(?:ics|ical|csv|xlsx)(?:$|&)", re.IGNORECASE)
_CALENDAR = re.compile(r"\.ics$|(?:^|[/&=])ical(?:endar)?(?:=1|/)?(?:$|&)|=ics(?:$|&)", re.IGNORECASE)
_OF_EVENTS = re.compile(
    "イベント|催し|催事|行事|講座|公演|予定|カレンダー|event|calendar|gyoji|schedule", re.IGNORECASE
)


def may_be_file(href: str) -> bool:
    return _MAY_BE_FILE.search(href.lower()) is not None


def linked_files(url: str, reading: PageReading, links: Sequence[Link]) -> list[str]:
    """The likeliest first. A file that belongs to one event is its own 「カレンダーに追加」 or entry form."""
    if reading.is_detail:
        return []
    linked = [(link.url, link.text, False) for link in links if not link.in_record and may_be_file(link.url)]
    ranks: dict[str, tuple[bool, bool]] = {}
    for address, text, is_declared in (*_declared_calendars(url, reading), *linked):
        if (is_declared or _is_file_address(address)) and (target := requestable(address)) and is_on_site(target, url):
            is_calendar = is_declared or bool(_CALENDAR.search(target))
            ranks.setdefault(target, (not is_calendar, not _OF_EVENTS.search(f"{text} {target.rpartition('/')[2]}")))
    return sorted(ranks, key=ranks.__getitem__)[:_MOST_FILES]


def _is_file_address(url: str) -> bool:
    parts = urlsplit(url)
    return any(pattern.search(part) for pattern in (_SUFFIX, _CALENDAR) for part in (parts.path, parts.query))


def _declared_calendars(url: str, reading: PageReading) -> Iterator[tuple[str, str, bool]]:
    """A webcal: link is asked for as its page was, over http or https."""
    for element in reading.page.document.iter("a", "link"):
        href, media_type = element.get("href", "").strip(), element.get("type")
        if not (media_type or ":" in href):
            continue
        scheme, _, rest = href.partition(":")
        if scheme.lower() in ("webcal", "webcals"):
            yield f"{'https' if scheme.lower() == 'webcals' else urlsplit(url).scheme}:{rest}", "", True
        elif (media_type or "").lower() == "text/calendar" and (address := web_address(reading.base, href)):
            yield address, "", True
