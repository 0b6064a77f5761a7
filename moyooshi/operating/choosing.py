"""Which of the known sites a person means."""

from collections.abc import Sequence

from crawler.links.scope import page_key
from seeds.addresses import clean_address, looks_like_address
from seeds.errors import SeedError
from storage.timing.tables import SiteState

_EXAMPLES = 3


def sites_named(states: Sequence[SiteState], text: str) -> list[SiteState]:
    """By name, or by address however it is spelt. Raises SeedError for none, and for a name that several bear."""
    if looks_like_address(text):
        address = clean_address(text)
        exact = [state for state in states if state.site.url == address]
        if found := exact or [state for state in states if page_key(state.site.url) == page_key(address)]:
            return found
    name = " ".join(text.split())
    found = [state for state in states if state.site.name == name]
    if len(found) > 1:
        raise SeedError(f"{len(found)} sites are called {name}; give an address, such as {_addresses(found)}")
    if not found:
        near = [
            state for state in states if name and name.lower() in f"{state.site.url} {state.site.name or ''}".lower()
        ]
        advice = f"did you mean {_addresses(near)}?" if near else "`moyooshi sites list` shows them"
        raise SeedError(f"there is no site {text[:200]!r}; {advice}")
    return found


def _addresses(states: Sequence[SiteState]) -> str:
    sites = (state.site for state in states[:_EXAMPLES])
    return " or ".join(f"{site.url} ({site.name})" if site.name else site.url for site in sites)
