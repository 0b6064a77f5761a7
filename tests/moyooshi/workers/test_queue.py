from datetime import datetime

import pytest

from moyooshi.operating.claiming import Claim
from seeds.lists import Seed
from storage.database import open_database
from storage.errors import StorageError
from tests.moyooshi.workers.running import jobs, jobs_table
from tests.postgresql import run_sql

CLAIM = Claim(
    "holder", (Seed("https://city.example/", "みどり市", "岡山県"),), datetime.fromisoformat("2027-04-14T03:00"), 60
)


@pytest.fixture
def queue(postgresql_url):
    from moyooshi.workers.queue import Queue  # needs the extra

    with open_database(postgresql_url) as database:
        yield lambda crawl: Queue(database, crawl)


def test_a_job_carries_its_whole_claim(queue):
    crawled = []
    queue(crawled.append).work(CLAIM)
    assert crawled == [CLAIM]


def test_what_a_job_raises_is_not_swallowed(queue, postgresql_url):
    def crawl(_):
        raise StorageError("the disk is full")

    with pytest.raises(StorageError, match="the disk is full"):
        queue(crawl).work(CLAIM)
    assert jobs(postgresql_url) == []


def test_a_dead_workers_job_is_swept_away_and_not_run_again(queue, postgresql_url):
    crawled = []
    living = queue(crawled.append)
    table = jobs_table(postgresql_url)
    orphan = f"INSERT INTO {table} (queue_name, task_name, status) VALUES ('default', 'crawl_batch', 'doing')"
    run_sql(postgresql_url, f"SET search_path = {table.partition('.')[0]}; {orphan}")
    assert len(jobs(postgresql_url)) == 1
    living.work(None)
    assert jobs(postgresql_url) == crawled == []


def test_a_job_whose_end_cannot_be_noted_troubles_nobody(queue, postgresql_url, caplog):
    def crawl(_):
        run_sql(postgresql_url, f"TRUNCATE {jobs_table(postgresql_url)} CASCADE")

    queue(crawl).work(CLAIM)
    assert caplog.text == ""
