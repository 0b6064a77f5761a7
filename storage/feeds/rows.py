"""An event as plain data: a line of JSONL."""

from storage import clock
from storage.models import Event
from storage.queries import sources_of

_COPIED = (
    *("name", "start_date", "end_date", "start_time", "end_time", "when", "venue", "address", "notes"),
    *("fee", "booking", "contact", "url", "status", "check", "prefecture", "municipality"),
)


def event_row(event: Event) -> dict[str, object]:
    sources = sources_of(event)
    return {
        "id": event.public_id,
        **{key: getattr(event, key) for key in _COPIED},
        "last_seen": max(source.last_seen for source in sources).replace(tzinfo=clock.JAPAN),
        "sources": [{"url": source.url, "site": source.site} for source in sources],
    }
