"""One site's crawl: what to fetch next, and what each outcome means for the site.

A site has one page under way at a time. A host may be asked for no more than that anyway, and so every choice is
made knowing all the pages before it.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from time import monotonic

from crawler.attendance import Attendance
from crawler.errors import AlreadyFetchedError, FetchError, HostClosedError, UnreachableError
from crawler.framing import SitePages
from crawler.links.findings import Findings
from crawler.links.frontier import Frontier, Visit
from crawler.links.scope import is_on_site, page_key
from crawler.reading import Reader
from crawler.report import SiteReport
from crawler.writer import Writer
from extraction.errors import MoyooshiError, PageRefusedError
from storage.errors import StorageError

# One or two pages that time out are dead links. This many in a row, each tried again, is a server gone down.
_SILENT_PAGES_IN_A_ROW = 4


class SiteCrawl:
    def __init__(
        self, report: SiteReport, reader: Reader, writer: Writer, budget: int, today: date, claimed: set[str]
    ) -> None:
        self.report = report
        self.pages = SitePages(report, reader, writer)
        self._attendance = Attendance(report, writer)
        self.seed = report.seed
        self.has_been_public = False
        self._home = self.seed.url
        self._budget = budget
        self._claimed = claimed
        self._frontier = Frontier(today, claimed)
        self.visit = Visit(self.seed.url, is_entrance=True)
        self._keys_of_visit: set[str] = set()  # its own, and those of its redirects
        self._visits = 0
        self._events: set[str] = set()
        self._silent_pages = 0
        self._is_abandoned = False
        self._began = monotonic()

    def keep_within(self, seconds: float) -> None:
        """Once the site has taken this long, the rest of its page budget is forfeit."""
        if self._visits and monotonic() - self._began > seconds:
            self._budget, self.report.is_out_of_time = 0, True

    def next_url(self) -> str | None:
        """None ends the site."""
        if self._visits:
            visit = self._frontier.take() if self._visits < self._budget and not self._is_abandoned else None
            if visit is None:
                self.report.beyond_budget = 0 if self._is_abandoned else self._frontier.count_waiting()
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

    def note_page(self, url: str, findings: Findings) -> None:
        if self.is_at_seed:
            self._home = url
            self._claimed.add(page_key(url))
            self.report.moved_to = None if is_on_site(url, self.seed.url) else url
            self._frontier.revisit(self._attendance.begin(url))
        self._attendance.note_answer(url, has_events=bool(findings.events))
        self._silent_pages = 0
        self.report.pages += 1
        self.report.lists_events |= bool(findings.events)
        self._events |= findings.events
        self.report.listed_events = len(self._events)
        leads = [lead for lead in findings.leads if is_on_site(lead.url, self._home)]
        self._frontier.learn(replace(self.visit, url=url), replace(findings, leads=leads))

    def note_gone(self, url: str, trouble: MoyooshiError) -> None:
        self._attendance.note_answer(url, has_events=False)
        self._silent_pages = 0
        if not self.visit.is_revisit:  # or no link is dead
            self.note_trouble(trouble)

    def note_trouble(self, trouble: MoyooshiError) -> None:
        """A dead link is no failure. A seed that fails, a server that stops and a result that is lost are."""
        self._silent_pages = self._silent_pages + 1 if isinstance(trouble, UnreachableError) else 0
        if self.is_at_seed or isinstance(trouble, StorageError | HostClosedError):
            self._abandon(str(trouble))
        elif self._silent_pages >= _SILENT_PAGES_IN_A_ROW:
            self._abandon(f"the site stopped answering: {trouble}")
        elif not isinstance(trouble, FetchError | PageRefusedError):
            self.report.failure = f"{self.visit.url} was not stored: {trouble}"
        elif not isinstance(trouble, AlreadyFetchedError):
            self.report.skipped.append((self.visit.url, str(trouble)))

    def settle(self) -> Iterator[None]:
        """Store what waits, then count the crawl. Pauses after each page."""
        yield from self.pages.settle()
        self._attendance.close()

    @property
    def is_at_seed(self) -> bool:
        return self._visits == 1

    def _abandon(self, reason: str) -> None:
        self.report.failure = reason
        self._is_abandoned = True
