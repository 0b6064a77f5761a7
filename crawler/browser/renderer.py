"""Render a fetched page in a Chromium that has no network of its own: it is offline, and can resolve no host."""

import asyncio
import os
from contextlib import suppress
from itertools import count

from playwright.async_api import Error
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod

from crawler.browser.relay import Relay
from crawler.errors import FetchError

_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",  # numeric hosts too
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]
# Each open page takes about 100 MB.
_PAGES_AT_ONCE = 2


class Renderer(ScrapyPlaywrightDownloadHandler):
    """Not installed as Scrapy's handler, which would start Playwright for every crawl. Few sites need it."""

    def __init__(self, crawler: Crawler, program: str) -> None:
        super().__init__(crawler)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium has no sandbox
        is_sandboxed = crawler.settings.getbool("BROWSER_SANDBOX") and not is_root
        self.config.launch_options = {"executable_path": program, "args": _NO_NETWORK, "chromium_sandbox": is_sandboxed}
        self.config.navigation_timeout_ms = 0
        self.config.target_closed_max_retries = 0
        self._seconds = crawler.settings.getfloat("BROWSER_TIMEOUT")
        self._started: asyncio.Future[None] | None = None
        self._turns = asyncio.Semaphore(_PAGES_AT_ONCE)
        self._numbers = count()

    async def render(self, response: Response) -> bytes:
        """The page as it stands once its scripts have run, in UTF-8."""
        self._started = self._started or asyncio.ensure_future(self._maybe_launch_in_thread())
        relay, context = Relay(self._crawler, response), f"page-{next(self._numbers)}"
        meta = {
            "playwright": True,
            "playwright_context": context,
            "playwright_context_kwargs": {
                "offline": True,
                "service_workers": "block",
                "accept_downloads": False,
                "user_agent": self._crawler.settings["USER_AGENT"],
                "locale": "ja-JP",
                "timezone_id": "Asia/Tokyo",
            },
            "playwright_page_init_callback": relay.attach,
            "playwright_page_methods": [PageMethod(relay.wait_until_quiet)],
        }
        async with self._turns:
            try:
                await self._started
                rendered = await asyncio.wait_for(
                    self.download_request(Request(response.url, meta=meta)), self._seconds
                )
            except TimeoutError:
                raise FetchError(f"its scripts were still running after {self._seconds:.0f} seconds") from None
            except Error as error:
                raise FetchError(f"the browser failed: {error.message.splitlines()[0][:200]}") from error
            finally:
                if wrapper := self.context_wrappers.get(context):
                    with suppress(Error):
                        await self._maybe_future_from_coro(wrapper.context.close())
        return rendered.text.encode("utf-8", "replace")
