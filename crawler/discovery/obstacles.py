"""The pages of a site that stand where its events should be: shells that a script fills, and PDFs or pictures."""

from collections import deque
from dataclasses import replace

from crawler.links.findings import Findings
from crawler.links.frontier import Visit
from crawler.links.leads import Kind
from crawler.links.traits import Trait
from crawler.report import Obstacle

# A calendar's coming months. Each costs seconds of processor time, and the site a request for each of its scripts.
_MOST_RENDERED = 15


class Obstacles:
    def __init__(self, *, has_browser: bool) -> None:
        self._has_browser = has_browser
        self._shells: deque[tuple[Visit, list[str]]] = deque()  # each with the data that it may load
        self._fed: set[str | None] = set()  # data that gave events, and the listings that led to it; None is the seed
        self._rendered = 0
        self._has_browser_failed = False
        self._with_documents: list[str] = []

    def note(self, visit: Visit, findings: Findings, *, has_new_events: bool) -> None:
        if visit.kind is Kind.DATA and findings.events:
            self._fed |= {visit.url, visit.listing}
        elif not (has_new_events or visit.is_rendered or visit.kind is Kind.DETAIL):
            if Trait.DOCUMENTS in findings.traits:
                self._with_documents.append(visit.url)
            if Trait.SCRIPTED in findings.traits and Trait.NOTHING_ON not in findings.traits:
                self._shells.append((visit, [lead.url for lead in findings.leads if lead.kind is Kind.DATA]))

    def note_browser_failure(self) -> None:
        self._has_browser_failed = True

    def take_shell(self) -> Visit | None:
        """One whose data gave no events, to be fetched again and rendered."""
        while self._has_browser and self._shells and self._rendered < _MOST_RENDERED:
            visit, data = self._shells.popleft()
            if not self._is_fed(visit, data):
                self._rendered += 1
                return replace(visit, is_rendered=True)
        return None

    def name(self, *, has_events: bool, has_listing: bool, was_sought: bool) -> Obstacle | None:
        """A home page's teasers do not hide that the calendar behind them cannot be read."""
        is_unread = not self._has_browser and not all(self._is_fed(*shell) for shell in self._shells)
        if (is_unread or self._has_browser_failed) and not has_listing:
            return Obstacle.NEEDS_BROWSER
        if has_events:
            return None
        return Obstacle.ONLY_DOCUMENTS if self._with_documents else Obstacle.NO_LISTING if was_sought else None

    def pages_behind(self, obstacle: Obstacle | None) -> list[str]:
        if obstacle is Obstacle.NEEDS_BROWSER:
            return [visit.url for visit, data in self._shells if not self._is_fed(visit, data)]
        return self._with_documents if obstacle is Obstacle.ONLY_DOCUMENTS else []

    def _is_fed(self, visit: Visit, data: list[str]) -> bool:
        return not self._fed.isdisjoint([visit.url if visit.is_scouting else visit.listing, *data])
