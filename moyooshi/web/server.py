"""Runs the page on waitress."""

import logging
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from waitress.server import create_server

from extraction.errors import MoyooshiError
from moyooshi.web import create_app
from moyooshi.web.publication import Publication

LOOPBACK = "127.0.0.1"
# No page takes a body, and the longest address that one accepts is about 2 KB.
_MOST_REQUEST_BYTES = 32 * 1024


def serve_until_stopped(publication: Publication, host: str, port: int, *, on_ready: Callable[[str], None]) -> None:
    """Port 0 takes any free one. `on_ready` is given the address. Ctrl-C returns."""
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError is how a name that cannot be encoded is refused
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise MoyooshiError(f"cannot listen on {host} port {port}: {reason}; try another --host or --port") from error
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    with listener:
        server = create_server(
            create_app(publication),
            sockets=[listener],
            url_prefix=urlsplit(publication.public_url or "").path.rstrip("/"),
            max_request_header_size=_MOST_REQUEST_BYTES,
            max_request_body_size=_MOST_REQUEST_BYTES,
            ident="moyooshi",
        )
        on_ready(f"http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}/")
        server.run()
