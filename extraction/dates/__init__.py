"""Japanese dates: text → lexer → parser → roles → resolution → schedule."""

from extraction.dates.lexer import may_hold_date
from extraction.dates.mentions import Kind, Mention, Role
from extraction.dates.phrase import Phrase, read_dates, scan
from extraction.dates.schedule import Schedule, Session
from extraction.dates.years import Context

__all__ = ["Context", "Kind", "Mention", "Phrase", "Role", "Schedule", "Session", "may_hold_date", "read_dates", "scan"]
