"""What became of a site."""

from dataclasses import dataclass, field
from enum import StrEnum

from seeds.lists import Seed
from storage.changes import Changes


class Obstacle(StrEnum):
    """Why a site that answers gives no events."""

    NEEDS_BROWSER = "needs-browser"
    ONLY_DOCUMENTS = "only-documents"
    NO_LISTING = "no-listing"

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Obstacle.NEEDS_BROWSER: "its events are drawn by script, so it needs the browser",
    Obstacle.ONLY_DOCUMENTS: "it offers its events only as PDFs or pictures",
    Obstacle.NO_LISTING: "no list of events could be found",
}


@dataclass(slots=True)
class SiteReport:
    seed: Seed
    pages: int = 0
    changes: Changes = field(default_factory=Changes)
    lists_events: bool = False
    listed_events: int = 0  # merged events on the pages of this crawl, changed or not; known once it has settled
    obstacle: Obstacle | None = None  # of a finished site that lists none, or only its home page's teasers
    kept_events: int = 0  # those stored earlier, if it now lists none
    skipped: list[tuple[str, str]] = field(default_factory=list)  # inner pages, each with why it was not read
    beyond_budget: int = 0  # pages that were still waiting
    has_read_all_lists: bool = False  # none of those was a list of coming events
    is_out_of_time: bool = False
    is_held_up: bool = False  # it cannot begin, as another process is visiting its host
    moved_to: str | None = None
    failure: str | None = None
    is_finished: bool = False

    @property
    def is_success(self) -> bool:
        return self.is_finished and self.failure is None

    @property
    def is_complete(self) -> bool:
        """Not cut short by the budget, Ctrl-C or a failure."""
        return self.is_success and not self.beyond_budget

    def __str__(self) -> str:
        label = f"{self.seed.name} ({self.seed.url})" if self.seed.name else self.seed.url
        return f"{label}: {'; '.join(self._clauses())}"

    def _clauses(self) -> list[str]:
        clauses = []
        if self.failure:
            clauses.append(f"FAILED: {self.failure}")
        elif not self.is_finished:
            clauses.append("not finished")
        if self.pages:
            events = f"{_count(len(self.changes.new), 'event')} new, {len(self.changes.changed)} changed"
            nothing = self.obstacle.explanation if self.obstacle else "no events found"
            clauses.append(f"{_count(self.pages, 'page')}, {events if self.lists_events else nothing}")
        if self.obstacle and self.lists_events:
            clauses.append(self.obstacle.explanation)
        if self.kept_events:
            clauses.append(f"it had events before and may be under maintenance, so its {self._kept()} kept")
        if self.moved_to:
            clauses.append(f"it has moved to {self.moved_to}")
        if self.skipped:
            url, reason = self.skipped[0]
            example = "such as " if len(self.skipped) > 1 else ""
            clauses.append(f"{_count(len(self.skipped), 'link')} skipped ({example}{url}: {reason})")
        if self.beyond_budget:
            budget = "time" if self.is_out_of_time else "page"
            clauses.append(f"cut short by the {budget} budget, with {_count(self.beyond_budget, 'page')} still waiting")
        return clauses

    def _kept(self) -> str:
        return "stored event is" if self.kept_events == 1 else f"{self.kept_events} stored events are"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
