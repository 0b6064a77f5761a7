"""All that is known of one event, as plain data: what each source says, what changed, and what was corrected."""

from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from storage import clock
from storage.corrections.fields import COLUMNS, wording_of
from storage.corrections.finding import describe, numbered_sources
from storage.corrections.hiding import Rule
from storage.corrections.tables import Action, Correction
from storage.feeds.rows import event_row
from storage.feeds.wording import without_password
from storage.japanese import word_days
from storage.merging.overlay import corrections_of
from storage.merging.runs import Run
from storage.models import Event, EventChange

_SAID = [field for field in COLUMNS if field not in ("municipality", "kind")]  # those two are our own inference


def account_of(session: Session, event: Event) -> dict[str, Any]:
    """The keys of its JSONL, with fuller sources."""
    former_ids = select(Event.public_id).filter_by(merged_into_id=event.id).order_by(Event.id)
    corrections = corrections_of(session, [event])[event.id] + _rules_on(session, event)
    return event_row(event) | {
        "is_hidden": event.is_hidden,
        "former_ids": list(session.scalars(former_ids)),
        "sources": [_source(number, run) for number, run in numbered_sources(event).items()],
        "changes": list(map(_change, event.history)),
        "corrections": list(map(correction_row, corrections)),
    }


def correction_row(correction: Correction) -> dict[str, Any]:
    return {
        "number": correction.id,
        "at": _zoned(correction.made_at),
        "action": correction.action,
        "id": correction.event and correction.event.public_id,
        "description": describe(correction),
    }


def _rules_on(session: Session, event: Event) -> list[Correction]:
    rules = session.scalars(select(Correction).filter_by(action=Action.RULE, undone_at=None).order_by(Correction.id))
    sites = [text for sighting in event.sightings for text in (sighting.page.site.name, sighting.page.site.url)]
    return [
        each
        for each in rules
        if event.is_hidden
        and ((rule := Rule(each.subject, each.text)).is_in_text(event.name, event.venue) or rule.is_site(*sites))
    ]


def _change(change: EventChange) -> dict[str, Any]:
    old, new = (text and without_password(text) for text in (change.old, change.new))
    return {"at": _zoned(change.changed_at), "field": change.field, "old": old, "new": new}


def _source(number: int, run: Run) -> dict[str, Any]:
    lead = run.lead
    says = {field: without_password(wording_of(lead, field)) or None for field in _SAID}
    if run.last != lead.last_day:
        says["days"] = word_days(run.first, run.last)
    return {
        "number": number,
        "site": lead.page.site.name,
        "urls": list(dict.fromkeys(without_password(sighting.source_url) for sighting in run.sightings)),
        "last_seen": _zoned(max(sighting.seen_at for sighting in run.sightings)),
        "is_withdrawn": run.is_withdrawn,
        "says": says,
    }


def _zoned(moment: datetime) -> datetime:
    return moment.replace(tzinfo=clock.JAPAN)
