"""One request at a time to a host, and a full pause between the end of one and the start of the next.

Scrapy's own delay runs from start to start, so a slow server gets no rest, and it knows no Retry-After.
"""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from math import inf
from time import monotonic
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.signalmanager import SignalManager

from crawler.errors import HostClosedError
from crawler.headers import header_text
from crawler.links.scope import bare_host, server_of
from crawler.middlewares.private_addresses import CAME_BY_PUBLIC

CRAWL_DELAY = "crawl_delay"
# A signal, with `url` and `seconds`: its host has asked for a longer wait than a crawl gives.
host_closed = object()


@dataclass(slots=True)
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_answered: float = -inf
    crawl_delay: float = 0
    retry_after: float = 0


class Pacing:
    def __init__(self, delay: float, longest_wait: float, signals: SignalManager) -> None:
        self._signals = signals
        self._delay = delay
        self._longest_wait = max(longest_wait, delay)
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._under_way: dict[Request, _Host] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(
            crawler.settings.getfloat("DOWNLOAD_DELAY"), crawler.settings.getfloat("LONGEST_WAIT"), crawler.signals
        )

    async def process_request(self, request: Request) -> None:
        # On one's own machine or network, each port is a server of its own.
        key = bare_host(request.url) if request.meta.get(CAME_BY_PUBLIC) else server_of(request.url)
        request.meta["download_slot"] = key
        host = self._hosts[key]
        await host.turn.acquire()
        host.crawl_delay = max(host.crawl_delay, request.meta.get(CRAWL_DELAY, 0))
        pause = max(self._delay, host.crawl_delay, host.retry_after)
        if pause > self._longest_wait:
            host.turn.release()
            asker = "the server (Retry-After)" if pause == host.retry_after else "its robots.txt (Crawl-delay)"
            raise HostClosedError(f"{asker} asks for a wait of {pause:.0f} seconds, longer than a crawl waits")
        self._under_way[request] = host
        while (remaining := host.last_answered + pause - monotonic()) > 0:
            await asyncio.sleep(remaining)

    def process_response(self, request: Request, response: Response) -> Response:
        wait = _asked_wait(response) if response.status >= 300 else 0
        self._end_turn(request, wait)
        if wait > self._longest_wait:
            self._signals.send_catch_log(host_closed, url=request.url, seconds=wait)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._end_turn(request, 0)

    def _end_turn(self, request: Request, retry_after: float) -> None:
        if host := self._under_way.pop(request, None):
            host.last_answered, host.retry_after = monotonic(), retry_after
            host.turn.release()


def _asked_wait(response: Response) -> float:
    """Retry-After in seconds. A date is by the server's own clock, which may be wrong."""
    retry_after = (header_text(response.headers, "Retry-After") or "").strip()
    if retry_after.isdecimal():
        return float(retry_after)
    until, now = _moment(retry_after), _moment(header_text(response.headers, "Date")) or datetime.now(UTC)
    return (until - now).total_seconds() if until else 0


def _moment(http_date: str | None) -> datetime | None:
    try:
        moment = parsedate_to_datetime(http_date or "")
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
