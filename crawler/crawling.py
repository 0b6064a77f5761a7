"""Crawl sites into a database."""

from collections.abc import Callable, Sequence
from typing import cast

from scrapy.settings import Settings

from crawler.hosts import SiteQueue
from crawler.process import run_spider
from crawler.reading import Reader
from crawler.report import SiteReport
from crawler.spiders.events import EventsSpider
from extraction.svm.model import Model
from seeds.lists import Seed
from storage.database import Database


def crawl_sites(
    seeds: Sequence[Seed],
    database: Database,
    settings: Settings,
    model: Model | None,
    on_progress: Callable[[Sequence[SiteReport]], None] = lambda reports: None,
    on_settled: Callable[[SiteReport], None] = lambda report: None,
) -> list[SiteReport]:
    """A report a seed, in order. After Ctrl-C some are unfinished. A process can call this only once.

    `on_settled` hears of each site that was visited, once its pages are stored.
    """
    with database.writing() as session:
        session.connection()  # a locked or read-only database is refused before any site is troubled
    reports = [SiteReport(seed) for seed in seeds]
    queue = SiteQueue(reports, database, takes_leases=settings.getbool("LEASE_HOSTS"))
    try:
        crawler = run_spider(
            EventsSpider,
            settings,
            queue=queue,
            database=database,
            reader=Reader(model),
            on_progress=lambda: on_progress(reports),
            on_settled=on_settled,
        )
        if crawler.spider:
            cast(EventsSpider, crawler.spider).store_the_rest()
    finally:
        queue.release()
    _count_each_event_once(reports)
    return reports


def _count_each_event_once(reports: Sequence[SiteReport]) -> None:
    """A new event that two sites list is new on one of them, and has not changed on the other."""
    new = {event for report in reports for event in report.changes.new}
    gone = {event for report in reports for event in report.changes.gone}
    for report in reports:
        report.changes.new -= gone
        report.changes.changed = report.changes.changed - new - gone
