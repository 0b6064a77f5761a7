"""A listing and an event's own page that fall out of step."""

from datetime import time

import pytest

from storage.changes import Changes
from storage.merging.composing import DAYS_DISAGREE
from storage.merging.standing import MISSED
from storage.pages import mark_page_gone
from tests.storage.world import CITY, OWN_PAGE, record


def list_on(world, *days, **where):
    return world.store(*(record("親子料理教室", f"2027年{day}", url=OWN_PAGE) for day in days), **where)


def announce(world, day):
    return world.store_own_page(record("親子料理教室", f"2027年{day} 10:00", venue="ひばり公民館", fee="500円"))


def state(world):
    return [(day, event["check"]) for day, event in zip(world.days(), world.events(), strict=True)]


@pytest.fixture
def public_id(world):
    [public_id] = list_on(world, "5月16日").new
    announce(world, "5月16日")
    world.wait(1)
    return public_id


@pytest.mark.parametrize("lag", [1, 32])
@pytest.mark.parametrize("day", [9, 30])
def test_a_day_moved_on_the_own_page_is_checked_until_the_list_follows(world, public_id, day, lag):
    assert announce(world, f"5月{day}日") == Changes(changed={public_id})
    assert state(world) == [(f"5/{day}", DAYS_DISAGREE)]
    world.wait(lag)
    assert list_on(world, "5月16日") == Changes()
    assert list_on(world, f"5月{day}日") == Changes(changed={public_id})
    assert state(world) == [(f"5/{day}", None)]


def test_a_day_moved_on_the_list_is_checked_until_the_own_page_follows(world, public_id):
    list_on(world, "5月30日")
    assert state(world) == [("5/16", DAYS_DISAGREE)]
    assert announce(world, "5月30日") == Changes(changed={public_id})
    assert state(world) == [("5/30", None)]


@pytest.mark.parametrize(
    ("listed", "announced", "expected"),
    [
        ("5月16日", "5月30日", [("5/30", DAYS_DISAGREE)]),
        ("5月30日", "5月16日", [("5/16", None), ("5/30", None)]),
        ("4月10日", "5月16日", [("4/10", None), ("5/16", None)]),
    ],
)
def test_days_that_differ_at_first_sight_are_one_event_unless_a_series_explains_them(
    world, listed, announced, expected
):
    list_on(world, listed)
    announce(world, announced)
    assert state(world) == expected


@pytest.mark.parametrize("second_page", [CITY.url, f"{CITY.url}?m=6"])
def test_a_series_with_one_link_does_not_collapse(world, public_id, second_page):
    list_on(world, *["5月16日"] * (second_page == CITY.url), "6月13日", url=second_page)
    announce(world, "6月13日")
    assert state(world) == [("5/16", None), ("6/13", None)]


def test_a_past_day_stays_when_the_own_page_shows_the_next(world, public_id):
    world.wait(33)
    announce(world, "5月30日")
    assert (state(world), world.events()[0]["id"]) == ([("5/16", None), ("5/30", None)], public_id)


def test_a_dead_own_page_changes_nothing_until_the_list_drops_the_event(world, public_id):
    before = world.events()
    assert (mark_page_gone(world.database, OWN_PAGE), world.events()) == (Changes(), before)
    world.store(record("朝市", "6月1日"))
    assert state(world)[0] == ("5/16", MISSED)


@pytest.mark.parametrize(("edit", "day", "hour"), [("5月30日", "5/30", 10), ("5月16日 14:00", "5/16", 14)])
def test_a_dead_own_page_gives_way_to_an_edited_list(world, public_id, edit, day, hour):
    mark_page_gone(world.database, OWN_PAGE)
    list_on(world, edit)
    [event] = world.events()
    assert (state(world), event["id"], event["start_time"], event["fee"]) == (
        [(day, None)],
        public_id,
        time(hour),
        "500円",
    )


@pytest.mark.parametrize(
    ("html", "status"),
    [
        ("<p>中止になりました</p>", "cancelled"),
        ("<h1>【中止】親子料理教室</h1>" + "<p>ご了承ください。</p>" * 5, "cancelled"),
        ("<h1>親子料理教室</h1><p>本イベントは、講師の都合により中止します。</p>", "cancelled"),
        ("<h1>親子料理教室</h1><p>親子料理教室は延期します。</p>", "postponed"),
        ("<h1>親子料理教室</h1><p>雨天の場合は中止します。</p>", "scheduled"),
        ("<h1>親子料理教室</h1><p>託児は中止します。</p>", "scheduled"),
        ("<h1>親子料理教室</h1><p>昨年は中止になりました。</p>", "scheduled"),
        ("<h1>親子料理教室</h1><p><a href='2.html'>【中止】花火大会</a></p>", "scheduled"),
        ("<h1>お知らせ</h1><p>【中止】花火大会</p>" + "<p>ご了承ください。</p>" * 5, "scheduled"),
        ("<p>このページの公開を中止しました</p>", "scheduled"),
    ],
)
def test_an_own_page_cut_down_to_a_notice_speaks_until_it_gives_the_day_again(world, public_id, html, status):
    world.store(url=OWN_PAGE, body=f"<meta charset=utf-8>{html}".encode())
    list_on(world, "5月16日")
    assert [(event["id"], event["status"]) for event in world.events()] == [(public_id, status)]
    announce(world, "5月16日")
    assert [event["status"] for event in world.events()] == ["scheduled"]
