"""A batch whose child dies or hangs, or whose database is locked."""

import signal
import sqlite3
import time
from contextlib import closing
from threading import Timer

import pytest

from moyooshi.operating import claiming, patience, supervising
from moyooshi.operating.config import Config
from storage import database as database_module
from tests.simulation.prefecture import Happening

PROGRAMME = {"陶芸教室": Happening(10, "公民館"), "春の音楽祭": Happening(11, "市民会館")}


@pytest.fixture
def children(monkeypatch):
    """The child processes so far."""
    started, start, hung_seconds = [], supervising._start, supervising.HUNG_SECONDS

    def recording_start(*files):
        monkeypatch.setattr(supervising, "HUNG_SECONDS", hung_seconds)
        started.append(start(*files))
        return started[-1]

    monkeypatch.setattr(supervising, "_start", recording_start)
    return started


def before_answering(site, action, times=1):
    answer, left = site.server.pages["/"], iter(range(times))

    def act_and_answer(hit):
        if next(left, None) is not None:
            action()
        return answer(hit)

    site.server.pages["/"] = act_and_answer


def notes(prefecture):
    return [site["note"] for site in prefecture.status()["sites"]]


def test_a_site_that_kills_every_child_fails_alone(prefecture, children):
    prefecture.site("図書館", programme=PROGRAMME)
    before_answering(prefecture.site("毒"), lambda: children[-1].kill(), times=99)
    prefecture.add_sites()
    assert prefecture.run_once().exit_code == 0
    good, bad = notes(prefecture)
    assert good is None and bad.startswith("its last crawl failed: its crawl ")
    assert (len(prefecture.feed()), len(children)) == (2, 3)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a way to freeze a process")
def test_a_child_that_hangs_is_killed_and_its_site_tried_again(prefecture, children):
    def freeze():
        children[-1].send_signal(signal.SIGSTOP)
        supervising.HUNG_SECONDS = 0.5

    before_answering(prefecture.site("図書館", programme=PROGRAMME), freeze)
    prefecture.add_sites()
    prefecture.run_once()
    assert [child.returncode for child in children] == [-signal.SIGKILL, 0]
    assert (notes(prefecture), len(prefecture.feed())) == ([None], 2)


def test_a_crawl_longer_than_its_lease_keeps_its_hosts(prefecture, children, monkeypatch):
    monkeypatch.setattr(claiming, "LEASE_SECONDS", 5)
    rivals = []

    def outlast_the_lease():
        time.sleep(6)
        with database_module.open_database(prefecture.database) as database:
            rivals.append(claiming.claim_due(database, Config()))

    before_answering(prefecture.site("図書館", programme=PROGRAMME), outlast_the_lease)
    prefecture.add_sites()
    prefecture.run_once()
    assert (rivals, len(children), len(prefecture.feed())) == ([None], 1, 2)


def test_a_lock_that_outlasts_the_lease_stops_the_crawl_and_blames_no_site(prefecture, children, monkeypatch):
    monkeypatch.setattr(claiming, "LEASE_SECONDS", 5)
    monkeypatch.setattr(database_module, "BUSY_SECONDS", 0.2)
    with closing(sqlite3.connect(prefecture.database, isolation_level=None, check_same_thread=False)) as other:

        def lock_for_a_while():
            other.execute("BEGIN IMMEDIATE")
            Timer(7, other.rollback).start()

        before_answering(prefecture.site("図書館", programme=PROGRAMME), lock_for_a_while)
        prefecture.add_sites()
        assert prefecture.run_once().exit_code == 0
    assert (notes(prefecture), len(prefecture.feed()), len(children)) == ([None], 2, 2)


def test_a_database_that_stays_locked_needs_a_person(prefecture, monkeypatch):
    monkeypatch.setattr(database_module, "BUSY_SECONDS", 0.1)
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 0)
    prefecture.site("図書館")
    prefecture.add_sites()
    with closing(sqlite3.connect(prefecture.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        result = prefecture.run_once()
    assert result.exit_code == 1 and "is locked by another program" in result.stderr
    (message,) = prefecture.told()
    assert "Nothing can be crawled" in message


@pytest.mark.parametrize("is_lasting", [False, True])
def test_a_site_whose_page_the_database_refused_is_tried_once_more(prefecture, children, is_lasting):
    def refuse_pages():
        with closing(sqlite3.connect(prefecture.database, timeout=60)) as other:
            other.execute("DROP TRIGGER IF EXISTS refuse")
            if is_lasting or len(children) == 1:
                other.execute("CREATE TRIGGER refuse BEFORE INSERT ON pages BEGIN SELECT RAISE(ABORT, 'no'); END")

    before_answering(prefecture.site("図書館", programme=PROGRAMME), refuse_pages, times=99)
    prefecture.add_sites()
    prefecture.run_once()
    assert (len(children), bool(notes(prefecture)[0]), len(prefecture.feed())) == (
        2,
        is_lasting,
        0 if is_lasting else 2,
    )
