"""Japanese dates: text → lexer → parser → roles → resolution → schedule."""

from extraction.dates.hints import may_hold_date
from extraction.dates.mentions import Kind, Mention, Role
from extraction.dates.phrase import Phrase, cancel_days, read_dates, scan
from extraction.dates.schedule import JAPAN, Schedule, Session
from extraction.dates.years import Context

__all__ = [
    "JAPAN",
    "Context",
    "Kind",
    "Mention",
    "Phrase",
    "Role",
    "Schedule",
    "Session",
    "cancel_days",
    "may_hold_date",
    "read_dates",
    "scan",
]
