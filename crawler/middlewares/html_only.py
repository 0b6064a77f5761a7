"""Hang up on a PDF, a picture or a film as soon as its headers arrive."""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers, Response

from crawler.errors import FetchError
from crawler.headers import header_text
from crawler.middlewares.robots import IS_ROBOTS_TXT

# In a request's meta: a calendar or list is wanted, which servers label as they like.
IS_FILE = "is_file"


class HtmlOnly:
    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls()
        crawler.signals.connect(middleware.headers_received, signals.headers_received)
        return middleware

    def headers_received(self, headers: Headers, body_length: object, request: Request) -> None:
        if body_length != 0 and _other_type(request, headers):
            raise StopDownload(fail=False)

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status == 200 and (media_type := _other_type(request, response.headers)):
            raise FetchError(f"it is not a web page but {media_type[:60]}")
        return response


def _other_type(request: Request, headers: Headers) -> str | None:
    media_type = (header_text(headers, "Content-Type") or "").partition(";")[0].strip().lower()
    takes_any = request.meta.get(IS_ROBOTS_TXT) or request.meta.get(IS_FILE)
    return media_type if media_type and "html" not in media_type and not takes_any else None
