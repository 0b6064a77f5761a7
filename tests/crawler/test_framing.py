"""A hand-written site whose every page has a sidebar of dated teasers, with nothing to mark it as one."""

import gc
import sqlite3
import tracemalloc
from contextlib import closing
from types import SimpleNamespace

import pytest

from crawler.framing import SitePages
from crawler.links.frontier import Visit
from crawler.reading import Reader
from crawler.report import SiteReport
from crawler.writer import Writer
from seeds.lists import Seed
from storage.clock import today
from storage.database import open_database
from storage.pages import PageCopy, recall_page
from tests.crawler.running import crawl, python, stored_events
from tests.crawler.web import Reply, Web, card, day_in_words

COURSES = ("陶芸教室", "書道教室", "茶道教室", "料理教室", "手話教室")
TEASERS = ("花火大会", "月見コンサート", "収穫まつり")
MENU = '<a href="/">ホーム</a><br><a href="/about">施設案内</a><br><a href="/access">交通</a>'


def laid_out(content, teasers):
    sidebar = "".join(f"<li>{day_in_words(40 + n)} {name}</li>" for n, name in enumerate(teasers))
    columns = f"<td>{MENU}</td><td>{content}</td><td><h2>おすすめイベント</h2><ul>{sidebar}</ul></td>"
    html = f"<table><tr>{columns}</tr></table><div><p>住所：青葉町1-2-3</p><p>青葉町役場</p></div>"
    return Reply(html, headers={"ETag": f'"{hash(html)}"'})


def site(courses=COURSES, teasers=TEASERS, *, list_has_sidebar=True):
    days = {name: 10 + COURSES.index(name) for name in courses}
    cards = "".join(card(name, day, f"/{day}", is_whole=False) for name, day in days.items())
    pages = {"/": f"<h1>イベント情報</h1><ul>{cards}</ul>"}
    for name, day in days.items():
        about = f"{name}を開きます。初めての方も、{name}の先生がていねいに教えます。どうぞお越しください。"
        pages[f"/{day}"] = f"<h1>{name}</h1><p>{day_in_words(day)} 10:00～12:00</p><p>{about}</p>"
    return {path: laid_out(html, teasers if list_has_sidebar or path != "/" else ()) for path, html in pages.items()}


def crawl_with(change, database, url, *options):
    program = f"import crawler.framing, crawler.reading, moyooshi.cli\n{change}\nmoyooshi.cli.main()"
    return python("-c", program, "crawl", "--db", database, "--delay", "0", url, *options)


NO_FRAME = "crawler.framing.find_frame = lambda pages: crawler.framing.Frame({})"
NO_PARSING = "crawler.framing.parse_html = crawler.reading.read_page = None"
NO_SECOND_READING = """
read_page = crawler.reading.read_page
crawler.reading.read_page = lambda *given, mask, **named: None if mask else read_page(*given, **named)
"""


def rows(database, statement):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(statement).fetchall()


def sources(database, names):
    """The paths of the pages that have ever listed one of `names`."""
    seen = rows(database, "SELECT name, pages.url FROM sightings JOIN pages ON pages.id = page_id")
    return {url[url.rindex("/") :] for name, url in seen if name in names}


@pytest.fixture(scope="module")
def rounds(tmp_path_factory):
    database = tmp_path_factory.mktemp("framing") / "db"
    with Web() as web:
        server = web.serve(site())

        def once(*options, change=""):
            run = crawl_with(change, database, server.url, *options)
            return SimpleNamespace(
                line=run.line(f"{server.url}/"),
                events=stored_events(database),
                changed_at=dict(rows(database, "SELECT name, changed_at FROM events")),
                teased_on=sources(database, (*TEASERS, "餅つき大会")),
            )

        results = {"first": once(), "unchanged": once(change=NO_PARSING), "cut short": once("--max-pages", "2")}
        server.pages = site(COURSES[1:], (*TEASERS, "餅つき大会"))
        results["new sidebar"] = once()
        return results


def test_a_sidebar_is_read_on_the_seed_page_alone(rounds):
    assert rounds["first"].line == "6 pages, 8 events new, 0 changed"
    assert rounds["first"].teased_on == {"/"}
    assert set(rounds["first"].events) == {*COURSES, *TEASERS}
    assert {rounds["first"].events[name]["start_time"] for name in COURSES} == {"10:00"}


def test_an_unchanged_site_is_not_even_parsed(rounds):
    assert rounds["unchanged"].line == "6 pages, 0 events new, 0 changed"
    assert rounds["unchanged"].changed_at == rounds["first"].changed_at


def test_a_crawl_cut_short_does_not_forget_the_frame(rounds):
    assert rounds["cut short"].line.startswith("2 pages, 0 events new, 0 changed")
    assert rounds["cut short"].teased_on == {"/"}


def test_a_new_sidebar_touches_no_page_s_own_event_though_a_stored_page_keeps_the_old_one(rounds):
    assert rounds["new sidebar"].line == "5 pages, 1 event new, 1 changed"  # the course that left the list
    assert rounds["new sidebar"].teased_on == {"/"}
    assert all(rounds["new sidebar"].changed_at[name] == rounds["first"].changed_at[name] for name in COURSES[1:])


def test_without_the_frame_the_sidebar_leaks_into_every_page(tmp_path):
    with Web() as web:
        server = web.serve(site())
        crawl_with(NO_FRAME, tmp_path / "db", server.url)
    assert sources(tmp_path / "db", TEASERS) == set(server.pages)


def test_a_page_is_read_once_if_its_frame_says_nothing_and_is_stored_as_if_read_twice(tmp_path):
    def page(number):
        cards = "".join(
            card(f"{name}{number}", 10 + 5 * number + n, f"/{number}#{n}") for n, name in enumerate(COURSES)
        )
        further = f'<a href="/?page={number + 1}">次へ</a>' * (number < 5)
        return f"<header>{MENU}</header><main><h1>イベント情報</h1><ul>{cards}</ul>{further}</main>"

    stored = "SELECT url, mask, links, is_detail, record_count FROM pages ORDER BY url"
    with Web() as web:
        url = web.serve({"/": page(1)} | {f"/?page={number}": page(number) for number in range(2, 6)}).url
        once = crawl_with(NO_SECOND_READING, tmp_path / "once", url)
        twice = crawl_with("crawler.reading.Reliance.is_on = lambda *_: True", tmp_path / "twice", url)
    assert once.out == twice.out
    assert "25 events new" in once.out
    assert rows(tmp_path / "once", stored) == rows(tmp_path / "twice", stored)
    assert rows(tmp_path / "once", "SELECT count(*) FROM pages WHERE mask != '[]'") == [(4,)]


def test_long_pages_wait_compressed_and_are_stored_whole(tmp_path):
    pages = {path: Reply(reply.body + f"<!-- {'余白' * 20_000} -->") for path, reply in site().items()}
    with Web() as web:
        url = web.serve(pages).url
        crawl(tmp_path / "db", url)
    with open_database(tmp_path / "db") as database:
        assert all(recall_page(database, url + path).body == reply.body.encode() for path, reply in pages.items())
    assert sources(tmp_path / "db", TEASERS) == {"/"}


def test_the_text_of_waiting_pages_does_not_pile_up(tmp_path):
    reader, body = Reader(None), f"<p>{'abcdefghij' * 60_000}あ</p>".encode()

    def wait(pages, url):
        result = reader.read(PageCopy(url=url, body=body, as_of=today(), extractor_version=reader.version))
        pages.hold(result)
        pages.note(result.copy, Visit(url), result.skeleton)

    with open_database(tmp_path / "db") as database:
        pages = SitePages(SiteReport(Seed("https://hall.example/")), reader, Writer(database))
        wait(pages, "https://hall.example/")
        tracemalloc.start()
        try:
            for number in range(8):
                wait(pages, f"https://hall.example/{number}")
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert held < 4 * len(body)


def test_compressed_skeletons_give_the_same_frame(tmp_path):
    with Web() as web:
        crawl_with("crawler.skeletons._UNCOMPRESSED_BYTES = 0", tmp_path / "db", web.serve(site()).url)
    assert sources(tmp_path / "db", TEASERS) == {"/"}


def test_a_sidebar_that_the_list_lacks_gives_no_event(tmp_path):
    with Web() as web:
        server = web.serve(site(list_has_sidebar=False))
        run = crawl(tmp_path / "db", server.url)
    assert run.line(f"{server.url}/") == "6 pages, 5 events new, 0 changed"
    assert set(stored_events(tmp_path / "db")) == set(COURSES)


def test_a_frame_that_shows_only_as_the_site_grows_mends_the_unchanged_pages(tmp_path):
    with Web() as web:
        server = web.serve(site(COURSES[:2]))
        crawl(tmp_path / "db", server.url)
        before = stored_events(tmp_path / "db")
        assert sources(tmp_path / "db", TEASERS) == {"/", "/10", "/11"}
        server.pages = site()
        run = crawl(tmp_path / "db", server.url)
    assert [hit.status for hit in server.hits if hit.path == "/10"] == [200, 304]
    assert run.line(f"{server.url}/").startswith("6 pages, 3 events new")
    assert sources(tmp_path / "db", TEASERS) == {"/"}
    after = stored_events(tmp_path / "db")
    assert all(after[name]["id"] == event["id"] for name, event in before.items())


def test_a_frameset_s_pages_on_the_site_are_followed_and_read_whole(tmp_path):
    with Web() as web:
        other = web.serve({})
        pages = site()
        pages["/list"] = pages["/"]
        pages["/"] = f'<frameset><frame src="inner"><frame src="{other.url}/advert"></frameset>'
        pages["/inner"] = '<h1>青葉町</h1><iframe src="list"></iframe>'
        crawl(tmp_path / "db", web.serve(pages).url)
    assert set(stored_events(tmp_path / "db")) == {*COURSES, *TEASERS}
    assert sources(tmp_path / "db", TEASERS) == {"/list"}
    assert other.hits == []
