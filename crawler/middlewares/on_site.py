"""Hold each redirect to its own site. Scrapy's `allowed_domains` is one list for all seeds."""

from scrapy import Request

# The crawler.site.SiteCrawl that a request belongs to.
SITE = "site"


class StayOnSite:
    def process_request(self, request: Request) -> None:
        if SITE in request.meta and (earlier_urls := request.meta.get("redirect_urls")):
            request.meta[SITE].admit_redirect(request.url, earlier_urls)
