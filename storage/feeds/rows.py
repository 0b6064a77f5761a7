"""An event as plain data: a line of JSONL."""

import re
from collections.abc import Iterable, Iterator

from storage import clock
from storage.feeds.wording import PUBLIC_ID, own_address
from storage.json_line import json_line
from storage.models import Event
from storage.queries import sources_of

_COPIED = (
    *("name", "start_date", "end_date", "start_time", "end_time", "when", "venue", "address", "notes"),
    *("fee", "booking", "contact", "url", "status", "check", "prefecture", "municipality"),
    *("municipality_code", "is_area_assumed", "kind", "sequence"),
)
_OUR_OPENING = re.compile(rf'{{"id": "{PUBLIC_ID.pattern}", "name": '.encode())


def event_row(event: Event) -> dict[str, object]:
    sources = sources_of(event)
    return {
        "id": event.public_id,
        **{key: getattr(event, key) for key in _COPIED},
        "url": own_address(event),
        "changed_at": event.changed_at.replace(tzinfo=clock.JAPAN),
        "last_seen": max(source.last_seen for source in sources).replace(tzinfo=clock.JAPAN),
        "sources": [{"url": source.url, "site": source.site} for source in sources],
    }


def json_lines(events: Iterable[Event]) -> Iterator[str]:
    return map(json_line, map(event_row, events))


def is_our_jsonl(opening: bytes) -> bool:
    return _OUR_OPENING.match(opening) is not None
