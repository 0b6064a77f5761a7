"""Bytes or text to one lxml tree that holds the whole page."""

from lxml import etree
from w3lib.encoding import html_to_unicode

from extraction.errors import PageRefusedError
from extraction.limits import MAX_DEPTH, MAX_PAGE_BYTES

Element = etree._Element

# Where a page leaves out <body>, lxml keeps an element that is newer than HTML 4 in the head, and all that follows it.
_STRAYS_IN_HEAD = etree.XPath(
    "head/*[not(self::meta or self::link or self::script or self::style or self::title or self::base)][* or text()]"
)


def parse_html(html: str | bytes, url: str, content_type: str | None = None) -> Element:
    if len(html) > MAX_PAGE_BYTES:
        raise PageRefusedError(f"the page is larger than the size limit of {MAX_PAGE_BYTES // 2**20} MiB")
    text = html if isinstance(html, str) else html_to_unicode(content_type, html, url=url)[1]
    # UTF-8 bytes, because lxml refuses a str that opens with an XML declaration.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root: Element | None = etree.fromstring(text.encode("utf-8", "replace"), parser)
    if any(error.type == etree.ErrorTypes.ERR_RESOURCE_LIMIT for error in parser.error_log):
        raise PageRefusedError(f"the page's elements are nested deeper than the nesting limit of {MAX_DEPTH}")
    if root is None:
        return etree.Element("html")
    root.extend(list(root.itersiblings()))  # What follows an early </html> lands in a sibling root.
    root[1:1] = _STRAYS_IN_HEAD(root)
    return root
