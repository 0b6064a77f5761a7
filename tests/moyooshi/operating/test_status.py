"""What `status` knows before a round has ended, and of a server that asks for a long wait."""

import time

from moyooshi.operating.status import read_status
from storage.database import open_database
from storage.timing.roster import known_sites
from tests.crawler.web import Reply
from tests.simulation.prefecture import Happening

PROGRAMME = {"陶芸教室": Happening(10, "公民館"), "春の音楽祭": Happening(11, "市民会館")}


def test_a_timetable_that_never_starts_needs_a_person(prefecture):
    prefecture.site("図書館", programme=PROGRAMME)
    prefecture.add_sites()
    assert "No round has ended yet." in prefecture.command("status").stdout
    assert (prefecture.status()["needs_person"], prefecture.status()["last_round"]) == (False, None)
    prefecture.clock.go_to(4)
    assert [trouble["kind"] for trouble in prefecture.status()["troubles"]] == ["stalled"]
    prefecture.run_once()
    assert not prefecture.status()["needs_person"]


def test_a_site_shows_as_soon_as_it_is_done_and_counts_once(prefecture):
    prefecture.site("図書館", programme=PROGRAMME)
    slow, seen = prefecture.site("公民館"), []

    def answer_once_the_other_shows(_hit):
        with open_database(prefecture.database) as database:
            for _ in range(250):
                if events := read_status(database).sites[0].events:
                    break
                time.sleep(0.1)
        seen.append(events)
        return "<p>準備中</p>"

    slow.server.pages["/"] = answer_once_the_other_shows
    prefecture.add_sites()
    prefecture.run_once()
    assert seen == [2]
    with open_database(prefecture.database) as database, database.reading() as session:
        assert known_sites(session)[0].recent_counts == [2]


def test_rounds_pass_a_site_by_until_its_retry_after_is_over(prefecture):
    site = prefecture.site("図書館")
    site.server.pages["/"] = Reply(status=503, headers={"Retry-After": 60 * 3600})
    prefecture.add_sites()
    prefecture.run_once()
    site.server.hits.clear()
    prefecture.clock.go_to(2)
    prefecture.run_once()
    (shown,) = prefecture.status()["sites"]
    assert (site.server.hits, shown["note"].startswith("its last crawl failed")) == ([], True)
