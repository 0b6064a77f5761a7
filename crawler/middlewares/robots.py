"""robots.txt as RFC 9309 has it. Scrapy's middleware takes a server error for permission and ignores Crawl-delay."""

import asyncio
from dataclasses import dataclass, field
from time import monotonic
from typing import Self
from urllib.parse import urlsplit

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http.request import NO_CALLBACK

from crawler.errors import FetchError, RedirectLoopError, UnreachableError, explain, status_error
from crawler.middlewares.pacing import CRAWL_DELAY
from crawler.middlewares.private_addresses import CAME_BY_PUBLIC, GIVEN_URL
from crawler.middlewares.robots_rules import read_rules

IS_ROBOTS_TXT = "is_robots_txt"
# In a request's meta: the sitemaps that its host's robots.txt names.
SITEMAPS = "sitemaps"
# RFC 9309 allows a day. This outlasts a site's crawl, and spares a long crawl the memory of all that came before.
_KEPT_SECONDS = 3600


@dataclass(slots=True)
class _Origin:
    expires: float
    fetching: asyncio.Lock = field(default_factory=asyncio.Lock)
    rules: Protego | str | None = None  # a string says why there are none


class ObeyRobots:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._agent: str = crawler.settings["BOT_NAME"]
        self._origins: dict[str, _Origin] = {}  # the oldest first

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get(IS_ROBOTS_TXT):
            return
        rules = await self._rules_for(request)
        if isinstance(rules, str):
            raise UnreachableError(rules)
        if not rules.can_fetch(request.url, self._agent):
            raise FetchError("the site's robots.txt forbids it")
        request.meta[CRAWL_DELAY] = rules.crawl_delay(self._agent) or 0
        request.meta[SITEMAPS] = list(rules.sitemaps)

    async def _rules_for(self, request: Request) -> Protego | str:
        while (oldest := next(iter(self._origins), None)) and self._origins[oldest].expires < monotonic():
            del self._origins[oldest]
        url = urlsplit(request.url)
        address = f"{url.scheme}://{url.netloc}"
        origin = self._origins.setdefault(address, _Origin(monotonic() + _KEPT_SECONDS))
        async with origin.fetching:
            if origin.rules is None:
                origin.rules = await self._fetch_rules(address, request)
        return origin.rules

    async def _fetch_rules(self, origin: str, cause: Request) -> Protego | str:
        meta = {key: cause.meta[key] for key in (CAME_BY_PUBLIC, GIVEN_URL) if key in cause.meta}
        request = Request(f"{origin}/robots.txt", NO_CALLBACK, meta={**meta, IS_ROBOTS_TXT: True})
        try:
            response = await self._crawler.engine.download_async(request)
        except Exception as error:
            trouble = explain(error)
            if isinstance(trouble, RedirectLoopError):
                return read_rules(b"", self._agent)
            return str(trouble) if isinstance(trouble, UnreachableError) else _unreadable(trouble)
        if response.status >= 500 or response.status in (408, 429):
            return _unreadable(status_error(response.status))
        return read_rules(response.body if response.status < 300 else b"", self._agent)


def _unreadable(trouble: Exception) -> str:
    return f"its robots.txt cannot be read, so nothing may be fetched for now: {trouble}"
