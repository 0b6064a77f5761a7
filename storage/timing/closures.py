"""Hosts that have asked, by Retry-After, to be left alone. Each is kept as a lease that nobody renews."""

from datetime import timedelta

from sqlalchemy import delete
from sqlalchemy.orm import Session

from storage.database import Database
from storage.timing import leases
from storage.timing.tables import Lease

# A longer wait is a server's mistake, and would put its site out of sight for good.
_LONGEST = timedelta(days=7)
_HOLDER = "its server"
_PREFIX = "closed "  # no host has a space in its name


def close_host(database: Database, host: str, seconds: float) -> None:
    with database.writing() as session:
        session.execute(delete(Lease).filter_by(name=_PREFIX + host))
        leases.take(session, [_PREFIX + host], _HOLDER, min(seconds, _LONGEST.total_seconds()))


def closed_hosts(session: Session) -> dict[str, timedelta]:
    """Each with the time for which it stays closed."""
    return {name.removeprefix(_PREFIX): left for name, left in leases.time_left(session, _HOLDER).items()}
