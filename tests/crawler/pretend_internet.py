"""A resolver under which every name is this machine, though some pass for public. It asks no DNS server."""

import socket
from ipaddress import ip_address

from crawler.resolver import Destination, PinningResolver, destination_of

SETTING = {"TWISTED_DNS_RESOLVER": f"{__name__}.PretendInternet"}


class PretendInternet(PinningResolver):
    has_rebound = False

    def look_up(self, name):
        if name == "rebinding.example" and self.has_rebound:
            raise AssertionError("looked up twice")
        self.has_rebound |= name == "rebinding.example"
        if name.endswith(".example"):
            return Destination(("127.0.0.1",), is_public=True)
        if name.endswith((".test", "localhost")):
            return destination_of(["127.0.0.1"])
        for *_, address in socket.getaddrinfo(name, None, flags=socket.AI_NUMERICHOST):
            ip = ip_address(address[0])
            if str(getattr(ip, "ipv4_mapped", None) or ip) != "127.0.0.1":
                raise socket.gaierror("not this machine")
        return super().look_up(name)
