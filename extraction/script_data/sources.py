"""Where a page keeps the data that it draws: in its own scripts, or at the addresses that it and they name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from extraction.errors import PageRefusedError
from extraction.links import web_address
from extraction.parsing import Element
from extraction.records import Record
from extraction.script_data.events import events_in_script
from extraction.script_data.literals import strings_in

_DATA_ADDRESS = re.compile(
    r"[\w./:%~-]*(?:[\w-]\.(?:json|js)|(?:\b(?:api|ajax|wp-json)/|json)[\w./%-]*"
    r"|(?:event|calendar|schedule)[\w/-]*\.(?:php|cgi|as[hp]x))(?:\?[\w.=&%-]*)?",
    re.IGNORECASE,
)
# Given to a request, any address is one of data.
_REQUESTED = re.compile(
    r"""(?:\b(?:fetch|getJSON|get|ajax)\(|\b(?:url|events)\s?:|["']GET["'],)\s*["'`]([^"'`\s]{2,200})["'`]\s*[,)}]"""
)
_LONGEST_ADDRESS = 200
# A script that holds no year holds no event, and is not worth scanning.
_YEAR = re.compile(r"20\d\d|\d[月/]\d|\b[12]\d{9}|\\u6708")


def inline_events(document: Element, base: str, as_of: date) -> list[Record]:
    records = []
    for element, script in _inline_scripts(document):
        if _YEAR.search(script):
            with suppress(PageRefusedError):  # the rest of the page is still worth reading
                records += events_in_script(script, base, as_of, element.get("id", ""))
    return records


def data_addresses(document: Element, base: str) -> list[str]:
    """Those that its scripts and attributes name, then the scripts that it loads."""
    named = [address for _, script in _inline_scripts(document) for address in addresses_in_script(script, base)]
    attributes = (
        str(value)
        for element in document.iter("div", "section", "ul", "table", "main", "body", "script")
        for name, value in element.items()
        if str(name).startswith("data-")
    )
    loaded = (element.get("src") for element in document.iter("script"))
    others = (web_address(base, each) for each in (*filter(_is_data_address, attributes), *loaded) if each)
    return list(dict.fromkeys([*named, *filter(None, others)]))


def addresses_in_script(script: str, base: str) -> list[str]:
    """Whole addresses only: one that a script pieces together cannot be known without running it."""
    requested = [text for text in _REQUESTED.findall(script) if "/" in text and not re.search(r"[{<]|\.html?$", text)]
    texts = [*filter(_is_data_address, strings_in(script)), *requested]
    return list(dict.fromkeys(filter(None, (web_address(base, text) for text in texts))))


def _is_data_address(text: str) -> bool:
    text = re.sub(r"\?\w*=?$", "", text) if len(text) <= _LONGEST_ADDRESS else ""
    is_path = ("/" in text or "." in text) and not text.startswith(("application/", "text/", ".j"))
    return is_path and bool(_DATA_ADDRESS.fullmatch(text))


def _inline_scripts(document: Element) -> Iterator[tuple[Element, str]]:
    """JSON-LD is markup, which the page's own reading has weighed."""
    for element in document.iter("script"):
        if element.text and not re.search(r"ld\+json|template|html", element.get("type", "")):
            yield element, element.text
