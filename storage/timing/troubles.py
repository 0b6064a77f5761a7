"""Troubles, each kept from when it needs a person until it is mended."""

from collections.abc import Collection
from enum import StrEnum

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from storage import clock
from storage.timing.tables import Trouble


class Kind(StrEnum):
    FAILING = "failing"
    DROPPED = "dropped"
    FEED = "feed"
    COMMAND = "command"
    STALLED = "stalled"


def note_trouble(session: Session, subject: str, kind: Kind, words: str) -> None:
    """The same kind of trouble in other words is no news. Another kind is."""
    trouble = session.get(Trouble, subject) or Trouble(subject=subject)
    if trouble.kind != kind:
        trouble.kind, trouble.since, trouble.is_told, trouble.is_acknowledged = kind, clock.now(), False, False
    trouble.words = words
    session.add(trouble)


def clear_trouble(session: Session, subject: str) -> None:
    session.execute(delete(Trouble).filter_by(subject=subject))


def clear_kind(session: Session, kind: Kind, *, but: Collection[str] = ()) -> None:
    session.execute(delete(Trouble).where(Trouble.kind == kind, Trouble.subject.not_in(but)))


def all_troubles(session: Session) -> list[Trouble]:
    return list(session.scalars(select(Trouble).order_by(Trouble.since, Trouble.subject)))
