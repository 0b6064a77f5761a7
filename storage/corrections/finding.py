"""Finding the event or the corrections that a person names, and telling what each correction does."""

import unicodedata

from sqlalchemy import select
from sqlalchemy.orm import Session

from extraction.errors import MoyooshiError
from storage.corrections.tables import Action, Correction
from storage.feeds.wording import PUBLIC_ID
from storage.merging.profiles import profiles_of
from storage.merging.runs import Run, runs_of
from storage.models import Event


class CorrectionError(MoyooshiError):
    """Nothing was changed."""


def as_id(text: str) -> str | None:
    public_id = unicodedata.normalize("NFKC", text).strip().lower()
    return public_id if PUBLIC_ID.fullmatch(public_id) else None


def event_with_id(session: Session, text: str) -> Event:
    """Or the one that it was merged into."""
    if not (public_id := as_id(text)):
        raise CorrectionError(f"{text!r} is not an event's id, such as ev3k9x0q2m in a sheet's ID column")
    if not (event := session.scalar(select(Event).filter_by(public_id=public_id))):
        raise CorrectionError(f"no event has the id {public_id}")
    return survivor_of(session, event)


def survivor_of(session: Session, event: Event) -> Event:
    return session.get_one(Event, event.merged_into_id or event.id)


def numbered_sources(event: Event) -> dict[int, Run]:
    """In the order in which they were found, so that a new one changes no number."""
    runs = sorted(runs_of(profiles_of(event.sightings)), key=lambda run: min(sighting.id for sighting in run.sightings))
    return dict(enumerate(runs, 1))


def corrections_in_force(session: Session) -> list[Correction]:
    return list(session.scalars(select(Correction).filter_by(undone_at=None).order_by(Correction.id)))


def describe(correction: Correction) -> str:
    event = f"{correction.event.public_id} {correction.event.name}" if correction.event else ""
    match correction.action:
        case Action.EDIT:
            old, new = (text or "(empty)" for text in (correction.source_then, correction.text))
            return f"{event}: {correction.subject} {old} → {new}"
        case Action.HIDE:
            return f"{event}: hidden"
        case Action.RULE:
            return f"hide by {correction.subject} 「{correction.text}」"
        case Action.MERGE:
            return f"{event}: merged with {correction.text}"
        case Action.SPLIT:
            return f"{event}: split from {correction.text}"
        case Action.ADD:
            return f"{event}: added from a sheet, {correction.text}"
    return f"{event}: accepted, {correction.text}"
