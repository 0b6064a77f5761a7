"""From a home page to the listing, in towns of thousands of pages."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.crawler.discovery.town import NAMES, WAYS, Town
from tests.crawler.running import crawl, every_event
from tests.crawler.web import Web


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    database = tmp_path_factory.mktemp("towns") / "db"
    with Web() as web:
        towns = [Town(seed, way, teasers=seed % 2 * 3) for seed, way in enumerate(WAYS)]
        servers = [web.serve({"*": town.page}) for town in towns]
        run = crawl(database, *(server.url for server in servers))
        assert run.status == 0, run.out
        return SimpleNamespace(each=list(zip(towns, servers, strict=True)), database=database)


def test_the_listing_is_reached_within_sixty_requests(towns):
    requests = [[hit.path for hit in server.hits].index(town.listing) + 1 for town, server in towns.each]
    assert min(len(town) for town, _ in towns.each) > 3000
    assert max(requests) <= 60


def test_pages_on_the_way_leave_nothing_behind(towns):
    kept = {server.url + path for town, server in towns.each for path in ("/", town.listing)}
    assert {url for (url,) in sql(towns.database, "select url from pages")} == kept
    assert {event["name"] for event in every_event(towns.database)} == set(NAMES)


def test_the_listing_is_remembered_and_sought_afresh_in_time_or_when_it_dies(tmp_path):
    town, database = Town(0, WAYS[0]), tmp_path / "db"
    with Web() as web:
        server = web.serve({"*": town.page})

        def paths_of_a_crawl():
            server.hits.clear()
            assert crawl(database, server.url).status == 0
            return server.paths

        paths_of_a_crawl()
        events = [event["id"] for event in every_event(database)]
        assert paths_of_a_crawl() == ["/", town.listing]

        sql(database, "update site_searches set searched_on = date(searched_on, '-30 days')")
        assert len(paths_of_a_crawl()) > 5

        town.move_listing()
        assert town.listing in paths_of_a_crawl()
        assert paths_of_a_crawl()[:2] == ["/", town.listing]
    assert [(event["id"], event["check"]) for event in every_event(database)] == [(each, None) for each in events]


@pytest.mark.parametrize("budget", [200, 60])
def test_a_long_search_in_vain_is_not_repeated_for_a_week(tmp_path, budget):
    town, database = Town(0, WAYS[0]), tmp_path / "db"
    with Web() as web:
        server = web.serve({"*": lambda hit: None if hit.path == town.listing else town.page(hit)})

        def requests_of_a_crawl():
            server.hits.clear()
            run = crawl(database, server.url + "/", "--max-pages", budget)
            assert "no list of events could be found" in run.out
            return len(server.paths)

        assert requests_of_a_crawl() >= 60
        assert requests_of_a_crawl() == 1
        sql(database, "update site_searches set searched_on = date(searched_on, '-7 days')")
        assert requests_of_a_crawl() >= 60


@pytest.mark.parametrize("is_known", [False, True])
def test_a_site_that_was_under_repair_is_searched_at_the_next_crawl(tmp_path, is_known):
    town, database = Town(0, WAYS[0]), tmp_path / "db"
    is_open = True
    with Web() as web:
        server = web.serve({"*": lambda hit: town.page(hit) if is_open or hit.path == "/" else None})
        for is_open in [True] * is_known + [False, True]:  # noqa: B007 (the server reads it)
            server.hits.clear()
            crawl(database, server.url)
        assert town.listing in server.paths
