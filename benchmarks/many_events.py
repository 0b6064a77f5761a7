"""Fills a SQLite database in bulk, as if many towns had been crawled for three years.

Each town has a listing a month, so a larger database has more towns, not busier ones. As in real lists, many names
are the same everywhere, some entries are notices, and some are long runs.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import select, text

from extraction.dates import read_dates
from extraction.records import Record
from seeds.lists import Seed
from seeds.municipalities import Government, governments
from storage import clock
from storage.database import Database, open_database
from storage.keys import name_key, search_key, url_key, venue_key
from storage.kinds import kind_of
from storage.merging.filing import file_sightings
from storage.merging.profiles import profiles_of
from storage.models import Sighting
from storage.pages import PageCopy, store_page

MONTHS = range(-30, 6)
EVENTS_ON_A_PAGE = 16
RARE_WORD = "流鏑馬"

_EVERYWHERE = "おはなし会 夏祭り 朝市 花火大会 健康体操教室 フリーマーケット 市民文化祭 休館日 無料法律相談".split()  # noqa: SIM905
_FOR_WHOM = "親子で はじめての 大人の シニア こども 春の 秋の 週末 やさしい みんなの 夜の ふるさと".split()  # noqa: SIM905
_TOPICS = """
    陶芸 ヨガ 野鳥 星空 そば打ち 絵本 ジャズ 落語 写真 俳句 防災 スマホ 歴史 水彩画 手話 囲碁 和太鼓 パン作り
    ピアノ 将棋 茶道 英会話 昆虫 城下町 合唱 折り紙 古文書 盆栽 人形劇 卓球 草木染め プログラミング
    """.split()  # noqa: SIM905
_FORMS = "教室 講座 体験会 のつどい 入門 フェスタ 発表会 ワークショップ 展 まつり".split()  # noqa: SIM905
_VENUES = "中央公民館 図書館 文化ホール 総合体育館 駅前広場 郷土資料館 児童館 保健センター".split()  # noqa: SIM905
_NOTES = (None, None, "どなたでも参加できます。", "動きやすい服装でお越しください。", "道具は会場で用意します。")
_DAY_COUNTS = {1: 84, 2: 6, 5: 4, 30: 4, 90: 1.5, 365: 0.5}

_Row = dict[str, Any]
_name_key, _venue_key, _search_key, _kind_of = cache(name_key), cache(venue_key), cache(search_key), cache(kind_of)


class Entry(NamedTuple):
    name: str
    first: date
    last: date
    start: time
    venue: str
    notes: str | None


def towns(events: int) -> list[Government]:
    """The smaller database's towns are the first of the larger's."""
    everywhere = [government for government in governments() if government.municipality]
    Random(0).shuffle(everywhere)
    needed = -(-events // (len(MONTHS) * EVENTS_ON_A_PAGE))
    return [everywhere[number % len(everywhere)] for number in range(needed)]


def seed_of(number: int, town: Government) -> Seed:
    return Seed(f"https://town{number}.example/", town.municipality, town.prefecture, town.municipality)


def entries(chance: Random, town: Government, month: int) -> Iterator[Entry]:
    for length in chance.choices(list(_DAY_COUNTS), list(_DAY_COUNTS.values()), k=EVENTS_ON_A_PAGE):
        draw = chance.random()
        if draw < 0.3:
            name = chance.choice(_EVERYWHERE)
        else:
            topic = RARE_WORD if draw > 0.9999 else chance.choice(_TOPICS)
            name = chance.choice(_FOR_WHOM) + topic + chance.choice(_FORMS)
        first = clock.today() + timedelta(days=month * 30 + chance.randrange(30))
        start, venue = time(chance.randrange(9, 20)), town.municipality + chance.choice(_VENUES)
        yield Entry(name, first, first + timedelta(days=length - 1), start, venue, chance.choice(_NOTES))


def store_listing(database: Database, seed: Seed, address: str, listed: list[Entry]) -> None:
    """The ordinary way, as a crawl does."""
    records = []
    for entry in listed:
        days = "～".join(f"{day.year}年{day.month}月{day.day}日" for day in dict.fromkeys([entry.first, entry.last]))
        if schedule := read_dates(f"{days} {entry.start:%H:%M}", clock.today()):
            records.append(Record(entry.name, schedule, days, entry.venue, notes=entry.notes))
    copy = PageCopy(url=seed.url + address, body=repr(listed).encode(), as_of=clock.today(), extractor_version=1)
    store_page(database, seed, copy, records)


def generate(path: Path, events: int) -> None:
    """One event is stored the ordinary way, and its rows are the pattern for the rest."""
    places, chance, today = towns(events), Random(1), clock.today()
    with open_database(path) as database:
        sample = Entry("見本市", today, today, time(10), "見本会館", None)
        store_listing(database, Seed("https://sample.example/"), "", [sample])
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        _insert(connection, "sites", [_site(number, town) for number, town in enumerate(places)])
        page_id = event_id = 1
        for month in MONTHS:
            rows: dict[str, list[_Row]] = defaultdict(list)
            changed = f"{datetime.combine(today + timedelta(days=(month - 6) * 30), time(3))}.000000"
            for number, town in enumerate(places):
                page_id += 1
                url = f"{seed_of(number, town).url}{month}.html"
                rows["pages"].append({"id": page_id, "site_id": number + 2, "url": url, "url_key": url_key(url)})
                for entry in entries(chance, town, month):
                    event_id += 1
                    shared = _particulars(entry) | {"id": event_id}
                    keys = {"name_key": _name_key(entry.name), "venue_key": _venue_key(entry.venue)}
                    rows["sightings"].append(shared | keys | {"page_id": page_id})
                    rows["events"].append(shared | _event(event_id, entry, town) | {"changed_at": changed})
                    rows["event_sightings"].append({"event_id": event_id, "sighting_id": event_id})
            rows["events"].sort(key=lambda row: row["first_day"])  # the search index fills fastest in this order
            for table, of_table in rows.items():
                _insert(connection, table, of_table)
            connection.commit()
    _file_for_merging(path)


def _file_for_merging(path: Path) -> None:
    """Merging's keys are by month and slow to work out, so only the months that a new page can meet are filed."""
    with open_database(path) as database, database.writing() as session:
        session.execute(text("PRAGMA cache_size = -500000"))
        recent = select(Sighting).where(Sighting.id > 1, Sighting.last_day >= clock.today())
        for batch in session.scalars(recent.execution_options(yield_per=5000)).partitions():
            file_sightings(session, profiles_of(batch))


def _site(number: int, town: Government) -> _Row:
    seed = seed_of(number, town)
    area = {"prefecture": town.prefecture, "municipality": town.municipality}
    return {"id": number + 2, "url": seed.url, "name": seed.name, **area}


def _particulars(entry: Entry) -> _Row:
    return {
        "name": entry.name,
        "first_day": entry.first.isoformat(),
        "last_day": entry.last.isoformat(),
        "start_time": entry.start.isoformat("microseconds"),
        "venue": entry.venue,
        "notes": entry.notes,
    }


def _event(number: int, entry: Entry, town: Government) -> _Row:
    return {
        "public_id": f"ev{number:08}",
        "day_count": (entry.last - entry.first).days + 1,
        "prefecture": town.prefecture,
        "municipality": town.municipality,
        "municipality_code": town.code,
        "kind": _kind_of(entry.name, entry.notes),
        "search_text": "\n".join(sorted(_search_key(each) for each in (entry.name, entry.venue, entry.notes) if each)),
    }


def _insert(connection: sqlite3.Connection, table: str, rows: list[_Row]) -> None:
    """The columns that `rows` lack are copied from the table's first row."""
    given = list(rows[0])
    connection.execute(f"CREATE TEMP TABLE batch ({', '.join(given)})")
    connection.executemany(f"INSERT INTO batch VALUES ({', '.join('?' * len(given))})", ([*r.values()] for r in rows))
    columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])]
    values = ", ".join(f'{"batch" if name in given else "pattern"}."{name}"' for name in columns)
    connection.execute(f"INSERT INTO {table} SELECT {values} FROM (SELECT * FROM {table} LIMIT 1) pattern, batch")
    connection.execute("DROP TABLE batch")
