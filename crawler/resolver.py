"""Name resolution that the address guard can rely on.

A name is looked up once, and connections go only to the addresses that the guard was shown. So a name cannot
answer with a public address when it is checked and a private one when it is used.
"""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any, Self
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy.resolver import HostResolution
from scrapy.utils.asyncio import run_in_thread
from scrapy.utils.url import add_http_if_no_scheme
from twisted.internet import address as twisted_address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer  # type: ignore[import-untyped]

# IPv6 addresses whose last 32 bits are an IPv4 address: mapped, compatible, translated and NAT64.
_CARRY_IPV4 = [IPv6Network(net) for net in ("::ffff:0:0/96", "::/96", "::ffff:0:0:0/96", "64:ff9b::/96")]
_LOCAL_NAT64 = IPv6Network("64:ff9b:1::/48")


@dataclass(frozen=True, slots=True)
class Destination:
    addresses: tuple[str, ...]
    is_public: bool


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local or ip in _LOCAL_NAT64:
            return False
        ip = IPv4Address(ip.packed[-4:]) if any(ip in net for net in _CARRY_IPV4) else ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def destination_of(addresses: list[str]) -> Destination:
    """A name with any public address is public, and its private addresses are never used."""
    public = tuple(filter(is_public, addresses))
    return Destination(public or tuple(addresses), is_public=bool(public))


@implementer(IHostnameResolver)
class PinningResolver:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._pinned: dict[str, Destination] = {}
        self._system_resolver = reactor.nameResolver
        self._proxy_hosts = {
            urlsplit(add_http_if_no_scheme(proxy)).hostname
            for scheme, proxy in getproxies().items()
            if scheme in ("http", "https")
        }

    @classmethod
    def from_crawler(cls, _process: object, reactor: Any) -> Self:
        return cls(reactor)

    def install_on_reactor(self) -> None:
        self._reactor.installNameResolver(self)

    async def pin(self, host: str) -> Destination | None:
        """Where connections to `host` will go for the rest of the crawl; None if it has no address."""
        try:
            name = _ascii(host)
            if name not in self._pinned:
                self._pinned.setdefault(name, await run_in_thread(self.look_up, name))
        except (OSError, UnicodeError):
            return None
        return self._pinned[name]

    def look_up(self, name: str) -> Destination:
        """The system reads numeric hosts too, so 127.1 and 0x7f000001 are judged as what they stand for."""
        answers = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
        return destination_of([str(answer[4][0]) for answer in answers])

    def resolveHostName(  # noqa: N802 (Twisted's names)
        self,
        resolutionReceiver: Any,  # noqa: N803
        hostName: str,  # noqa: N803
        portNumber: int = 0,  # noqa: N803
        addressTypes: Any = None,  # noqa: N803
        transportSemantics: str = "TCP",  # noqa: N803
    ) -> Any:
        destination = self._pinned.get(_ascii(hostName))
        if destination is None and hostName in self._proxy_hosts:
            return self._system_resolver.resolveHostName(resolutionReceiver, hostName, portNumber)
        resolution = HostResolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        for address in destination.addresses if destination else ():
            kind = twisted_address.IPv6Address if ":" in address else twisted_address.IPv4Address
            resolutionReceiver.addressResolved(kind("TCP", address, portNumber))
        resolutionReceiver.resolutionComplete()
        return resolution


def _ascii(host: str) -> str:
    return host.encode("idna").decode().lower()
