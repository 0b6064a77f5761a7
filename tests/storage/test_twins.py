"""One event that a site shows several times over."""

from datetime import date, time, timedelta

import pytest

from extraction.dates.schedule import Schedule, Session
from extraction.records import Record
from storage.sightings import SEVERAL_TIMES
from tests.storage.test_merging import merged, page
from tests.storage.world import CITY, OWN_PAGE, record


@pytest.mark.parametrize(
    ("badge", "count"), [("【二次募集】", 1), ("［要申込・先着順］", 1), ("(追加受付)", 1), ("【親子向け】", 2)]
)
def test_a_badge_makes_no_twin(world, badge, count):
    talk = {"when": "5月3日 14:00", "venue": "ひばり美術館"}
    twins = (
        record(f"{badge}ギャラリートーク", url=OWN_PAGE, **talk),
        record("ギャラリートーク", url=f"{CITY.url}2", **talk),
    )
    names = [event["name"] for event in merged(world, page(*twins))]
    assert (len(names), "ギャラリートーク" in names) == (count, True)


@pytest.mark.parametrize("dots", ["...", "…"])
@pytest.mark.parametrize(
    ("url", "teasing_page"), [(None, CITY.url), (OWN_PAGE, CITY.url), (OWN_PAGE, f"{CITY.url}top")]
)
def test_a_teaser_joins_its_event_even_if_it_came_first(world, dots, url, teasing_page):
    teaser = record(f"ひばり百貨店で「Do{dots}", "5月3日～", url=url)
    whole = record("ひばり百貨店で「Dolls展」開催", "5月3日～9日", url=url, venue="ひばり百貨店")
    world.store(teaser, url=teasing_page)
    world.store(whole, teaser)
    [event] = world.events()
    assert (event["name"], world.days(), event["check"]) == (whole.name, ["5/3-5/9"], None)


@pytest.mark.parametrize(("when", "parts"), [("5月4日～", ["春"]), ("5月3日～", ["春", "夏"])])
def test_a_teaser_of_another_day_or_of_either_of_two_events_is_kept(world, when, parts):
    wholes = [record(f"ひばり百貨店の{part}まつり", "5月3日～9日") for part in parts]
    assert len(merged(world, page(record("ひばり百貨店…", when), *wholes))) == len(parts) + 1


def bars(*spans):
    return [record("刀剣展", f"2027年{span}") for span in spans]


def test_adjoining_bars_are_one_run(world):
    september = page(*bars("9月1日～5日", "9月6日～12日", "9月13日", "9月20日～26日", "9月27日～30日"))
    merged(world, september, page(*bars("10月1日～3日"), url=f"{CITY.url}?m=10"))
    assert world.days() == ["9/1-9/13", "9/20-10/3"]


@pytest.mark.parametrize(("days", "count"), [("5月1日～8月31日", 1), ("毎日", 1), ("5月1日～3日", 3)])
def test_a_long_run_with_several_times_a_day_is_one_event(world, days, count):
    world.store(record("手作り体験", f"{days} 10:30～、12:00～、13:30～"))
    events = world.events()
    assert (len(events), events[0]["start_time"]) == (count, time(10, 30))
    assert (events[0]["check"] == SEVERAL_TIMES) == (count == 1)


def test_a_long_run_with_hours_by_weekday_is_one_event(world):
    days = [date(2027, 5, 1) + timedelta(days=number) for number in range(61)]
    sessions = tuple(Session(day, day, time(9 if day.weekday() > 4 else 10), time(17)) for day in days)
    world.store(Record(name="刀剣展", schedule=Schedule(sessions=sessions), when="5月～6月 平日10時、土日9時"))
    [event] = world.events()
    assert (world.days(), event["start_time"], event["check"]) == (["5/1-6/30"], time(9), SEVERAL_TIMES)
