"""`scrapy crawl events`. Scrapy's own command exits 0 when every site has failed."""

import argparse
import logging
import sys

from scrapy.commands import crawl
from scrapy.exceptions import UsageError

from crawler.crawling import crawl_sites
from crawler.selection import select_seeds
from crawler.spiders.events import EventsSpider
from extraction.errors import MoyooshiError
from extraction.svm.model import shipped_model
from seeds.errors import SeedError
from storage.database import open_database

_ARGUMENTS = ("url", "seeds", "prefecture", "db")
_logger = logging.getLogger(__name__)


class Command(crawl.Command):
    requires_crawler_process = False

    def syntax(self) -> str:
        return "events [-a url='URL...'] [-a seeds=FILE] [-a prefecture=NAME] [-a db=PATH|URL] [options]"

    def short_desc(self) -> str:
        return "Crawl sites and store their events"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if args != [EventsSpider.name]:
            raise UsageError(f"the one spider is called {EventsSpider.name}")
        if unknown := sorted(set(opts.spargs) - set(_ARGUMENTS)):
            raise UsageError(f"-a takes {', '.join(_ARGUMENTS)}, not {unknown[0]}")
        if self.settings.getdict("FEEDS"):
            raise UsageError("events go to the database, not to -o or -O; `moyooshi export FILE.csv` writes them out")
        urls, seed_list, prefecture, location = map(opts.spargs.get, _ARGUMENTS)
        try:
            seeds = select_seeds((urls or "").split(), seed_list, prefecture)
            if not seeds:
                raise UsageError("name a site with -a url=URL, -a seeds=FILE or -a prefecture=NAME")
            with open_database(location) as database:
                reports = crawl_sites(seeds, database, self.settings, shipped_model())
        except (MoyooshiError, SeedError) as error:
            sys.exit(f"Error: {error}")
        for report in reports:
            line = "".join(letter if letter.isprintable() else " " for letter in str(report))
            _logger.log(logging.INFO if report.is_success else logging.ERROR, "%s", line)
        self.exitcode = 0 if all(report.is_success for report in reports) else 1
