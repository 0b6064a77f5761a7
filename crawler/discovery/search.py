"""One crawl's search for a site's listings: whether there is one, where it goes next, and when it ends."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from urllib.parse import parse_qs, urljoin, urlsplit

from crawler.discovery.memory import Memory
from crawler.discovery.roles import EVENTS_OF_A_LISTING, Role, is_home_address, is_listing, role_of_seed
from crawler.discovery.signposts import Signpost, index_at, signposts_on_page
from crawler.discovery.trails import Trail, Trails
from crawler.links.findings import Findings
from crawler.links.frontier import Frontier, Visit
from crawler.links.leads import Kind, Lead
from crawler.links.promise import OUTRIGHT
from crawler.links.scope import is_on_site, page_key
from crawler.links.traits import MOST_TEASERS, Trait
from crawler.links.url_dates import read_url
from storage.pages import PageCopy

# Half of a site's usual budget. What is not found by then is hidden from people too.
_MOST_STEPS = 100
# A search that read no more pages than this cost the site little, and may have met it under repair.
_PAGES_OF_A_GLANCE = 8
# A lobby names its list at once.
_MOST_STEPS_FROM_LOBBY = 8
# Once a listing is found, a hall's or library's own is sought for this many more pages, by promising links only.
_PATIENCE = 12
_PROMISING = 2.5
# What a home page's 「次の月」 or 「もっと見る」 promises: it may as well continue the news.
_WAY_ON = 4.0


class Search:
    def __init__(self, given_url: str, memory: Memory, frontier: Frontier, today: date) -> None:
        self.memory = memory
        self.role = Role.LISTING
        self.has_begun = self.has_ended = self.has_found = False
        self._given_url = self._home = given_url
        self._frontier, self._today = frontier, today
        self._remembered = deque(listing.url for listing in memory.before.listings)
        self._entrances: list[tuple[PageCopy, Findings]] = []  # their links are read only if a search begins
        self._sitemaps: Sequence[str] = ()
        self._trails = Trails()
        self._trail: Trail | None = None
        self._events: set[str] = set()
        self._steps = self._steps_at_find = self._pages_read = 0

    @property
    def is_done(self) -> bool:
        """One that the budget stopped halfway would be stopped there at every crawl."""
        return self.has_ended or self._steps >= _MOST_STEPS // 2

    @property
    def is_worth_repeating(self) -> bool:
        """Whether, having found nothing, it is made again at the next crawl."""
        return self.has_begun and (not self.is_done or self._pages_read <= _PAGES_OF_A_GLANCE)

    def note_seed(self, copy: PageCopy, findings: Findings, sitemaps: Sequence[str]) -> Findings:
        """Returns the findings with only the leads that are followed as a listing's."""
        self._home, self._sitemaps = copy.url, sitemaps
        self.role = role_of_seed(copy.url, findings)
        self.note_entrance(copy, findings)
        if self.memory.is_search_due and (self.role is Role.HOME or (self.role is Role.LOBBY and findings.events)):
            self._begin()
        if self.role is not Role.HOME or Trait.MOSTLY_EVENTS in findings.traits:
            return findings
        return _only(findings, Kind.FRAMED, Kind.DATA, Kind.FILE, Kind.DETAIL)

    def note_entrance(self, copy: PageCopy, findings: Findings) -> None:
        if self.has_begun:
            self._trails.add(self._signposts_of_entrance(copy, findings))
        elif self.role is not Role.LISTING:
            self._entrances.append((copy, findings))

    def take_remembered(self) -> Visit | None:
        while self._remembered:
            url = self._remembered.popleft()
            if not is_on_site(url, self._home):
                self.memory.forget(url)
            elif self._frontier.claim(url):
                return Visit(url, listing=url)
        return None

    def count_remembered(self) -> int:
        return sum(url != self._home for url in self._remembered)

    def take(self, budget_left: int) -> Visit | None:
        """Once a listing is known, half of the budget that is left is kept for its events."""
        while self.has_begun and not self.has_ended:
            is_patient = self._steps - self._steps_at_find < _PATIENCE and self._steps < budget_left
            least = OUTRIGHT if self.role is Role.LOBBY else _PROMISING if self.has_found else 0
            is_spent = self._steps >= (_MOST_STEPS_FROM_LOBBY if self.role is Role.LOBBY else _MOST_STEPS)
            is_over = is_spent or (self.has_found and (self.memory.is_full or not is_patient))
            self._trail = None if is_over else self._trails.take(least)
            if self._trail is None:
                self.has_ended = True
            elif not self._frontier.awaits(url := self._trail.signpost.url) and self._frontier.claim(url):
                self._steps += 1
                return Visit(url, self._trail.signpost.kind, is_scouting=True)
        return None

    def reconsider(self) -> None:
        """Call when nothing else is left to fetch, or a listing is gone."""
        is_empty_lobby = self.role is Role.LOBBY and not self._events
        if not self.has_begun and self.role is not Role.LISTING and (self.memory.has_lost_one or is_empty_lobby):
            self.has_found = False
            self._begin()

    def is_listing(self, findings: Findings) -> bool:
        """Of the page that was last taken."""
        new_events, has_coming = len(findings.events - self._events), self._has_coming(findings)
        return is_listing(findings, new_events, is_announced=self._is_announced(findings), has_coming=has_coming)

    def note_scouted(self, copy: PageCopy, findings: Findings) -> Findings:
        """Returns what of it counts. A calendar with nothing on it yet still has its months and files tried."""
        assert self._trail
        self._pages_read += 1
        has_events = bool(findings.events - self._events) and Trait.CONVINCING in findings.traits
        is_found = self.is_listing(findings)
        self._trails.note_outcome(self._trail, has_events=is_found)
        signposts = self._within_reach(signposts_on_page(copy))
        if is_found:
            led_to = {lead.url for lead in findings.leads if lead.kind is not Kind.PAGE or len(findings.events) > 1}
            others = (each for each in signposts if each.url not in led_to and not _is_view_of(copy.url, each.url))
            self._trails.add(others, self._trail, has_events=len(findings.events) <= MOST_TEASERS)
            return findings
        self._trails.add(signposts, self._trail, has_events=has_events)
        kinds = (Kind.DATA, Kind.FRAMED, Kind.FILE, Kind.MONTH) if self._is_announced(findings) else (Kind.DATA,)
        if Trait.DETAIL not in findings.traits:  # or its listing, should it have only this one, would bring nothing new
            self._events |= findings.events
        return replace(_only(findings, *kinds), events=frozenset())

    def note_index(self, signposts: Iterable[Signpost]) -> None:
        self._trails.add(self._within_reach(signposts), self._trail)

    def note_events(self, visit: Visit, findings: Findings) -> None:
        """Of any page that is kept. A few events on a page that does not say it lists them may be teasers."""
        if not findings.events or visit.kind is Kind.DETAIL:
            return
        new_events = len(findings.events - self._events)
        self._events |= findings.events
        is_coming = self._has_coming(findings)
        if visit.listing or (visit.kind is Kind.DATA and not visit.is_revisit):
            self.memory.note_events(visit.listing or self._home, are_coming=is_coming)
        is_announced = visit.listing and (Trait.TITLED in findings.traits or not visit.is_scouting)
        is_enough = new_events >= EVENTS_OF_A_LISTING if is_announced else new_events > MOST_TEASERS
        if is_coming and is_enough and not visit.is_entrance:
            self.has_found, self._steps_at_find = True, self._steps

    def _begin(self) -> None:
        self.has_begun = True
        for copy, findings in self._entrances:
            self._trails.add(self._signposts_of_entrance(copy, findings))
        self._entrances.clear()
        for address in (*self._sitemaps, urljoin(self._home, "/sitemap.xml")):
            self._trails.add(index_at(address, self._home))

    def _signposts_of_entrance(self, copy: PageCopy, findings: Findings) -> Iterator[Signpost]:
        signposts = [each for each in signposts_on_page(copy) if not _is_view_of(copy.url, each.url)]
        ways_on = [lead for lead in findings.leads if lead.kind in (Kind.PAGE, Kind.MONTH)]
        teasers = [lead for lead in findings.leads if lead.kind is Kind.DETAIL][:1]  # its breadcrumbs name its list
        return self._within_reach([*signposts, *(Signpost(lead.url, _WAY_ON, "more") for lead in ways_on + teasers)])

    def _within_reach(self, signposts: Iterable[Signpost]) -> Iterator[Signpost]:
        """A seed in a folder is a part of its host. Only a home page's link that says "events" leads out of it."""
        is_whole_host = is_home_address(self._given_url) or is_home_address(self._home)
        folder = "/" if is_whole_host else urlsplit(self._home).path.rpartition("/")[0] + "/"
        for each in signposts:
            may_leave = self.role is Role.HOME and (each.promise >= OUTRIGHT or each.kind is Kind.INDEX)
            if is_on_site(each.url, self._home) and (may_leave or urlsplit(each.url).path.startswith(folder)):
                yield each

    def _is_announced(self, findings: Findings) -> bool:
        return Trait.TITLED in findings.traits or bool(self._trail and self._trail.signpost.promise >= OUTRIGHT)

    def _has_coming(self, findings: Findings) -> bool:
        return bool(findings.events) and (findings.last_day is None or findings.last_day >= self._today)


def _only(findings: Findings, *kinds: Kind) -> Findings:
    leads: list[Lead] = [lead for lead in findings.leads if lead.kind in kinds]
    return replace(findings, leads=leads)


def _is_view_of(listing: str, url: str) -> bool:
    """A day, month, further page or filter of the listing: its own leads cover what is worth having of those."""
    here, there, dates = urlsplit(listing), urlsplit(url), read_url(url)
    if page_key(listing) == page_key(url) or (dates.month and dates.calendar == read_url(listing).calendar):
        return True
    is_filter = here.path == there.path and parse_qs(here.query).keys() < parse_qs(there.query).keys()
    return is_filter and not is_home_address(listing)
