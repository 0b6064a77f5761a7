"""What a site's record means: whether a person is needed, and what else is worth saying."""

from datetime import datetime, timedelta

from crawler.report import Obstacle
from storage.models import CRAWLS_TO_BELIEVE
from storage.timing.tables import SiteState, Trouble
from storage.timing.troubles import Kind

# A server that goes down on Friday evening is back on Monday with no help from us.
_LONG_FAILING = timedelta(days=3)
_FAILURES_TO_BELIEVE = 3
# One or two events may be called off and taken down. More at once, with little left, is a page no longer understood.
_VANISHED_TO_BELIEVE = 3
# No off season is longer.
_LONGEST_QUIET = timedelta(days=366)


def trouble_of(state: SiteState, now: datetime) -> tuple[Kind, str] | None:
    """What needs a person."""
    if state.failing_since and state.failures >= _FAILURES_TO_BELIEVE and now - state.failing_since >= _LONG_FAILING:
        return (
            Kind.FAILING,
            f"it has failed {state.failures} times since {state.failing_since:%Y-%m-%d}: {state.failure}",
        )
    if not state.low_since or state.low_crawls < CRAWLS_TO_BELIEVE:
        return None
    if state.obstacle in (Obstacle.NEEDS_BROWSER, Obstacle.ONLY_DOCUMENTS):
        cause = Obstacle(state.obstacle).explanation
    elif has_lost_events(state):
        cause = f"{state.vanished} went before their day, so it may have been redesigned or moved"
    elif now - state.low_since > _LONGEST_QUIET:
        cause = "that is longer than any off season"
    else:
        return None
    return Kind.DROPPED, f"{_fall(state)}; {cause}"


def remark_on(state: SiteState) -> str | None:
    """What is worth knowing of a site that needs nobody."""
    if state.failure:
        crawls = "crawl" if state.failures == 1 else f"{state.failures} crawls"
        return f"its last {crawls} failed: {state.failure}"
    if has_lost_events(state):
        return f"{_fall(state)}; it may be under maintenance"
    if state.low_since:
        return f"{_fall(state)}; it seems to be out of season"
    if state.obstacle:
        return Obstacle(state.obstacle).explanation
    if state.moved_to:
        return f"it has moved to {state.moved_to}"
    return None if state.succeeded_at else "not crawled yet"


def describe(trouble: Trouble, site_name: str | None) -> str:
    if trouble.kind not in (Kind.FAILING, Kind.DROPPED):
        return trouble.words
    return f"{site_name} ({trouble.subject}): {trouble.words}" if site_name else f"{trouble.subject}: {trouble.words}"


def has_lost_events(state: SiteState) -> bool:
    """A calendar that is out of season has run out of events. One that is broken lost them before their day."""
    return state.vanished >= _VANISHED_TO_BELIEVE


def _fall(state: SiteState) -> str:
    return f"its events fell from {state.usual_events} to {state.events or 'none'} on {state.low_since:%Y-%m-%d}"
