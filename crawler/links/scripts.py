"""Pick the files of its own site from which a page may draw its events. Only their content tells more."""

import re
from collections.abc import Collection, Iterable
from urllib.parse import urlsplit

from crawler.links.leads import Kind, Lead
from crawler.links.promise import promise_of_address
from crawler.links.scope import is_on_site, requestable
from crawler.links.traits import Trait
from extraction.reading import PageReading
from extraction.script_data.sources import data_addresses

# A calendar's data is among the likeliest few of a page's scripts.
_MOST_SCRIPTS = 6
# Less than this is promised by a section's name, such as /kanko/, which says nothing of a script in it.
_NAMED_FOR_EVENTS = 2.6
_LIBRARY = re.compile(
    r"jquery|bootstrap|slick|swiper|slider|lightbox|modernizr|polyfill|analytics|gtag|fullcalendar|moment|vendor"
    r"|wp-includes|manifest|translat|cookie|font|rollover|scroll|\b(?:vue|react|lodash|axios)\b",
    re.IGNORECASE,
)


def data_leads(url: str, reading: PageReading, traits: Collection[Trait]) -> list[Lead]:
    """Any page may load a file that is named for events. The other files count only on a page that awaits a list."""
    document = reading.page.document
    if next(document.iter("script"), None) is None:
        return []
    addresses = data_addresses(document, reading.base)
    if Trait.SCRIPTED not in traits and Trait.TITLED not in traits:
        return leads_to_data(filter(_is_named_for_events, addresses), url)
    page = urlsplit(url)
    stem, has_suffix = re.subn(r"\.\w+$", "", page.path)
    own_name = page._replace(path=f"{stem.rstrip('/') or '/index'}.json", query="").geturl()
    leads = leads_to_data(addresses, url)
    is_worth_a_guess = Trait.SCRIPTED in traits or (has_suffix and not reading.records)
    return list(dict.fromkeys([*leads, Lead(Kind.DATA, own_name)])) if is_worth_a_guess else leads


def leads_to_data(addresses: Iterable[str], page_url: str) -> list[Lead]:
    targets = [
        target
        for address in addresses
        if (target := requestable(address))
        and is_on_site(target, page_url)
        and not _LIBRARY.search(urlsplit(target).path)
    ]
    targets.sort(key=lambda target: (not _is_named_for_events(target), urlsplit(target).path.endswith(".js")))
    return [Lead(Kind.DATA, target) for target in targets[:_MOST_SCRIPTS]]


def _is_named_for_events(address: str) -> bool:
    return (
        promise_of_address(re.sub(r"\d", "", address.partition("//")[2].partition("/")[2])).weight > _NAMED_FOR_EVENTS
    )
