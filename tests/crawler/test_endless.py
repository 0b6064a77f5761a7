"""Sites that would never end, beside a good one. Each is left within its bounds, and named."""

import gzip
import zlib
from itertools import count, repeat
from time import sleep
from types import SimpleNamespace

import pytest

from extraction.limits import MAX_PAGE_BYTES
from tests.crawler.running import CHECKOUT, python, scrapy_crawl, stored_events
from tests.crawler.web import Reply, Web, events, redirect

MEBIBYTE = 2**20
BUDGET = 12

SCRAPY_WITH_PEAK_MEMORY = """
import atexit, tracemalloc, scrapy.cmdline, crawler.crawling
tracemalloc.start()
atexit.register(lambda: print(tracemalloc.get_traced_memory()[1]))
scrapy.cmdline.execute()
"""


def trickle():
    while True:
        sleep(0.1)
        yield b" "


def gigabyte_zipped():
    """One stream. After a full flush a block stands alone, so it can be repeated."""
    zipper = zlib.compressobj(wbits=31)
    first, further = (zipper.compress(b" " * MEBIBYTE) + zipper.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + further * 1023


def ever_further(after=0):
    numbers = count(1)

    def page(hit):
        number = next(numbers)
        return Reply(events(f"第{number}回 陶芸", number, links={"次へ": f"/?page={number + 1}"}), after=after)

    return {"*": page}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    database, zipped, numbers = tmp_path_factory.mktemp("endless") / "db", {"Content-Encoding": "gzip"}, count()
    sites = {
        "good": {"/": events("茶道")},
        "trickle": {"/": lambda hit: Reply(trickle())},
        "trickling robots.txt": {"/robots.txt": lambda hit: Reply(trickle())},
        "endless": {"/": lambda hit: Reply(repeat(b" " * 2**16))},
        "endless robots.txt": {"/robots.txt": lambda hit: Reply(repeat(b"#" * 2**16))},
        "gigabyte": {"/": Reply(gigabyte_zipped(), headers=zipped)},
        "gigabyte zipped twice": {
            "/": Reply(gzip.compress(gigabyte_zipped()), headers={"Content-Encoding": "gzip, gzip"})
        },
        "ever new redirects": {"*": lambda hit: redirect(f"/{next(numbers)}")},
        "ever new links": ever_further(),
    }
    with Web() as web:
        servers = {name: web.serve(pages) for name, pages in sites.items()}
        named = ["-a", f"url={' '.join(server.url for server in servers.values())}", "-a", f"db={database}"]
        settings = ["DOWNLOAD_DELAY=0", "DOWNLOAD_TIMEOUT=8", "RETRY_TIMES=0", f"PAGE_BUDGET={BUDGET}"]
        options = [f"--set={setting}" for setting in settings]
        run = python("-c", SCRAPY_WITH_PEAK_MEMORY, "crawl", "events", *named, *options, cwd=CHECKOUT)
    lines = {name: run.line(f"{server.url}/") for name, server in servers.items()}
    return SimpleNamespace(lines=lines, servers=servers, peak=int(run.out), events=stored_events(database))


@pytest.mark.parametrize(
    ("name", "words", "most_pages"),
    [
        ("trickle", "FAILED: the server took too long to answer", 1),
        ("trickling robots.txt", "FAILED: the server took too long to answer", 0),
        ("endless", "FAILED: the page is larger than 10 MiB", 1),
        ("endless robots.txt", "FAILED: its robots.txt cannot be read", 0),
        ("gigabyte", "FAILED: the page is larger than 10 MiB", 1),
        ("gigabyte zipped twice", "FAILED: the page is larger than 10 MiB", 1),
        ("ever new redirects", "FAILED: its redirects never end", 9),
        ("ever new links", "cut short by the page budget", BUDGET),
    ],
)
def test_each_is_left_and_named(world, name, words, most_pages):
    assert words in world.lines[name]
    assert len(world.servers[name].paths) <= most_pages


def test_the_good_site_finishes(world):
    assert world.lines["good"] == "1 page, 2 events new, 0 changed"
    assert "茶道教室" in world.events


def test_memory_follows_the_limit_on_a_page_and_not_what_is_sent(world):
    assert MAX_PAGE_BYTES < world.peak < 15 * MAX_PAGE_BYTES


def test_a_slow_site_is_cut_short_by_its_time_budget_and_keeps_what_was_read(tmp_path):
    with Web() as web:
        server = web.serve(ever_further(after=0.5))
        run = scrapy_crawl(tmp_path / "db", [server.url], SITE_TIME_BUDGET=2)
    assert run.status == 0
    assert "cut short by the time budget" in run.line(f"{server.url}/")
    assert 1 <= len(server.paths) <= 4
    assert len(stored_events(tmp_path / "db")) == 2 * len(server.paths)
