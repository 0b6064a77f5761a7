"""Calendars and lists that a site links to."""

from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from crawler.links.files import linked_files
from extraction.reading import read_page
from storage.clock import today
from tests.crawler.running import crawl, stored_events
from tests.crawler.web import Reply, Web, card, listing

SITE = "https://city.example"


def day(days_ahead):
    return today() + timedelta(days=days_ahead)


def calendar(*names):
    events = "".join(
        f"BEGIN:VEVENT\r\nUID:{name}\r\nSUMMARY:{name}\r\nDTSTART;VALUE=DATE:{day(20):%Y%m%d}\r\nEND:VEVENT\r\n"
        for name in names
    )
    return Reply(
        f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{events}END:VCALENDAR\r\n", headers={"Content-Type": "text/calendar"}
    )


def workbook(*rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return Reply(file.getvalue(), headers={"Content-Type": "application/octet-stream"})


def table(text):
    return Reply(text.encode("cp932"), headers={"Content-Type": "text/csv", "ETag": '"1"'})


@pytest.fixture(scope="module")
def rounds(tmp_path_factory):
    database = tmp_path_factory.mktemp("files") / "db"
    with Web() as web:
        server, stranger = web.serve({}), web.serve({"*": calendar("よその催し")})
        links = {
            "購読": f"webcal://127.0.0.1:{server.port}/feed",
            "CSV": "/list.csv",
            "Excel": "/list.xlsx",
            "人口": "/population.csv",
            "内部": "/private/list.csv",
            "隣町": f"{stranger.url}/feed.ics",
        }
        server.pages = {
            "/robots.txt": "User-agent: *\nDisallow: /private/",
            "/": listing(card("陶芸教室"), card("書道教室", 11), links=links),
            "/feed": calendar("星空観察会", "古本市"),
            "/list.csv": table(
                f"イベント名,開始日,開始時間,場所名称,料金\n陶芸教室,{day(10)},14:00,中央公民館,500円\n"
            ),
            "/list.xlsx": workbook(["イベント名", "開催日"], ["凧あげ大会", day(12)]),
            "/population.csv": table(f"地区,調査日,世帯数\n本町,{day(-3)},1200\n"),
        }

        def once():
            server.hits.clear()
            run = crawl(database, server.url)
            statuses = {hit.path: hit.status for hit in server.hits}
            return SimpleNamespace(line=run.line(f"{server.url}/"), events=stored_events(database), statuses=statuses)

        first = once()
        server.pages["/feed"] = calendar("星空観察会")
        return SimpleNamespace(first=first, second=once(), url=server.url, strangers_hits=stranger.hits)


def test_the_files_events_merge_with_the_pages(rounds):
    events = rounds.first.events
    assert set(events) == {"陶芸教室", "書道教室", "星空観察会", "古本市", "凧あげ大会"}
    assert events["陶芸教室"]["fee"] == "500円"
    assert {source["url"] for source in events["陶芸教室"]["sources"]} == {f"{rounds.url}/", f"{rounds.url}/list.csv"}


def test_files_are_fetched_with_the_manners_of_pages_and_other_tables_pass_quietly(rounds):
    assert rounds.first.line.startswith(f"5 pages, 5 events new, 0 changed; 1 link skipped ({rounds.url}/private/")
    assert "/private/list.csv" not in rounds.first.statuses
    assert rounds.strangers_hits == []
    assert rounds.second.statuses["/list.csv"] == rounds.second.statuses["/population.csv"] == 304


def test_an_event_that_leaves_a_file_is_checked(rounds):
    assert [name for name, event in rounds.second.events.items() if event["check"]] == ["古本市"]


@pytest.mark.parametrize(
    ("html", "paths"),
    [
        ('<a href="/a.CSV?v=2">一覧</a><a href="/a.pdf">一覧</a><a href="/a.xls">一覧</a>', ["/a.CSV?v=2"]),
        ('<a href="/events/?ical=1">書き出す</a><a href="/medical/">医療</a>', ["/events/?ical=1"]),
        ('<a href="/get?file=a.xlsx">一覧</a>', ["/get?file=a.xlsx"]),
        ('<link rel="alternate" type="text/calendar" href="/feed">', ["/feed"]),
        ('<a href="webcal://city.example/feed">購読</a><a href="webcal://[">購読</a>', ["/feed"]),
        ('<a href="webcal://other.example/feed">購読</a>', []),
        (
            "".join(f'<a href="/{n}.csv">統計</a>' for n in range(9)) + '<a href="/z.csv">イベント一覧</a>',
            ["/z.csv", "/0.csv", "/1.csv", "/2.csv", "/3.csv"],
        ),
    ],
)
def test_which_links_are_files(html, paths):
    reading = read_page(f"<meta charset=utf-8>{html}".encode(), f"{SITE}/", today())
    assert linked_files(f"{SITE}/", reading, reading.links) == [SITE + path for path in paths]
