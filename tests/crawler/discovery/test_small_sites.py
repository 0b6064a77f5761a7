"""One crawl of small sites, each of which hides its events in its own way."""

import gzip
import json
from datetime import timedelta
from types import SimpleNamespace

import pytest

from storage.clock import today
from tests.crawler.running import scrapy_crawl, stored_events
from tests.crawler.web import Reply, Web, card, detail, events

SOON = today() + timedelta(days=20)
MENU = '<nav><a href="/a">観光・文化</a><a href="/b">イベントカレンダー</a><a href="/c">ごみ</a></nav>'


def page(title, body=""):
    return f"<title>{title}</title><h1>{title}</h1>{body}"


def home(link="/p/1", text="イベントカレンダー", more=""):
    return page("みどり町", f'<a href="{link}">{text}</a>{more}')


def shell(scripts):
    return page("イベントカレンダー", f'<div id="calendar"></div>{scripts}')


def rows(topic, **more):
    return json.dumps([{"title": f"{topic}教室", "start": str(SOON), "place": "公民館", **more}])


def typed(body, media_type="application/json"):
    return Reply(body, headers={"Content-Type": media_type})


def sitemap(tag, *addresses):
    entries = "".join(f"<{tag}><loc>{address}</loc></{tag}>" for address in addresses)
    return f'<?xml version="1.0"?><set xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</set>'


SITES = {
    "sitemap": {
        "/": page("みどり町"),
        "/sitemap.xml": typed(sitemap("url", *(f"/p/{n}" for n in range(3000)), "/x/event/"), "text/xml"),
        "/x/event/": events("陶芸"),
    },
    "robots": {
        "/": page("みどり町"),
        "/robots.txt": lambda hit: f"Sitemap: http://{hit.headers['Host']}/maps.xml",
        "/maps.xml": typed(sitemap("sitemap", "/1.xml.gz"), "text/xml"),
        "/1.xml.gz": typed(gzip.compress(sitemap("url", "/gyoji.html").encode()), "application/gzip"),
        "/gyoji.html": events("書道"),
    },
    "endless sitemaps": {
        "/": page("みどり町"),
        "*": lambda hit: typed(sitemap("sitemap", f"{hit.path}a", f"{hit.path}b"), "text/xml"),
    },
    "feed": {
        "/": '<link rel="alternate" type="application/rss+xml" href="/f">' + page("みどり町"),
        "/f": typed(
            "<rss><channel><item><title>催し物のご案内</title><link>/7</link></item></channel></rss>", "text/xml"
        ),
        "/7": events("料理"),
    },
    "teasers": {
        "/": page(
            "みどり町",
            f'<div><h2>イベント</h2><ul>{card("手品教室")}{card("手品まつり", 11)}</ul><a href="/9">一覧</a></div>',
        ),
        "/9": page("みどり町", f"<ul>{card('手品教室')}{card('合唱教室')}{card('合唱まつり', 11)}</ul>"),
    },
    "calendar empty this month": {
        "/": home(),
        "/p/1": page("イベントカレンダー", '<a href="/p/2">次の月</a>'),
        "/p/2": events("弓道", 40),
    },
    "listing": {"/p/5": events("将棋") + MENU, "*": events("余所")},
    "listing at the root": {"/": events("囲碁") + MENU, "*": events("余所")},
    "empty listing": {"/p/5": page("イベント情報", "<p>現在、イベントはありません。</p>") + MENU, "*": events("余所")},
    "script src": {
        "/": home(),
        "/p/1": shell('<script src="/js/jquery.min.js"></script><script src="/d.js"></script>'),
        "/d.js": typed(f"var data = {{events: {rows('写真', url='/p/2')}}};", "text/javascript"),
        "/p/2": detail("写真教室", 20).replace("市民体育館", "公民館"),
    },
    "named in a script": {
        "/": home(),
        "/p/1": shell('<script src="/js/app.js"></script>'),
        "/js/app.js": typed('fetch("d/all.json").then(draw)', "text/javascript"),
        "/p/d/all.json": typed(rows("俳句")),
    },
    "own name": {
        "/": home("/cal.html"),
        "/cal.html": shell("<script>draw()</script>"),
        "/cal.json": typed(rows("園芸")),
    },
    "inline": {"/": home(), "/p/1": shell(f"<script>var list = {rows('落語')}</script>")},
    "browser": {"/": home(), "/p/1": shell("<script>draw(secret())</script>")},
    "browser behind teasers": {
        "/": home(more=f"<h2>イベント</h2><ul>{card('茶道教室')}{card('茶道まつり', 11)}</ul>"),
        "/p/1": shell("<script>draw(secret())</script>"),
    },
    "pdf": {"/": home("/1.pdf", "今月の行事予定（PDF：120KB）")},
    "picture": {"/": home(), "/p/1": page("行事予定", '<img src="/1.jpg" alt="10月の予定表">')},
    "nothing": {"/": home(text="ごあいさつ", more='<a href="/2.pdf">ごみカレンダー</a>'), "/p/1": page("ごあいさつ")},
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    database = tmp_path_factory.mktemp("small") / "db"
    with Web() as web:
        servers = {name: web.serve(pages) for name, pages in SITES.items()}
        seeds = {name: server.url + next(iter(SITES[name])) for name, server in servers.items()}
        rounds = []
        for _ in range(2):
            run = scrapy_crawl(database, seeds.values(), BROWSER_ENABLED=False)
            lines = {name: run.line(seed) for name, seed in seeds.items()}
            paths = {name: server.paths for name, server in servers.items()}
            rounds.append(SimpleNamespace(lines=lines, paths=paths, events=stored_events(database)))
            for server in servers.values():
                server.hits.clear()
        return rounds


@pytest.mark.parametrize("topic", ["陶芸", "書道", "料理", "合唱", "写真", "俳句", "園芸", "落語", "弓道"])
def test_the_events_are_found(world, topic):
    assert f"{topic}教室" in world[0].events


def test_a_second_crawl_goes_straight_there_and_changes_nothing(world):
    first, second = ({name: (event["id"], event["check"]) for name, event in each.events.items()} for each in world)
    assert first == second
    assert world[1].paths["sitemap"] == ["/", "/x/event/"]
    assert world[1].paths["own name"] == ["/", "/cal.html", "/cal.json"]
    assert world[1].lines["named in a script"] == "4 pages, 0 events new, 0 changed"


@pytest.mark.parametrize("site", ["listing", "listing at the root", "empty listing"])
def test_a_listing_does_not_wander(world, site):
    assert len(world[0].paths[site]) == 1


def test_sitemaps_are_bounded(world):
    assert len(world[0].paths["endless sitemaps"]) == 6


def test_data_leads_to_an_events_own_page_and_libraries_are_left(world):
    assert world[0].events["写真教室"]["start_time"] == "10:00"
    assert "/js/jquery.min.js" not in world[0].paths["script src"]


@pytest.mark.parametrize(
    ("site", "ending"),
    [
        ("browser", "needs the browser"),
        ("browser behind teasers", "needs the browser"),
        ("pdf", "only as PDFs or pictures"),
        ("picture", "only as PDFs or pictures"),
        ("nothing", "no list of events could be found"),
        ("empty listing", "no events found"),
        ("own name", "0 changed"),
    ],
)
def test_the_report_says_what_stands_in_the_way(world, site, ending):
    assert [each.lines[site][-len(ending) :] for each in world] == [ending, ending]
