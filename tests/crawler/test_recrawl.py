"""One site through several crawls."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from crawler.reading import Reader
from extraction.svm.model import shipped_model
from storage.merging.composing import DAYS_DISAGREE
from tests.crawler.running import crawl, moyooshi, python, stored_events
from tests.crawler.web import Reply, Web, card, detail, events, listing, redirect


def tagged(html, tag):
    return Reply(html, headers={"ETag": f'"{tag}"'})


def execute(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture(scope="module")
def rounds(tmp_path_factory):
    database = tmp_path_factory.mktemp("recrawl") / "db"
    cards = card("陶芸教室", 10, "/1", is_whole=False), card("書道教室", 11)
    pages = {
        "/": redirect("/list"),
        "/list": tagged(listing(*cards, links={"次へ": "?page=2"}), "a"),
        "/list?page=2": events("料理", links={"次へ": "?page=3"}),
        "/list?page=3": tagged(events("茶道"), "a"),
        "/1": tagged(detail("陶芸教室"), "b"),
    }
    with Web() as web:
        server = web.serve(pages)

        def once(*options):
            server.hits.clear()
            run = crawl(database, f"{server.url}/", *options)
            found = {name: (it["id"], it["start_date"], it["venue"]) for name, it in stored_events(database).items()}
            statuses = [hit.status for hit in server.hits if hit.path in pages and hit.path != "/"]
            return SimpleNamespace(status=run.status, line=run.line(f"{server.url}/"), events=found, statuses=statuses)

        results = {"first": once(), "unchanged": once()}
        execute(database, "UPDATE pages SET extractor_version = 'old', links = '[]'")
        results["reread"] = once()
        results["reread"].versions = execute(database, "SELECT DISTINCT extractor_version FROM pages")
        results["no svm"] = once("--no-svm")
        results["no svm"].versions = execute(database, "SELECT DISTINCT extractor_version FROM pages")
        pages["/"] = Reply(status=503)
        results["down"] = once()
        pages["/"] = redirect("/list")
        pages["/1"] = tagged(detail("陶芸教室").replace("市民体育館", "勤労会館"), "c")
        pages["/list?page=3"] = tagged(listing(card("茶道教室"), card("茶道まつり", 11), card("香道教室", 20)), "c")
        results["changed"] = once()
        return results


def test_an_unchanged_site_is_asked_conditionally_and_its_links_are_replayed(rounds):
    assert rounds["first"].line == "4 pages, 6 events new, 0 changed"
    assert rounds["unchanged"].statuses == [304, 200, 304, 304]
    assert rounds["unchanged"].line == "4 pages, 0 events new, 0 changed"
    assert rounds["unchanged"].events == rounds["first"].events


def test_a_newer_extractor_reads_the_stored_bodies(rounds):
    assert rounds["reread"].statuses == [304, 200, 304, 304]
    assert rounds["reread"].versions == [(Reader(shipped_model()).version,)]
    assert rounds["reread"].events == rounds["first"].events


def test_another_model_reads_the_stored_bodies_and_keeps_the_ids(rounds):
    assert rounds["no svm"].statuses == [304, 200, 304, 304]
    assert rounds["no svm"].versions == [(Reader(None).version,)] != rounds["reread"].versions
    assert rounds["no svm"].events == rounds["first"].events


def test_a_site_that_is_down_loses_nothing(rounds):
    assert (rounds["down"].status, rounds["down"].line) == (1, "FAILED: the server answered 503 Service Unavailable")
    assert rounds["down"].events == rounds["first"].events


def test_changes_are_counted_and_keep_their_ids(rounds):
    assert rounds["changed"].line == "4 pages, 1 event new, 1 changed"
    assert rounds["changed"].events["陶芸教室"] == (*rounds["first"].events["陶芸教室"][:2], "勤労会館")


WITH_A_FAULTY_EXTRACTOR = """
import crawler.reading, moyooshi.cli
crawler.reading.read_page = lambda *arguments, **options: 1 / 0
moyooshi.cli.main()
"""


def test_an_unchanged_page_is_not_read_and_a_fault_in_reading_is_a_plain_failure(tmp_path):
    with Web() as web:
        server = web.serve({"/": events("陶芸", links={"次へ": "?page=2"})})
        crawl(tmp_path / "db", server.url)
        server.pages["/?page=2"] = events("書道")
        run = python("-c", WITH_A_FAULTY_EXTRACTOR, "crawl", "--db", tmp_path / "db", "--delay", "0", server.url)
    assert run.status == 1
    assert run.line(f"{server.url}/") == (
        f"FAILED: {server.url}/?page=2 was not stored: a fault in moyooshi (ZeroDivisionError: division by zero); "
        "1 page, 0 events new, 0 changed"
    )


@pytest.mark.parametrize("mark", [";jsessionid=", "?PHPSESSID="])
def test_a_session_id_makes_no_page_and_no_event_new(tmp_path, mark):
    with Web() as web:
        server = web.serve({})
        for session in (f"{mark}A1", f"{mark}B2"):
            server.pages = {
                "/list": redirect(f"/list{session}"),
                f"/list{session}": listing(
                    card("陶芸教室", 10, f"/1{session}", is_whole=False), card("書道教室", 11, f"/2{session}")
                ),
                "/1": redirect(f"/1{session}"),
                f"/1{session}": tagged(detail("陶芸教室"), "a"),
            }
            run = crawl(tmp_path / "db", f"{server.url}/list")
    assert run.line(f"{server.url}/list") == "2 pages, 0 events new, 0 changed"
    assert server.hits[-1].status == 304
    assert execute(tmp_path / "db", "SELECT url FROM pages ORDER BY url") == [
        (f"{server.url}/1",),
        (f"{server.url}/list",),
    ]
    assert {event["url"] for event in stored_events(tmp_path / "db").values()} == {f"{server.url}/1", f"{server.url}/2"}


def test_a_moved_day_a_dead_link_and_a_maintenance_page_lose_nothing(tmp_path):
    pages = {"/": listing(card("陶芸教室", 10, "/1", is_whole=False), card("書道教室", 11)), "/1": detail("陶芸教室")}
    with Web() as web:
        server = web.serve(pages)

        def once():
            line = crawl(tmp_path / "db", server.url).line(f"{server.url}/")
            return line, {**stored_events(tmp_path / "db")["陶芸教室"], "last_seen": None}

        _, first = once()
        pages["/1"] = detail("陶芸教室", 24)
        line, moved = once()
        assert (line, moved["id"], moved["check"]) == ("2 pages, 0 events new, 1 changed", first["id"], DAYS_DISAGREE)
        assert moved["start_date"] > first["start_date"]
        pages["/1"] = Reply(status=404)
        assert once()[1] == moved
        pages["/"] = "<h1>ただいまメンテナンス中です</h1>"
        assert once() == (
            "1 page, no events found; "
            "it had events before and may be under maintenance, so its 2 stored events are kept",
            moved,
        )


def test_a_site_s_count_takes_a_list_s_entry_and_its_own_page_for_one_event(tmp_path):
    courses = {"陶芸教室": 10, "書道教室": 11, "茶道教室": 12}
    cards = [card(name, day, f"/{day}", is_whole=False) for name, day in courses.items()]
    own_pages = {f"/{day}": detail(name, day) for name, day in courses.items()}
    with Web() as web:
        server = web.serve({})
        for more in ([card("朝市", 20)], []):
            server.pages = own_pages | {"/": listing(*cards, *more)}
            crawl(tmp_path / "db", server.url)
            [site] = json.loads(moyooshi("status", "--db", tmp_path / "db", "--format", "json").out)["sites"]
            assert site["events"] == 3 + len(more)
