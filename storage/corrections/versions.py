"""What each exported row showed, so that the cells an editor changed can be told from those that are merely old.

A version is marked with the event's `sequence` and a digest of its cells. The digest tells apart the changes that raise
no sequence, and the rows of another database that happen to have the same id.
"""

import json
from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from storage.corrections.fields import wording_of
from storage.corrections.tables import PastVersion
from storage.keys import digest
from storage.models import Event

# Marks in people's sheets depend on these and on their wording, so both stay as they are.
_SHOWN = ("days", "time", "name", "venue", "municipality", "fee", "booking", "contact", "status", "check", "url")
# It need only tell one event's few versions apart.
DIGEST_LETTERS = 6


class Version(NamedTuple):
    public_id: str
    first_day: date
    cells: dict[str, str]  # by field

    @property
    def digest(self) -> str:
        return digest(json.dumps(self.cells, sort_keys=True).encode())[:DIGEST_LETTERS]


def version_of(event: Event) -> Version:
    return Version(event.public_id, event.first_day, {field: wording_of(event, field) for field in _SHOWN})


def mark_of(event: Event) -> str:
    """Such as v2-9f03c1. The letter keeps Excel from taking it for a number or a date."""
    return f"v{event.sequence}-{version_of(event).digest}"


def keep_version(session: Session, version: Version) -> None:
    session.add(PastVersion(**version._asdict()))


def find_versions(session: Session, **wanted: str | date) -> list[Version]:
    """Those with this `public_id` or `first_day`, the newest first."""
    past = session.scalars(select(PastVersion).filter_by(**wanted).order_by(PastVersion.id.desc()))
    present = session.scalars(select(Event).filter_by(**wanted))
    return [*map(version_of, present), *(Version(each.public_id, each.first_day, each.cells) for each in past)]
