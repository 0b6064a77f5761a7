"""Real web servers on loopback that remember what they were asked, and pages to put on them."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Event, Thread
from time import monotonic

from storage.clock import today


@dataclass
class Reply:
    body: str | bytes | Iterator[bytes] = ""  # an iterator is sent piece by piece, with no length
    status: int = 200
    headers: dict = field(default_factory=dict)
    after: float = 0  # seconds


@dataclass
class Hit:
    path: str
    headers: Message
    arrived: float
    answered: float | None = None
    status: int | None = None


def redirect(location):
    return Reply(status=302, headers={"Location": location})


class Server(ThreadingTCPServer):
    """`pages` maps a path to HTML, a Reply, or a function of the Hit that gives either. "*" stands for all others."""

    daemon_threads = True

    def __init__(self, pages, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.hits, self.closing = pages, [], Event()
        self.port = self.server_address[1]
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def paths(self):
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Web(ExitStack):
    def serve(self, pages, certificate=None):
        return self.enter_context(Server(pages, certificate))

    def closed_port(self):
        """Held, so that nothing else can take it, but never listened on."""
        held = self.enter_context(socket.socket())
        held.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{held.getsockname()[1]}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hit = Hit(self.path, self.headers, monotonic())
        self.server.hits.append(hit)
        pages = self.server.pages
        reply = pages.get(self.path, None if self.path.endswith("/robots.txt") else pages.get("*"))
        reply = reply(hit) if callable(reply) else reply
        reply = Reply(status=404) if reply is None else reply if isinstance(reply, Reply) else Reply(reply)
        self.server.closing.wait(reply.after)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        is_unchanged = "ETag" in reply.headers and reply.headers["ETag"] == self.headers["If-None-Match"]
        hit.status, hit.answered = 304 if is_unchanged else reply.status, monotonic()
        with suppress(OSError):
            self.send_response_only(hit.status)
            length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
            for name, value in {"Content-Type": "text/html", **length, **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.writelines([] if is_unchanged else [body] if length else body)

    def log_message(self, *_):
        pass


def day_in_words(days_ahead):
    day = today() + timedelta(days=days_ahead)
    return f"{day.year}年{day.month}月{day.day}日（{'月火水木金土日'[day.weekday()]}）"


def card(name, days_ahead=10, link=None, *, is_whole=True):
    title = f'<a href="{link}">{name}</a>' if link else name
    rest = " 14:00〜16:00</p><p>会場：中央公民館" if is_whole else ""
    return f"<li><h3>{title}</h3><p>日時：{day_in_words(days_ahead)}{rest}</p></li>"


def listing(*cards, links=None):
    anchors = " ".join(f'<a href="{address}">{text}</a>' for text, address in (links or {}).items())
    return f"<title>イベント情報</title><h1>イベント情報</h1><ul>{''.join(cards)}</ul><div>{anchors}</div>"


def events(topic, days_ahead=10, links=None):
    """A listing of two events that say everything."""
    return listing(card(f"{topic}教室", days_ahead), card(f"{topic}まつり", days_ahead + 1), links=links)


def linking_to(addresses):
    """A listing whose events each lack a time and place, and so send the crawler to one of the addresses."""
    return listing(*(card(f"第{n}回 陶芸教室", 10 + n, url, is_whole=False) for n, url in enumerate(addresses, 1)))


def detail(name, days_ahead=10):
    facts = f"<dt>日時</dt><dd>{day_in_words(days_ahead)} 10:00～12:00</dd><dt>会場</dt><dd>市民体育館</dd>"
    return f"<title>{name}</title><h1>{name}</h1><p>どなたでも参加できます。</p><dl>{facts}</dl>"
