"""After a fault, the next crawl ends with exactly the events of an undisturbed one.

Each fault strikes a first crawl, into no database at all, and a later one, which finds the sites changed.
"""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from storage.database import open_database
from tests.crawler.disturbed import KILL, Crawl, processes
from tests.crawler.running import every_event
from tests.crawler.test_framing import COURSES, TEASERS, site
from tests.crawler.web import Reply, Web, card, detail, events, listing


def sites(*, is_later):
    """A site with a sidebar of teasers, one of pages that are edited, and one that lists an event of that one."""
    hall = listing(
        card("春の星空観察会", 12, "/1", is_whole=False),
        card("青葉山ジャズフェスティバル", 20),
        card("【中止】朗読の会" if is_later else "朗読の会", 14),
        links={"次へ": "?page=2"},
    )
    # Comments that do not compress, so that storing this page needs room on the disk.
    further = events("園芸", 30 + is_later) + f"<!-- {Random(is_later).randbytes(40_000 << is_later).hex()} -->"
    return [
        site(COURSES, (*TEASERS, "餅つき大会")) if is_later else site(COURSES[:4]),
        {
            "/": hall,
            "/?page=2": further,
            "/1": detail("春の星空観察会", 12).replace("市民", "県民" if is_later else "市民"),
        },
        {"/": Reply(listing(card("青葉山ジャズフェスティバル", 20), card("囲碁大会", 21)), headers={"ETag": '"a"'})},
    ]


def described(database):
    """Less what tells of the way there: an id comes from the first page to list its event, and each later page that
    adds to the event raises its sequence. A fault may store one page and lose the next.
    """
    history = dict.fromkeys(("id", "sequence", "last_seen", "changed_at"))
    events = [event | history for event in every_event(database)]
    for event in events:
        event["sources"] = sorted(source["url"] for source in event["sources"])
    return sorted(events, key=repr)


def ids(database):
    return {event["name"]: event["id"] for event in every_event(database)}


def pragma(database, name):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]


@dataclass
class Round:
    urls: list[str]
    before: Path | None
    undisturbed: Path
    steps: int

    def database_in(self, folder):
        return Path(shutil.copy(self.before, folder / "db")) if self.before else folder / "db"

    def moment(self, number, of):
        """A seeded step in the `number`th of `of` equal parts. The last steps vary a little from run to run."""
        return 1 + int((number + Random(number).random()) / of * 0.95 * self.steps)

    def assert_next_crawl_mends(self, database):
        assert Crawl(database, self.urls).wait().status == 0
        self.assert_undisturbed(database)

    def assert_undisturbed(self, database):
        assert pragma(database, "integrity_check") == "ok"
        assert described(database) == described(self.undisturbed)
        if self.before:
            assert (
                ids(self.before).items() & ids(database).items()
                == ids(self.before).items() & ids(self.undisturbed).items()
            )


@pytest.fixture(scope="module", params=["first crawl", "later crawl"])
def round_(request, tmp_path_factory):
    folder, before = tmp_path_factory.mktemp("faults"), None
    with Web() as web:
        servers = [web.serve(pages) for pages in sites(is_later=False)]
        urls = [f"{server.url}/" for server in servers]
        if request.param == "later crawl":
            assert Crawl(folder / "db", urls).wait().status == 0
            before = Path(shutil.copy(folder / "db", folder / "before"))
            for server, pages in zip(servers, sites(is_later=True), strict=True):
                server.pages = pages
        crawl = Crawl(folder / "db", urls)
        assert crawl.wait().status == 0
        assert len(described(folder / "db")) >= 13
        assert not before or described(before) != described(folder / "db")
        yield Round(urls, before, folder / "db", crawl.steps)


@pytest.mark.parametrize("number", range(10))
def test_kill(round_, number, tmp_path):
    database = round_.database_in(tmp_path)
    killed = Crawl(database, round_.urls, send=KILL, at=round_.moment(number, of=10)).wait()
    assert abs(killed.status) == KILL
    round_.assert_next_crawl_mends(database)


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C for one process on Windows")
@pytest.mark.parametrize("number", range(3))
def test_ctrl_c(round_, number, tmp_path):
    database = round_.database_in(tmp_path)
    run = Crawl(database, round_.urls, send=signal.SIGINT, at=round_.moment(number, of=3)).wait()
    assert run.status == 130 or ("not finished" not in run.out and number > 0)  # or it came after the last request
    round_.assert_next_crawl_mends(database)


@pytest.mark.parametrize("shares", [(slice(3), slice(3)), (slice(2), slice(2, 3))], ids=["same sites", "other sites"])
def test_two_crawls_at_once(round_, shares, tmp_path):
    database, together = round_.database_in(tmp_path), processes.Barrier(2)
    crawls = [Crawl(database, round_.urls[share], together=together) for share in shares]
    assert [(run.status, run.err) for run in map(Crawl.wait, crawls)] == [(0, "")] * 2
    round_.assert_undisturbed(database)


@pytest.mark.parametrize("spare_pages", [0, 6])
def test_a_full_disk(round_, spare_pages, tmp_path):
    database = round_.database_in(tmp_path)
    open_database(database).close()
    run = Crawl(database, round_.urls, room=pragma(database, "page_count") + spare_pages).wait()
    assert run.status == 1
    assert "the disk is full" in run.line(round_.urls[1])
    round_.assert_next_crawl_mends(database)
