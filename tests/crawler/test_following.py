"""One crawl of many sites, each with its own way of going on."""

from types import SimpleNamespace

import pytest

from crawler.links.url_dates import add_months
from storage.clock import today
from tests.crawler.running import crawl, stored_events
from tests.crawler.web import Reply, Web, card, detail, events, linking_to, listing, redirect

BUDGET = 12


def month_path(ahead):
    month = add_months(today(), ahead)
    return f"/cal.cgi?year={month.year}&month={month.month}"


def month_page(ahead):
    links = {
        "前の月": month_path(ahead - 1),
        "次の月": month_path(ahead + 1),
        "15": f"{month_path(ahead)}&day=15",
        "講座・教室": f"{month_path(ahead)}&category=2",
    }
    topic = {0: "合唱", 1: "落語", 3: "手品"}.get(ahead)
    return events(topic, 31 * ahead, links) if topic else listing(links=links)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with Web() as web:
        other = web.serve({"*": events("他所")})
        paged = web.serve(
            {
                "/event/": listing(
                    card("陶芸教室", 10, "1.html", is_whole=False),
                    card("書道教室", 11, "2.html"),
                    card("絵画教室", 12, "3.pdf", is_whole=False),
                    card("写真教室", 13, f"{other.url}/4.html", is_whole=False),
                    links={"2": "index.p2.html", "次へ": "index.p2.html", "市長の部屋": "/mayor.html"},
                ),
                "/event/index.p2.html": events("料理", links={"1": "index.html", "前へ": "./"}),
                "/event/1.html": detail("陶芸教室") + '<a href="9.html">次へ</a>',
            }
        )
        home = web.serve({"/new/": events("茶道", links={"次へ": "?page=2"}), "/new/?page=2": events("華道")})
        flaky = iter([Reply(status=503), detail("第1回 陶芸教室", 11)])
        servers = {
            "/event/": paged,
            month_path(0): web.serve({month_path(ahead): month_page(ahead) for ahead in range(-3, 30)}),
            "/same": web.serve(
                {"*": lambda hit: events("剣道", links={"次へ": f"/same?page={len(hit.path)}{'0' * len(hit.path)}"})}
            ),
            "/moved": web.serve({"/moved": redirect(f"{home.url}/new/")}),
            "/notice": web.serve({"/notice": '<meta http-equiv="refresh" content="5;URL=b">', "/b": events("弓道")}),
            "/reloads": web.serve({"/reloads": '<meta http-equiv="refresh" content="9;URL=reloads">' + events("柔道")}),
            "/euc": web.serve({"/euc": events("郷土の歴史").encode("euc_jp")}),
            "/dead": web.serve(
                {
                    "/dead": linking_to(["/404", "/500", "/away", "/download", "/top"]),
                    "/500": Reply(status=500),
                    "/away": redirect(f"{other.url}/"),
                    "/download": Reply(b"%PDF" * 99999, headers={"Content-Type": "application/pdf"}),
                    "/top": redirect("/dead"),
                }
            ),
            "/retried": web.serve(
                {"/retried": linking_to(["/a"]), "/a": redirect("/b"), "/b": lambda hit: next(flaky)}
            ),
            "/big": web.serve({"/big": linking_to(f"/d{n}" for n in range(20)), "*": "<p>準備中"}),
        }
        database = tmp_path_factory.mktemp("following") / "db"
        run = crawl(database, "--max-pages", BUDGET, *(server.url + path for path, server in servers.items()))
        yield SimpleNamespace(
            run=run,
            other=other,
            home=home,
            paths={path: server.paths for path, server in servers.items()},
            lines={path: run.line(server.url + path) for path, server in servers.items()},
            events=stored_events(database),
        )


def test_further_pages_come_first_and_then_only_the_details_that_are_needed(world):
    assert world.paths["/event/"] == ["/event/", "/event/index.p2.html", "/event/1.html"]
    assert world.lines["/event/"] == "3 pages, 6 events new, 0 changed"
    assert (world.events["陶芸教室"]["start_time"], world.events["陶芸教室"]["venue"]) == ("10:00", "市民体育館")


def test_a_calendar_is_followed_past_an_empty_month_and_left_after_three(world):
    assert world.paths[month_path(0)] == [month_path(ahead) for ahead in range(7)]
    assert "手品教室" in world.events


def test_pages_that_repeat_for_ever_are_left(world):
    assert len(world.paths["/same"]) == 4


def test_a_seed_may_lead_to_the_sites_new_home(world):
    assert world.lines["/moved"] == f"2 pages, 4 events new, 0 changed; it has moved to {world.home.url}/new/"
    assert world.paths["/notice"] == ["/notice", "/b"]
    assert world.paths["/reloads"] == ["/reloads"]


def test_a_redirected_page_that_fails_once_is_tried_again(world):
    assert world.paths["/retried"] == ["/retried", "/a", "/b", "/b"]
    assert world.lines["/retried"].startswith("2 pages")


def test_no_link_or_redirect_leaves_the_site(world):
    assert world.other.hits == []


def test_undeclared_euc_jp_is_read(world):
    assert "郷土の歴史教室" in world.events


def test_dead_links_are_told_of_but_are_no_failure(world):
    assert world.run.status == 0
    assert world.lines["/dead"].startswith("1 page, 5 events new, 0 changed; 4 links skipped")
    assert world.paths["/dead"].count("/dead") == 1


def test_a_site_cut_short_says_so(world):
    assert len(world.paths["/big"]) == BUDGET
    assert world.lines["/big"].endswith("cut short by the page budget, with 9 pages still waiting")
    assert world.run.err == "To go further into a site that was cut short, raise --max-pages.\n"
