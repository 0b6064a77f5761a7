"""What a date expression means."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, time, timedelta, timezone

from extraction.dates.rules import Rule, Times
from extraction.doubts import Doubt

# A fixed offset needs no zone data, and Japan keeps no summer time.
JAPAN = timezone(timedelta(hours=9), "JST")


@dataclass(frozen=True, slots=True)
class Session:
    """One run of days at one time. `last` is inclusive; None at either end means that the page leaves it open."""

    first: date | None
    last: date | None
    start_time: time | None = None
    end_time: time | None = None
    cancelled: bool = False  # these days are called off, whatever becomes of the others


@dataclass(frozen=True, slots=True)
class Schedule:
    """The days and times that a text names. False when it names no day and no rule."""

    sessions: tuple[Session, ...] = ()
    start_time: time | None = None
    end_time: time | None = None
    rrule: str | None = None
    doubts: tuple[Doubt, ...] = ()
    rules: tuple[Rule, ...] = ()  # those with no end; `rrule` is the first

    def __bool__(self) -> bool:
        return bool(self.sessions or self.rrule)

    @property
    def spans(self) -> list[tuple[date | None, date | None]]:
        return list(dict.fromkeys((session.first, session.last) for session in self.sessions))

    def spell_out(self, since: date, until: date) -> list[Session]:
        """Every stated session, and the rule's days from `since` to `until` less its exceptions.

        Adjacent stated days at one time are joined into one run. A rule's days stay apart, so that none depends on
        the window. A rule whose days cannot be known (隔週, from no stated day) gives a session open at both ends.
        """
        if len(self.sessions) == 1 and not self.rules:
            return list(self.sessions)
        sessions = _join_adjacent(self.sessions)
        for rule in self.rules:
            if rule.is_adrift:
                sessions += [Session(None, None, *times) for times in rule.times]
            else:
                sessions += [Session(day, day, *times) for day in rule.between(since, until) for times in rule.times]
        return sorted(dict.fromkeys(sessions), key=_order)


def _order(session: Session) -> tuple[date, time]:
    return session.first or date.min, session.start_time or time.min


def _join_adjacent(sessions: Iterable[Session]) -> list[Session]:
    """In order, with each run of days at one time made one session."""
    joined: list[Session] = []
    latest: dict[tuple[Times, bool], int] = {}
    for session in sorted(dict.fromkeys(sessions), key=_order):
        sort = (session.start_time, session.end_time), session.cancelled
        before = joined[latest[sort]] if sort in latest else None
        if before and before.last and session.first and (session.first - before.last).days == 1:
            joined[latest[sort]] = replace(before, last=session.last)
        else:
            latest[sort] = len(joined)
            joined.append(session)
    return joined
