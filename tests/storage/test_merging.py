from datetime import time
from itertools import permutations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete

from extraction.doubts import Doubt
from extraction.records import Status
from seeds.lists import Seed
from storage.changes import Changes
from storage.merging.composing import DAYS_DISAGREE
from storage.models import Base
from tests.storage.world import CITY, NEXT_TOWN, OWN_PAGE, TOURISM, record

BARE = Seed("https://bare.example/")


def page(*records, **where):
    return records, where


def own_page(*records, url=OWN_PAGE):
    return page(*records, url=url, is_detail=True)


def calendar(name, month, days, **fields):
    return [record(name, f"2027年{month}月{day}日", **fields) for day in days]


def outcome(world, pages):
    with world.database.writing() as session:
        for table in reversed(Base.metadata.sorted_tables):
            session.execute(delete(table))
    changes = Changes()
    for records, where in pages:
        changes.add(world.store(*records, **where))
    events = world.events()
    assert changes.new == {event["id"] for event in events}
    for records, where in pages:
        assert world.store(*records, **where) == Changes()
    return sorted(
        ({**event, "id": None, "last_seen": None, "changed_at": None, "sequence": None} for event in events), key=repr
    )


def merged(world, *pages):
    """The events, which must be the same in whatever order the pages come."""
    first, *others = (outcome(world, order) for order in permutations(pages))
    assert all(other == first for other in others)
    return world.events()


def test_the_same_event_on_two_sites_is_one_with_both_sources(world):
    [event] = merged(
        world,
        page(record("ＪＡＺＺ　ナイト！", "5月3日 18:00", venue="みどり市民会館")),
        page(record("Jazzナイト", "5月3日 18時～20時", venue="みどり 市民会館 大ホール", fee="500円"), seed=TOURISM),
    )
    assert [source["url"] for source in event["sources"]] == [CITY.url, TOURISM.url]
    assert (event["fee"], event["end_time"], event["municipality"]) == ("500円", time(20), "みどり市")


@pytest.mark.parametrize(
    ("name", "venue", "other_site", "count"),
    [
        ("夏祭り", None, TOURISM, 2),
        ("おはなし会", "会議室", TOURISM, 2),
        ("おはなし会", "2階 第1会議室", BARE, 2),
        ("おはなし会", "中央図書館", NEXT_TOWN, 2),
        ("はじめてのスマホ教室", "中央公民館", NEXT_TOWN, 2),
        ("夏祭り", "さくら公園", NEXT_TOWN, 2),
        ("おはなし会", "中央図書館", TOURISM, 1),
        ("夏祭り", "みどり市運動公園", NEXT_TOWN, 1),
        ("第37回ひばり川花火大会", "ひばり川河川敷", NEXT_TOWN, 1),
    ],
)
def test_a_place_must_say_where(world, name, venue, other_site, count):
    listed = record(name, "5月3日 10:00", venue=venue)
    assert len(merged(world, page(listed), page(listed, seed=other_site))) == count


@pytest.mark.parametrize(
    "other",
    [
        record("おはなし会", "5月3日 14:00", venue="ひばり図書館"),
        record("おはなし会", "5月3日 10:00", venue="つばめ図書館"),
        record("おはなし会", "5月10日 10:00", venue="ひばり図書館"),
        record("英語のおはなし会", "5月3日 10:00", venue="ひばり図書館"),
    ],
)
def test_another_time_place_day_or_name_is_another_event(world, other):
    one = record("おはなし会", "5月3日 10:00", venue="ひばり図書館")
    assert len(merged(world, page(one), page(other, url=f"{CITY.url}?p=2"))) == 2


def test_an_event_with_no_venue_on_two_pages_of_one_site_is_one(world):
    listed = record("夏祭り", "5月3日")
    [event] = merged(world, page(listed), page(listed, url=f"{CITY.url}?p=2"))
    assert event["venue"] is None


def test_one_name_with_two_pages_of_its_own_is_two_events(world):
    entries = [record("おはなし会", "5月3日", url=f"{CITY.url}{branch}") for branch in ("north", "south")]
    assert len(merged(world, page(*entries))) == 2


def test_an_entry_meets_its_own_page_behind_a_redirect(world):
    entry = record("おはなし会", "5月3日", url=f"{CITY.url}go?id=1")
    [event] = merged(world, page(entry), own_page(record("おはなし会", "5月3日 10:00", venue="ひばり図書館")))
    assert event["url"] == OWN_PAGE


def test_a_vague_record_does_not_chain_two_events(world):
    events = merged(
        world,
        page(record("おはなし会", "5月3日", venue="ひばり図書館"), url=f"{CITY.url}a"),
        page(record("おはなし会", "5月3日", venue="つばめ図書館"), url=f"{CITY.url}b"),
        page(record("おはなし会", "5月3日")),
    )
    assert {"ひばり図書館", "つばめ図書館"} <= {event["venue"] for event in events}


def test_an_entry_and_its_own_page_are_one_event_with_the_better_fields(world):
    [event] = merged(
        world,
        page(record("春の音楽会", "5月3日", url=OWN_PAGE, notes="親子向け")),
        own_page(record("第5回 春の音楽会を開きます", "5月3日 14:00～16:00", venue="ひばりホール", fee="無料")),
        page(record("春の音楽会", "5月3日 14:00", venue="ひばりホール"), seed=TOURISM),
    )
    assert (event["name"], event["start_time"]) == ("第5回 春の音楽会を開きます", time(14))
    assert (event["venue"], event["fee"], event["notes"], event["url"]) == (
        "ひばりホール",
        "無料",
        "親子向け",
        OWN_PAGE,
    )
    assert [source["url"] for source in event["sources"]] == [OWN_PAGE, CITY.url, TOURISM.url]


def test_an_own_page_with_an_unrelated_heading_does_not_rename_the_event(world):
    entry = record("春の音楽会", "5月3日", url="http://city.example/events/1/")
    detail = own_page(record("イベント詳細", "5月3日 14:00"), url="https://city.example/events/1/index.html")
    [event] = merged(world, page(entry), detail)
    assert (event["name"], event["start_time"]) == ("春の音楽会", time(14))


@pytest.mark.parametrize("status", list(Status))
def test_one_entry_stands_for_every_session_of_its_own_page(world, status):
    events = merged(
        world,
        page(record("人形劇", "5月3日", url=OWN_PAGE, status=status)),
        own_page(record("人形劇", "5月3日 10時の回、14時の回")),
    )
    assert [(event["start_time"], event["status"], len(event["sources"])) for event in events] == [
        (time(10), status, 2),
        (time(14), status, 2),
    ]


def test_a_listed_range_gives_way_to_days_with_their_own_times(world):
    entry = record("陶器市", "5月3日～4日", url=OWN_PAGE)
    merged(world, page(entry), own_page(record("陶器市", "5月3日 10:00～17:00、5月4日 9:00～15:00")))
    assert world.days() == ["5/3", "5/4"]


def test_sessions_that_only_the_listing_names_are_kept(world):
    entry = record("人形劇", "5月3日 10時の回、14時の回", url=OWN_PAGE)
    events = merged(world, page(entry), own_page(record("人形劇", "5月3日", fee="無料")))
    assert [(event["start_time"], event["fee"]) for event in events] == [(time(10), "無料"), (time(14), "無料")]


def test_two_events_that_link_to_one_page_stay_two(world):
    entries = [record(f"夏まつり {part}", "5月3日", url=OWN_PAGE) for part in ("花火大会", "盆踊り")]
    assert len(merged(world, page(*entries), own_page(record("夏まつり", "5月3日")))) == 2


def test_a_talk_is_not_swallowed_by_the_exhibition_that_it_links_to(world):
    talk = record("刀剣展 ギャラリートーク", "5月9日 14:00", url=OWN_PAGE)
    events = merged(world, page(talk), own_page(record("刀剣展", "5月1日～30日")))
    assert [(event["name"], event["start_time"]) for event in events] == [("刀剣展", None), (talk.name, time(14))]


def test_a_listing_that_claims_more_days_than_the_own_page_sets_check(world):
    [event] = merged(world, page(record("陶器市", "5月3日～5日", url=OWN_PAGE)), own_page(record("陶器市", "5月3日")))
    assert (world.days(), event["check"]) == (["5/3"], DAYS_DISAGREE)


def test_an_exact_day_replaces_a_vague_one(world):
    [event] = merged(world, page(record("蛍の夕べ", "6月上旬", url=OWN_PAGE)), own_page(record("蛍の夕べ", "6月5日")))
    assert (world.days(), event["check"]) == (["6/5"], None)


@pytest.mark.parametrize("url", [OWN_PAGE, None])
def test_a_calendar_s_days_are_one_run_across_months(world, url):
    may, june = calendar("刀剣展", 5, range(20, 32), url=url), calendar("刀剣展", 6, range(1, 11), url=url)
    merged(world, page(*may), page(*june, url=f"{CITY.url}?m=6"))
    assert world.days() == ["5/20-6/10"]


def test_closing_days_part_a_calendar_s_run_until_its_own_page_gives_the_range(world):
    days = page(*calendar("刀剣展", 5, [1, 2, 4, 5, 6, 7, 8, 9, 11], url=OWN_PAGE))
    merged(world, days)
    assert world.days() == ["5/1-5/2", "5/4-5/9", "5/11"]
    [event] = merged(world, days, own_page(record("特別展 刀剣展", "4月20日～6月10日 9:00～17:00")))
    assert (world.days(), event["check"]) == (["4/20-6/10"], None)


def test_a_range_that_the_calendar_shows_only_weekly_sets_check(world):
    weekly = page(*calendar("歴史講座", 5, [1, 8, 15], url=OWN_PAGE))
    [event] = merged(world, weekly, own_page(record("歴史講座", "5月1日～15日")))
    assert event["check"] == Doubt.UNREAD_EXCEPTION


def test_one_source_s_cancellation_beats_another_s_silence(world):
    listed = {"when": "5月3日 10:00", "venue": "ひばり公園"}
    cancelled = record("【中止】春まつり", status=Status.CANCELLED, **listed)
    [event] = merged(world, page(record("春まつり", **listed)), page(cancelled, seed=TOURISM))
    assert event["status"] == "cancelled"


def test_one_cancelled_day_does_not_cancel_a_run(world):
    days = calendar("刀剣展", 5, [1, 2, 4], url=OWN_PAGE) + calendar(
        "刀剣展", 5, [3], url=OWN_PAGE, status=Status.CANCELLED
    )
    events = merged(world, page(*days), own_page(record("刀剣展", "5月1日～30日")))
    assert [event["status"] for event in events] == ["scheduled", "cancelled"]
    assert world.days() == ["5/1-5/30", "5/3"]


records = st.builds(
    lambda name, days, at, **fields: record(name, f"{days} {at}", **fields),
    name=st.sampled_from(["おはなし会", "春のおはなし会"]),
    days=st.sampled_from(["5月3日", "5月4日", "5月5日", "5月3日～5日", "5月上旬", "5月3日～"]),
    at=st.sampled_from(["", "10:00", "14:00"]),
    venue=st.sampled_from([None, "会議室", "ひばり図書館", "ひばり図書館 2階", "つばめ図書館"]),
    url=st.sampled_from([None, OWN_PAGE, f"{CITY.url}?p=2"]),
    status=st.sampled_from([Status.SCHEDULED, Status.SCHEDULED, Status.CANCELLED]),
)
PLACES = [{}, {"url": f"{CITY.url}?p=2"}, {"seed": TOURISM}, {"seed": NEXT_TOWN}, {"url": OWN_PAGE, "is_detail": True}]


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(records, max_size=4), min_size=5, max_size=5), st.permutations(range(5)))
def test_events_do_not_depend_on_the_order_of_pages(world, contents, order):
    pages = list(zip(contents, PLACES, strict=True))
    assert outcome(world, pages) == outcome(world, [pages[number] for number in order])
