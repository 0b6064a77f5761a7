"""Adds many rows with one statement.

SQLite does not say which id it gave to which row, so SQLAlchemy inserts rows that lack one singly. Writers take turns,
so the ids that SQLite would give can be given here.
"""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from storage.models import Event, Sighting

_LAST_ID = {model: select(func.coalesce(func.max(model.id), 0)) for model in (Event, Sighting)}


def add_numbered(session: Session, rows: Sequence[Event] | Sequence[Sighting]) -> None:
    if rows and session.get_bind().dialect.name == "sqlite":
        session.flush()
        last = session.connection().execute(_LAST_ID[type(rows[0])]).scalar_one()
        for place in range(len(rows)):
            rows[place].id = last + 1 + place
    session.add_all(rows)
