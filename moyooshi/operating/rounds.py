"""One round, and rounds for ever."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Event

from moyooshi.operating import claiming
from moyooshi.operating.batches import crawl_batch
from moyooshi.operating.config import Config
from moyooshi.operating.finishing import finish_round
from moyooshi.operating.patience import patiently
from moyooshi.operating.telling import CommandError, tell
from storage.database import Database
from storage.errors import StorageError

# The clock is read again this often, so that a machine that slept, or whose clock was set, misses no round.
_GLANCE_SECONDS = 1.0
# How soon a site that is added between rounds is noticed.
_LOOK_SECONDS = 30.0


@dataclass(frozen=True, slots=True)
class Rounds:
    database: Database
    config: Config
    stop: Event
    log: Callable[[str], None]
    warn: Callable[[str], None]

    def run_once(self) -> None:
        """Raises StorageError if the database stays out of reach."""
        try:
            self._run(self.config.timetable.current())
        except StorageError as error:
            if not self.stop.is_set():
                self._tell_of_outage(error)
                raise

    def run_for_ever(self) -> None:
        is_outage_told = False
        while not self.stop.is_set():
            round_at = self.config.timetable.current()
            try:
                self._run(round_at)
                is_outage_told = False
                self._sleep_after(round_at)
            except (StorageError, OSError) as error:
                if not self.stop.is_set():
                    self.warn(f"Trying again: {error}")
                    is_outage_told = is_outage_told or self._tell_of_outage(error)
                    self.stop.wait(_LOOK_SECONDS)

    def crawl_due(self, round_at: datetime) -> None:
        while not self.stop.is_set() and (claim := self._next_claim(round_at)):
            self.crawl(claim)

    def crawl(self, claim: claiming.Claim) -> None:
        for report in crawl_batch(self.database, self.config, claim, self.stop):
            self.log(str(report))

    def _run(self, round_at: datetime) -> None:
        self.crawl_due(round_at)
        if self.stop.is_set():
            return
        end = patiently(partial(finish_round, self.database, self.config), self.stop)
        for path, events in end.written.items():
            self.log(f"Wrote {events:,} {'event' if events == 1 else 'events'} to {path}")
        for line in end.new_trouble:
            self.warn(f"New trouble: {line}")

    def _next_claim(self, round_at: datetime) -> claiming.Claim | None:
        """Waits as long as a dead process could hold what is due. Whoever holds it after that is at work on it."""
        deadline = time.monotonic() + claiming.LEASE_SECONDS
        while True:
            is_last_look = time.monotonic() > deadline
            claim = patiently(partial(claiming.claim_due, self.database, self.config, round_at), self.stop)
            if claim or is_last_look or not self._count_due(round_at) or self.stop.wait(_GLANCE_SECONDS):
                return claim

    def _sleep_after(self, round_at: datetime) -> None:
        if self.stop.is_set():
            return
        timetable, looked_at = self.config.timetable, time.monotonic()
        self.log(f"The next round is at {timetable.after(round_at):%Y-%m-%d %H:%M}, Japan's time.")
        while not self.stop.wait(_GLANCE_SECONDS) and timetable.current() == round_at:
            if time.monotonic() - looked_at > _LOOK_SECONDS:
                looked_at = time.monotonic()
                with suppress(StorageError):  # it matters only if it lasts into the next round
                    if claiming.count_due(self.database, round_at):
                        return

    def _count_due(self, round_at: datetime) -> int:
        return patiently(partial(claiming.count_due, self.database, round_at), self.stop)

    def _tell_of_outage(self, error: Exception) -> bool:
        """The one trouble that cannot be kept in the database."""
        try:
            tell(self.config, [f"Nothing can be crawled: {error}"])
        except CommandError as refusal:
            self.warn(str(refusal))
            return False
        return True
