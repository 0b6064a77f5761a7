"""The list of sites that the timetable visits."""

from collections.abc import Iterable
from datetime import date, datetime

from sqlalchemy import bindparam, func, or_, select
from sqlalchemy.orm import Session

from seeds.lists import Seed
from storage import clock
from storage.merging import merge
from storage.models import CRAWLS_TO_BELIEVE, Page, Sighting, Site
from storage.sites import note_site
from storage.timing.tables import NEVER, LastRound, SiteState, Standing
from storage.timing.troubles import clear_trouble

# Asked for every site, and dearer to build than to run.
_SITE = select(Site).where(Site.url == bindparam("url"))
_STATE = select(SiteState).where(SiteState.site_id == bindparam("site"))
_HAS_LAPSED = Sighting.misses >= CRAWLS_TO_BELIEVE
_FIRST_START = (
    select(func.min(Sighting.first_day))
    .join(Page)
    .where(Page.site_id == bindparam("site"), ~_HAS_LAPSED)
    .where(Sighting.first_day >= bindparam("since"), Sighting.last_day >= bindparam("today"))
)


def state_of(session: Session, seed: Seed) -> SiteState:
    """A site that is new to the database is taken as crawled by hand."""
    site = session.scalar(_SITE, {"url": seed.url}) or note_site(session, seed)[0]
    state = session.scalar(_STATE, {"site": site.id})
    if state is None:
        session.add(state := SiteState(site=site, standing=Standing.BY_HAND))
        session.flush()
    return state


def add_sites(session: Session, seeds: Iterable[Seed]) -> list[str]:
    """Returns the standing that each had before. A paused site stays paused."""
    if session.scalar(select(LastRound)) is None:
        session.add(LastRound(finished_at=NEVER, next_at=clock.now()))
    before = []
    for seed in seeds:
        if moved := note_site(session, seed)[1]:
            merge(session, moved)
        state = state_of(session, seed)
        before.append(state.standing)
        if state.standing != Standing.PAUSED:
            set_standing(session, state, Standing.ACTIVE)
    return before


def set_standing(session: Session, state: SiteState, standing: Standing) -> None:
    if standing != Standing.ACTIVE:
        clear_trouble(session, state.site.url)
    elif state.standing != Standing.ACTIVE:
        state.last_round = state.rest_until = None
    state.standing = standing


def known_sites(session: Session) -> list[SiteState]:
    """All but the removed, in the order in which they came."""
    known = select(SiteState).where(SiteState.standing != Standing.REMOVED)
    return list(session.scalars(known.order_by(SiteState.site_id)))


def new_homes(session: Session) -> dict[str, str]:
    """Where sites have moved to, by their own addresses."""
    moves = session.execute(select(Site.url, SiteState.moved_to).join(SiteState.site))
    return {url: home for url, home in moves if home}


def due_sites(session: Session, round_at: datetime) -> list[SiteState]:
    """The longest unvisited first, so that rounds which are cut short starve no site."""
    has_rested = (SiteState.last_round < round_at) & (SiteState.rest_until <= round_at)
    due = select(SiteState).filter_by(standing=Standing.ACTIVE).where(or_(SiteState.last_round.is_(None), has_rested))
    return list(session.scalars(due.order_by(SiteState.last_round.nulls_first(), SiteState.site_id)))


def first_start(session: Session, state: SiteState, since: date, today: date) -> date | None:
    """Of the site's events that begin on or after `since` and are not over."""
    return session.scalar(_FIRST_START, {"site": state.site_id, "since": since, "today": today})


def count_promised(session: Session, state: SiteState, today: date) -> int:
    """The names of events that the site listed at its last success, and that last beyond today."""
    names = select(func.count(Sighting.name_key.distinct())).join(Page).where(Page.site_id == state.site_id)
    was_listed = or_(Sighting.dropped_at.is_(None), Sighting.dropped_at > state.succeeded_at)
    return session.scalar(names.where(Sighting.last_day > today, ~Sighting.open_end, was_listed, ~_HAS_LAPSED)) or 0
