"""Serve the demo's sites to this machine alone. Each gets a port, as macOS has only the one loopback address."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread

from moyooshi.demo.sites import SITES, Site
from seeds.lists import Seed


@contextmanager
def serving_demo_sites(today: date) -> Iterator[list[Seed]]:
    with ExitStack() as stack:
        yield [
            Seed(stack.enter_context(_serving(site, today)) + path, name, municipality="ひばり野市")
            for site, name, path in SITES
        ]


class _Server(ThreadingTCPServer):
    """Not HTTPServer, which asks DNS for its own name and can wait long for the answer."""

    daemon_threads = True

    def handle_error(self, *_: object) -> None:
        """A crawl ended by Ctrl-C hangs up. Any other trouble shows in the crawl's report."""


@contextmanager
def _serving(site: Site, today: date) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            page = site(self.path, today)
            if page is None:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, *_: object) -> None:
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
