"""How long a site is left alone after a crawl. It is visited in the first round after that."""

from datetime import datetime, time, timedelta

from sqlalchemy.orm import Session

from storage import clock
from storage.queries import LONG_RUN_DAYS
from storage.timing.roster import first_start
from storage.timing.tables import SiteState

# An event is seldom announced less than a week before its day.
LONGEST_REST = timedelta(days=7)
# Of the time for which a site has not changed: on a nightly timetable, it first skips a night after five quiet days.
_QUIET_SHARE = 1 / 4
# Of the time for which a site has been failing: it is tried after 1, 2, 3, 5, 8, 12 and 18 days, and then weekly.
_FAILING_SHARE = 1 / 2
# Events are called off in their last few days, by the weather forecast.
_WATCHFUL_DAYS = timedelta(days=3)
# Longer than a night's maintenance, so that a second look at a site that seems empty is a second opinion.
_NIGHT = timedelta(hours=12)


def end_of_rest(session: Session, state: SiteState, round_at: datetime) -> datetime:
    if state.failing_since:
        rest = (round_at - state.failing_since) * _FAILING_SHARE
        least = min(rest, _NIGHT)
    else:
        rest = (round_at - (state.unchanged_since or round_at)) * _QUIET_SHARE
        least = _NIGHT if state.low_crawls == 1 else timedelta()
    today = clock.today()
    if start := first_start(session, state, today - timedelta(days=LONG_RUN_DAYS), today):
        rest = min(rest, datetime.combine(start, time.min) - round_at - _WATCHFUL_DAYS)
    return round_at + max(least, min(rest, LONGEST_REST))
