"""Pages that only a browser can read, and what their scripts may reach. Every host here is this machine."""

import json
from itertools import pairwise
from types import SimpleNamespace

import pytest

from crawler.browser.on_demand import find_browser
from crawler.process import quiet_settings
from tests.crawler import pretend_internet
from tests.crawler.running import scrapy_crawl, stored_events
from tests.crawler.web import Reply, Web, card, redirect

pytestmark = pytest.mark.skipif(
    find_browser(quiet_settings()) is None, reason="needs the extra `browser`, and Chromium on PATH"
)

DELAY = 0.1
DRAW = "fetch('/' + 'rows').then(r => r.text()).then(html => document.getElementById('list').innerHTML = html);"


def shell(script):
    return f'<title>イベント情報</title><h1>イベント情報</h1><ul id="list"></ul><script>{script}</script>'


def reaching_for(private, public):
    return f"""
        const quiet = () => {{}}, other = {json.dumps(private)};
        for (const path of ['forbidden', 'away']) fetch('/' + path).catch(quiet);
        fetch(other + '/fetch').catch(quiet);
        fetch({json.dumps(public)} + '/allowed').catch(quiet);
        new Image().src = other + '/image';
        navigator.sendBeacon(other + '/beacon');
        new WebSocket(other.replace('http', 'ws') + '/socket');
        new Worker(URL.createObjectURL(new Blob([`new WebSocket("${{other.replace('http', 'ws')}}/worker")`])));
        document.body.append(Object.assign(document.createElement('iframe'), {{src: other + '/frame'}}));
        window.open(other + '/popup');
    """


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    database = tmp_path_factory.mktemp("browser") / "db"
    with Web() as web:
        private, public = web.serve({"*": "private"}), web.serve({"*": "public"})
        script = reaching_for(private.url, f"http://cdn.example:{public.port}") + DRAW
        town = web.serve(
            {
                "/": '<title>みどり町</title><a href="/1">イベント情報</a>',
                "/1": Reply(shell(script).encode("cp932"), headers={"ETag": '"1"'}),
                "/rows": card("陶芸教室") + card("陶芸まつり", 11),
                "/robots.txt": "User-agent: *\nDisallow: /forbidden",
                "/away": redirect(f"{private.url}/redirected"),
            }
        )
        seed = f"http://town.example:{town.port}/"
        settings = {**pretend_internet.SETTING, "DOWNLOAD_DELAY": DELAY, "BROWSER_SANDBOX": False}
        scrapy_crawl(database, [seed], env={"no_proxy": "*"}, **settings)
        first, hits = stored_events(database), list(town.hits)
        town.pages["/rows"] += card("書道教室", 12)
        town.hits.clear()
        scrapy_crawl(database, [seed], env={"no_proxy": "*"}, **settings)
        second = stored_events(database)
        return SimpleNamespace(first=first, second=second, hits=hits, town=town, private=private, public=public)


def test_a_drawn_page_is_read_and_read_again_though_its_shell_is_unchanged(world):
    assert set(world.first) == {"陶芸教室", "陶芸まつり"}
    assert set(world.second) == {*world.first, "書道教室"}
    assert world.second["陶芸教室"]["id"] == world.first["陶芸教室"]["id"]
    assert world.town.paths.count("/1") == 1


def test_its_requests_obey_robots_and_pacing_and_name_the_crawler(world):
    paths = [hit.path for hit in world.hits]
    assert "/away" in paths
    assert "/forbidden" not in paths
    assert all(later.arrived - earlier.answered >= DELAY for earlier, later in pairwise(world.hits))
    assert all(hit.headers["User-Agent"].startswith("moyooshi/") for hit in world.hits)


def test_it_reaches_public_hosts_and_no_private_one(world):
    assert [hit.path for hit in world.public.hits[:2]] == ["/robots.txt", "/allowed"]
    assert world.private.hits == []


def test_a_script_that_never_ends_is_given_up(tmp_path):
    with Web() as web:
        seed = web.serve({"/": shell("while (true) {}")}).url + "/"
        run = scrapy_crawl(tmp_path / "db", [seed], BROWSER_TIMEOUT=5, BROWSER_SANDBOX=False)
    assert "needs the browser" in run.line(seed)
    assert "still running after 5 seconds" in run.line(seed)
