"""Correcting and hiding events, within the caller's transaction."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from storage import clock
from storage.bulk import batches
from storage.corrections.fields import Values, to_json, wording
from storage.corrections.finding import CorrectionError
from storage.corrections.hiding import Rule, rules_in_force
from storage.corrections.tables import Action, Correction
from storage.merging import merge
from storage.merging.history import revise
from storage.merging.overlay import Overlay, corrections_of, latest_edits
from storage.models import Event, Page, Sighting, Site, event_sightings


def note_correction(session: Session, action: Action, event: Event | None, **columns: Any) -> Correction:
    correction = Correction(action=action.value, event=event, made_at=clock.now(), **columns)
    session.add(correction)
    session.flush()
    return correction


def edit_event(
    session: Session,
    event: Event,
    edits: Mapping[str, Values],
    *,
    sheet_version: str | None = None,
    seen: Mapping[str, str] | None = None,
) -> list[Correction]:
    """Each field is a correction of its own. `seen` is the wording that the editor had before her, if it may be old."""
    corrected = latest_edits(corrections_of(session, [event])[event.id])
    made = [
        note_correction(
            session,
            Action.EDIT,
            event,
            subject=field,
            text=wording(field, values),
            value=to_json(values),
            sheet_version=sheet_version,
            source_then=seen[field] if seen and field not in corrected else None,
        )
        for field, values in edits.items()
    ]
    merge(session, list(event.sightings))
    return made


def hide_event(session: Session, event: Event, *, sheet_version: str | None = None) -> Correction:
    """Hiding it twice makes one correction, so that one undo shows it again."""
    earlier = (each for each in corrections_of(session, [event])[event.id] if each.action == Action.HIDE)
    correction = next(earlier, None) or note_correction(session, Action.HIDE, event, sheet_version=sheet_version)
    revise(event, {"is_hidden": True})
    return correction


def hide_by_rule(session: Session, rule: Rule) -> tuple[Correction, int]:
    """Returns the number of stored events that it hides, too."""
    if not rule.key:
        raise CorrectionError(f"the {rule.subject} to hide has no letters")
    if any((rule.subject, rule.key) == (other.subject, other.key) for other in rules_in_force(session)):
        raise CorrectionError(f"the {rule.subject} 「{rule.text}」 is hidden already")
    correction = note_correction(session, Action.RULE, None, **rule._asdict())
    if rule.subject == "site":
        sites = [site.id for site in session.scalars(select(Site)) if rule.is_site(site.name, site.url)]
        listed = select(event_sightings.c.event_id).join(Sighting).join(Page).distinct()
        ids = [id_ for batch in batches(sites) for id_ in session.scalars(listed.where(Page.site_id.in_(batch)))]
    else:
        rows = session.execute(select(Event.id, Event.name, Event.venue).execution_options(yield_per=1000))
        ids = [id_ for id_, name, venue in rows if rule.is_in_text(name, venue)]
    return correction, reconsider_hiding(session, ids)


def reconsider_hiding(session: Session, event_ids: Sequence[int]) -> int:
    """Returns how many of them were hidden or shown thereby."""
    standing = select(Event).filter_by(merged_into_id=None).options(selectinload(Event.sightings))
    count = 0
    for ids in batches(event_ids):
        events = session.scalars(standing.where(Event.id.in_(ids))).all()
        overlay = Overlay(session, events)
        hidden = {event: overlay.hides(event.name, event.venue, event.sightings, event) for event in events}
        with session.no_autoflush:
            count += sum(revise(event, {"is_hidden": is_hidden}) for event, is_hidden in hidden.items())
    return count
