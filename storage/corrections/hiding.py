"""Lasting rules that hide events by a word of their name, their venue or their site."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from storage.bulk import rows_of
from storage.corrections.tables import Action, Correction
from storage.keys import search_key, venue_key
from storage.models import Sighting

_RULES = select(Correction.subject, Correction.text).filter_by(action=Action.RULE, undone_at=None)


class Rule(NamedTuple):
    subject: str  # word, venue or site
    text: str

    @property
    def key(self) -> str:
        """What is looked for. An empty one would hide everything."""
        if self.subject == "site":
            return search_key(self.text.partition("://")[2] or self.text).rstrip("/")
        return venue_key(self.text) if self.subject == "venue" else search_key(self.text)

    def is_in_text(self, name: str, venue: str | None) -> bool:
        if self.subject == "venue":
            return self.key in venue_key(venue)
        return self.subject == "word" and self.key in search_key(name)

    def is_site(self, *names_and_addresses: str | None) -> bool:
        return self.subject == "site" and any(self.key in search_key(text or "") for text in names_and_addresses)


def rules_in_force(session: Session) -> list[Rule]:
    return [Rule(*row) for row in rows_of(session, _RULES)]


def is_ruled_out(rules: Sequence[Rule], name: str, venue: str | None, sightings: Iterable[Sighting]) -> bool:
    """An event that a site which is not hidden lists too stays."""
    if not rules:
        return False
    sites = {sighting.page.site for sighting in sightings}
    return any(rule.is_in_text(name, venue) for rule in rules) or all(
        any(rule.is_site(site.name, site.url) for rule in rules) for site in sites
    )
