"""Taking a correction back. Its row stays, so that importing the same sheet again does not bring it back."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from storage import clock
from storage.corrections.editing import reconsider_hiding
from storage.corrections.finding import CorrectionError, as_id, event_with_id, survivor_of
from storage.corrections.regrouping import release
from storage.corrections.tables import Action, Correction
from storage.merging import merge
from storage.merging.overlay import corrections_of
from storage.models import Event, Page, Sighting

# Any database's integers hold this many.
_MOST_DIGITS = 9


def correction_named(session: Session, text: str) -> Correction:
    """By its number, or an event's latest by that event's id."""
    if as_id(text):
        event = event_with_id(session, text)
        if corrections := corrections_of(session, [event])[event.id]:
            return corrections[-1]
        raise CorrectionError(f"{event.public_id} has no correction of its own; `moyooshi undo --list` lists all")
    correction = session.get(Correction, int(text)) if text.isdecimal() and len(text) <= _MOST_DIGITS else None
    if not correction:
        raise CorrectionError(f"there is no correction {text!r}; `moyooshi undo --list` lists them")
    if correction.undone_at:
        raise CorrectionError(f"correction {correction.id} is undone already")
    return correction


def undo_correction(session: Session, correction: Correction) -> None:
    correction.undone_at = clock.now()
    match correction.action:
        case Action.EDIT | Action.HIDE if correction.event:
            merge(session, list(survivor_of(session, correction.event).sightings))
        case Action.RULE:
            reconsider_hiding(session, session.scalars(select(Event.id).where(Event.is_hidden)).all())
        case Action.MERGE | Action.SPLIT:
            release(session, correction)
        case Action.ADD:
            _take_row_out(session, correction.subject)


def _take_row_out(session: Session, page_url: str) -> None:
    """An event that only this row gave goes, and its corrections with it."""
    of_row = update(Correction).filter_by(action=Action.ADD, subject=page_url, undone_at=None)
    session.execute(of_row.values(undone_at=clock.now()))
    sightings = session.scalars(select(Sighting).join(Page).where(Page.url == page_url)).all()
    for sighting in sightings:
        sighting.is_void = True
    events = session.scalars(select(Event).where(Event.sightings.any(Sighting.id.in_([s.id for s in sightings]))))
    going = [event for event in events if set(event.sightings) <= set(sightings)]
    for corrections in corrections_of(session, going).values():
        for correction in corrections:
            correction.undone_at = clock.now()
    merge(session, sightings)
