"""Answer a page's requests through the crawler's own downloader, so that each meets every rule that a link does."""

import asyncio
from contextlib import suppress
from time import monotonic

from playwright.async_api import Error, Page, Route
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from w3lib.encoding import html_to_unicode

from crawler.headers import header_text
from crawler.links.scope import is_on_site, requestable
from crawler.middlewares.html_only import IS_FILE
from crawler.middlewares.private_addresses import CAME_BY_PUBLIC, GIVEN_URL

# Pictures, fonts and styles draw no text, and a frame is a page of its own.
_WANTED = ("script", "xhr", "fetch")
_PASSED_ON = ("accept", "content-type", "x-requested-with")
# A page's scripts and their data. One that asks for more is polling.
_MOST_REQUESTS = 40
# A page that has asked for nothing for this long has drawn what it will.
_QUIET_SECONDS = 1.5
# The one way to the network that needs neither a request nor a name.
_NO_PEER_CONNECTIONS = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"


class Relay:
    def __init__(self, crawler: Crawler, response: Response) -> None:
        self._crawler, self._response = crawler, response
        self._loop = asyncio.get_running_loop()  # on Windows, Playwright calls from a thread of its own
        self._has_given_page = False
        self._requests = self._under_way = 0
        self._last_active = monotonic()

    async def attach(self, page: Page, _request: Request) -> None:
        await page.add_init_script(_NO_PEER_CONNECTIONS)
        await page.route("**", self._answer)

    async def wait_until_quiet(self, page: Page) -> None:
        self._last_active = monotonic()
        while self._under_way or monotonic() - self._last_active < _QUIET_SECONDS:
            await page.evaluate("new Promise(resolve => setTimeout(resolve, 100))")

    async def _answer(self, route: Route) -> None:
        self._under_way += 1
        try:
            with suppress(Error):  # the page was closed meanwhile
                await self._fulfil(route)
        finally:
            self._under_way -= 1

    async def _fulfil(self, route: Route) -> None:
        if route.request.is_navigation_request() and not self._has_given_page:
            self._has_given_page = True
            page = self._response
            encoding, _ = html_to_unicode(header_text(page.headers, "Content-Type"), page.body, url=page.url)
            charset = "shift_jis" if encoding == "cp932" else encoding.replace("euc_", "euc-")
            await route.fulfill(body=page.body, content_type=f"text/html; charset={charset}")
        elif (request := self._request_for(route)) and (response := await self._download(request)):
            content_type = header_text(response.headers, "Content-Type") or ""
            headers = {"Content-Type": content_type, "Access-Control-Allow-Origin": "*"}
            await route.fulfill(status=response.status, body=response.body, headers=headers)
        else:
            await route.abort("aborted")

    def _request_for(self, route: Route) -> Request | None:
        asked, page = route.request, self._response
        url = requestable(asked.url)
        if url is None or asked.resource_type not in _WANTED or self._requests >= _MOST_REQUESTS:
            return None
        is_own = is_on_site(url, page.url)
        if asked.method not in (("GET", "POST") if is_own else ("GET",)):
            return None
        self._requests += 1
        # Even a private page may run a public script, so it reaches no private server but its own.
        came_by_public = page.meta.get(CAME_BY_PUBLIC, False) or not is_own
        return Request(
            url,
            NO_CALLBACK,
            method=asked.method,
            body=asked.post_data_buffer,
            headers={name: value for name, value in asked.headers.items() if name in _PASSED_ON},
            meta={GIVEN_URL: page.meta[GIVEN_URL], CAME_BY_PUBLIC: came_by_public, IS_FILE: True},
        )

    async def _download(self, request: Request) -> Response | None:
        download = asyncio.run_coroutine_threadsafe(self._crawler.engine.download_async(request), self._loop)
        try:
            return await asyncio.wrap_future(download)
        except Exception:  # refused or unreachable: the page goes without, as it would in any browser
            return None
        finally:
            self._last_active = monotonic()
