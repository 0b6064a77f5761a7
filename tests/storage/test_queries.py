from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from sqlalchemy import delete, select, text, update

from storage import shortlist
from storage.errors import StorageError
from storage.keys import search_key
from storage.models import Event
from storage.queries import LONG_RUN_DAYS, EventFilter, count_events, count_unplaced, find_event, find_events
from storage.read_only import open_read_only
from tests.storage.corrections.desk import column, ids, run
from tests.storage.world import NEXT_TOWN, TODAY, record

LETTERS = "花火祭市aB1%_\"'*-(𠮷"
AREAS = [("岡山県", "岡山市北区"), ("岡山県", "倉敷市"), ("岡山県", None), ("三重県", "四日市市"), (None, None)]


def random_fields(chance):
    first = TODAY + timedelta(days=chance.randrange(-12, 12))
    count = chance.choice([1, 1, 2, LONG_RUN_DAYS, LONG_RUN_DAYS + 1, 40, 366, 367, 800])
    text = "".join(chance.choices(LETTERS, k=chance.choice([1, 4, 64, 65, 130, 399, 400, 401])))
    prefecture, municipality = chance.choice(AREAS)
    days = {"first_day": first, "last_day": first + timedelta(days=count - 1), "day_count": count}
    return days | {"search_text": search_key(text), "prefecture": prefecture, "municipality": municipality}


def plainly(events, wanted):
    since, until = wanted.since or date.min, wanted.until or date.max
    matching = [
        event
        for event in events
        if event.last_day >= since
        and event.first_day <= until
        and all(search_key(word) in event.search_text for word in wanted.words)
        and wanted.prefecture in (None, event.prefecture)
        and (event.municipality or "").startswith(wanted.municipality or "")
    ]

    def order(event):
        is_under_way = event.first_day < since and event.day_count > LONG_RUN_DAYS
        return event.last_day if is_under_way else date.min, event.first_day, event.last_day, event.name

    return [event.name for event in sorted(matching, key=order)]


def test_the_index_finds_what_a_scan_finds_through_inserts_updates_and_deletes(world):
    chance = Random(0)
    with world.database.writing() as session:
        plain = dict.fromkeys(["open_start", "open_end", "in_page_words"], False)
        plain |= {"status": "scheduled", "created_at": world.now(), "changed_at": world.now()}
        session.add_all(Event(public_id=str(n), name=str(n), **plain, **random_fields(chance)) for n in range(150))
        for id_ in range(1, 60):
            session.execute(update(Event).filter_by(id=id_).values(random_fields(chance)))
        session.execute(delete(Event).where(Event.id % 9 == 0))
    with world.database.reading() as session:
        events = session.scalars(select(Event)).all()

    found_any = 0
    for _ in range(200):
        text = chance.choice(events).search_text
        start = chance.choice([0, len(text) - 1, 62 % len(text), 63 % len(text)])
        since = chance.choice([None, date.min, TODAY, TODAY + timedelta(days=chance.randrange(-14, 20))])
        wanted = EventFilter(
            words=chance.choice([(), (text[start : start + chance.randrange(1, 5)],), ("花", "火祭")]),
            since=since,
            until=chance.choice([None, date.max, since]),
            **chance.choice([{}, {}, {"prefecture": "岡山県"}, {"municipality": "岡山"}, {"municipality": "四日市"}]),
        )
        expected = plainly(events, wanted)
        assert [event.name for event in find_events(world.database, wanted)] == expected
        assert [event.name for event in find_events(world.database, replace(wanted, offset=2, limit=3))] == expected[
            2:5
        ]
        assert count_events(world.database, wanted) == len(expected)
        found_any += bool(expected)
    assert found_any > 100

    def unplaced(*prefectures):
        return sum(not event.municipality and event.prefecture in prefectures for event in events)

    assert count_unplaced(world.database, EventFilter(prefecture="岡山県")) == unplaced(None)
    assert count_unplaced(world.database, EventFilter(municipality="倉敷")) == unplaced(None, "岡山県")
    assert count_unplaced(world.database, EventFilter(municipality="四日市")) == unplaced(None)


@pytest.mark.parametrize("longest", [0, 2, 100])
def test_a_venue_or_site_finds_the_same_however_many_events_it_has(world, monkeypatch, longest):
    monkeypatch.setattr(shortlist, "_LONGEST", longest)
    world.store(
        record("絵画展", "4月1日～5月31日", venue="ひばり ホール"),
        record("朝市", "4月13日～15日", venue="ひばり公園"),
        record("落語会", "5月2日", venue="駅前"),
    )
    world.store(record("夜市", "5月1日", venue="ひばり通り"), seed=NEXT_TOWN)
    run(world, "edit", *ids(world, words=("落語",)), "--venue", "ひばり座")
    for wanted, names in (
        ({"venue": "ひばり"}, ["朝市", "夜市", "落語会", "絵画展"]),
        ({"venue": "ひばりホール"}, ["絵画展"]),
        ({"venue": "ひばり座"}, ["落語会"]),
        ({"venue": "天文台"}, []),
        ({"venue": "ひばり", "until": TODAY}, ["朝市", "絵画展"]),
        ({"site": "あおば"}, ["夜市"]),
        ({"site": "https://CITY.example/", "venue": "ひばり", "words": ("市",)}, ["朝市"]),
    ):
        assert column(world, "name", since=TODAY, **wanted) == names
        assert count_events(world.database, EventFilter(since=TODAY, **wanted)) == len(names)


def test_an_unknown_id_finds_nothing_and_a_known_one_may_be_typed_loosely(world):
    world.store(record("朝市", "5月1日"))
    assert find_event(world.database, f" {world.events()[0]['id'].upper()} ").name == "朝市"
    assert find_event(world.database, "ev00000000") is None


def test_a_read_only_database_refuses_writes(world):
    world.store(record("朝市", "5月1日"))
    with open_read_only(world.location) as database, pytest.raises(StorageError), database.writing() as session:
        session.execute(update(Event).values(name="夜市"))
    assert world.events()[0]["name"] == "朝市"


def test_an_older_database_is_not_migrated_by_reading(world):
    with world.database.writing() as session:
        session.execute(text("UPDATE moyooshi_version SET version_num = '0000'"))
    with pytest.raises(StorageError, match="older"):
        open_read_only(world.location)
    with world.database.reading() as session:
        assert session.scalar(text("SELECT * FROM moyooshi_version")) == "0000"
