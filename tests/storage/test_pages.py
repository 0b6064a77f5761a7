"""One site over several crawls."""

from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from extraction.reading import read_page
from extraction.records import Status
from seeds.lists import Seed
from storage.changes import Changes
from storage.merging.standing import MISSED
from storage.pages import PageCopy, confirm_page, mark_page_gone, recall_page, settle_as_of
from storage.sightings import STALE_PAGE
from tests.storage.world import CITY, OWN_PAGE, TODAY, TOURISM, record

CONCERT = record("春の音楽会", "5月3日 14:00", venue="ひばりホール")
MARKET = record("朝市", "4月18日", venue="ひばり公園")


def ids(world):
    return [event["id"] for event in world.events()]


def checks(world):
    return [event["check"] for event in world.events()]


def test_a_page_is_recalled_as_it_was_stored(world):
    assert recall_page(world.database, CITY.url) is None
    world.store(CONCERT, body=b"\xa4\xa2", etag='"1"', links=[["https://city.example/2", "next"]])
    stored = recall_page(world.database, CITY.url)
    assert (stored.body, stored.etag, stored.as_of) == (b"\xa4\xa2", '"1"', TODAY)
    assert stored.links == [["https://city.example/2", "next"]]
    assert (stored.needs_reading(1), stored.needs_reading(2)) == (False, True)


@pytest.mark.parametrize(
    ("body", "last_modified", "as_of"),
    [
        (b"new", None, TODAY),
        (b"old", None, date(2020, 1, 1)),
        (b"old", "Tue, 13 Apr 2027 00:00:00 GMT", date(2020, 1, 1)),
        (b"new", "Mon, 31 Dec 2018 15:00:00 GMT", date(2019, 1, 1)),
        (b"new", "Thu, 01 Jan 1970 00:00:00 GMT", TODAY),
        (b"new", "Fri, 01 Jan 2100 00:00:00 GMT", TODAY),
        (b"new", "yesterday", TODAY),
    ],
)
def test_as_of_day(world, body, last_modified, as_of):
    stored = PageCopy(url=CITY.url, body=b"old", as_of=date(2020, 1, 1), extractor_version=1)
    assert settle_as_of(stored, body, last_modified) == as_of


def test_crawling_again_changes_only_when_it_was_last_seen(world):
    assert len(world.store(CONCERT, MARKET, CONCERT).new) == 2
    before = ids(world)
    assert world.store(MARKET, CONCERT) == Changes()
    world.wait(2)
    assert confirm_page(world.database, CITY, CITY.url) == Changes()
    assert ids(world) == before
    assert {event["last_seen"].date() for event in world.events()} == {TODAY + timedelta(days=2)}


@pytest.mark.parametrize(
    ("edited", "key", "value"),
    [
        (record("春の音楽会", "5月10日 14:00", venue="ひばりホール"), "start_date", date(2027, 5, 10)),
        (record("春の音楽会", "5月3日 15:00", venue="ひばりホール"), "start_time", time(15)),
        (replace(CONCERT, venue="つばめ会館"), "venue", "つばめ会館"),
        (replace(CONCERT, name="【満員御礼】春の音楽会"), "name", "【満員御礼】春の音楽会"),
        (replace(CONCERT, name="春の音楽会2027"), "name", "春の音楽会2027"),
        (replace(CONCERT, status=Status.CANCELLED), "status", "cancelled"),
    ],
)
def test_an_edited_event_keeps_its_id(world, edited, key, value):
    [public_id] = world.store(CONCERT).new
    assert world.store(edited) == Changes(changed={public_id})
    [event] = world.events()
    assert (event["id"], event[key], event["check"]) == (public_id, value, None)


@pytest.mark.parametrize("own_page_first", [True, False])
def test_a_day_that_moves_on_the_listing_and_its_own_page_stays_one_event(world, own_page_first):
    for when in ("5月3日", "5月10日"):
        steps = [(world.store, record("音楽会", when, url=OWN_PAGE)), (world.store_own_page, record("音楽会", when))]
        for store, listed in reversed(steps) if own_page_first else steps:
            store(listed)
        if when == "5月3日":
            before = ids(world)
    assert (ids(world), world.days(), checks(world)) == (before, ["5/10"], [None])


def test_the_next_date_of_a_series_is_a_new_event_and_the_past_one_stays(world):
    world.store(MARKET)
    world.wait(7)
    assert len(world.store(record("朝市", "5月16日", venue="ひばり公園")).new) == 1
    assert (world.days(), checks(world)) == (["4/18", "5/16"], [None, None])


def test_dates_that_shift_between_a_listing_s_pages_keep_their_ids(world):
    days = [record("おはなし会", f"5月{day}日") for day in (1, 8, 15, 22)]
    pages = [f"{CITY.url}?p={number}" for number in range(3)]
    for url, day in zip(pages, days, strict=False):
        world.store(day, url=url)
    before = ids(world)
    for url, day in reversed(list(zip(pages, days[1:], strict=True))):
        world.store(day, url=url)
    assert (ids(world)[:3], checks(world)) == (before, [MISSED, None, None, None])


def test_a_dropped_event_is_marked_until_it_returns(world):
    world.store(CONCERT, MARKET)
    world.wait(1)
    world.store(MARKET)
    assert checks(world) == [None, MISSED]
    assert world.events()[1]["last_seen"].date() == TODAY
    assert not world.store(CONCERT, MARKET).new
    assert checks(world) == [None, None]


def test_an_event_that_another_site_still_lists_is_not_marked(world):
    world.store(CONCERT, MARKET)
    world.store(CONCERT, seed=TOURISM)
    world.store(MARKET)
    concert = world.events()[1]
    assert (concert["check"], [source["url"] for source in concert["sources"]]) == (None, [TOURISM.url])


def test_an_own_page_vouches_for_a_dropped_entry_until_it_is_gone(world):
    world.store(replace(CONCERT, url=OWN_PAGE), MARKET)
    world.store_own_page(CONCERT)
    world.store(MARKET)
    assert checks(world) == [None, None]
    mark_page_gone(world.database, OWN_PAGE)
    assert checks(world) == [None, MISSED]


def test_a_page_that_suddenly_gives_nothing_loses_and_confirms_nothing(world):
    world.store(CONCERT, MARKET)
    before = world.events()
    world.wait(1)
    assert world.store() == confirm_page(world.database, CITY, CITY.url) == Changes()
    assert world.events() == before


def test_a_page_that_is_gone_keeps_its_events_marked_and_is_read_if_it_returns(world):
    world.store(CONCERT, etag='"1"')
    mark_page_gone(world.database, CITY.url)
    assert checks(world) == [MISSED]
    assert recall_page(world.database, CITY.url).needs_reading(1)
    world.store(CONCERT)
    assert checks(world) == [None]


def test_a_better_extractor_takes_back_its_misreadings(world):
    world.store(CONCERT, record("更新日", "4月1日"), body=b"same")
    concert = ids(world)[1]
    world.store(CONCERT, body=b"same", extractor_version=2)
    assert ids(world) == [concert]


def test_a_calendar_that_begins_with_today_keeps_one_run_with_one_id(world):
    for first in (14, 18):
        world.store(*(record("刀剣展", f"2027年4月{day}日") for day in range(first, first + 7)))
        if first == 14:
            before = ids(world)
        world.wait(4)
    assert (ids(world), world.days(), checks(world)) == (before, ["4/14-4/24"], [None])


def test_a_rule_rolls_forward_and_its_past_days_stay(world):
    monthly = record("朝市", "毎月第3日曜日 8:00")
    world.store(monthly)
    assert world.days() == ["4/18", "5/16", "6/20", "7/18"]
    before = ids(world)
    assert not recall_page(world.database, CITY.url).needs_reading(1)
    world.wait(40)
    assert recall_page(world.database, CITY.url).needs_reading(1)
    assert not world.store(monthly, as_of=TODAY).changed
    assert (ids(world)[:4], world.days()[4:], set(checks(world))) == (before, ["8/15", "9/19"], {None})


def test_a_daily_rule_is_one_run_with_no_invented_end(world):
    for _ in range(2):
        world.store(record("朝市", "毎日 8:00"))
        world.wait(10)
    assert world.days() == ["4/14-"]


def test_a_changed_rule_takes_its_coming_days_with_it(world):
    world.store(record("朝市", "毎月第3日曜日"))
    world.wait(7)
    world.store(record("朝市", "毎月第1土曜日"))
    assert world.days() == ["4/18", "5/1", "6/5", "7/3", "8/7"]


def test_a_rule_on_an_old_page_is_doubted_and_on_a_forgotten_one_gives_no_coming_day(world):
    world.store(record("朝市", "毎週日曜日"), as_of=date(2019, 3, 1))
    assert world.events()
    assert not world.events(since=TODAY)
    world.store(record("朝市", "毎週日曜日"), as_of=date(2026, 1, 1), seed=TOURISM)
    assert {event["check"] for event in world.events(since=TODAY)} == {STALE_PAGE}


def test_an_open_end_lasts_while_it_is_listed_and_a_year_at_most(world):
    world.store(record("常設展", "2027年4月1日～"), record("旧常設展", "2025年4月1日～"))
    [event] = world.events(since=date(2028, 3, 1))
    assert (event["name"], event["end_date"]) == ("常設展", None)
    assert not world.events(since=date(2028, 4, 2))
    world.store(CONCERT)
    assert [event["name"] for event in world.events(since=TODAY)] == [CONCERT.name]


@pytest.mark.parametrize(("heading", "years"), [("", [2027]), ("2028年", [2027, 2028])])
def test_a_yearless_date_changes_its_year_with_a_heading_but_not_with_the_clock(world, heading, years):
    def read(_, as_of):
        return [replace(record("春まつり", f"{heading}5月3日", as_of), when="5月3日")]

    world.store(record("春まつり", "5月3日"), body=b"visitors: 1")
    world.wait(330)
    for visitors in (b"2", b"3"):
        world.wait(1)
        [misread] = read(None, world.moment.date())
        assert misread.start_date.year == 2028
        world.store(misread, body=b"visitors: " + visitors, reread=read)
    assert [event["start_date"].year for event in world.events()] == years


def test_a_visitor_counter_does_not_bring_last_year_s_events_back(world):
    names = ("春まつり", "親子工作教室", "こどもの日コンサート")
    items = "".join(f"<li><h3>{name}</h3><p>日時：5月{day}日 10:00</p></li>" for day, name in enumerate(names, 3))
    for visitors in (1, 2):
        body = f"<meta charset=utf-8><h1>イベント情報</h1><ul>{items}</ul><footer>訪問者 {visitors}人</footer>".encode()
        as_of = settle_as_of(recall_page(world.database, CITY.url), body, None)
        records = read_page(body, CITY.url, as_of).records
        world.store(
            *records, body=body, as_of=as_of, reread=lambda copy, day: read_page(copy.body, copy.url, day).records
        )
        world.wait(340)
    assert {each.start_date.year for each in records} == {2028}
    assert [event["start_date"] for event in world.events()] == [date(2027, 5, day) for day in (3, 4, 5)]


def test_a_seed_list_gives_stored_events_their_area_and_a_bare_address_takes_none_away(world):
    world.store(CONCERT, seed=Seed(CITY.url))
    assert len(confirm_page(world.database, CITY, CITY.url).changed) == 1
    world.store(CONCERT, seed=Seed(CITY.url))
    assert len(world.events(municipality="みどり")) == 1


def test_letters_that_a_database_refuses_are_left_out(world):
    world.store(record("朝\x00市\ud800", "5月3日"), body=b"")
    assert world.events()[0]["name"] == "朝市"
