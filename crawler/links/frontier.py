"""One site's pages still to be fetched, most useful first. Each lead costs O(log n)."""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count

from crawler.links.findings import Findings
from crawler.links.leads import Kind, Lead
from crawler.links.scope import page_key
from crawler.links.url_dates import add_months, read_url

# Months or pages in a row that bring no new event before the rest are given up. A small hall may have nothing
# on for two months of the winter.
PATIENCE = 3
# Halls take bookings a year or so ahead. Beyond that a calendar only repeats its weekly events for ever.
MONTHS_AHEAD = 18
# Most events that are called off are so in their last week, and often only their own page says it.
NEAR = timedelta(days=7)
# A calendar may offer a file for each month. Many more than a year's are no lists of events.
MOST_FILES = 20
# The scripts of a few calendars, and a file of data for each coming month.
MOST_DATA_FILES = 24


@dataclass(frozen=True, slots=True)
class Visit:
    url: str
    kind: Kind = Kind.PAGE
    month: date | None = None
    calendar: str | None = None
    barren_pages: int = 0  # in a row, on the way here
    is_entrance: bool = False  # the seed, or a page shown in one of its frames
    is_revisit: bool = False  # no link leads here now, but it had coming events
    is_scouting: bool = False  # a step in the search for listings
    is_rendered: bool = False
    listing: str | None = None  # the found listing that it is, or that led to it
    loaded_by: str | None = None  # of a script's data: its page


class Frontier:
    def __init__(self, today: date, claimed: set[str]) -> None:
        """`claimed` holds the keys of pages already asked for. Sites that share it never fetch a page twice."""
        self._today = today
        self._this_month = today.replace(day=1)
        self._claimed = claimed
        self._queue: list[tuple[tuple[bool, bool, date, int], str, Visit]] = []
        self._arrival = count()
        self._events: set[str] = set()
        self._months: set[tuple[str, date]] = set()
        self._barren_months: Counter[str | None] = Counter()
        self._files: set[str] = set()
        self._data_files: set[str] = set()
        self._parts: deque[Visit] = deque()
        self._awaited: set[str] = set()
        self._revisits: deque[tuple[str, Visit]] = deque()

    def revisit(self, visits: Iterable[Visit]) -> None:
        """These are taken once the links lead to nothing more that is coming."""
        self._revisits += ((page_key(visit.url), visit) for visit in visits)

    def claim(self, url: str) -> bool:
        """False if the page has been asked for already."""
        key = page_key(url)
        is_free = key not in self._claimed
        self._claimed.add(key)
        return is_free

    def awaits(self, url: str) -> bool:
        """Whether it is queued as a further page or month of some listing."""
        return page_key(url) in self._awaited

    def take_part(self) -> Visit | None:
        """A frame or a data file of a page just read. Until those are read too, the page cannot be judged."""
        while self._parts:
            if self.claim((visit := self._parts.popleft()).url):
                return visit
        return None

    def take(self) -> Visit | None:
        if part := self.take_part():
            return part
        while self._queue or self._revisits:
            is_link_first = self._queue and not (self._revisits and self._is_only_past_left())
            key, visit = heapq.heappop(self._queue)[1:] if is_link_first else self._revisits.popleft()
            if key not in self._claimed:
                self._claimed.add(key)
                return visit
        return None

    def take_unlinked_detail(self, is_on_unread_list: Callable[[str], bool]) -> Visit | None:
        """An event's own page that had coming events, and to which no list links now, as far as is known."""
        linked = {key for _, key, _ in self._queue}
        for key, visit in self._revisits:
            is_unlinked = visit.kind is Kind.DETAIL and key not in linked and not is_on_unread_list(visit.url)
            if is_unlinked and self.claim(visit.url):
                return visit
        return None

    def has_lists_waiting(self) -> bool:
        """Whether a page or file that may list coming events is still to be fetched."""
        coming = (visit for (is_past, *_), _, visit in self._queue if not is_past and visit.kind is not Kind.DETAIL)
        return any(page_key(visit.url) not in self._claimed for visit in (*self._parts, *coming))

    def count_waiting(self) -> int:
        keys = {key for *_, key, _ in (*self._queue, *self._revisits)} | {page_key(part.url) for part in self._parts}
        return len(keys - self._claimed)

    def learn(self, visit: Visit, findings: Findings) -> None:
        """Queue what a page leads to. An event's own page, a file and a page no longer linked lead nowhere."""
        if visit.kind in (Kind.DETAIL, Kind.FILE) or visit.is_revisit:
            return
        here = read_url(visit.url)
        if visit.kind is not Kind.DATA and here.month and here.day in (None, 1):
            self._months.add((here.calendar, here.month))
        visit = replace(visit, month=visit.month or here.month)
        is_barren = findings.events <= self._events
        self._events |= findings.events
        if not is_barren:
            self._barren_months[visit.calendar] = 0
        elif visit.kind is Kind.MONTH and visit.month != self._this_month:  # which the first page may have shown
            self._barren_months[visit.calendar] += 1
        barren_pages = visit.barren_pages + 1 if is_barren else 0

        for lead in findings.leads:
            if lead.kind is Kind.DETAIL:
                self._offer_detail(lead)
            elif lead.kind is Kind.FILE:
                self._offer_file(visit, lead)
            elif lead.kind is Kind.DATA:
                self._offer_data(visit, lead)
            elif lead.kind is Kind.MONTH:
                self._offer_month(visit, lead)
            elif barren_pages < PATIENCE:
                is_entrance = visit.is_entrance and lead.kind is Kind.FRAMED
                further = replace(
                    visit, url=lead.url, kind=lead.kind, barren_pages=barren_pages, is_entrance=is_entrance
                )
                if lead.kind is Kind.FRAMED and not findings.events:
                    self._parts.append(further)
                else:
                    self._queue_up(further, visit.month or self._this_month, is_past=self._is_past(findings.last_day))

    def _offer_detail(self, lead: Lead) -> None:
        is_past = self._is_past(lead.day)
        if lead.wanted_near is None or (lead.wanted_near <= self._today + NEAR and not is_past):
            self._queue_up(Visit(lead.url, Kind.DETAIL), lead.day, is_past=is_past)

    def _offer_file(self, origin: Visit, lead: Lead) -> None:
        if len(self._files) < MOST_FILES:
            self._files.add(page_key(lead.url))
            visit = Visit(lead.url, Kind.FILE, listing=origin.listing)
            self._queue_up(visit, date.max, is_past=False)  # after the coming listings

    def _offer_data(self, origin: Visit, lead: Lead) -> None:
        if len(self._data_files) < MOST_DATA_FILES and lead.url not in self._data_files:
            self._data_files.add(lead.url)
            page = origin.loaded_by or origin.url
            self._parts.append(Visit(lead.url, Kind.DATA, listing=origin.listing, loaded_by=page))

    def _offer_month(self, origin: Visit, lead: Lead) -> None:
        following = add_months(origin.month or self._this_month, 1)
        month = lead.day or following
        calendar = read_url(lead.url).calendar
        # From an old month that the user gave, the way to the coming ones may lead through those between.
        earliest = min(self._this_month, following)
        is_wanted = earliest <= month <= add_months(self._this_month, MONTHS_AHEAD)
        is_given_up = self._barren_months[origin.calendar] >= PATIENCE
        if is_wanted and not is_given_up and (calendar, month) not in self._months:
            self._months.add((calendar, month))
            visit = Visit(lead.url, Kind.MONTH, month, origin.calendar or calendar, listing=origin.listing)
            self._queue_up(visit, month, is_past=month < self._this_month)

    def _queue_up(self, visit: Visit, day: date | None, *, is_past: bool) -> None:
        """Coming listings, coming details, past listings, past details; within each, the soonest first."""
        key = page_key(visit.url)
        if key not in self._claimed:
            rank = (is_past, visit.kind is Kind.DETAIL, self._today if is_past or not day else day, next(self._arrival))
            heapq.heappush(self._queue, (rank, key, visit))
            if visit.kind is not Kind.DETAIL:
                self._awaited.add(key)

    def _is_only_past_left(self) -> bool:
        (is_past, *_), _, _ = self._queue[0]
        return is_past

    def _is_past(self, last_day: date | None) -> bool:
        return last_day is not None and last_day < self._today
