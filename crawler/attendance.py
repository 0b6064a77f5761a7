"""Which of a site's stored pages answered in one crawl, and what follows for their events when it ends."""

from functools import cached_property

from crawler.errors import explain_fault
from crawler.links.frontier import Visit
from crawler.links.leads import Kind
from crawler.links.scope import is_on_site, page_key
from crawler.report import SiteReport
from crawler.writer import Writer
from storage.errors import StorageError
from storage.keys import url_key
from storage.lapsing import PendingPage, count_crawl, lists_linking, pending_pages
from storage.pages import mark_page_gone
from storage.sites import count_listed_events

# New events push a list's older ones to later pages. No event moves on by this many between two crawls.
_LISTS_BEFORE_THE_CUT = 20


class Attendance:
    def __init__(self, report: SiteReport, writer: Writer) -> None:
        self._report, self._writer = report, writer
        self._pending: list[PendingPage] = []
        self._home = report.seed.url
        self._answered: dict[str, Kind] = {}  # in order
        self._has_old_pages = False
        self._listing: set[str] = set()  # the keys of the pages that gave events
        self._redirects: dict[str, str] = {}  # by keys

    def begin(self, home: str) -> list[Visit]:
        """The seed has answered, at `home`. Returns the visits that are owed to pages with coming events."""
        self._home = home
        self._pending = pending_pages(self._writer.database, self._report.seed)
        return [
            Visit(page.url, _kind_of(page), is_revisit=True) for page in self._pending if is_on_site(page.url, home)
        ]

    def note_answer(self, url: str, kind: Kind, *, has_events: bool, is_new: bool = False) -> None:
        """A page, 304, 404 or 410. `is_new`: none was stored at this address."""
        self._has_old_pages |= not is_new
        self._answered[url] = kind
        if has_events:
            self._listing.add(page_key(url))

    def note_redirect(self, source: str, target: str) -> None:
        self._redirects[page_key(source)] = page_key(target)

    def is_on_unread_list(self, url: str) -> bool:
        """Whether an event's own page is linked from a stored list that has not answered so far."""
        return any(each not in self._answered for each in self._lists_linking.get(url_key(url), ()))

    def close(self) -> None:
        """Call once the site's pages are stored."""
        if not self._report.is_success:
            return
        try:
            self._close()
            if self._listing:
                self._report.listed_events = count_listed_events(self._writer.database, self._answered)
        except Exception as error:
            self._report.failure = str(explain_fault(error))

    def _close(self) -> None:
        report, write = self._report, self._writer.write
        absent = [page.url for page in self._pending if page.url not in self._answered]
        if not (absent or self._has_old_pages):
            return  # a first crawl misses nothing
        moved = {url for url in absent if self._has_moved(url)}
        for url in sorted(moved):
            report.changes.add(write(mark_page_gone, url))
        diverted = {url for url in absent if url not in moved and page_key(url) in self._redirects}
        answered = {page.url: _kind_of(page) for page in self._pending if page.url in moved} | self._answered
        is_complete, doubted = not self._is_entrance_silent(), self._doubted(answered)
        report.changes.add(write(count_crawl, answered, is_complete=is_complete, diverted=diverted, doubted=doubted))

    def _doubted(self, answered: dict[str, Kind]) -> set[str]:
        """The lists whose events may only have been pushed beyond the budget. None is pushed off its own page."""
        if self._report.is_complete or self._report.has_read_all_lists:
            return set()
        return set([url for url, kind in answered.items() if kind is not Kind.DETAIL][-_LISTS_BEFORE_THE_CUT:])

    @cached_property
    def _lists_linking(self) -> dict[str, list[str]]:
        try:
            return lists_linking(self._writer.database, self._report.seed)
        except StorageError:  # it only orders the visits
            return {}

    def _is_entrance_silent(self) -> bool:
        """It had coming events and now gives none. Behind a maintenance page, a 404 means nothing."""
        entrances = {self._report.seed.url, self._home}
        return page_key(self._home) not in self._listing and any(page.url in entrances for page in self._pending)

    def _has_moved(self, url: str) -> bool:
        """Its events are given at another address now. A redirect to a maintenance page is no such thing."""
        if not is_on_site(url, self._home):
            return bool(self._listing)
        key = page_key(url)
        return self._redirects.get(key, key) in self._listing


def _kind_of(page: PendingPage) -> Kind:
    return Kind.FILE if page.is_import else Kind.DETAIL if page.is_detail else Kind.PAGE
