import json
import sys
from itertools import pairwise
from threading import Event

import pytest
from click.testing import CliRunner

from moyooshi.cli import main
from tests.crawler.running import crawl, every_event
from tests.crawler.web import Reply, Web, card, events, listing
from tests.moyooshi.workers.running import Workers, jobs, outcome, wait_until
from tests.postgresql import run_sql

CONFIG = """
timetable = "0 3 29 2 *"
browser = false
budgets = {delay_seconds = 0, sites_per_batch = 1}
feeds = [{path = "events.jsonl"}]
"""
SHORT_LEASE = "from moyooshi.operating import claiming; claiming.LEASE_SECONDS = 10"


class Town:
    """Three sites on two hosts, with an event in common. The first site's second page waits at a gate."""

    def __init__(self, web):
        self.gate, self.is_waiting = Event(), Event()
        first = listing(card("朝市"), card("第30回みどり川納涼花火大会", 12), links={"次へ": "/events/?page=2"})
        library = Reply(events("読書"), after=0.2)
        self.city = web.serve({"/events/": first, "/events/?page=2": self._second_page, "/library/": library})
        self.hall = web.serve({"/": listing(card("第30回みどり川納涼花火大会", 12), card("落語会", 13))})
        self.urls = [f"{self.city.url}/events/", f"{self.city.url}/library/", f"{self.hall.url}/"]

    def _second_page(self, _):
        self.is_waiting.set()
        self.gate.wait()
        return events("陶芸")


@pytest.fixture(scope="module")
def undisturbed(cluster, tmp_path_factory):
    """The town, and the events that a plain crawl finds in it."""
    with Web() as web:
        town, database = Town(web), tmp_path_factory.mktemp("undisturbed") / "events.db"
        town.gate.set()
        assert crawl(database, *town.urls).status == 0
        expected = comparable(every_event(database))
        assert len(expected) == 7
        yield town, expected


@pytest.fixture
def town(undisturbed, postgresql_url):
    town, _ = undisturbed
    for record in (town.gate, town.is_waiting, town.city.hits, town.hall.hits):
        record.clear()
    added = CliRunner().invoke(main, ["sites", "add", "--db", postgresql_url, *town.urls])
    assert added.exit_code == 0, added.output
    yield town
    town.gate.set()


@pytest.fixture
def start(postgresql_url, tmp_path):
    (config := tmp_path / "moyooshi.toml").write_text(CONFIG)
    with Workers() as workers:
        yield lambda *arguments, **options: workers.start(postgresql_url, config, *arguments, **options)


@pytest.fixture
def assert_right(undisturbed, postgresql_url, tmp_path):
    def assert_right():
        feed = map(json.loads, (tmp_path / "events.jsonl").read_text("utf-8").splitlines())
        assert comparable(every_event(postgresql_url)) == comparable(feed) == undisturbed[1]

    return assert_right


def comparable(rows):
    """Less what tells one database or moment from another."""
    return [
        {key: value for key, value in row.items() if key not in ("id", "last_seen", "changed_at", "created_at")}
        | {"sources": [source["url"] for source in row["sources"]]}
        for row in rows
    ]


def test_two_workers_share_the_sites_but_never_a_host(town, start, postgresql_url, assert_right):
    workers = [start("--once"), start("--once")]
    # One is held at the gate. The other crawls the hall, and must leave the library alone.
    wait_until(lambda: town.is_waiting.is_set() and "/" in town.hall.paths)
    wait_until(lambda: jobs(postgresql_url) == [("doing", town.urls[0])])
    assert "/library/" not in town.city.paths
    town.gate.set()
    runs = [outcome(worker) for worker in workers]
    assert [run.status for run in runs] == [0, 0]
    assert all("new" in run.out and "Wrote 7 events" in run.out for run in runs)
    assert all(first.answered <= second.arrived for first, second in pairwise(town.city.hits))
    assert town.city.paths.count("/events/") == town.hall.paths.count("/") == 1
    assert jobs(postgresql_url) == []
    assert_right()


def test_a_killed_workers_sites_are_taken_over(town, start, assert_right):
    victim = start(prelude=SHORT_LEASE)
    wait_until(town.is_waiting.is_set)
    victim.kill()
    heir = start("--once")
    wait_until(lambda: "/" in town.hall.paths)
    town.gate.set()
    assert "new" in outcome(heir).line(town.urls[1])
    assert town.city.paths.count("/events/") >= 2
    assert_right()


def test_a_crawl_outlasts_a_crash_of_postgresql(town, start, cluster, assert_right):
    worker = start("--once")
    wait_until(town.is_waiting.is_set)
    cluster.stop("immediate")
    try:
        town.gate.set()
        wait_until(lambda: all(hit.answered for hit in town.city.hits))
    finally:
        cluster.start()
    assert outcome(worker).status == 0
    assert_right()


@pytest.mark.skipif(sys.platform == "win32", reason="terminate() is a kill there")
def test_a_worker_that_is_stopped_gives_its_hosts_back(town, start, postgresql_url):
    worker = start()
    wait_until(town.is_waiting.is_set)
    worker.terminate()
    assert "Stopped" in outcome(worker).err
    assert run_sql(postgresql_url, "SELECT * FROM leases") == jobs(postgresql_url) == []


def test_a_file_is_refused(tmp_path):
    result = CliRunner().invoke(main, ["worker", "--db", str(tmp_path / "events.db")])
    assert result.exit_code == 1
    assert "moyooshi run" in result.output


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "procrastinate", None)
    result = CliRunner().invoke(main, ["worker", "--db", f"postgresql:///events?host={tmp_path}"])
    assert result.exit_code == 1
    assert "moyooshi[postgres]" in result.output
