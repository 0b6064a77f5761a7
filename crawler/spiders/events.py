"""The spider. It yields whole pages, and learns from the end of the pipeline what each held before it goes on."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response

from crawler.browser.on_demand import RENDERED_TYPE, Browser, find_browser
from crawler.discovery.signposts import signposts_in_index
from crawler.errors import FetchError, explain, explain_fault, status_error
from crawler.headers import header_text
from crawler.hosts import GLANCE_SECONDS, SiteQueue
from crawler.items import PageItem
from crawler.links.leads import Kind
from crawler.links.scope import page_key, server_of, without_session
from crawler.middlewares.conditional import DATABASE, STORED
from crawler.middlewares.html_only import IS_FILE
from crawler.middlewares.on_site import SITE
from crawler.middlewares.pacing import host_closed
from crawler.middlewares.private_addresses import CAME_BY_PUBLIC, GIVEN_URL
from crawler.middlewares.robots import SITEMAPS
from crawler.process import interrupted
from crawler.reading import Reader
from crawler.report import SiteReport
from crawler.site import SiteCrawl
from crawler.writer import Writer
from extraction.errors import MoyooshiError
from storage.clock import today
from storage.database import Database
from storage.errors import StorageError
from storage.pages import PageCopy, StoredPage, settle_as_of
from storage.timing.closures import close_host

_GONE = (404, 410)


class EventsSpider(Spider):
    name = "events"

    def __init__(
        self,
        queue: SiteQueue,
        database: Database,
        reader: Reader,
        on_progress: Callable[[], None],
        on_settled: Callable[[SiteReport], None],
    ) -> None:
        """Crawls each site of the queue, and fills in its report. Call `store_the_rest` when the reactor stops."""
        super().__init__()
        self.reader = reader
        self.writer = Writer(database)
        self._queue = queue
        queue.on_renewal = self.writer.try_again
        self._open: list[SiteCrawl] = []
        self._settling: deque[Iterator[None]] = deque()
        self._on_progress, self._on_settled = on_progress, on_settled
        self._claimed = {page_key(seed.url) for seed in queue.seeds}
        self._is_interrupted = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.signals.connect(spider._page_stored, signals.item_scraped)
        crawler.signals.connect(spider._page_dropped, signals.item_dropped)
        crawler.signals.connect(spider._page_lost, signals.item_error)
        crawler.signals.connect(spider._page_lost, signals.spider_error)
        crawler.signals.connect(spider._interrupt, interrupted)
        crawler.signals.connect(spider._host_closed, host_closed)
        crawler.signals.connect(spider._idle, signals.spider_idle)
        return spider

    async def start(self) -> AsyncIterator[Request]:
        asyncio.get_running_loop().call_later(GLANCE_SECONDS, self._mind_hosts)
        for request in self._open_sites():
            yield request

    async def parse(self, response: Response) -> AsyncIterator[PageItem]:
        site: SiteCrawl = response.meta[SITE]
        stored: StoredPage | None = response.meta[STORED]
        site.has_been_public |= response.meta.get(CAME_BY_PUBLIC, False)
        url = without_session(response.url)
        try:
            response = await self._rendered_if_needed(site, response, stored)
        except FetchError as trouble:
            self._go_on(site, trouble)
            return
        if site.visit.kind is Kind.INDEX:
            site.route.search.note_index(signposts_in_index(response) if response.status == 200 else ())
            self._go_on(site)
        elif response.status == 200:
            yield PageItem(site, url, self._copy_of(url, response, stored), stored)
        elif stored and response.status == 304:
            yield PageItem(site, url, stored, stored)
        elif stored and response.status in _GONE and not site.is_at_seed:  # without its seed, a site is just down
            yield PageItem(site, url, None, stored)
        else:
            self._go_on(site, status_error(response.status))

    def store_the_rest(self) -> None:
        """The pages of the last sites, and after Ctrl-C those of every site that was under way."""
        for steps in (*self._settling, *map(self._settle, self._open)):
            for _ in steps:
                pass

    @cached_property
    def _browser(self) -> Browser | None:
        program = find_browser(self.settings)
        return Browser(self.crawler, program) if program else None

    async def _rendered_if_needed(self, site: SiteCrawl, response: Response, stored: StoredPage | None) -> Response:
        is_needed = site.visit.is_rendered or (stored and stored.content_type == RENDERED_TYPE)
        if not (is_needed and self._browser) or response.meta[IS_FILE]:
            return response
        if stored and response.status == 304:
            response = response.replace(status=200, body=stored.body, headers={"Content-Type": stored.content_type})
        if response.status != 200:
            return response
        site.visit = replace(site.visit, is_rendered=True)
        return await self._browser.render(response)

    def _page_stored(self, item: PageItem, response: Response) -> None:
        site: SiteCrawl = response.meta[SITE]
        site.report.changes.add(item.changes)
        if item.copy is None:
            site.note_gone(item.url, status_error(response.status))
            self._go_on(site)
            return
        try:
            sitemaps = response.meta.get(SITEMAPS, ())
            site.note_page(item.copy, item.findings, sitemaps, is_kept=item.is_kept, is_new=item.stored is None)
        except Exception as error:  # Scrapy would only log it, and the sites still waiting would never start
            self._go_on(site, explain_fault(error))
        else:
            self._go_on(site)

    def _page_dropped(self, exception: Exception, response: Response) -> None:
        self._go_on(response.meta[SITE], explain_fault(exception.__cause__ or exception))

    def _page_lost(self, failure: Any, response: Response) -> None:
        self._go_on(response.meta[SITE], explain_fault(failure.value))

    def _download_failed(self, failure: Any) -> None:
        self._go_on(failure.request.meta[SITE], explain(failure.value))

    def _interrupt(self) -> None:
        self._is_interrupted = True

    def _idle(self) -> None:
        if self._is_interrupted:
            return
        if self._queue:
            raise DontCloseSpider
        self.store_the_rest()  # while Ctrl-C still waits for the step under way

    def _go_on(self, site: SiteCrawl, trouble: MoyooshiError | None = None) -> None:
        if self._is_interrupted:
            return
        if trouble:
            site.note_trouble(trouble)
        if request := self._next_request(site):
            self.crawler.engine.crawl(request)
        self._on_progress()

    def _host_closed(self, url: str, seconds: float) -> None:
        with suppress(StorageError):  # the next crawl will be told again
            self.writer.write(close_host, server_of(url), seconds)

    def _mind_hosts(self) -> None:
        if self._is_interrupted or not (self._queue or self._open):
            return
        asyncio.get_running_loop().call_later(GLANCE_SECONDS, self._mind_hosts)
        lost = self._queue.renew()
        for site in self._open:
            if site.seed in lost:
                site.abandon(lost[site.seed])
        self._begin_more_sites()
        if not self._open:
            self._on_progress()

    def _begin_more_sites(self) -> None:
        for request in self._open_sites():
            self.crawler.engine.crawl(request)

    def _open_sites(self) -> Iterator[Request]:
        """A site keeps its place until it has settled, or pages would pile up faster than they are stored."""
        places, budget = self.settings.getint("CONCURRENT_REQUESTS"), self.settings.getint("PAGE_BUDGET")
        while len(self._open) + len(self._settling) < places and not self._is_interrupted:
            if (report := self._queue.take()) is None:
                return
            has_browser = self._browser is not None
            site = SiteCrawl(report, self.reader, self.writer, budget, today(), self._claimed, has_browser=has_browser)
            self._open.append(site)
            if request := self._next_request(site):
                yield request

    def _next_request(self, site: SiteCrawl) -> Request | None:
        site.keep_within(self.settings.getfloat("SITE_TIME_BUDGET"))
        url = site.next_url()
        if url is None:
            self._close(site)
            return None
        meta = {
            SITE: site,
            DATABASE: self.writer.database,
            GIVEN_URL: site.seed.url,
            CAME_BY_PUBLIC: site.has_been_public,
            IS_FILE: site.visit.kind in (Kind.FILE, Kind.DATA, Kind.INDEX),
        }
        return Request(url, self.parse, errback=self._download_failed, meta=meta, dont_filter=True)

    def _close(self, site: SiteCrawl) -> None:
        self._open.remove(site)
        self._settling.append(self._settle(site))
        if len(self._settling) == 1:
            self._settle_a_page()

    def _settle(self, site: SiteCrawl) -> Iterator[None]:
        yield from site.settle()
        self._on_settled(site.report)

    def _settle_a_page(self) -> None:
        """One to a turn of the reactor, or other sites' downloads would time out meanwhile."""
        try:
            next(self._settling[0])
        except StopIteration:
            self._settling.popleft()
            self._begin_more_sites()
        if self._settling:
            asyncio.get_running_loop().call_soon(self._settle_a_page)

    def _copy_of(self, url: str, response: Response, stored: StoredPage | None) -> PageCopy:
        last_modified = header_text(response.headers, "Last-Modified")
        return PageCopy(
            url=url,
            body=response.body,
            as_of=settle_as_of(stored, response.body, last_modified),
            extractor_version=self.reader.version,
            content_type=header_text(response.headers, "Content-Type"),
            etag=header_text(response.headers, "ETag"),
            last_modified=last_modified,
            is_import=response.meta[IS_FILE],
        )
