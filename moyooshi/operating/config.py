"""What an operator decides. `config_file` reads it from TOML; the defaults are what holds with no file."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from moyooshi.operating.timetable import Timetable
from storage.feeds.formats import DEFAULT_TITLE
from storage.queries import EventFilter
from storage.weeks import named_window


@dataclass(frozen=True, slots=True)
class Budgets:
    """None leaves it to the crawler's settings."""

    pages_per_site: int | None = None
    minutes_per_site: float | None = None
    delay_seconds: float | None = None
    # A few times the sites that are crawled at once, so that little of a batch is spent waiting for its slowest.
    sites_per_batch: int = 200


@dataclass(frozen=True, slots=True)
class Feed:
    path: Path
    format: str | None = None
    title: str = DEFAULT_TITLE
    link: str | None = None
    filter: EventFilter = field(default_factory=EventFilter)  # without days, which move with the clock
    week: str | None = None
    weekend: bool = False
    days: int | None = None

    def wanted(self, today: date) -> EventFilter:
        if self.week or self.weekend:
            since, until = named_window(today, self.week, weekend=self.weekend)
            return replace(self.filter, since=since, until=until)
        if self.days:
            return replace(self.filter, since=today, until=today + timedelta(days=self.days - 1))
        return replace(self.filter, since=None if self.filter.everything else today)


@dataclass(frozen=True, slots=True)
class Config:
    path: Path | None = None  # the file that it was read from
    # Sites are idle at three in the morning, and feeds are fresh by breakfast.
    timetable: Timetable = field(default=Timetable("0 3 * * *"))
    contact: str | None = None
    model: Path | None = None
    browser: bool | Path = True
    budgets: Budgets = field(default_factory=Budgets)
    feeds: tuple[Feed, ...] = ()
    on_trouble: tuple[str, ...] = ()

    def crawler_settings(self) -> dict[str, object]:
        budgets = self.budgets
        settings = {
            "CONTACT": self.contact,
            "PAGE_BUDGET": budgets.pages_per_site,
            "SITE_TIME_BUDGET": budgets.minutes_per_site and budgets.minutes_per_site * 60,
            "DOWNLOAD_DELAY": budgets.delay_seconds,
            "BROWSER_ENABLED": bool(self.browser),
            "BROWSER_PATH": str(self.browser) if isinstance(self.browser, Path) else None,
        }
        return {name: value for name, value in settings.items() if value is not None}
