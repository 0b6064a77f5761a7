"""Fetch one page under the crawler's rules, with no database."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from scrapy import Request, Spider
from scrapy.http import Response

from crawler.errors import FetchError, explain, status_error
from crawler.headers import header_text
from crawler.middlewares.html_only import IS_FILE
from crawler.middlewares.private_addresses import GIVEN_URL
from crawler.process import interrupted, quiet_settings, run_spider
from crawler.selection import crawlable_address
from seeds.errors import SeedError
from storage.pages import settle_as_of


@dataclass(frozen=True, slots=True)
class FetchedPage:
    url: str  # after redirects
    body: bytes
    content_type: str | None
    last_modified: date | None  # in Japan, and never later than today


def fetch_page(url: str, *, is_file: bool = False) -> FetchedPage:
    """HTML, or with `is_file` any type. Raises FetchError. It runs Twisted's reactor, so a process can call it once."""
    try:
        address = crawlable_address(url)
    except SeedError as error:
        raise FetchError(str(error)) from error
    outcomes: list[FetchedPage | BaseException] = []
    run_spider(_OnePageSpider, quiet_settings(ITEM_PIPELINES={}), url=address, is_file=is_file, outcomes=outcomes)
    outcome = outcomes[0] if outcomes else KeyboardInterrupt()
    if isinstance(outcome, FetchedPage):
        return outcome
    if isinstance(outcome, KeyboardInterrupt):
        raise outcome
    raise FetchError(f"{address} cannot be fetched: {explain(outcome)}") from outcome


class _OnePageSpider(Spider):
    name = "one-page"
    url: str
    is_file: bool
    outcomes: list[FetchedPage | BaseException]

    async def start(self) -> AsyncIterator[Any]:
        self.crawler.signals.connect(self._interrupted, interrupted)
        meta = {GIVEN_URL: self.url, IS_FILE: self.is_file}
        yield Request(self.url, self._fetched, errback=self._failed, meta=meta, dont_filter=True)

    def _fetched(self, response: Response) -> None:
        if response.status != 200:
            self.outcomes.append(status_error(response.status))
            return
        modified = header_text(response.headers, "Last-Modified")
        day = settle_as_of(None, response.body, modified) if modified else None
        content_type = header_text(response.headers, "Content-Type")
        self.outcomes.append(FetchedPage(response.url, response.body, content_type, day))

    def _failed(self, failure: Any) -> None:
        self.outcomes.append(failure.value)

    def _interrupted(self) -> None:
        self.outcomes.append(KeyboardInterrupt())
