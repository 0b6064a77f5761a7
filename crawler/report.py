"""What became of a site."""

from dataclasses import dataclass, field

from seeds.lists import Seed
from storage.changes import Changes


@dataclass(slots=True)
class SiteReport:
    seed: Seed
    pages: int = 0
    changes: Changes = field(default_factory=Changes)
    lists_events: bool = False
    kept_events: int = 0  # those stored earlier, if it now lists none
    skipped: list[tuple[str, str]] = field(default_factory=list)  # inner pages, each with why it was not read
    beyond_budget: int = 0  # pages that were still waiting
    moved_to: str | None = None
    failure: str | None = None
    is_finished: bool = False

    @property
    def is_success(self) -> bool:
        return self.is_finished and self.failure is None

    @property
    def is_complete(self) -> bool:
        """Not cut short by the budget, Ctrl-C or a failure. Only such a crawl counts towards unlisting an event."""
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
            clauses.append(f"{_count(self.pages, 'page')}, {events if self.lists_events else 'no events found'}")
        if self.kept_events:
            clauses.append(f"it had events before and may be under maintenance, so its {self._kept()} kept")
        if self.moved_to:
            clauses.append(f"it has moved to {self.moved_to}")
        if self.skipped:
            url, reason = self.skipped[0]
            example = "such as " if len(self.skipped) > 1 else ""
            clauses.append(f"{_count(len(self.skipped), 'link')} skipped ({example}{url}: {reason})")
        if self.beyond_budget:
            clauses.append(f"cut short by the page budget, with {_count(self.beyond_budget, 'page')} still waiting")
        return clauses

    def _kept(self) -> str:
        return "stored event is" if self.kept_events == 1 else f"{self.kept_events} stored events are"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
