"""Short ways to read a file and to write down what it gave."""

from storage.importing import read_rows
from tests.storage.world import TODAY


def read(content, as_of=TODAY):
    return read_rows(content if isinstance(content, bytes) else content.encode(), "list", None, as_of)


def sessions(reading):
    """Each session, as 2027-05-03..2027-05-05 10:00-12:00."""
    return [_written(session) for row in reading.rows for session in row.record.schedule.sessions]


def refusals(reading):
    return [str(refusal) for refusal in reading.refused]


def _written(session):
    days = "..".join(dict.fromkeys(str(day or "") for day in (session.first, session.last)))
    hours = "-".join(f"{hour:%H:%M}" for hour in (session.start_time, session.end_time) if hour)
    return f"{days} {hours}".strip() + " 中止" * session.cancelled
