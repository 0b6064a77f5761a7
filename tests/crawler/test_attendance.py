"""Which crawls count towards unlisting."""

import pytest

from crawler.attendance import Attendance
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
            attendance.note_answer(url, has_events=has_events)
        attendance.close()
    assert [event["status"] for event in world.events(everything=True, words=("音楽会",))] == [status]
