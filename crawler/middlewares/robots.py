"""robots.txt as RFC 9309 has it. Scrapy's middleware takes a server error for permission and ignores Crawl-delay."""

import asyncio
from collections import defaultdict
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http.request import NO_CALLBACK
from scrapy.robotstxt import ProtegoRobotParser, RobotParser

from crawler.errors import FetchError, RedirectLoopError, UnreachableError, explain, status_error
from crawler.middlewares.pacing import CRAWL_DELAY
from crawler.middlewares.private_addresses import CAME_BY_PUBLIC, GIVEN_URL

IS_ROBOTS_TXT = "is_robots_txt"
# RFC 9309 asks a crawler to read at least this much.
_PARSED_BYTES = 500 * 1024


class ObeyRobots:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._agent: str = crawler.settings["BOT_NAME"]
        self._rules: dict[str, RobotParser | str] = {}  # by origin; a string says why there are none
        self._fetching: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get(IS_ROBOTS_TXT):
            return
        url = urlsplit(request.url)
        origin = f"{url.scheme}://{url.netloc}"
        async with self._fetching[origin]:
            if origin not in self._rules:
                self._rules[origin] = await self._fetch_rules(origin, request)
        rules = self._rules[origin]
        if isinstance(rules, str):
            raise UnreachableError(rules)
        if not rules.allowed(request.url, self._agent):
            raise FetchError("the site's robots.txt forbids it")
        request.meta[CRAWL_DELAY] = rules.crawl_delay(self._agent) or 0

    async def _fetch_rules(self, origin: str, cause: Request) -> RobotParser | str:
        meta = {key: cause.meta[key] for key in (CAME_BY_PUBLIC, GIVEN_URL) if key in cause.meta}
        request = Request(f"{origin}/robots.txt", NO_CALLBACK, meta={**meta, IS_ROBOTS_TXT: True})
        try:
            response = await self._crawler.engine.download_async(request)
        except Exception as error:
            trouble = explain(error)
            if isinstance(trouble, RedirectLoopError):
                return self._parse(b"")
            return str(trouble) if isinstance(trouble, UnreachableError) else _unreadable(trouble)
        if response.status >= 500 or response.status in (408, 429):
            return _unreadable(status_error(response.status))
        return self._parse(response.body if response.status < 300 else b"")

    def _parse(self, body: bytes) -> RobotParser:
        return ProtegoRobotParser.from_crawler(self._crawler, body[:_PARSED_BYTES])


def _unreadable(trouble: Exception) -> str:
    return f"its robots.txt cannot be read, so nothing may be fetched for now: {trouble}"
