"""Sightings in, events out.

An event follows from what its pages say and have said, never from the order in which they came. So when sightings
change, all that could be affected are found by index (`neighbours`), grouped afresh (`grouping`, by the tests in
`likeness`), parted at cancelled days (`days_off`), kept whole where a source lags behind an edit (`revisions`), turned
into events (`composing`) and given the ids that they had (`identity`). A person's corrections bind the grouping
(`bonds`) and are laid over the result (`overlay`). The cost follows the size of that neighbourhood,
not of the database.
"""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from storage.changes import Changes
from storage.merging.bonds import spare_corrected, verdicts_on
from storage.merging.days_off import part_at_days_off
from storage.merging.grouping import group
from storage.merging.identity import save_events
from storage.merging.neighbours import neighbourhood
from storage.merging.revisions import follow_revisions
from storage.models import Sighting


def merge(session: Session, touched: Sequence[Sighting]) -> Changes:
    """Bring the events up to date with sightings that are new, changed, dropped or void."""
    if not touched:
        return Changes()
    session.flush()
    profiles, events = neighbourhood(session, touched)
    spare_corrected(session, events)
    verdicts = verdicts_on(session, profiles)
    groups = group({sighting: profile for sighting, profile in profiles.items() if not sighting.is_void}, verdicts)
    changes = save_events(session, follow_revisions(part_at_days_off(groups), events, verdicts), events)
    session.flush()
    for sighting in profiles:
        if sighting.is_void:
            session.delete(sighting)
    return changes
