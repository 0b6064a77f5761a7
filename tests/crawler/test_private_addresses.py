"""Every server here is on loopback. Names under .example pass for public, and names under .test are private."""

from types import SimpleNamespace

import pytest

from crawler.resolver import Destination, destination_of, is_public
from tests.crawler.pretend_internet import SETTING
from tests.crawler.running import scrapy_crawl
from tests.crawler.web import Web, events, linking_to, redirect

SPELLINGS = ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "[::ffff:127.0.0.1]", "localhost", "intranet.test"]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with Web() as web:
        private = web.serve({"*": events("内部")})
        hops = {f"/{n}": redirect(f"http://{host}:{private.port}/") for n, host in enumerate(SPELLINGS)}
        public = web.serve(
            {
                **hops,
                "/links": linking_to([f"{private.url}/a", "/0"]),
                "/refresh": f'<meta http-equiv="refresh" content="0; url={private.url}/">',
                "/userinfo": redirect(f"http://town.example@127.0.0.1:{private.port}/"),
                "/file": redirect("file:///nothing.html"),
                "/list": events("陶芸", links={"次へ": "/list?page=2"}),
                "/list?page=2": events("書道"),
            }
        )
        town = f"http://town.example:{public.port}"
        robots = web.serve({"/robots.txt": redirect(f"{private.url}/robots.txt"), "/": events("将棋")})
        office = web.serve({"/": events("囲碁"), "/old": redirect("/"), "/out": redirect(f"{town}/0")})
        seeds = {
            **{path: town + path for path in [*hops, "/links", "/refresh", "/userinfo", "/file"]},
            "robots": f"http://robots.example:{robots.port}/",
            "rebinding": f"http://rebinding.example:{public.port}/list",
            "office": f"http://office.test:{office.port}/old",
            "out and back": f"{office.url}/out",
        }
        run = scrapy_crawl(tmp_path_factory.mktemp("guard") / "db", seeds.values(), **SETTING)
        lines = {name: run.line(url) for name, url in seeds.items()}
        yield SimpleNamespace(private=private, robots=robots, lines=lines)


def test_nothing_from_a_public_site_reaches_the_private_server(world):
    assert world.private.hits == []
    assert world.lines["/links"].startswith("1 page")
    assert "FAILED" in world.lines["/userinfo"]
    assert "FAILED" in world.lines["/file"]


@pytest.mark.parametrize("number", range(len(SPELLINGS)), ids=SPELLINGS)
def test_a_redirect_to_any_spelling_is_refused(world, number):
    # Systems differ in which spellings they take for an address at all.
    assert any(why in world.lines[f"/{number}"] for why in ("to the private address", "was not found"))


@pytest.mark.parametrize("way", ["/0", "/refresh", "robots", "out and back"])
def test_the_refusal_names_its_cause(world, way):
    assert "from a public site to the private address 127.0.0.1" in world.lines[way]
    assert world.robots.paths == []


def test_a_private_address_that_the_user_gives_is_crawled(world):
    assert world.lines["office"] == "1 page, 2 events new, 0 changed"


def test_a_name_is_looked_up_once_so_it_cannot_change_its_answer(world):
    assert world.lines["rebinding"].startswith("2 pages")


def test_a_proxy_carries_public_requests_and_is_no_way_round_the_guard(tmp_path):
    with Web() as web:
        private = web.serve({"/": events("囲碁")})
        proxy = web.serve(
            {
                "http://town.example/": events("陶芸"),
                "http://known-to-the-proxy.invalid/": events("書道"),
                "http://town.example/a": redirect(f"http://intranet.test:{private.port}/secret"),
                "http://town.example/b": redirect("http://inside.invalid/secret"),
            }
        )
        good = ["http://town.example/", "http://known-to-the-proxy.invalid/", f"{private.url}/"]
        bad = ["http://town.example/a", "http://town.example/b"]
        run = scrapy_crawl(tmp_path / "db", good + bad, env={"http_proxy": proxy.url, "no_proxy": ""}, **SETTING)
    assert [run.line(url)[:6] for url in good + bad] == ["1 page"] * 3 + ["FAILED"] * 2
    assert private.paths == ["/"]
    assert not [path for path in proxy.paths if "secret" in path or "127.0.0.1" in path]


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.2",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::",
        "::1",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "ff02::1",
        "::ffff:10.1.2.3",
        "::10.1.2.3",
        "64:ff9b::10.1.2.3",
        "64:ff9b:1::1",
        "2002:a01:203::1",
    ],
)
def test_these_addresses_are_judged_private(address):
    assert not is_public(address)


def test_a_name_with_both_kinds_of_address_keeps_only_the_public():
    both = ["10.1.2.3", "133.1.2.3", "2400::1", "64:ff9b::133.1.2.3"]
    assert destination_of(both) == Destination(tuple(both[1:]), is_public=True)
