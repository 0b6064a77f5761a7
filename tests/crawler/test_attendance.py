"""Which crawls count towards unlisting."""

import pytest

from crawler.attendance import Attendance
from crawler.links.leads import Kind
from crawler.report import SiteReport
from crawler.writer import Writer
from storage.pages import mark_page_gone
from tests.storage.world import CITY, record, world  # noqa: F401

GONE, STATIC = f"{CITY.url}?page=2", f"{CITY.url}static.html"


@pytest.mark.parametrize(
    ("ending", "is_seed_silent", "status"),
    [
        ({"is_finished": True}, False, "unlisted"),
        ({"is_finished": True}, True, "scheduled"),
        ({"is_finished": True, "beyond_budget": 1}, False, "scheduled"),
        ({"is_finished": True, "beyond_budget": 1, "has_read_all_lists": True}, False, "unlisted"),
        ({"is_finished": True, "failure": "the site stopped answering"}, False, "scheduled"),
        ({"is_finished": False}, False, "scheduled"),
    ],
)
def test_only_crawls_that_read_every_list_of_a_working_site_unlist(world, ending, is_seed_silent, status):  # noqa: F811
    for url, name in ((CITY.url, "朝市"), (GONE, "音楽会"), (STATIC, "写生大会")):
        world.store(record(name, "5月3日"), url=url)
    if is_seed_silent:
        world.store()
    for _ in range(2):
        attendance = Attendance(SiteReport(CITY, **ending), Writer(world.database))
        attendance.begin(CITY.url)
        mark_page_gone(world.database, GONE)
        for url, has_events in ((CITY.url, not is_seed_silent), (GONE, False), (STATIC, True)):
            attendance.note_answer(url, Kind.PAGE, has_events=has_events)
        attendance.close()
    assert [event["status"] for event in world.events(everything=True, words=("音楽会",))] == [status]


def test_the_last_lists_are_doubted_however_many_own_pages_follow_and_those_are_believed(world):  # noqa: F811
    last, own = f"{CITY.url}?page=2", [f"{CITY.url}{number}.html" for number in range(21)]
    world.store(record("朝市", "5月3日"))
    world.store(record("写生大会", "5月4日"), record("音楽会", "5月5日"), url=last)
    world.store(record("写生大会", "5月4日"), url=last)
    world.store(record("陶芸教室", "5月6日"), url=own[-1])
    for _ in range(2):
        attendance = Attendance(SiteReport(CITY, is_finished=True, beyond_budget=1), Writer(world.database))
        attendance.begin(CITY.url)
        mark_page_gone(world.database, own[-1])
        for url in (CITY.url, last):
            attendance.note_answer(url, Kind.PAGE, has_events=True)
        for url in own:
            attendance.note_answer(url, Kind.DETAIL, has_events=False)
        attendance.close()
    assert [event["name"] for event in world.events(everything=True) if event["status"] == "unlisted"] == ["陶芸教室"]
