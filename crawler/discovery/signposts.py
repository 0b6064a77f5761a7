"""The ways on from a page, a sitemap or a feed, each with what it promises. Linear in the document."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from lxml import etree
from scrapy.http import Response

from crawler.links.leads import Kind, page_on_site
from crawler.links.promise import OUTRIGHT, promise_of_address, promise_of_words
from crawler.links.scope import is_on_site, requestable
from extraction.limits import MAX_PAGE_BYTES
from extraction.links import base_address, page_links, web_address
from extraction.page import HEADING_TAGS
from extraction.parsing import Element, parse_html
from storage.pages import PageCopy

# Below a link that names a section for leisure, above one that only may lead there.
INDEX_PROMISE = 3.2
# A link that only repeats a section's name (「図書館」, then 「図書館の沿革」) keeps this much of its promise.
ECHO = 0.4
# A section's name has two letters or more, and seldom more than this.
_LONGEST_SECTION_NAME = 12
# The protocol's own limit for one sitemap.
_MOST_ENTRIES = 50_000
# 「一覧を見る」 means what the heading above it says.
_SAYS_ONLY_MORE = re.compile(
    r"\W*(?:一覧|もっと|さらに|すべて|全て|詳しく|詳細|続き|こちら|(?:view |read )?more|$).{0,6}", re.I
)
# Any other link takes on this much of its heading's promise.
_SHARE_OF_HEADING = 0.3
# A link lies this few elements below its section, and a heading that was closed has this few texts.
_HEADING_REACH, _MOST_TEXTS = 6, 10
# A menu of three levels, with a wrapper or two around each.
_MENU_REACH, _MOST_LEVELS = 10, 3


@dataclass(frozen=True, slots=True)
class Signpost:
    url: str
    promise: float
    word: str = ""
    kind: Kind = Kind.PAGE
    level: int = 1  # in the site's tree, as far as its page shows: 2 in a submenu, or beside its section's own link
    crowd: int = 1  # the items of its list


def signposts_on_page(copy: PageCopy) -> Iterator[Signpost]:
    document = parse_html(copy.body, copy.url, copy.content_type)
    base = base_address(document, copy.url)
    headings = _headings_over_links(document, base)
    links = list(page_links(document, base, set()))
    labels = {link.text for link in links}
    places = {link.element: _list_items_around(link.element) for link in links}
    crowds = Counter(items[0].getparent() for items in places.values() if items)
    for link in links:
        if target := page_on_site(link.url, copy.url):
            signpost, items = _signpost(target, link.text, headings.get(link.url, "")), places[link.element]
            level, promise = max(len(items), 1), signpost.promise
            if (section := _section_of(link.text, labels)) and not _adds_events(link.text, section):
                level, promise = max(level, 2), min(promise, promise * ECHO)
            yield replace(signpost, promise=promise, level=level, crowd=crowds[items[0].getparent()] if items else 1)
    for element in document.iter("link", "a"):
        href = element.get("href", "")
        is_feed = re.search(r"rss|atom", element.get("type", "")) or re.search(r"\.(?:rss|rdf|atom)$|rss.*\.xml$", href)
        if is_feed and (address := web_address(base, href)):
            yield from index_at(address, copy.url, element.get("title") or element.text or "")


def signposts_in_index(response: Response) -> Iterator[Signpost]:
    """A sitemap, an index of sitemaps, or an RSS or Atom feed. Anything else gives none."""
    for entry in islice(
        _xml(response).iter("{*}url", "{*}sitemap", "{*}item", "{*}entry", "{*}channel"), _MOST_ENTRIES
    ):
        link = next(entry.iterchildren("{*}loc", "{*}link"), None)
        href = "" if link is None else link.get("href") or link.text or ""
        if not href or not (address := web_address(response.url, href.strip())):
            continue
        if str(entry.tag).endswith("sitemap"):
            yield from index_at(address, response.url)
        elif target := page_on_site(address, response.url):
            yield _signpost(target, entry.findtext("{*}title") or "")


def index_at(address: str, home: str, title: str = "") -> Iterator[Signpost]:
    if (target := requestable(address)) and is_on_site(target, home):
        yield Signpost(target, INDEX_PROMISE + _signpost(target, title).promise / 3, "index", Kind.INDEX)


def _signpost(url: str, text: str, heading: str = "") -> Signpost:
    words, address, above = promise_of_words(text), promise_of_address(url), promise_of_words(heading)
    if not words.weight and _SAYS_ONLY_MORE.fullmatch(text):
        words = above
    lesser, greater = sorted((words.weight, address.weight))
    promise = greater + (lesser if lesser < 0 else lesser / 4) + _SHARE_OF_HEADING * max(above.weight, 0)
    return Signpost(url, promise, words.word or address.word)


def _section_of(label: str, labels: set[str]) -> str | None:
    """A large menu shows a section's pages beside the section itself. A list of events is no such section."""
    openings = (label[:end] for end in range(2, min(len(label), _LONGEST_SECTION_NAME + 1)))
    return next((each for each in openings if each in labels and promise_of_words(each).weight < OUTRIGHT), None)


def _adds_events(label: str, section: str) -> bool:
    return promise_of_words(label.removeprefix(section)).names_events


def _list_items_around(link: Element | None) -> list[Element]:
    """The nearest first."""
    ancestors = () if link is None else islice(link.iterancestors(), _MENU_REACH)
    return [ancestor for ancestor in ancestors if ancestor.tag == "li"][:_MOST_LEVELS]


def _headings_over_links(document: Element, base: str) -> dict[str, str]:
    """A heading reaches as far as its parent, or its wrapper's, or to the next heading there."""
    headings: dict[str, str] = {}
    latest: dict[Element | None, str] = {}
    for element in document.iter("a", *HEADING_TAGS - {"h1"}):
        if element.tag != "a":
            parent = element.getparent()
            # Not len(parent), which would walk every child again for each heading.
            is_wrapped = element.getprevious() is None and element.getnext() is None
            section = parent.getparent() if parent is not None and is_wrapped else parent
            latest[section] = "".join(islice(map(str, element.itertext()), _MOST_TEXTS)).strip()
            continue
        above = (latest[each] for each in islice(element.iterancestors(), _HEADING_REACH) if each in latest)
        if (text := next(above, "")) and promise_of_words(text).weight > 0:
            headings.setdefault(web_address(base, element.get("href", "")) or "", text)
    return headings


def _unzipped(body: bytes) -> bytes:
    """A sitemap may be a .gz file. One that unpacks to more than a page may hold gives nothing."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    unpacked = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16).decompress(body, MAX_PAGE_BYTES + 1)
    return unpacked if len(unpacked) <= MAX_PAGE_BYTES else b""


def _xml(response: Response) -> Element:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root: Element | None = etree.fromstring(_unzipped(response.body).lstrip(), parser)
    except (ValueError, zlib.error, etree.XMLSyntaxError):
        root = None
    return etree.Element("none") if root is None else root
