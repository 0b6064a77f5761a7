"""A site's way from its seed: known listings, then the search for others, then all that the listings lead to."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from crawler.browser.on_demand import RENDERED_TYPE
from crawler.discovery.memory import Memory
from crawler.discovery.obstacles import Obstacles
from crawler.discovery.roles import Role
from crawler.discovery.search import Search
from crawler.links.findings import Findings
from crawler.links.frontier import Frontier, Visit
from crawler.links.leads import Kind
from crawler.report import Obstacle
from storage.listings import SearchRecord
from storage.pages import PageCopy

# Enough to tell at the next crawl whether the obstacle still stands.
_UNREAD_REMEMBERED = 2


class Route:
    def __init__(
        self, given_url: str, record: SearchRecord, today: date, claimed: set[str], *, has_browser: bool
    ) -> None:
        self.frontier = Frontier(today, claimed)
        self.search = Search(given_url, Memory(record, today), self.frontier, today)
        self.obstacles = Obstacles(has_browser=has_browser)
        self.events: set[str] = set()  # of the pages that are kept
        self._has_seed = self._was_listing = False

    def take(self, budget_left: int) -> Visit | None:
        visit = self.frontier.take_part() or self.obstacles.take_shell() or self.search.take_remembered()
        if visit := visit or self.search.take(budget_left) or self.frontier.take():
            return visit
        self.search.reconsider()
        return self.search.take(budget_left)

    def count_waiting(self) -> int:
        return self.frontier.count_waiting() + self.search.count_remembered()

    def has_lists_waiting(self) -> bool:
        return self.frontier.has_lists_waiting() or self.search.count_remembered() > 0

    def keeps(self, visit: Visit, findings: Findings, stored: PageCopy | None) -> bool:
        """Whether a page is stored. One that was only passed on the way, or tried for data, is not."""
        if visit.is_scouting:
            return self.search.is_listing(findings)
        if visit.kind is Kind.DATA:
            return bool(findings.events or (stored and stored.is_import))
        return not visit.is_rendered or bool(findings.events or (stored and stored.content_type == RENDERED_TYPE))

    def revisit(self, visits: Sequence[Visit]) -> None:
        self._was_listing = bool(visits)
        self.frontier.revisit(visits)

    def learn(self, visit: Visit, copy: PageCopy, findings: Findings, sitemaps: Iterable[str]) -> None:
        self.obstacles.note(visit, findings, has_new_events=not findings.events <= self.events)
        if not self._has_seed:
            self._has_seed = True
            findings = self.search.note_seed(copy, findings, list(sitemaps))
        elif visit.is_entrance:
            self.search.note_entrance(copy, findings)
        elif visit.is_scouting:
            findings = self.search.note_scouted(copy, findings)
            visit = replace(visit, listing=copy.url)
        self.search.note_events(visit, findings)
        self.events |= findings.events
        self.frontier.learn(replace(visit, url=copy.url, is_scouting=False, is_rendered=False), findings)

    def note_gone(self, visit: Visit) -> None:
        if visit.listing == visit.url:
            self.search.memory.forget(visit.url)
            self.search.reconsider()

    def record(self, *, is_complete: bool) -> SearchRecord | None:
        """What to remember, if it has changed. A listing that cannot be read is remembered too, to be tried again."""
        if self.search.role is Role.LISTING:
            return None
        memory = self.search.memory
        for url in self.obstacles.pages_behind(self.obstacle)[:_UNREAD_REMEMBERED]:
            if not memory.is_full:
                memory.note_events(url, are_coming=False)
        record = memory.after(has_searched=self.search.is_done, is_complete=is_complete)
        if not (record.listings or self.events) and self.search.is_worth_repeating:
            record = SearchRecord()
        return None if record == memory.before else record

    @property
    def obstacle(self) -> Obstacle | None:
        """A site that had coming events and has none now is more likely under repair than without a list."""
        has_listing = self.search.has_found or (bool(self.events) and self.search.role is not Role.HOME)
        has_searched = self.search.has_begun or self.search.memory.was_searched_in_vain
        was_sought = has_searched and self.search.role is Role.HOME and not self._was_listing
        return self.obstacles.name(has_events=bool(self.events), has_listing=has_listing, was_sought=was_sought)
