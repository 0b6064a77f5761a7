"""Running a spider to its end in this process. Twisted's reactor cannot restart, so that happens once."""

import logging
import os
import signal
from typing import Any

import certifi
from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.settings import Settings

from crawler.garbage import prepare_collector


class _Process(AsyncCrawlerProcess):
    async def stop(self, *, mode: str = "graceful") -> None:
        """Ctrl-C waits for no slow server. A page is stored in one step of the reactor, so none is left half done."""
        for crawler in self.crawlers:
            crawler.signals.send_catch_log(interrupted)
        await super().stop(mode="force")


# A signal: the user has stopped the crawl, and downloads are about to be cut off.
interrupted = object()


def quiet_settings(**overrides: Any) -> Settings:
    """The project's settings with no log or statistics, by the module's name and so whatever scrapy.cfg lies near."""
    settings = Settings()
    settings.setmodule("crawler.settings", priority="project")
    quiet = {"LOG_ENABLED": False, "DOWNLOADER_STATS": False, "EXTENSIONS_BASE": {}, "EXTENSIONS": {}}
    settings.setdict(quiet | overrides, priority="cmdline")
    return settings


def run_spider(spider_class: type[Spider], settings: Settings, **arguments: Any) -> Crawler:
    # Twisted trusts what OpenSSL finds, and on Windows and macOS that is no certificate at all.
    os.environ.setdefault("SSL_CERT_FILE", certifi.where())
    process = _Process(settings)
    if not settings.getbool("LOG_ENABLED"):
        logging.disable()
    crawler = process.create_crawler(spider_class)
    crawling = process.crawl(crawler, **arguments)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    prepare_collector()
    process.start()
    for number, handler in handlers.items():  # or Ctrl-C would go on addressing the stopped reactor
        signal.signal(number, handler)
    if crawling.done():
        crawling.result()  # raises what kept the spider from starting
    return crawler
