"""Whether a seed is a home page or a listing, and whether a page met in a search is a listing."""

import re
from enum import Enum, auto
from urllib.parse import urlsplit

from crawler.links.findings import Findings
from crawler.links.leads import Kind
from crawler.links.promise import promise_of_address
from crawler.links.traits import MOST_TEASERS, Trait

_INDEX = r"(?:index|default|top|toppage|home|main)\w{0,2}"
_HOME_PATH = re.compile(rf"(?:/~[^/]+)?(?:/(?:{_INDEX}|www|web|cms|hp|portal|ja|jp))*/?(?:/{_INDEX}\.\w+)?", re.I)
# Fewer new events than these, on a page that does not say it lists them, are mentioned in passing.
EVENTS_OF_A_LISTING = 3
# An address such as /calendar/ or /event/ promises at least this.
_NAMED_FOR_EVENTS = 4


class Role(Enum):
    LISTING = auto()  # nothing is sought beyond what it leads to
    LOBBY = auto()  # it speaks of events, but may only link to their list
    HOME = auto()


def is_home_address(url: str) -> bool:
    parts = urlsplit(url)
    return not parts.query and bool(_HOME_PATH.fullmatch(parts.path))


def role_of_seed(url: str, findings: Findings) -> Role:
    traits, is_long = findings.traits, len(findings.events) > MOST_TEASERS
    is_about_events = Trait.TITLED in traits or promise_of_address(url).weight >= _NAMED_FOR_EVENTS
    is_mostly_events = Trait.MOSTLY_EVENTS in traits
    if not findings.events:
        is_empty_list = Trait.NOTHING_ON in traits or any(lead.kind is Kind.MONTH for lead in findings.leads)
        return Role.HOME if not is_about_events else Role.LISTING if is_empty_list else Role.LOBBY
    if not is_home_address(url):
        may_be_home = urlsplit(url).path.endswith(("/", "/index.html"))
        is_full = is_long or Trait.DETAIL in traits or (is_mostly_events and not may_be_home)
        return Role.LISTING if is_about_events or is_full else Role.HOME
    if is_about_events:
        return Role.LISTING if is_long or is_mostly_events else Role.LOBBY
    return Role.LISTING if is_long and is_mostly_events else Role.HOME


def is_listing(findings: Findings, new_events: int, *, is_announced: bool, has_coming: bool) -> bool:
    """`new_events` are those that no page before it showed. `is_announced`: its title or link says "events"."""
    traits = findings.traits
    if not findings.events or (Trait.DETAIL in traits and Trait.TITLED not in traits):
        return False
    if is_announced:
        return bool(new_events) or Trait.MOSTLY_EVENTS in traits
    return new_events >= EVENTS_OF_A_LISTING and Trait.CONVINCING in traits and has_coming
