"""A plain crawl beside other processes, and after a server has asked to be left alone."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import pairwise

import pytest

from crawler import hosts
from crawler.hosts import SiteQueue
from crawler.reading import Reader
from crawler.report import SiteReport
from crawler.spiders.events import EventsSpider
from crawler.writer import REFUSALS_IN_A_ROW
from moyooshi.operating.claiming import claim_due, release
from moyooshi.operating.config import Config
from moyooshi.operating.outcomes import record_outcomes
from seeds.lists import Seed
from storage.database import open_database
from storage.errors import StorageError
from storage.timing import leases
from storage.timing.closures import close_host, closed_hosts
from storage.timing.roster import add_sites
from tests.crawler.disturbed import Crawl, processes
from tests.crawler.running import crawl, python
from tests.crawler.web import Reply, Web, events
from tests.storage.world import world  # noqa: F401

HALL, LIBRARY = Seed("https://hall.example/"), Seed("https://library.example/")


def queue_of(database, *seeds):
    return SiteQueue([SiteReport(seed) for seed in seeds], database, takes_leases=True)


def add(database, *seeds):
    with database.writing() as session:
        add_sites(session, seeds)


def test_two_crawls_take_turns_at_a_host(tmp_path):
    pages = {
        path: Reply(events(topic, links={"次へ": f"{path}?page=2"}), after=0.5)
        for path, topic in (("/a/", "陶芸"), ("/b/", "書道"))
    }
    with Web() as web:
        server, together = web.serve(pages | {"*": Reply(events("茶道"), after=0.5)}), processes.Barrier(2)
        crawls = [Crawl(tmp_path / "db", [server.url + path], together=together) for path in pages]
        assert [each.wait().status for each in crawls] == [0, 0]
    assert len(server.paths) == 4
    assert all(earlier.answered <= later.arrived for earlier, later in pairwise(server.hits))


def test_a_crawl_does_its_other_sites_while_run_holds_a_host_and_then_that_one(tmp_path):
    with Web() as web, open_database(tmp_path / "db") as database, ThreadPoolExecutor() as pool:
        held, hits_meanwhile = web.serve({"/": events("陶芸")}), []
        add(database, Seed(f"{held.url}/"))
        claim = claim_due(database, Config())

        def let_go(_hit):
            hits_meanwhile.extend(held.hits)
            pool.submit(release, database, claim).result()
            return events("書道")

        free = web.serve({"/": lambda hit: Reply(events("茶道", links={"次へ": "/?page=2"}), after=1), "*": let_go})
        assert crawl(tmp_path / "db", held.url, free.url).status == 0
        assert (hits_meanwhile, held.paths) == ([], ["/"])
        with database.reading() as session:
            assert leases.held_names(session) == set()


def test_run_leaves_a_host_to_a_crawl_until_its_site_has_ended(world, monkeypatch):  # noqa: F811
    monkeypatch.setattr(hosts, "_RENEWAL_SECONDS", 0)
    add(world.database, HALL)
    queue = queue_of(world.database, HALL)
    report = queue.take()
    queue.renew()
    assert claim_due(world.database, Config()) is None
    report.is_finished = True
    queue.renew()
    assert claim_due(world.database, Config()).seeds == (HALL,)


def test_a_crawl_waits_for_the_host_to_which_its_site_has_moved(world):  # noqa: F811
    record_outcomes(world.database, [SiteReport(HALL, moved_to=LIBRARY.url, is_finished=True)])
    add(world.database, LIBRARY)
    assert claim_due(world.database, Config())
    queue = queue_of(world.database, HALL)
    assert (queue.take(), bool(queue)) == (None, True)


def test_a_crawl_that_slept_through_its_lease_gives_the_site_up(world, monkeypatch):  # noqa: F811
    monkeypatch.setattr(hosts, "_RENEWAL_SECONDS", 0)
    monkeypatch.setattr(leases, "LEASE_SECONDS", 0)
    add(world.database, HALL)
    queue = queue_of(world.database, HALL, LIBRARY)
    assert [queue.take().seed, queue.take().seed] == [HALL, LIBRARY]
    assert claim_due(world.database, Config())
    assert set(queue.renew()) == {HALL}


@pytest.fixture
def impatient(tmp_path, monkeypatch):
    """A database that waits for no lock, whose queues look at it whenever they are asked."""
    monkeypatch.setattr("storage.database.BUSY_SECONDS", 0)
    monkeypatch.setattr(hosts, "_RENEWAL_SECONDS", 0)
    monkeypatch.setattr(hosts, "GLANCE_SECONDS", 0)
    with open_database(tmp_path / "db") as database:
        yield database


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database.location.path)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def test_after_a_passing_lock_leases_are_renewed_and_waiting_sites_begin_and_are_stored(impatient, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 3600)
    queue = queue_of(impatient, HALL, LIBRARY)
    writer = EventsSpider(queue, impatient, Reader(None), print, print).writer
    queue.take()
    with locked(impatient):
        for _ in range(REFUSALS_IN_A_ROW + 1):
            assert not queue.renew()
            with pytest.raises(StorageError):
                writer.write(close_host, "other.example", 0)
    monkeypatch.setattr(leases, "LEASE_SECONDS", 7200)
    assert not queue.renew()
    with impatient.reading() as session:
        assert leases.time_left(session, leases.this_process())["hall.example"].total_seconds() > 3600
    assert queue.take().seed == LIBRARY
    writer.write(close_host, "other.example", 0)


def test_a_lock_that_stays_ends_the_site_whose_lease_runs_out_and_at_last_those_that_wait(impatient, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 0)
    queue = queue_of(impatient, HALL, LIBRARY)
    queue.take()
    with locked(impatient):
        assert "could not be renewed" in queue.renew()[HALL]
        assert queue
        assert [queue.take() for _ in range(20)] == [None] * 20
    assert not queue


def test_a_killed_crawl_holds_nothing_on_its_own_machine(world):  # noqa: F811
    dead = python("-c", "from storage.timing.leases import this_process; print(this_process())").out.strip()
    with world.database.writing() as session:
        leases.take(session, ["hall.example"], dead, 600)
    with world.database.writing() as session:
        leases.take(session, ["library.example"], f"elsewhere{dead}", 600)
    queue = queue_of(world.database, HALL, LIBRARY)
    assert [queue.take().seed, queue.take()] == [HALL, None]


def test_a_long_retry_after_binds_later_crawls_of_the_whole_host(tmp_path):
    with Web() as web:
        server = web.serve({"*": Reply(status=503, headers={"Retry-After": 3600})})
        crawl(tmp_path / "db", server.url)
        server.hits.clear()
        run = crawl(tmp_path / "db", f"{server.url}/hall/")
    assert (run.status, server.hits) == (1, [])
    assert "has asked to be left alone until" in run.out


def test_a_host_is_closed_for_a_week_at_most_and_then_opens(world):  # noqa: F811
    close_host(world.database, "hall.example", 1e12)
    with world.database.reading() as session:
        assert closed_hosts(session)["hall.example"].days in (6, 7)
    close_host(world.database, "hall.example", 0)
    assert queue_of(world.database, HALL).take().seed == HALL
