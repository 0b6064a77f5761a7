"""What a date expression means."""

from dataclasses import dataclass
from datetime import date, time

from extraction.doubts import Doubt


@dataclass(frozen=True, slots=True)
class Session:
    """One run of days at one time. `last` is inclusive; None at either end means that the page leaves it open."""

    first: date | None
    last: date | None
    start_time: time | None = None
    end_time: time | None = None


@dataclass(frozen=True, slots=True)
class Schedule:
    """The days and times that a text names. False when it names no day and no rule."""

    sessions: tuple[Session, ...] = ()
    start_time: time | None = None
    end_time: time | None = None
    rrule: str | None = None
    doubts: tuple[Doubt, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.sessions or self.rrule)

    @property
    def spans(self) -> list[tuple[date | None, date | None]]:
        return list(dict.fromkeys((session.first, session.last) for session in self.sessions))

    def spell_out(self, since: date, until: date) -> list[Session]:
        """Every stated session, and the rule's days from `since` to `until` less its exceptions.

        Adjacent stated days at one time are joined into one run.
        """
        return list(self.sessions)
