"""A page's links, as absolute web addresses."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit

from lxml import etree

from extraction.page import LINKED, Node
from extraction.parsing import Element

# Enough of a link's words to tell where it leads.
_LONGEST_TEXT, _MOST_ELEMENTS = 200, 100
# A link that holds its text deeper than this was never closed, and says nothing of that text.
_DEEPEST_LINK = 32
# Most links are a plain path, with or without a host, and need none of urljoin's slow care for dots and fragments.
_PLAIN_HOST = re.compile(r"https?://[a-z0-9.-]+(?::\d+)?(?=/)", re.ASCII)
_PLAIN_PATH = re.compile(r"/(?:[\w%~-][\w%~.-]*+/?)*+(?:\?[\w%~.=&/-]+)?", re.ASCII)
_PLAIN_FOLDER = re.compile(rf"{_PLAIN_HOST.pattern}/(?:[\w%~-][\w%~.-]*+/)*+(?![^?#]*/)", re.ASCII)
_BASE = etree.XPath("string(*/base/@href)")

# Whether a link with this `href` and these words is worth resolving. One with a `rel` always is.
Wanted = Callable[[str, str], bool]


class Link(NamedTuple):
    url: str
    text: str
    rel: str = ""
    in_record: bool = False
    element: Element | None = None


def base_address(document: Element, url: str) -> str:
    return (web_address(url, href) or url) if (href := str(_BASE(document))) else url


def web_address(base: str, href: str) -> str | None:
    """None for `javascript:`, `mailto:` and anything else that is not a page on the web."""
    if _PLAIN_PATH.fullmatch(href) and (host := _PLAIN_HOST.match(base)):
        return host[0] + href
    if href[:1].isalnum() and _PLAIN_PATH.fullmatch(f"/{href}") and (folder := _PLAIN_FOLDER.match(base)):
        return folder[0] + href
    if (host := _PLAIN_HOST.match(href)) and _PLAIN_PATH.fullmatch(href, host.end()):
        return href
    try:
        address = urldefrag(urljoin(base, href.strip())).url
        parts = urlsplit(address)
    except ValueError:
        return None
    return address if parts.scheme in ("http", "https") and parts.hostname else None


def link_around(node: Node) -> Element | None:
    least_depth = node.depth - _DEEPEST_LINK
    while node.parent and node.marks & LINKED and node.depth >= least_depth:
        if node.label == "a":
            return node.element
        node = node.parent
    return None


def href_around(node: Node) -> str | None:
    link = link_around(node)
    return None if link is None else link.get("href")


def page_links(document: Element, base: str, in_records: set[Element], wanted: Wanted | None = None) -> list[Link]:
    links = []
    for element in document.iter("a", "area", "link"):
        if not (href := element.get("href")):
            continue
        text = (_words_of(element) or element.get("aria-label") or element.get("title") or "")[:_LONGEST_TEXT]
        rel = element.get("rel", "")
        if wanted and not rel and not wanted(href, text):
            continue
        if (element.tag != "link" or rel.lower() in ("next", "prev")) and (address := web_address(base, href)):
            links.append(Link(address, text, rel.lower(), element in in_records, element))
    for element in document.iter("frame", "iframe"):
        if (source := element.get("src")) and (address := web_address(base, source)):
            links.append(Link(address, element.get("title") or element.get("name") or "", rel="frame"))
    return links


def _words_of(link: Element) -> str:
    """Its texts, then its pictures' words. Only its opening is read, in case it was never closed."""
    if not len(link):
        return " ".join((link.text or "").split())
    texts, pictures = [], []
    for event, element in islice(etree.iterwalk(link, events=("start", "end")), 2 * _MOST_ELEMENTS):
        if event == "start":
            texts.append(element.text or "")
            pictures.append(element.get("alt", "") if element.tag == "img" else "")
        elif element is not link:
            texts.append(element.tail or "")
    return " ".join(" ".join(texts + pictures).split())
