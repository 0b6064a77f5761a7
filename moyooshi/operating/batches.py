"""Crawling a claimed batch, and recording what became of each site."""

from contextlib import suppress
from functools import partial
from threading import Event

from crawler.report import SiteReport
from moyooshi.operating.child import Job
from moyooshi.operating.claiming import Claim, release, renew
from moyooshi.operating.config import Config
from moyooshi.operating.outcomes import record_outcomes
from moyooshi.operating.patience import patiently
from moyooshi.operating.supervising import ChildDiedError, LeaseLostError, run_child
from seeds.lists import Seed
from storage.database import Database
from storage.errors import StorageError

# Of a lease, for which a child may run unrenewed. It hears of a renewal a moment late, and must be gone in time.
_SAFE_SHARE = 0.9


def crawl_batch(database: Database, config: Config, claim: Claim, stop: Event | None = None) -> list[SiteReport]:
    """Returns the reports that were recorded, and releases the claim. Any thread may call it, or set `stop`.

    Sites that were not finished, after `stop` or a StorageError, are still due.
    """
    batch = _Batch(database, config, claim, stop or Event())
    try:
        batch.crawl(claim.seeds, is_first_try=True)
    except LeaseLostError:
        pass
    finally:
        with suppress(StorageError):  # it lapses by itself
            release(database, claim)
    return batch.recorded


class _Batch:
    def __init__(self, database: Database, config: Config, claim: Claim, stop: Event) -> None:
        self._database, self._config, self._claim, self._stop = database, config, claim, stop
        self.recorded: list[SiteReport] = []

    def crawl(self, seeds: tuple[Seed, ...], *, is_first_try: bool = False) -> None:
        if not seeds or self._stop.is_set():
            return
        try:
            reports = patiently(partial(self._run_child, seeds), self._stop)
        except ChildDiedError as error:
            self._recover(seeds, str(error), is_first_try=is_first_try)
            return
        if reports is None:
            raise LeaseLostError
        again = {report.seed for report in reports if is_first_try and self._is_database_to_blame(report)}
        self._record([report for report in reports if report.is_finished and report.seed not in again])
        self.crawl(tuple(seed for seed in seeds if seed in again))
        if unfinished := tuple(report.seed for report in reports if not report.is_finished):
            self._recover(unfinished, "its crawl was stopped by another program", is_first_try=is_first_try)

    def _run_child(self, seeds: tuple[Seed, ...]) -> list[SiteReport] | None:
        """None if the claim is lost, which no patience brings back."""
        config, keep_claim = self._config, partial(renew, self._database, self._claim)
        location = self._database.location
        address = str(location.path or location.url.render_as_string(hide_password=False))
        lease_seconds = self._claim.seconds * _SAFE_SHARE
        job = Job(seeds, address, config.crawler_settings(), config.model, lease_seconds, self._claim.round_at)
        with suppress(LeaseLostError):
            if keep_claim():
                return run_child(job, keep_claim, self._stop)
        return None

    def _recover(self, seeds: tuple[Seed, ...], cause: str, *, is_first_try: bool) -> None:
        """Halving finds the site that kills its crawl, if one does, and spares the others."""
        if len(seeds) > 1 or is_first_try:
            self.crawl(seeds[: len(seeds) // 2])
            self.crawl(seeds[len(seeds) // 2 :])
        elif not self._stop.is_set():
            self._record([SiteReport(seeds[0], failure=cause, is_finished=True)])

    def _is_database_to_blame(self, report: SiteReport) -> bool:
        return f"the database {self._database.location} " in (report.failure or "")

    def _record(self, reports: list[SiteReport]) -> None:
        patiently(partial(record_outcomes, self._database, reports, self._claim.round_at), self._stop)
        self.recorded += reports
