from tests.crawler.running import python
from tests.crawler.web import Reply, Web, redirect

FETCH = """
import sys
from crawler.fetch import fetch_page
from extraction.errors import MoyooshiError
try:
    page = fetch_page(sys.argv[1])
    print(page.url, page.body, page.content_type, page.last_modified)
except MoyooshiError as error:
    print(error)
"""


def test_a_page_comes_with_its_last_address_and_its_day_in_japan(tmp_path):
    (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = someone.elses.settings\n")
    page = Reply(b"\xba\xd7", headers={"Last-Modified": "Tue, 30 Apr 2024 16:00:00 GMT"})
    with Web() as web:
        server = web.serve({"/old": redirect("/new"), "/new": page})
        run = python("-c", FETCH, f"{server.url}/old", cwd=tmp_path)
    assert (run.out, run.err) == (f"{server.url}/new b'\\xba\\xd7' text/html 2024-05-01\n", "")


def test_robots_txt_holds_for_one_page_too():
    with Web() as web:
        server = web.serve({"/robots.txt": "User-agent: *\nDisallow: /", "/": "<p>"})
        run = python("-c", FETCH, f"{server.url}/")
    assert run.out == f"{server.url}/ cannot be fetched: the site's robots.txt forbids it\n"
    assert server.paths == []


def test_a_local_file_is_no_address(tmp_path):
    (tmp_path / "page.html").write_text("<p>")
    assert "must begin with http" in python("-c", FETCH, (tmp_path / "page.html").as_uri()).out
