"""One crawl at the default pace. Pauses are checked only from below, so a slow machine cannot fail them."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.crawler.running import moyooshi, scrapy_crawl
from tests.crawler.web import Reply, Web, events, redirect


def two_pages(robots=None, **others):
    return {
        "/robots.txt": robots,
        "/": events("陶芸", links={"次へ": "/?page=2"}),
        "/?page=2": events("書道"),
        **others,
    }


def busy_once(retry_after, **headers):
    replies = iter([Reply(status=429, headers={"Retry-After": retry_after, **headers}), events("陶芸")])
    return {"/": lambda hit: next(replies)}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with Web() as web:
        sites = {
            "slow": {"/": Reply(events("陶芸"), after=0.5), "/other": redirect("/moved"), "/moved": events("書道")},
            "crawl delay": two_pages("User-agent: *\nCrawl-delay: 1.5"),
            "endless crawl delay": two_pages("User-agent: *\nCrawl-delay: 3600"),
            "retry after": busy_once("2"),
            "retry at": busy_once("Mon, 01 Jan 2001 00:00:02 GMT", Date="Mon, 01 Jan 2001 00:00:00 GMT"),
            "retry next century": busy_once("Fri, 01 Jan 2100 00:00:00 GMT"),
            "forbids us": two_pages("User-agent: moyooshi\nDisallow: /\n\nUser-agent: *\nAllow: /"),
            "forbids a page": two_pages(
                Reply("User-agent: *\nDisallow: /*page=", headers={"Content-Type": "text/plain"})
            ),
            "robots 503": two_pages(Reply(status=503)),
            "robots 429": two_pages(Reply(status=429)),
            "robots loop": two_pages(redirect("/robots.txt")),
            "robots five moves away": two_pages(
                redirect("/1/robots.txt"),
                **{f"/{n}/robots.txt": redirect(f"/{n + 1}/robots.txt") for n in range(1, 4)},
                **{"/4/robots.txt": redirect(web.serve({"/": "User-agent: *\nDisallow: /"}).url)},
            ),
            "robots 403": two_pages(Reply("User-agent: *\nDisallow: /", status=403)),
            "robots moved": two_pages(redirect("/rules"), **{"/rules": "User-agent: *\nDisallow: /"}),
        }
        servers = {name: web.serve(pages) for name, pages in sites.items()}
        urls = [f"{server.url}/" for server in servers.values()] + [f"{servers['slow'].url}/other"]
        run = moyooshi("crawl", "--db", tmp_path_factory.mktemp("manners") / "db", *urls)
        yield {name: SimpleNamespace(server=it, line=run.line(f"{it.url}/")) for name, it in servers.items()}


def pauses(site):
    return [later.arrived - earlier.answered for earlier, later in pairwise(site.server.hits)]


def test_every_host_rests_a_full_second_after_each_answer(world):
    assert sorted(world["slow"].server.paths) == ["/", "/moved", "/other"]
    assert min(pause for site in world.values() for pause in pauses(site)) >= 1


def test_sites_are_crawled_side_by_side(world):
    last_to_begin = max(site.server.hits[0].arrived for site in world.values())
    assert last_to_begin < world["slow"].server.hits[-1].arrived


def test_it_names_itself_and_reads_robots_txt_first(world):
    for site in world.values():
        assert site.server.hits[0].path == "/robots.txt"
        assert all(hit.headers["User-Agent"].startswith("moyooshi/") for hit in site.server.hits)


def test_crawl_delay_and_retry_after_are_waited_out(world):
    assert len(pauses(world["crawl delay"])) == 2
    assert min(pauses(world["crawl delay"])) >= 1.5
    assert pauses(world["retry after"])[-1] >= 2
    assert pauses(world["retry at"])[-1] >= 2
    assert world["retry after"].line.startswith("1 page")


@pytest.mark.parametrize(
    ("name", "paths", "words"),
    [
        ("endless crawl delay", [], "FAILED: its robots.txt (Crawl-delay) asks for a wait of 3600 seconds"),
        ("retry next century", ["/"], "FAILED: the server (Retry-After) asks for a wait"),
        ("forbids us", [], "FAILED: the site's robots.txt forbids it"),
        ("robots moved", ["/rules"], "FAILED: the site's robots.txt forbids it"),
        ("robots 503", [], "FAILED: its robots.txt cannot be read"),
        ("robots 429", [], "FAILED: its robots.txt cannot be read"),
        ("robots five moves away", [f"/{n}/robots.txt" for n in range(1, 5)], "FAILED: the site's robots.txt forbids"),
        ("robots loop", ["/", "/?page=2"], "2 pages"),
        ("forbids a page", ["/"], "1 page"),
        ("robots 403", ["/", "/?page=2"], "2 pages"),
    ],
)
def test_a_site_is_asked_for_no_more_than_it_allows(world, name, paths, words):
    assert world[name].server.paths == paths
    assert world[name].line.startswith(words)


def test_the_operators_contact_is_one_line_of_the_user_agent(tmp_path):
    with Web() as web:
        server = web.serve(two_pages())
        scrapy_crawl(tmp_path / "db", [server.url], CONTACT="https://例.example/bot\r\n(desk)")
    (agent,) = {hit.headers["User-Agent"] for hit in server.hits}
    assert agent.endswith("listings; +https://%E4%BE%8B.example/bot %28desk%29)")


def test_a_redirect_names_its_origin_and_scrapy_warns_of_nothing(tmp_path):
    with Web() as web:
        server = web.serve({"/old": redirect("/new"), "/new": events("陶芸")})
        run = scrapy_crawl(tmp_path / "db", [f"{server.url}/old"])
    assert server.hits[-1].headers["Referer"] == f"{server.url}/old"
    assert "WARNING" not in run.err
