"""Leases on names. One lapses unless it is renewed, so a holder that dies blocks nobody for long."""

import time
from collections.abc import Collection

from sqlalchemy import delete, extract, func, select
from sqlalchemy.orm import Session

from storage.timing.tables import Lease


def held_names(session: Session) -> set[str]:
    return set(session.scalars(select(Lease.name).where(Lease.expires > _now(session))))


def take(session: Session, names: Collection[str], holder: str, seconds: float) -> None:
    """The names must be free, as `held_names` said in this same writing transaction."""
    now = _now(session)
    session.execute(delete(Lease).where(Lease.expires <= now))
    session.add_all(Lease(name=name, holder=holder, expires=now + seconds) for name in names)


def renew(session: Session, holder: str, seconds: float) -> bool:
    """False if the holder's leases lapsed and were cleared away."""
    leases = session.scalars(select(Lease).filter_by(holder=holder)).all()
    expires = _now(session) + seconds
    for lease in leases:
        lease.expires = expires
    return bool(leases)


def release(session: Session, holder: str) -> None:
    session.execute(delete(Lease).filter_by(holder=holder))


def _now(session: Session) -> float:
    """Machines' clocks differ, so a database server's is asked."""
    if session.get_bind().dialect.name == "sqlite":
        return time.time()
    return float(session.execute(select(extract("epoch", func.clock_timestamp()))).scalar_one())
