"""One site's crawl: what to fetch next, and what each outcome means for the site.

A site has one page under way at a time. A host may be asked for no more than that anyway, and so every choice is
made knowing all the pages before it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from time import monotonic

from crawler.attendance import Attendance
from crawler.discovery.route import Route
from crawler.errors import (
    AlreadyFetchedError,
    FetchError,
    HostClosedError,
    UnreachableError,
    explain_fault,
    status_error,
)
from crawler.framing import SitePages
from crawler.links.findings import Findings
from crawler.links.frontier import Visit
from crawler.links.leads import Kind
from crawler.links.scope import is_on_site, page_key
from crawler.reading import Reader
from crawler.report import SiteReport
from crawler.writer import Writer
from extraction.errors import MoyooshiError, PageRefusedError
from storage.errors import StorageError
from storage.listings import SearchRecord, recall_search, store_search
from storage.pages import PageCopy

# One or two pages that time out are dead links. This many in a row, each tried again, is a server gone down.
_SILENT_PAGES_IN_A_ROW = 4
# Of a budget that will not suffice. Otherwise a vanished event's own page would never be asked for again.
_SHARE_FOR_UNLINKED = 0.1


class SiteCrawl:
    def __init__(
        self,
        report: SiteReport,
        reader: Reader,
        writer: Writer,
        budget: int,
        today: date,
        claimed: set[str],
        *,
        has_browser: bool,
    ) -> None:
        self.report = report
        self.pages = SitePages(report, reader, writer)
        self._attendance = Attendance(report, writer)
        self.seed = report.seed
        self.has_been_public = False
        self._home = self.seed.url
        self._budget = budget
        self._claimed = claimed
        self._writer = writer
        self.visit = Visit(self.seed.url, is_entrance=True)
        self._keys_of_visit: set[str] = set()  # its own, and those of its redirects
        self._visits = 0
        self._silent_pages = 0
        self._is_abandoned = False
        self._began = monotonic()
        self.route = Route(self.seed.url, self._recall_search(), today, claimed, has_browser=has_browser)

    def keep_within(self, seconds: float) -> None:
        """Once the site has taken this long, the rest of its page budget is forfeit."""
        if self._visits and monotonic() - self._began > seconds:
            self._budget, self.report.is_out_of_time = 0, True

    def next_url(self) -> str | None:
        """None ends the site."""
        if self._visits:
            left = self._budget - self._visits
            visit = self._take(left) if left > 0 and not self._is_abandoned else None
            if visit is None:
                self.report.beyond_budget = 0 if self._is_abandoned else self.route.count_waiting()
                self.report.has_read_all_lists = not self.route.has_lists_waiting()
                self.report.obstacle = None if self._is_abandoned else self.route.obstacle
                self.report.is_finished = True
                return None
            self.visit = visit
        self._visits += 1
        self._keys_of_visit = {page_key(self.visit.url)}
        return self.visit.url

    def admit_redirect(self, url: str) -> None:
        """The seed may lead to the site's new home. Any other page must stay on the site."""
        self._attendance.note_redirect(self.visit.url, url)
        if self.is_at_seed:
            return
        if not is_on_site(url, self._home):
            raise FetchError("it redirects to another site")
        key = page_key(url)
        if key in self._claimed and key not in self._keys_of_visit:
            raise AlreadyFetchedError
        self._claimed.add(key)
        self._keys_of_visit.add(key)

    def note_page(
        self, copy: PageCopy, findings: Findings, sitemaps: Iterable[str], *, is_kept: bool, is_new: bool
    ) -> None:
        url = copy.url
        if self.is_at_seed:
            self._home = url
            self._claimed.add(page_key(url))
            self.report.moved_to = None if is_on_site(url, self.seed.url) else url
            self.route.revisit(self._attendance.begin(url))
        if is_kept:
            self._attendance.note_answer(url, self.visit.kind, has_events=bool(findings.events), is_new=is_new)
            self._claimed |= self._keys_of_visit
        elif self.visit.is_scouting or self.visit.kind is Kind.DATA:
            self._claimed -= self._keys_of_visit  # a listing may yet lead here
        self._silent_pages = 0
        self.report.pages += 1
        leads = [lead for lead in findings.leads if is_on_site(lead.url, self._home)]
        self.route.learn(self.visit, copy, replace(findings, leads=leads), sitemaps)
        self.report.lists_events = bool(self.route.events)

    def note_gone(self, url: str, trouble: MoyooshiError) -> None:
        self._attendance.note_answer(url, self.visit.kind, has_events=False)
        self._silent_pages = 0
        self.route.note_gone(self.visit)
        if not self.visit.is_revisit:  # or no link is dead
            self.note_trouble(trouble)

    def note_trouble(self, trouble: MoyooshiError) -> None:
        """A dead link is no failure. A seed that fails, a server that stops and a result that is lost are."""
        self._silent_pages = self._silent_pages + 1 if isinstance(trouble, UnreachableError) else 0
        if self.visit.is_rendered:
            self.route.obstacles.note_browser_failure()
        if self.is_at_seed or isinstance(trouble, StorageError | HostClosedError):
            self.abandon(str(trouble))
        elif self._silent_pages >= _SILENT_PAGES_IN_A_ROW:
            self.abandon(f"the site stopped answering: {trouble}")
        elif not isinstance(trouble, FetchError | PageRefusedError):
            self.report.failure = f"{self.visit.url} was not stored: {trouble}"
        elif not isinstance(trouble, AlreadyFetchedError) and not self._is_mere_try(trouble):
            self.report.skipped.append((self.visit.url, str(trouble)))

    def abandon(self, reason: str) -> None:
        self.report.failure = reason
        self._is_abandoned = True

    def settle(self) -> Iterator[None]:
        """Store what waits, then count the crawl. Pauses after each page."""
        yield from self.pages.settle()
        self._attendance.close()
        self._remember_listings()

    @property
    def is_at_seed(self) -> bool:
        return self._visits == 1

    def _take(self, left: int) -> Visit | None:
        is_kept_back = left <= self._budget * _SHARE_FOR_UNLINKED and self.route.count_waiting() > left
        if is_kept_back and (visit := self.route.frontier.take_unlinked_detail(self._attendance.is_on_unread_list)):
            return visit
        return self.route.take(left)

    def _is_mere_try(self, trouble: MoyooshiError) -> bool:
        """Nothing is owed at a step of the search or a guessed address. Data that is too large is worth telling of."""
        if self.visit.kind is Kind.DATA:
            return str(trouble) == str(status_error(404))
        return self.visit.is_scouting and not self.visit.is_rendered

    def _recall_search(self) -> SearchRecord:
        try:
            return recall_search(self._writer.database, self.seed)
        except StorageError as error:
            self.abandon(str(error))
            return SearchRecord()

    def _remember_listings(self) -> None:
        try:
            if self.report.is_success and (record := self.route.record(is_complete=self.report.is_complete)):
                self._writer.write(store_search, self.seed, record)
        except Exception as error:
            self.report.failure = str(explain_fault(error))
