"""Taking due sites under a lease on their hosts, so that no two processes visit one host at once."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from crawler.hosts import hosts_of
from crawler.links.scope import server_of
from moyooshi.operating.config import Config
from seeds.lists import Seed
from storage.database import Database
from storage.timing import leases
from storage.timing.leases import LEASE_SECONDS as LEASE_SECONDS
from storage.timing.roster import due_sites
from storage.timing.tables import SiteState


@dataclass(frozen=True, slots=True)
class Claim:
    holder: str
    seeds: tuple[Seed, ...]
    round_at: datetime
    seconds: float  # for which it stands unless it is renewed


def claim_due(database: Database, config: Config, round_at: datetime | None = None) -> Claim | None:
    """A batch for `crawl_batch`, by default of the current round. None if all that is due is in other hands."""
    round_at = round_at or config.timetable.current()
    with database.writing() as session:
        held = leases.held_names(session)
        free = [state for state in due_sites(session, round_at) if not _hosts_of(state) & held]
        batch = _by_host(free)[: config.budgets.sites_per_batch]
        if not batch:
            return None
        claim = Claim(secrets.token_hex(8), tuple(state.seed for state in batch), round_at, LEASE_SECONDS)
        leases.take(session, {host for state in batch for host in _hosts_of(state)}, claim.holder, claim.seconds)
        return claim


def count_due(database: Database, round_at: datetime) -> int:
    """The sites that the round has yet to finish, claimed or not."""
    with database.reading() as session:
        return len(due_sites(session, round_at))


def renew(database: Database, claim: Claim) -> bool:
    """False if it has lapsed, and its hosts may be another's."""
    with database.writing() as session:
        return leases.renew(session, claim.holder, claim.seconds)


def release(database: Database, claim: Claim) -> None:
    with database.writing() as session:
        leases.release(session, claim.holder)


def _hosts_of(state: SiteState) -> set[str]:
    return hosts_of(state.site.url, state.moved_to)


def _by_host(states: list[SiteState]) -> list[SiteState]:
    """A host's sites go together, so that a page which several lead to is fetched once."""
    of_host: dict[str, list[SiteState]] = {}
    for state in states:
        of_host.setdefault(server_of(state.site.url), []).append(state)
    return [state for group in of_host.values() for state in group]
