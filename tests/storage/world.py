"""A database with a clock that tests move, and short ways to put pages into it."""

from datetime import date, datetime, time, timedelta

import pytest

from extraction.dates import read_dates
from extraction.records import Record
from seeds.lists import Seed
from storage import clock
from storage.database import open_database
from storage.feeds.rows import event_row
from storage.pages import PageCopy, store_page
from storage.queries import EventFilter, find_events

TODAY = date(2027, 4, 14)  # a Wednesday
CITY = Seed("https://city.example/events/", "みどり市", "岡山県", "みどり市")
NEXT_TOWN = Seed("https://town.example/", "あおば町", "岡山県", "あおば町")
TOURISM = Seed("https://kanko.example/", "観光協会", "岡山県")
OWN_PAGE = "https://city.example/events/1.html"


def record(name, when, as_of=TODAY, **fields):
    schedule = read_dates(when, as_of)
    assert schedule, when
    return Record(name=name, schedule=schedule, when=when, **fields)


class World:
    def __init__(self, location):
        self.location = str(location)
        self.database = open_database(location)
        self.moment = datetime.combine(TODAY, time(9))

    def now(self):
        self.moment += timedelta(microseconds=1)
        return self.moment

    def wait(self, days):
        self.moment += timedelta(days=days)

    def store(self, *records, seed=CITY, url=None, reread=lambda *_: [], **page):
        page = {"body": repr(records).encode(), "as_of": self.moment.date(), "extractor_version": 1, **page}
        return store_page(self.database, seed, PageCopy(url=url or seed.url, **page), records, reread=reread)

    def store_own_page(self, *records, url=OWN_PAGE):
        return self.store(*records, url=url, is_detail=True)

    def events(self, **wanted):
        return [event_row(event) for event in find_events(self.database, EventFilter(**wanted))]

    def days(self, **wanted):
        """Each event's days, as 5/3 or 5/3-5/5."""
        spans = [dict.fromkeys((event["start_date"], event["end_date"])) for event in self.events(**wanted)]
        return ["-".join(f"{day.month}/{day.day}" if day else "" for day in span) for span in spans]


@pytest.fixture
def world(tmp_path, monkeypatch):
    world = World(tmp_path / "events.db")
    monkeypatch.setattr(clock, "now", world.now)
    yield world
    world.database.close()
