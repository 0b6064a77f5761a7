"""Changes an event, and keeps the record of it."""

from typing import Any

from storage import clock
from storage.models import Event, EventChange, assign

# The field of the change that tells of a merge. Its `old` is the id that was merged away, its `new` the survivor's.
MERGED = "merged"
# That of the change that tells of its reversal. Its `old` is the survivor's id, its `new` the one that came back.
PARTED = "parted"

# A calendar that holds the event should fetch it anew when one of these changes.
_SEEN_IN_CALENDARS = (
    *("name", "start_date", "end_date", "start_time", "end_time", "venue", "address", "status"),
    *("notes", "fee", "booking", "contact", "url"),
)
_RECORDED = (*_SEEN_IN_CALENDARS, "when", "check", "prefecture", "municipality", "kind", "is_hidden")


def revise(event: Event, fields: dict[str, Any]) -> bool:
    """Set the fields. Returns whether a reader would see a difference."""
    before = {field: getattr(event, field) for field in _RECORDED}
    assign(event, fields)
    news = [field for field in _RECORDED if getattr(event, field) != before[field]]
    for field in news:
        _record(event, field, before[field], getattr(event, field))
    if any(field in _SEEN_IN_CALENDARS for field in news):
        event.sequence += 1
    return bool(news)


def record_merge(event: Event, survivor: Event) -> None:
    for each in (event, survivor):
        _record(each, MERGED, event.public_id, survivor.public_id)


def record_parting(event: Event, survivor: Event) -> None:
    for each in (event, survivor):
        _record(each, PARTED, survivor.public_id, event.public_id)


def _record(event: Event, field: str, old: object, new: object) -> None:
    event.changed_at = clock.now()
    old_text, new_text = (None if value is None else str(value) for value in (old, new))
    event.history.append(EventChange(changed_at=event.changed_at, field=field, old=old_text, new=new_text))
