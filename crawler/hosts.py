"""The sites that have yet to begin. One may when no other process is visiting its host, and the host is not closed.

Leases are taken for some sites ahead and given up when they are next renewed, so a crawl writes few transactions.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from math import inf
from time import monotonic

from sqlalchemy.orm import Session

from crawler.links.scope import server_of
from crawler.report import SiteReport
from crawler.writer import REFUSALS_IN_A_ROW
from seeds.lists import Seed
from storage import clock
from storage.database import Database
from storage.errors import StorageError
from storage.timing import closures, leases
from storage.timing.roster import new_homes

# How soon a site begins once another process has let go of its host.
GLANCE_SECONDS = 1.0
# A host is held this long after its site has ended, at most. Several renewals may fail before a lease lapses.
_RENEWAL_SECONDS = 10.0
_SITES_AHEAD = 50
# Then the waiting sites fail: after three minutes or more of a lock, and sooner on a full disk.
_MOST_REFUSALS = 12
_TAKEN = "the crawl was held up for so long that its host went to another"


def hosts_of(url: str, moved_to: str | None) -> set[str]:
    return {server_of(address) for address in (url, moved_to) if address}


class SiteQueue:
    def __init__(self, reports: Sequence[SiteReport], database: Database, *, takes_leases: bool) -> None:
        """Without `takes_leases`, whoever started this process holds the hosts for it."""
        self._database = database
        self._holder = leases.this_process() if takes_leases else None
        self._waiting, self._ready = list(reports), deque[SiteReport]()
        self._begun: list[SiteReport] = []
        with database.reading() as session:
            homes = new_homes(session)
        self._hosts = {each.seed: hosts_of(each.seed.url, homes.get(each.seed.url)) for each in reports}
        self.on_renewal: Callable[[], None] = lambda: None
        self._lost: dict[Seed, str] = {}
        self._looked_at = self._held_until = -inf
        self._is_blocked = False
        self._refusals: list[StorageError] = []  # in a row

    def __bool__(self) -> bool:
        return bool(self._waiting or self._ready)

    @property
    def seeds(self) -> list[Seed]:
        return list(self._hosts)

    def take(self) -> SiteReport | None:
        """None if no site may begin just now."""
        if self._waiting and not self._ready and (not self._is_blocked or self._has_waited(GLANCE_SECONDS)):
            self._look()
        if not self._ready:
            return None
        self._begun.append(self._ready.popleft())
        return self._begun[-1]

    def renew(self) -> dict[Seed, str]:
        """Call every second or so. Returns the sites under way that have lost their leases, each with why."""
        if self._holder and self._has_waited(_RENEWAL_SECONDS):
            self._look()
        if self._holder and self._refusals and monotonic() >= self._held_until:
            reason = f"the lease on its host could not be renewed: {self._refusals[-1]}"
            self._lost |= {report.seed: reason for report in self._begun}
        return self._lost

    def release(self) -> None:
        if self._holder and len(self._refusals) < REFUSALS_IN_A_ROW:
            with suppress(StorageError), self._database.writing() as session:  # or they lapse by themselves
                leases.release(session, self._holder)

    def _has_waited(self, seconds: float) -> bool:
        return monotonic() - self._looked_at >= seconds

    def _look(self) -> None:
        self._waiting, self._ready = [*self._ready, *self._waiting], deque()
        self._begun = [report for report in self._begun if not report.is_finished]
        try:
            with self._database.writing() if self._holder else self._database.reading() as session:
                held_until = monotonic() + leases.LEASE_SECONDS
                ready = self._choose(session)
        except StorageError as error:
            self._refusals.append(error)
            for report in self._waiting if len(self._refusals) >= _MOST_REFUSALS else ():
                report.failure, report.is_finished = str(error), True
        else:
            self._ready, self._refusals, self._held_until = deque(ready), [], held_until
            if self._holder:
                self.on_renewal()
        chosen = {report.seed for report in self._ready}
        self._waiting = [report for report in self._waiting if not (report.is_finished or report.seed in chosen)]
        self._looked_at, self._is_blocked = monotonic(), not self._ready

    def _choose(self, session: Session) -> list[SiteReport]:
        closed = closures.closed_hosts(session)
        taken = leases.held_names(session, but_by=self._holder) if self._holder else set()
        self._lost |= {report.seed: _TAKEN for report in self._begun if self._hosts[report.seed] & taken}
        ready: list[SiteReport] = []
        for report in self._waiting:
            hosts = self._hosts[report.seed]
            report.is_held_up = bool(hosts & taken)
            if rests := [closed[host] for host in hosts if host in closed]:
                report.failure, report.is_finished = _closed_for(max(rests)), True
            elif not report.is_held_up and len(ready) < _SITES_AHEAD:
                ready.append(report)
        if self._holder:
            wanted = {host for report in (*self._begun, *ready) for host in self._hosts[report.seed]}
            leases.release(session, self._holder)
            leases.take(session, wanted - taken, self._holder, leases.LEASE_SECONDS)
        return ready


def _closed_for(rest: timedelta) -> str:
    return f"the server (Retry-After) has asked to be left alone until {clock.now() + rest:%Y-%m-%d %H:%M}"
