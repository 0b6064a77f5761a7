"""What storing a page did to the events."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Changes:
    """Public ids. Sum a site's pages with `add`, so that an event that two pages list counts once."""

    new: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    gone: set[str] = field(default_factory=set)  # merged into another event, or found to be a misreading

    def add(self, later: "Changes") -> None:
        self.new |= later.new
        self.new -= later.gone
        self.changed -= later.gone
        self.changed |= later.changed - self.new
        self.gone |= later.gone
