"""What merges, splits and other corrections ask of the sightings that are about to be grouped."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from storage.bulk import among
from storage.corrections.tables import Action, Bond, Correction, former_sightings
from storage.merging.overlay import corrections_of
from storage.merging.verdicts import Verdicts
from storage.models import Event, Sighting

_BONDS = (
    select(Bond, Correction.action)
    .join(Correction)
    .where(among(Bond.sighting_id, "ids"), Correction.undone_at.is_(None))
)


def verdicts_on(session: Session, sightings: Iterable[Sighting]) -> Verdicts:
    """Of two words on one pair, the later stands."""
    sides: dict[tuple[int, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    if ids := [sighting.id for sighting in sightings if not sighting.is_new]:
        for bond, action in session.execute(_BONDS, {"ids": ids}):
            sides[bond.correction_id, action][bond.is_other].append(bond.sighting_id)
    said = {(min(pair), max(pair)): action for (_, action), both in sorted(sides.items()) for pair in product(*both)}
    return Verdicts(
        together=frozenset(pair for pair, action in said.items() if action == Action.MERGE),
        apart=frozenset(pair for pair, action in said.items() if action == Action.SPLIT),
    )


def spare_corrected(session: Session, events: Collection[Event]) -> None:
    """An event that a person has corrected is never deleted as a misreading. It lapses like any that left its page."""
    doomed = [event for event in events if all(sighting.is_void for sighting in event.sightings)]
    corrections = corrections_of(session, doomed)
    for event in doomed:
        if any(each.action not in (Action.ACCEPT, Action.ADD) for each in corrections[event.id]):
            for sighting in event.sightings:
                sighting.is_void = False


def keep_former_sightings(session: Session, event: Event) -> None:
    rows = [{"event_id": event.id, "sighting_id": sighting.id} for sighting in event.sightings]
    session.execute(insert(former_sightings), rows)
