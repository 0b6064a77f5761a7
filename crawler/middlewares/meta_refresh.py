"""Follow 「移転しました」 pages. Scrapy's middleware decodes the whole page, and loops on one that reloads itself."""

from scrapy import Request
from scrapy.downloadermiddlewares.redirect import RedirectMiddleware
from scrapy.http import Response
from w3lib.html import get_meta_refresh

from crawler.links.scope import page_key
from crawler.middlewares.robots import IS_ROBOTS_TXT

# A notice of moving waits a few seconds. A page that waits longer is meant to be read.
_LONGEST_NOTICE_SECONDS = 15
_HEAD_BYTES = 4096


class FollowMetaRefresh(RedirectMiddleware):
    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        head = response.body[:_HEAD_BYTES]
        if response.status != 200 or request.meta.get(IS_ROBOTS_TXT) or b"refresh" not in head.lower():
            return response
        try:
            seconds, target = get_meta_refresh(head, response.url, "latin-1")
            if not target or (seconds or 0) > _LONGEST_NOTICE_SECONDS or _is_reload(response.url, target):
                return response
        except ValueError:
            return response
        outcome = super().process_response(request, response.replace(status=302, headers={"Location": target}))
        return outcome if isinstance(outcome, Request) else response


def _is_reload(url: str, target: str) -> bool:
    return page_key(url) == page_key(target) and url.partition(":")[0] == target.partition(":")[0]
