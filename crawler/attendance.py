"""Which of a site's stored pages answered in one crawl, and what follows for their events when it ends."""

from crawler.errors import explain_fault
from crawler.links.frontier import Visit
from crawler.links.leads import Kind
from crawler.links.scope import is_on_site, page_key
from crawler.report import SiteReport
from crawler.writer import Writer
from storage.lapsing import PendingPage, count_crawl, pending_pages
from storage.pages import mark_page_gone

# New events push a list's older ones to later pages. No event moves on by this many between two crawls.
_PAGES_BEFORE_THE_CUT = 20


class Attendance:
    def __init__(self, report: SiteReport, writer: Writer) -> None:
        self._report, self._writer = report, writer
        self._pending: list[PendingPage] = []
        self._home = report.seed.url
        self._answered: dict[str, None] = {}  # in order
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

    def note_answer(self, url: str, *, has_events: bool, is_new: bool = False) -> None:
        """A page, 304, 404 or 410. `is_new`: none was stored at this address."""
        self._has_old_pages |= not is_new
        self._answered[url] = None
        if has_events:
            self._listing.add(page_key(url))

    def note_redirect(self, source: str, target: str) -> None:
        self._redirects[page_key(source)] = page_key(target)

    def close(self) -> None:
        """Call once the site's pages are stored."""
        if not self._report.is_success:
            return
        try:
            self._close()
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
        answered = [*moved, *self._answered]
        believed = self._count_believed(len(answered))
        if believed:
            report.changes.add(write(count_crawl, answered[:believed], is_complete=True, diverted=diverted))
        if doubted := answered[believed:]:
            report.changes.add(write(count_crawl, doubted, is_complete=False, diverted=() if believed else diverted))

    def _count_believed(self, answered: int) -> int:
        """How many of the first pages are believed in what they omit: it is not on a page beyond the budget."""
        if self._is_entrance_silent():
            return 0
        is_whole = self._report.is_complete or self._report.has_read_all_lists
        return answered if is_whole else max(answered - _PAGES_BEFORE_THE_CUT, 0)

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
