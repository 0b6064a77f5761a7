"""A crawl's browser, started when the first page needs it."""

import asyncio
import shutil
from importlib.util import find_spec
from typing import TYPE_CHECKING

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings

from crawler.errors import FetchError
from crawler.process import interrupted

if TYPE_CHECKING:
    from crawler.browser.renderer import Renderer

# The type under which a rendered page is stored, so that the next crawl knows to render it again.
RENDERED_TYPE = "text/html; charset=utf-8; rendered=true"
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def find_browser(settings: BaseSettings) -> str | None:
    """Chromium's program, if it and the extra are installed and wanted."""
    if not settings.getbool("BROWSER_ENABLED") or find_spec("scrapy_playwright") is None:
        return None
    programs = [str(settings["BROWSER_PATH"])] if settings["BROWSER_PATH"] else _PROGRAMS
    return next(filter(None, map(shutil.which, programs)), None)


class Browser:
    def __init__(self, crawler: Crawler, program: str) -> None:
        self._crawler, self._program = crawler, program
        self._renderer: Renderer | None = None
        self._under_way: set[asyncio.Future[bytes]] = set()
        crawler.signals.connect(self._interrupt, interrupted)
        crawler.signals.connect(self._close, signals.spider_closed)

    async def render(self, response: Response) -> Response:
        """It has no validators: the data may change while the page stays the same."""
        from crawler.browser.renderer import Renderer

        self._renderer = self._renderer or Renderer(self._crawler, self._program)
        rendering = asyncio.ensure_future(self._renderer.render(response))
        self._under_way.add(rendering)
        await asyncio.wait([rendering])
        self._under_way.remove(rendering)
        if rendering.cancelled():
            raise FetchError("the crawl was stopped")
        return response.replace(body=rendering.result(), headers={"Content-Type": RENDERED_TYPE})

    def _interrupt(self) -> None:
        for rendering in self._under_way:
            rendering.cancel()

    async def _close(self) -> None:
        if self._renderer:
            await self._renderer.close()
