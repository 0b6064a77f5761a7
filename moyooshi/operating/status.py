"""How things stand, for a person or a monitor, and acknowledging what is known."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from moyooshi.operating.choosing import sites_named
from moyooshi.operating.health import describe, remark_on
from seeds.errors import SeedError
from storage import clock
from storage.database import Database
from storage.timing.roster import known_sites
from storage.timing.tables import NEVER, LastRound, SiteState, Standing, Trouble
from storage.timing.troubles import Kind, all_troubles

# A round may take most of a day, and a machine may be off for a weekend.
_OVERDUE = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Concern:
    subject: str
    kind: str
    words: str
    since: datetime
    acknowledged: bool


@dataclass(frozen=True, slots=True)
class SiteStatus:
    url: str
    name: str | None
    standing: str
    last_success: datetime | None
    events: int | None
    usual_events: int | None
    rests_until: datetime | None  # if the next round will pass it by
    note: str | None
    needs_person: bool


@dataclass(frozen=True, slots=True)
class Status:
    needs_person: bool
    last_round: datetime | None
    troubles: list[Concern]
    sites: list[SiteStatus]


def read_status(database: Database) -> Status:
    with database.reading() as session:
        troubles = {trouble.subject: trouble for trouble in all_troubles(session)}
        last = session.scalar(select(LastRound))
        next_round = max(last.next_at, clock.now()) if last else clock.now()
        sites = [_site_status(state, troubles.get(state.site.url), next_round) for state in known_sites(session)]
    names = {site.url: site.name for site in sites}
    concerns = [
        Concern(
            each.subject, each.kind, describe(each, names.get(each.subject)), _zoned(each.since), each.is_acknowledged
        )
        for each in troubles.values()
    ]
    ended = _zoned(last.finished_at) if last and last.finished_at != NEVER else None
    if last and clock.now() - last.next_at > _OVERDUE and any(site.standing == Standing.ACTIVE for site in sites):
        since = f"{ended:%Y-%m-%d}" if ended else f"sites were added on {last.next_at:%Y-%m-%d}"
        words = f"no round has ended since {since}; see whether `moyooshi run` is started"
        concerns.append(Concern("timetable", Kind.STALLED, words, _zoned(last.next_at), acknowledged=False))
    needs_person = not all(concern.acknowledged for concern in concerns)
    return Status(needs_person, ended, concerns, sites)


def acknowledge(database: Database, names: Sequence[str] | None) -> int:
    """Of these sites and feeds, or with None of all. Returns how many troubles were not acknowledged before."""
    with database.writing() as session:
        troubles = all_troubles(session)
        if names is not None:
            states = known_sites(session)
            troubles = [trouble for name in names for trouble in _troubles_named(name, troubles, states)]
        fresh = {trouble for trouble in troubles if not trouble.is_acknowledged}
        for trouble in fresh:
            trouble.is_acknowledged = True
        return len(fresh)


def _troubles_named(name: str, troubles: list[Trouble], states: list[SiteState]) -> list[Trouble]:
    if found := [each for each in troubles if each.subject in (name, os.path.abspath(name))]:  # noqa: PTH100
        return found
    urls = {state.site.url for state in sites_named(states, name)}
    if found := [each for each in troubles if each.subject in urls]:
        return found
    raise SeedError(f"{name} has no trouble that needs a person")


def _site_status(state: SiteState, trouble: Trouble | None, next_round: datetime) -> SiteStatus:
    rest = state.rest_until if state.standing == Standing.ACTIVE else None
    return SiteStatus(
        url=state.site.url,
        name=state.site.name,
        standing=state.standing,
        last_success=_zoned(state.succeeded_at) if state.succeeded_at else None,
        events=state.events,
        usual_events=state.usual_events,
        rests_until=_zoned(rest) if rest and rest > next_round else None,
        note=trouble.words if trouble else remark_on(state),
        needs_person=trouble is not None and not trouble.is_acknowledged,
    )


def _zoned(moment: datetime) -> datetime:
    return moment.replace(tzinfo=clock.JAPAN)
