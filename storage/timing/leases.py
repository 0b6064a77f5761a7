"""Leases on names. One lapses unless it is renewed, so a holder that dies blocks nobody for long."""

import os
import socket
import time
from collections.abc import Collection
from datetime import timedelta
from pathlib import Path

from sqlalchemy import delete, extract, func, insert, or_, select
from sqlalchemy.orm import Session

from storage.timing.tables import Lease

# Outlasts a few waits for a locked database, and is all that a killed holder costs the next one.
LEASE_SECONDS = 60.0


def this_process() -> str:
    """A holder whose leases, on its own machine, are known to be free as soon as it has died."""
    return f"{_machine()} {os.getpid()}"


def held_names(session: Session, *, but_by: str | None = None) -> set[str]:
    held = session.execute(select(Lease.name, Lease.holder).where(Lease.expires > _now(session))).all()
    living = {holder for holder in {holder for _, holder in held} if holder != but_by and not _has_died(holder)}
    return {name for name, holder in held if holder in living}


def time_left(session: Session, holder: str) -> dict[str, timedelta]:
    now = _now(session)
    held = select(Lease.name, Lease.expires).where(Lease.holder == holder, Lease.expires > now)
    return {name: timedelta(seconds=expires - now) for name, expires in session.execute(held)}


def take(session: Session, names: Collection[str], holder: str, seconds: float) -> None:
    """The names must be free, as `held_names` said in this same writing transaction."""
    now = _now(session)
    dead = [each for each in session.scalars(select(Lease.holder).distinct()) if _has_died(each)]
    session.execute(delete(Lease).where(or_(Lease.expires <= now, Lease.holder.in_(dead))))
    if names:
        session.execute(insert(Lease), [{"name": name, "holder": holder, "expires": now + seconds} for name in names])


def renew(session: Session, holder: str, seconds: float) -> bool:
    """False if the holder's leases lapsed and were cleared away."""
    leases = session.scalars(select(Lease).filter_by(holder=holder)).all()
    expires = _now(session) + seconds
    for lease in leases:
        lease.expires = expires
    return bool(leases)


def release(session: Session, holder: str) -> None:
    session.execute(delete(Lease).filter_by(holder=holder))


def _machine() -> str:
    """Containers may share a name, and yet not see each other's processes."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else ''}"


def _has_died(holder: str) -> bool:
    machine, _, process = holder.rpartition(" ")
    if os.name != "posix" or machine != _machine():  # on Windows, any signal would end the process
        return False
    try:
        os.kill(int(process), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _now(session: Session) -> float:
    """Machines' clocks differ, so a database server's is asked."""
    if session.get_bind().dialect.name == "sqlite":
        return time.time()
    return float(session.execute(select(extract("epoch", func.clock_timestamp()))).scalar_one())
