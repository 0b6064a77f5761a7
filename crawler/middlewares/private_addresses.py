"""An address that the user gives may be private; a link or redirect from a public site never leads to one."""

from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy import Request

from crawler.errors import FetchError, UnreachableError
from crawler.links.scope import bare_host
from crawler.resolver import PinningResolver

# Set in a request's meta once the way to it has touched a public address. Redirects inherit it with the rest
# of the meta; whoever makes a request from a response or for another request must hand it on.
CAME_BY_PUBLIC = "came_by_public"
# The address that the user gave, from which this request descends.
GIVEN_URL = "given_url"


class PrivateAddressGuard:
    async def process_request(self, request: Request) -> None:
        from twisted.internet import reactor

        resolver = getattr(reactor, "nameResolver", None)
        if not isinstance(resolver, PinningResolver):
            raise FetchError("the address guard needs its resolver, which only a CrawlerProcess installs")
        url = urlsplit(request.url)
        if url.scheme not in ("http", "https") or not url.hostname or "@" in url.netloc:
            raise FetchError("it leads to something other than a plain http or https address")

        destination = await resolver.pin(url.hostname)
        if destination is None and not _is_left_to_proxy(request):
            raise UnreachableError(f"the name {url.hostname} was not found")
        if destination is None or destination.is_public:
            request.meta[CAME_BY_PUBLIC] = True
            if request.meta.get("proxy") is None:
                request.meta.pop("proxy", None)
        elif request.meta.get(CAME_BY_PUBLIC):
            raise FetchError(f"it leads from a public site to the private address {url.hostname}")
        else:
            request.meta["proxy"] = None  # a proxy's idea of a private address is not ours


def _is_left_to_proxy(request: Request) -> bool:
    """In some offices only the proxy can resolve names. It is trusted with the user's own hosts, and no others."""
    given_url = request.meta.get(GIVEN_URL, "")
    return urlsplit(request.url).scheme in getproxies() and bare_host(request.url) == bare_host(given_url)
