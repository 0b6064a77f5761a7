"""Hold each redirect to its own site. Scrapy's `allowed_domains` is one list for all seeds."""

from scrapy import Request

# The crawler.site.SiteCrawl that a request belongs to.
SITE = "site"


class StayOnSite:
    def process_request(self, request: Request) -> None:
        if SITE in request.meta and "redirect_urls" in request.meta:
            request.meta[SITE].admit_redirect(request.url)
