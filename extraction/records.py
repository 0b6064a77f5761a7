"""What extraction finds."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from extraction.dates.schedule import Schedule
from extraction.doubts import Doubt


class Status(StrEnum):
    SCHEDULED = "scheduled"
    CANCELLED = "cancelled"
    POSTPONED = "postponed"


@dataclass(frozen=True, slots=True)
class Record:
    """One block of a page that announces an event. It may name several days, sessions or a rule."""

    name: str | None
    schedule: Schedule
    when: str | None = None
    venue: str | None = None
    address: str | None = None
    notes: str | None = None
    fee: str | None = None
    booking: str | None = None
    contact: str | None = None
    url: str | None = None
    status: Status = Status.SCHEDULED
    texts: tuple[str, ...] = ()

    @property
    def spans(self) -> list[tuple[date | None, date | None]]:
        return self.schedule.spans

    @property
    def start_date(self) -> date | None:
        return self.schedule.sessions[0].first if self.schedule.sessions else None

    @property
    def end_date(self) -> date | None:
        return last_day(self.schedule)

    @property
    def start_time(self) -> time | None:
        return self.schedule.start_time

    @property
    def end_time(self) -> time | None:
        return self.schedule.end_time

    @property
    def rrule(self) -> str | None:
        return self.schedule.rrule

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.schedule.doubts

    @property
    def check(self) -> str | None:
        """Why a person should look at this record."""
        return "／".join(self.doubts) or None


def last_day(schedule: Schedule) -> date | None:
    """None if any of its sessions has no end."""
    if len(schedule.sessions) == 1:
        return schedule.sessions[0].last
    lasts = [session.last for session in schedule.sessions]
    return None if None in lasts else max(filter(None, lasts), default=None)
