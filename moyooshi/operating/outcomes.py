"""Entering a crawl in its site's record, from which follow the site's rest and its trouble."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy.orm import Session

from crawler.hosts import hosts_of
from crawler.report import SiteReport
from moyooshi.operating.health import has_lost_events, trouble_of
from moyooshi.operating.resting import end_of_rest
from storage import clock
from storage.database import Database
from storage.timing.closures import closed_hosts
from storage.timing.roster import count_promised, state_of
from storage.timing.tables import SiteState, Standing, Trouble
from storage.timing.troubles import Kind, all_troubles, clear_trouble, note_trouble

# The usual number is the median of this many crawls, which follows the seasons and ignores an odd day.
_COUNTS_KEPT = 7
# A monthly calendar may lose two thirds of its entries as the month turns. A fifth or less is something else.
_LOW_SHARE = 0.2


def record_outcomes(database: Database, reports: Iterable[SiteReport], round_at: datetime | None = None) -> None:
    """Without `round_at`, the crawl was made by hand. Unfinished reports say nothing of their sites.

    A site counts once in a round, so a report may be given again.
    """
    with database.writing() as session:
        closed = closed_hosts(session)
        troubles = {trouble.subject: trouble for trouble in all_troubles(session)}
        for report in reports:
            if not report.is_finished:
                continue
            state = state_of(session, report.seed)
            if round_at and state.last_round == round_at:
                continue
            if state.standing == Standing.REMOVED and round_at is None:
                state.standing = Standing.BY_HAND
            _record(session, state, report, round_at or clock.now(), troubles.get(state.site.url))
            for host in hosts_of(state.site.url, state.moved_to) & closed.keys():
                state.rest_until = max(state.rest_until or clock.now(), clock.now() + closed[host])


def _record(session: Session, state: SiteState, report: SiteReport, round_at: datetime, known: Trouble | None) -> None:
    state.last_round, state.failure = round_at, report.failure
    if report.failure:
        state.failures, state.failing_since = state.failures + 1, state.failing_since or round_at
    else:
        changes = report.changes
        if changes.new or changes.changed or report.listed_events != state.events:
            state.unchanged_since = round_at
        if report.listed_events and known and known.kind == Kind.DROPPED and known.is_acknowledged:
            state.recent_counts = []  # so that a further fall is noticed
        _count_events(session, state, report, round_at)
        state.failures, state.failing_since, state.succeeded_at = 0, None, clock.now()
        state.obstacle, state.moved_to = report.obstacle, report.moved_to
    state.rest_until = end_of_rest(session, state, round_at)
    if state.standing in (Standing.ACTIVE, Standing.BY_HAND) and (trouble := trouble_of(state, round_at)):
        note_trouble(session, state.site.url, *trouble)
    elif known:
        clear_trouble(session, state.site.url)


def _count_events(session: Session, state: SiteState, report: SiteReport, round_at: datetime) -> None:
    count = state.events = report.listed_events
    if state.usual_events and count <= state.usual_events * _LOW_SHARE:
        if count and not report.is_complete:
            return  # the rest may lie beyond the budget
        if not has_lost_events(state):
            state.vanished = max(count_promised(session, state, clock.today()) - count, 0)
        if not count or has_lost_events(state):
            state.low_crawls, state.low_since = state.low_crawls + 1, state.low_since or round_at
            return
    state.low_crawls, state.low_since, state.vanished = 0, None, 0
    if count:
        state.recent_counts = [*state.recent_counts, count][-_COUNTS_KEPT:]
