"""The process that crawls one batch, as Twisted's reactor runs only once in each.

Standard input brings a pickled Job, then a byte whenever the lease is renewed; its end means stop.
Standard output takes a dot for each step of progress, then a line break and the pickled reports or error.
"""

import faulthandler
import os
import pickle
import signal
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, BinaryIO

from crawler.startup import prepare_to_crawl
from extraction.errors import MoyooshiError
from seeds.lists import Seed

if TYPE_CHECKING:
    from crawler.report import SiteReport

# Time to store the pages in hand after being told to stop. Well within a lease, and within systemd's patience.
STOPPING_SECONDS = 20.0


@dataclass(frozen=True, slots=True)
class Job:
    seeds: tuple[Seed, ...]
    database: str = field(repr=False)  # may hold a password, which is why a job is no command line
    settings: dict[str, object]
    model: Path | None
    lease_seconds: float
    round_at: datetime


def main() -> None:
    orders, answers = _take_streams()
    job: Job = pickle.load(orders)
    Thread(target=_follow_parent, args=(orders, job.lease_seconds), daemon=True).start()
    prepare_to_crawl()
    outcome: object
    try:
        outcome = _crawl(job, answers)
    except MoyooshiError as error:
        outcome = error
    answers.write(b"\n" + pickle.dumps(outcome))


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """So that no library, and no browser that is started, can read the orders or print among the answers."""
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return orders, answers


def _follow_parent(orders: BinaryIO, lease_seconds: float) -> None:
    """faulthandler's timer ends the process even if Python is stuck, so it outlives neither lease nor parent."""
    while True:
        faulthandler.dump_traceback_later(lease_seconds, exit=True)
        if not os.read(orders.fileno(), 64):
            break
    faulthandler.dump_traceback_later(min(STOPPING_SECONDS, lease_seconds / 2), exit=True)
    signal.raise_signal(signal.SIGTERM)


def _crawl(job: Job, answers: BinaryIO) -> list["SiteReport"]:
    from crawler.crawling import crawl_sites
    from crawler.process import quiet_settings
    from extraction.svm.model import load_model, shipped_model
    from moyooshi.operating.outcomes import record_outcomes
    from storage.database import open_database
    from storage.errors import StorageError

    def show_progress(_: object) -> None:
        answers.write(b".")

    def record_success(report: "SiteReport") -> None:
        """At once, for `status`. The parent records whatever this does not, and may try a failed site again."""
        if report.is_success:
            with suppress(StorageError):
                record_outcomes(database, [report], job.round_at)

    settings = quiet_settings(**job.settings, LEASE_HOSTS=False)
    model = load_model(job.model) if job.model else shipped_model()
    with open_database(job.database, create=False) as database:
        return crawl_sites(job.seeds, database, settings, model, show_progress, record_success)


if __name__ == "__main__":
    main()
