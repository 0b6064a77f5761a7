"""Each feed, read back by a parser that shares no code with its writer."""

import csv
import io
import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import feedparser
import pytest
from icalendar import Calendar
from sqlalchemy import update

from extraction.doubts import Doubt
from extraction.records import Status
from storage.feeds import FORMATS
from storage.feeds.wording import HINT
from storage.models import Event
from storage.pages import store_import
from storage.queries import EventFilter, find_events
from storage.sightings import ImportedRow
from tests.storage.world import CITY, OWN_PAGE, TODAY, record

HOSTILE = "=1+1 <b>&amp;]]> a;b,c\\n \x1b[31m\ufffe\u202e\r\nEND:VEVENT\r\nBEGIN:VEVENT " + "𠮷野家の催し" * 30


def feed(world, name, **options):
    return b"".join(FORMATS[name].write(find_events(world.database, EventFilter()), **options))


def calendar_events(world):
    return Calendar.from_ical(feed(world, "ics")).walk("VEVENT")


def at(month, day, hour, year=2027):
    return datetime(year, month, day, hour, tzinfo=ZoneInfo("Asia/Tokyo"))


@pytest.mark.parametrize(
    ("when", "start", "end", "count"),
    [
        ("5月3日", date(2027, 5, 3), date(2027, 5, 4), None),
        ("5月30日～31日", date(2027, 5, 30), date(2027, 6, 1), None),
        ("5月3日 10時～12時", at(5, 3, 10), at(5, 3, 12), None),
        ("5月3日 10時から", at(5, 3, 10), None, None),
        ("5月3日 22時～26時", at(5, 3, 22), at(5, 4, 2), None),
        ("5月3日～5日 10時～16時", at(5, 3, 10), at(5, 3, 16), 3),
        ("5月3日～5日 22時～26時", at(5, 3, 22), at(5, 4, 2), 3),
        ("2027年12月31日23:00～2028年1月1日1:00", at(12, 31, 23), at(1, 1, 1, 2028), None),
        ("5月3日～6月30日 9時～17時", date(2027, 5, 3), date(2027, 7, 1), None),
        ("6月30日まで", date(2027, 6, 30), date(2027, 7, 1), None),
        ("5月3日から", date(2027, 5, 3), date(2027, 5, 4), None),
    ],
)
def test_a_calendar_has_the_event_s_days_and_hours(world, when, start, end, count):
    world.store(record("朝市", when))
    [event] = calendar_events(world)
    assert (event["DTSTART"].dt, event["DTEND"].dt if "DTEND" in event else None) == (start, end)
    assert dict(event.get("RRULE", {})) == ({"FREQ": ["DAILY"], "COUNT": [count]} if count else {})


def test_a_calendar_carries_its_zone(world):
    [zone] = Calendar.from_ical(feed(world, "ics")).walk("VTIMEZONE")
    assert (zone["TZID"], zone.walk("STANDARD")[0]["TZOFFSETTO"].td) == ("Asia/Tokyo", timedelta(hours=9))


def test_a_calendar_invents_no_day(world):
    world.store(record("蛍の夕べ", "6月上旬"), record("写真展", "2027年6月"), record("朝市", "5月3日（予定）"))
    assert [(event["SUMMARY"], event["STATUS"]) for event in calendar_events(world)] == [("朝市", "TENTATIVE")]


def test_a_moved_then_cancelled_event_keeps_its_uid_while_its_sequence_rises(world):
    versions = []
    for when, status in [("5月3日", Status.SCHEDULED)] * 2 + [
        ("5月4日", Status.SCHEDULED),
        ("5月4日", Status.CANCELLED),
    ]:
        world.store_own_page(record("朝市", when, status=status))
        world.wait(1)
        versions += calendar_events(world)
    assert len({event["UID"] for event in versions}) == 1
    assert [event["SEQUENCE"] for event in versions] == [0, 0, 1, 2]
    assert (versions[-1]["STATUS"], versions[-1]["SUMMARY"]) == ("CANCELLED", "【中止】朝市")


def test_a_site_s_text_stays_text(world):
    world.store(record(HOSTILE, "5月3日", venue=HOSTILE, notes=HOSTILE, url="javascript:alert(1)"))
    name = "=1+1 <b>&amp;]]> a;b,c\\n [31m END:VEVENT BEGIN:VEVENT " + "𠮷野家の催し" * 30
    [event] = calendar_events(world)
    assert (event["SUMMARY"], event["LOCATION"], event["URL"]) == (name, name, CITY.url)
    assert max(len(line.decode().encode()) for line in feed(world, "ics", title=HOSTILE).split(b"\r\n")) == 75

    atom = feedparser.parse(feed(world, "atom", title=HOSTILE, link="javascript:alert(1)"))
    [entry] = atom.entries
    assert (atom.bozo, atom.feed.title, atom.feed.get("links")) == (False, name, None)
    assert (entry.title, entry.title_detail.type) == (f"{name} 2027年5月3日(月)", "text/plain")
    assert [link.href for link in entry.links] == [CITY.url]

    [line] = feed(world, "jsonl").decode().splitlines()
    assert (json.loads(line)["name"], "\x1b" in line) == (HOSTILE, False)
    [row] = csv.DictReader(io.StringIO(feed(world, "opendata").decode()))
    assert row["イベント名"].startswith("'=1+1")


def test_an_atom_entry_keeps_its_id_and_tells_when_it_changed(world):
    entries = []
    for when in ("5月3日", "5月4日"):
        world.store_own_page(record("朝市", when))
        entries += feedparser.parse(feed(world, "atom")).entries
        world.wait(1)
    assert entries[0].id == entries[1].id
    assert [entry.updated for entry in entries] == ["2027-04-14T09:00:00+09:00", "2027-04-15T09:00:00+09:00"]


def test_the_standard_list_has_79_columns_and_no_day_for_a_vague_one(world):
    world.store(record("朝市", "5月3日～5日 9時～12時", fee="500円", url=OWN_PAGE), record("蛍の夕べ", "6月上旬"))
    market, fireflies = csv.DictReader(io.StringIO(feed(world, "opendata").decode("utf-8-sig")))
    timing = ("開始日", "終了日", "開始時間", "終了時間", "開始日時特記事項")
    assert (len(market), market["料金(詳細)"], market["URL"]) == (79, "500円", OWN_PAGE)
    assert [market[header] for header in timing] == ["2027-05-03", "2027-05-05", "09:00", "12:00", ""]
    assert [fireflies[header] for header in timing] == ["", "", "", "", "「6月上旬」"]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("path", ["/home/secret/list.csv", r"C:\Users\secret\list.csv"])
def test_no_feed_tells_where_an_imported_file_lies(world, name, path):
    store_import(world.database, path, [ImportedRow(record("朝市", "5月3日"))], TODAY)
    text = feed(world, name).decode()
    assert "朝市" in text
    assert "secret" not in text


@pytest.mark.parametrize("name", FORMATS)
def test_a_feed_is_written_before_its_later_events_are_fetched(world, name):
    world.store(record("朝市", "5月3日"), record("夜市", "5月9日"))
    events = find_events(world.database, EventFilter())
    next(piece for piece in FORMATS[name].write(events) if "朝市" in piece.decode())
    assert [event.name for event in events] == ["夜市"]


def test_an_imported_address_is_published_as_its_site_unless_the_row_has_a_page(world):
    rows = [ImportedRow(record("朝市", "5月3日")), ImportedRow(record("夜市", "5月9日", url=OWN_PAGE))]
    store_import(world.database, "https://calendar.example/secret/a.ics?key=secret", rows, TODAY)
    assert [event["sources"][0]["url"] for event in world.events()] == ["https://calendar.example/", OWN_PAGE]
    assert not any(b"secret" in feed(world, name).replace(b"\r\n ", b"") for name in FORMATS)


@pytest.mark.parametrize("name", ["opendata", "ics", "atom"])
def test_a_public_feed_has_neither_the_editor_s_notes_nor_a_link_s_password(world, name):
    world.store(record("朝市", "5月3日", url="https://me:secret@city.example/1.html"))
    with world.database.writing() as session:
        session.execute(update(Event).values(check=f"secret: 担当者に電話／{Doubt.UNREAD_EXCEPTION}"))
    text = feed(world, name).decode().replace("\r\n ", "")
    assert f"{HINT}／{Doubt.UNREAD_EXCEPTION}" in text
    assert "secret" not in text


@pytest.mark.parametrize("url", ["https://me:secret@city.example/1.html", "ftp://me:a@secret@city.example"])
def test_no_feed_gives_the_password_of_an_event_s_own_link(world, url):
    world.store(record("朝市", "5月3日", url=url), record("夜市", "5月4日", url=f"{OWN_PAGE}?by=a@b.example"))
    assert not any(b"secret" in feed(world, name).replace(b"\r\n ", b"") for name in FORMATS)
    assert [event["url"] for event in world.events()] == [None, f"{OWN_PAGE}?by=a@b.example"]
