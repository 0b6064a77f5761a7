"""What is published, and the one door through which events reach residents."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from flask import current_app, request
from sqlalchemy.orm.attributes import set_committed_value

from storage import clock
from storage.database import Database
from storage.feeds.wording import HINT, as_link
from storage.models import Event
from storage.queries import EventFilter, find_areas, find_event, find_events

DEFAULT_TITLE = "まちの催し"
# Listing the areas reads every coming event, and they change only with a crawl.
_AREAS_KEPT_SECONDS = 300


@dataclass
class Publication:
    database: Database
    title: str = DEFAULT_TITLE
    public_url: str | None = None  # the address at which residents reach it, if that is through a proxy
    _areas: list[tuple[str | None, str | None]] = field(default_factory=list, init=False)
    _areas_read_at: float = field(default=0, init=False)

    def events(self, wanted: EventFilter) -> Iterator[Event]:
        return map(_for_residents, find_events(self.database, wanted))

    def calendar_events(self, wanted: EventFilter) -> Iterator[Event]:
        """A calendar must see the warnings to know which days are sure. Its writer keeps the editor's notes back."""
        return find_events(self.database, wanted)

    def event(self, public_id: str) -> Event | None:
        found = find_event(self.database, public_id)
        return _for_residents(found) if found and not found.is_hidden else None

    def areas(self) -> list[tuple[str | None, str | None]]:
        if not self._areas or time.monotonic() - self._areas_read_at > _AREAS_KEPT_SECONDS:
            self._areas, self._areas_read_at = find_areas(self.database, clock.today()), time.monotonic()
        return self._areas

    def absolute(self, path: str) -> str:
        return (self.public_url or request.url_root).rstrip("/") + path.removeprefix(request.script_root)


def published() -> Publication:
    publication: Publication = current_app.extensions["publication"]
    return publication


def _for_residents(event: Event) -> Event:
    """The editor's notes become a hint, and an address that is no web page goes. The stored row is untouched."""
    set_committed_value(event, "check", HINT if event.check else None)
    set_committed_value(event, "url", as_link(event.url))
    return event
