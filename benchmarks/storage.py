"""Times queries and the storing of a page, and weighs an export, on a large generated SQLite database.

python -m benchmarks.storage [EVENTS]

Exits with 1 if a target is missed.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import text

from benchmarks.many_events import RARE_WORD, entries, generate, seed_of, store_listing, towns
from storage import clock
from storage.database import Database, open_database
from storage.feeds.files import write_feed
from storage.keys import search_key
from storage.queries import EventFilter, count_events, count_notices, find_events
from storage.weeks import weekend_of

LARGE, SMALL = 1_000_000, 10_000
PAGE = 50
ROUNDS = 5
MOST_QUERY_MS = 50
# No index finds a part of a name, so a search by venue or site alone reads all such names.
MOST_NAME_QUERY_MS = 200
MOST_STORING_RATIO = 2
# An export that kept its events would need ten times the memory for ten times as many.
MOST_MEMORY_RATIO = 1.5


def milliseconds(job: Callable[[], object]) -> float:
    """CPU time, which other work on the machine disturbs least."""
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1000


def filters() -> dict[str, EventFilter]:
    coming, town = EventFilter(since=clock.today()), towns(SMALL)[0]
    saturday, sunday = weekend_of(clock.today())
    last_year = clock.today().replace(day=1, year=clock.today().year - 1)
    words = {"common": "教室", "one letter": "祭", "rare": RARE_WORD, "absent": "雪合戦", "absent letter": "鯨"}
    words |= {"long": "ワークショップ", "absent, of common pairs": "公民館教室", "two": "親子 陶芸"}
    venues = {"common": "図書館", "one": f"{town.municipality}文化ホール", "absent": "天文台"}
    sites = {"every": ".example", "one": seed_of(0, town).url, "absent": "nowhere"}
    return {
        "from today": coming,
        "weekend": EventFilter(since=saturday, until=sunday),
        "a day last year": EventFilter(since=last_year, until=last_year),
        "from two years on": EventFilter(since=clock.today() + timedelta(days=730)),
        "prefecture": replace(coming, prefecture=town.prefecture),
        "municipality": replace(coming, municipality=town.municipality),
        "municipality, weekend": EventFilter(since=saturday, until=sunday, municipality=town.municipality),
        "municipality, word": replace(coming, words=("教室",), municipality=town.municipality),
        **{f"venue: {name}": replace(coming, venue=venue) for name, venue in venues.items()},
        "venue, weekend": EventFilter(since=saturday, until=sunday, venue=venues["one"]),
        **{f"site: {name}": replace(coming, site=site) for name, site in sites.items()},
        **{f"word: {name}": replace(coming, words=(word,)) for name, word in words.items()},
        **{f"any day, word: {name}": EventFilter(words=(words[name],)) for name in ("one letter", "rare", "absent")},
    }


def first_page(database: Database, wanted: EventFilter) -> None:
    list(find_events(database, replace(wanted, limit=PAGE)))


def scan(database: Database, wanted: EventFilter) -> None:
    """The same page's ids from the table alone, with no index."""
    tests = ["kind IS NULL", "last_day >= :since", "first_day <= :until"]
    tests += [f"{area} = '{name}'" for area in ("prefecture", "municipality") if (name := getattr(wanted, area))]
    tests += [f"search_text LIKE '%{search_key(word)}%'" for word in " ".join(wanted.words).split()]
    tests += [f"venue LIKE '%{wanted.venue}%'"] if wanted.venue else []
    plain = f"SELECT id FROM events NOT INDEXED WHERE {' AND '.join(tests)} ORDER BY first_day, start_time LIMIT {PAGE}"
    with database.reading() as session:
        session.execute(text(plain), {"since": str(wanted.since or ""), "until": str(wanted.until or "9999-12")}).all()


def time_queries(database: Database) -> bool:
    print(f"\n{f'first {PAGE} events':34}{'matches':>9}{'ms':>7}{'LIKE scan':>11}{'ratio':>7}")
    is_quick = True
    for name, wanted in filters().items():
        indexed = median(milliseconds(partial(first_page, database, wanted)) for _ in range(ROUNDS))
        plain = milliseconds(partial(scan, database, wanted))
        print(f"{name:34}{count_events(database, wanted):9,}{indexed:7.1f}{plain:11.0f}{plain / indexed:6.0f}x")
        is_quick &= indexed <= (MOST_NAME_QUERY_MS if wanted.venue or wanted.site else MOST_QUERY_MS)
    counting = milliseconds(partial(count_notices, database, EventFilter(since=clock.today())))
    print(f"counting all coming notices, which `query` does after printing: {counting:.0f} ms")
    return is_quick


def time_storing(small: Database, large: Database) -> bool:
    """Both take the same new listings, in turn."""
    costs: dict[Database, list[float]] = {small: [], large: []}
    for number, town in enumerate(towns(SMALL)):
        listed = list(entries(Random(100 + number), town, month=1))
        for database, spent in costs.items():
            spent.append(milliseconds(partial(store_listing, database, seed_of(number, town), "new.html", listed)))
    few, many = median(costs[small]), median(costs[large])
    print(f"\nstoring a page: {many:.0f} ms, against {few:.0f} ms at {SMALL:,} events: {many / few:.2f}x")
    return many / few <= MOST_STORING_RATIO


def weigh_export(database: Database, folder: Path) -> bool:
    peaks = []
    for limit in (3_000, 30_000):
        tracemalloc.start()
        written = write_feed(database, EventFilter(limit=limit), folder / "events.csv").events
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        print(f"exporting {written:,} events: {peaks[-1] / 1e6:.1f} MB of Python objects at the peak")
    return peaks[1] / peaks[0] <= MOST_MEMORY_RATIO


def measure(folder: Path) -> bool:
    with open_database(folder / "small.db") as small, open_database(folder / "large.db") as large:
        print(f"{count_events(large, EventFilter(everything=True)):,} events")
        return all([time_queries(large), time_storing(small, large), weigh_export(large, folder)])


def main(events: int) -> None:
    with TemporaryDirectory(prefix="moyooshi-bench-") as folder:
        generate(Path(folder, "small.db"), SMALL)
        spent = milliseconds(partial(generate, Path(folder, "large.db"), events))
        print(f"generated {Path(folder, 'large.db').stat().st_size / 1e6:,.0f} MB in {spent / 1000:.0f} s")
        if not measure(Path(folder)):
            sys.exit("a target was missed")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else LARGE)
