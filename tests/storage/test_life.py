"""Lapsing, edits that only one source makes, history, and imports."""

from dataclasses import replace
from datetime import date, time

import pytest

from extraction.records import Status
from storage.changes import Changes
from storage.lapsing import count_crawl, pending_pages
from storage.merging.composing import DAYS_DISAGREE, TIMES_DISAGREE, VENUES_DISAGREE
from storage.merging.history import MERGED
from storage.merging.standing import MISSED, UNCONFIRMED
from storage.models import Event
from storage.pages import mark_page_gone, store_import
from storage.queries import find_event
from storage.sightings import ImportedRow
from tests.storage.world import CITY, OWN_PAGE, TODAY, TOURISM, record

CONCERT = record("春の音楽会", "5月3日 14:00", venue="ひばりホール")
MOVED = record("春の音楽会", "5月10日 14:00", venue="ひばりホール")
MARKET = record("朝市", "6月20日", venue="ひばり公園")
SECOND_PAGE = f"{CITY.url}?page=2"


def states(world, name="音楽会"):
    return [(event["status"], event["check"]) for event in world.events(everything=True, words=(name,))]


def end_crawls(world, *urls, times=2, is_complete=True):
    for _ in range(times):
        count_crawl(world.database, urls or [CITY.url], is_complete=is_complete)


def history(world, public_id):
    with world.database.reading() as session:
        event = session.query(Event).filter_by(public_id=public_id).one()
        return event.sequence, [(change.field, change.old, change.new) for change in event.history]


def test_misses_count_only_in_a_row(world):
    for _ in range(3):
        world.store(CONCERT, MARKET)
        world.store(MARKET)
        end_crawls(world, times=1)
    assert states(world) == [("scheduled", MISSED)]
    end_crawls(world, times=1)
    assert states(world) == [("unlisted", MISSED)]
    assert [event["name"] for event in world.events()] == ["朝市"]


def test_an_event_is_unlisted_only_when_every_source_has_lapsed(world):
    for seed in (CITY, TOURISM):
        world.store(CONCERT, MARKET, seed=seed)
    for seed, state in ((CITY, ("scheduled", None)), (TOURISM, ("unlisted", MISSED))):
        world.store(MARKET, seed=seed)
        end_crawls(world, seed.url)
        assert states(world) == [state]


def test_a_dead_own_page_lapses_but_its_listing_keeps_the_event(world):
    world.store(replace(CONCERT, url=OWN_PAGE), MARKET)
    world.store_own_page(CONCERT)
    mark_page_gone(world.database, OWN_PAGE)
    end_crawls(world, CITY.url, OWN_PAGE)
    assert states(world) == [("scheduled", None)]
    world.store(MARKET)
    end_crawls(world, CITY.url, OWN_PAGE)
    assert states(world) == [("unlisted", MISSED)]


def test_an_event_taken_down_on_its_own_day_is_not_unlisted(world):
    world.store(CONCERT, MARKET)
    world.wait(19)
    world.store(MARKET)
    end_crawls(world)
    assert states(world)[0][0] == "scheduled"


@pytest.mark.parametrize("notice", [(), (record("システムメンテナンスのお知らせ", "4月15日 9:00"),)])
def test_a_site_under_maintenance_unlists_nothing_even_where_it_answers_404(world, notice):
    world.store(CONCERT)
    world.store(MARKET, url=SECOND_PAGE)
    world.store(*notice)
    mark_page_gone(world.database, SECOND_PAGE)
    end_crawls(world, CITY.url, SECOND_PAGE, times=4)
    assert [(event["status"], event["check"]) for event in world.events()] == [
        ("scheduled", UNCONFIRMED),
        ("scheduled", MISSED),
    ]


def test_a_class_on_maintenance_is_an_event(world):
    world.store(record("自転車メンテナンス教室", "5月3日"))
    assert world.days() == ["5/3"]


def test_only_pages_with_coming_events_are_owed_a_visit(world):
    world.store(CONCERT)
    world.store(MARKET, url=SECOND_PAGE)
    world.wait(20)
    assert [page.url for page in pending_pages(world.database, CITY)] == [SECOND_PAGE]


@pytest.mark.parametrize("status", [Status.CANCELLED, Status.POSTPONED])
def test_calling_off_beats_silence_even_after_its_page_has_dropped_the_event(world, status):
    world.store(CONCERT, seed=TOURISM)
    world.store(replace(CONCERT, status=status), MARKET)
    world.store(MARKET)
    end_crawls(world)
    assert states(world) == [(status, None)]
    world.store(CONCERT, url=SECOND_PAGE)
    assert states(world) == [("scheduled", None)]


@pytest.mark.parametrize(
    ("edited", "key", "value", "warning"),
    [
        (MOVED, "start_date", date(2027, 5, 10), DAYS_DISAGREE),
        (record("春の音楽会", "5月3日 18:00", venue="ひばりホール"), "start_time", time(18), TIMES_DISAGREE),
        (replace(CONCERT, venue="つばめ会館"), "venue", "つばめ会館", VENUES_DISAGREE),
    ],
)
def test_an_event_stays_one_while_a_source_lags_behind_an_edit(world, edited, key, value, warning):
    [public_id] = world.store(CONCERT, seed=TOURISM).new
    world.store(CONCERT)
    for seed, check in ((CITY, warning), (TOURISM, None)):
        assert world.store(edited, seed=seed) == Changes(changed={public_id})
        [event] = world.events()
        assert (event[key], event["check"], len(event["sources"])) == (value, check, 2)


def test_a_postponement_ends_when_a_source_gives_the_new_day(world):
    for seed in (CITY, TOURISM):
        world.store(replace(CONCERT, status=Status.POSTPONED), seed=seed)
    world.store(MOVED)
    assert (world.days(), states(world)) == (["5/10"], [("scheduled", DAYS_DISAGREE)])


def test_a_cancelled_day_parts_a_run_that_another_source_gives_whole(world):
    whole = record("ひばり盆踊り", "7月23日～25日 18:00", venue="ひばり公園")
    world.store(whole, seed=TOURISM)
    world.store(whole)
    world.store(record("ひばり盆踊り", "7月23日～25日 18:00 ※24日は中止", venue="ひばり公園"))
    assert world.days() == ["7/23", "7/24", "7/25"]
    assert [status for status, _ in states(world, "盆踊り")] == ["scheduled", "cancelled", "scheduled"]


def test_changes_are_recorded_and_only_a_calendar_s_raise_the_sequence(world):
    world.store(MARKET)
    [public_id] = world.store(CONCERT, MARKET).new
    world.store(replace(CONCERT, status=Status.CANCELLED), MARKET)
    world.store(MARKET)
    assert history(world, public_id) == (1, [("status", "scheduled", "cancelled"), ("check", None, MISSED)])


def test_the_ids_of_events_merged_away_lead_to_the_survivor(world):
    ids = []
    for url, venue in ((OWN_PAGE, "うぐいす会館"), (SECOND_PAGE, "つばめ会館"), (CITY.url, "ひばりホール")):
        ids += world.store(replace(CONCERT, venue=venue), url=url).new
    world.store(CONCERT, url=SECOND_PAGE)
    world.store(CONCERT, url=OWN_PAGE)
    assert [find_event(world.database, each).public_id for each in ids] == [ids[0]] * 3
    assert (MERGED, ids[1], ids[0]) in history(world, ids[0])[1]


def import_rows(world, *records):
    return store_import(world.database, "/lists/events.csv", [ImportedRow(each) for each in records], TODAY)


def test_a_row_that_a_later_import_omits_is_checked_and_never_unlisted(world):
    import_rows(world, CONCERT, MARKET)
    assert len(import_rows(world, MARKET).changed) == 1
    assert import_rows(world, MARKET) == import_rows(world, MARKET) == Changes()
    assert states(world) == [("scheduled", MISSED)]


def test_an_edited_row_keeps_its_id(world):
    ids = import_rows(world, CONCERT, MARKET).new
    assert import_rows(world, MOVED, MARKET).changed < ids
    assert world.days() == ["5/10", "6/20"]


def test_another_file_at_the_same_path_overwrites_no_event(world):
    import_rows(world, CONCERT, MARKET)
    assert len(import_rows(world, MOVED, replace(MARKET, venue="つばめ公園")).new) == 2
    assert world.days() == ["5/3", "5/10", "6/20", "6/20"]


def test_an_imported_row_gives_its_area_and_its_own_source(world):
    row = ImportedRow(replace(CONCERT, url=OWN_PAGE), "岡山県", "倉敷市")
    store_import(world.database, "/lists/events.csv", [row], TODAY)
    [event] = world.events()
    assert (event["municipality_code"], event["is_area_assumed"]) == ("332020", False)
    assert [source["url"] for source in event["sources"]] == [OWN_PAGE]
