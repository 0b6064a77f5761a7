"""The index of candidates: each sighting's keys, filed by month and area.

A look-up reads only the rows of its own keys, months and area, so its cost does not grow with other towns' events.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from hashlib import blake2b

from sqlalchemy import BigInteger, Column, Date, ForeignKey, Index, Row, Table, Text, bindparam, delete, select
from sqlalchemy.orm import Session

from seeds.prefectures import PREFECTURES
from storage.areas import Area
from storage.bulk import among, insert_rows, rows_of
from storage.merging.day_index import DayIndex
from storage.merging.profiles import Profile, profiles_of
from storage.models import Base, Sighting

# Runs that overlap at all nearly always do so within the first three years of each.
_FILED_MONTHS = 36
_DAY = timedelta(days=1)
_ANYWHERE = ""

match_keys = Table(
    "match_keys",
    Base.metadata,
    Column("sighting_id", ForeignKey("sightings.id", ondelete="CASCADE"), primary_key=True),
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("area", Text, nullable=False),  # a municipality's code, a prefecture's two digits, or empty
    Column("first_day", Date, nullable=False),
    Column("last_day", Date, nullable=False),
    Index(None, "key", "area", "last_day", "first_day", "sighting_id"),
    sqlite_with_rowid=False,
)
_filed = match_keys.c
_UNFILE = delete(match_keys).where(among(_filed.sighting_id, "ids"))
_EVERYWHERE = select(_filed.sighting_id, _filed.key, _filed.first_day, _filed.last_day).where(among(_filed.key, "keys"))
_IN_TOWN = _EVERYWHERE.where(among(_filed.area, "areas"))
_IN_PREFECTURE = _EVERYWHERE.where(
    (_filed.area == _ANYWHERE) | _filed.area.between(bindparam("lowest"), bindparam("highest"))
)


def file_sightings(session: Session, profiles: Mapping[Sighting, Profile]) -> None:
    if ids := [sighting.id for sighting in profiles if not sighting.is_new]:
        session.execute(_UNFILE, {"ids": ids})
    rows = []
    for sighting, profile in profiles.items():
        id_, first, last = sighting.id, sighting.first_day, sighting.last_day
        for area, keys in _keys(profile, first, last):
            rows += [
                {"sighting_id": id_, "key": key, "area": area, "first_day": first, "last_day": last} for key in keys
            ]
    insert_rows(session, match_keys, rows)


def restore_filing(session: Session) -> None:
    """File every sighting, if a migration has emptied the index."""
    if session.scalar(select(_filed.key).limit(1)) is None:
        for batch in session.scalars(select(Sighting), execution_options={"yield_per": 2000}).partitions():
            file_sightings(session, profiles_of(batch))


def candidates(session: Session, profiles: Mapping[Sighting, Profile], known: set[int]) -> dict[int, set[Sighting]]:
    """The ids of sightings not yet known, each with those of these whose key it shares on the same or next days."""
    sought = []
    keys_of_area: dict[str, set[int]] = defaultdict(set)
    for sighting, profile in profiles.items():
        first, last = sighting.first_day - _DAY, sighting.last_day + _DAY
        for area, keys in _keys(profile, first, last):
            keys_of_area[area].update(keys)
            sought.append((keys, first, last, sighting))
    rows = [row for area, keys in keys_of_area.items() for row in _filed_in(session, area, keys) if row[0] not in known]
    met = {key for _, key, _, _ in rows}
    seekers = DayIndex[Sighting]()
    for keys, first, last, sighting in sought:
        if shared := met.intersection(keys):
            seekers.add(shared, first, last, sighting)
    found: dict[int, set[Sighting]] = defaultdict(set)
    for id_, key, first, last in rows:
        if near := seekers.find([key], first, last):
            found[id_].update(near)
    return found


def _filed_in(session: Session, area: str, keys: set[int]) -> Sequence[Row[int, int, date, date]]:
    if len(area) > 2:
        return rows_of(session, _IN_TOWN, keys=keys, areas=[_ANYWHERE, area[:2], area])
    if area:
        return rows_of(session, _IN_PREFECTURE, keys=keys, lowest=area, highest=f"{area}9999")
    return rows_of(session, _EVERYWHERE, keys=keys)


def _keys(profile: Profile, first: date, last: date) -> tuple[tuple[str, list[int]], ...]:
    """Those of its area, and those that meet anywhere."""
    months = range(first.year * 12 + first.month, last.year * 12 + last.month + 1)[:_FILED_MONTHS]
    local = [stem + month for stem in map(_stem, profile.local_keys) for month in months]
    wide = [stem + month for stem in map(_stem, profile.wide_keys) for month in months]
    return (_digits(profile.area), local), (_ANYWHERE, wide)


@lru_cache(maxsize=4096)
def _stem(key: str) -> int:
    """Its high bits come from the key's first two words, so a site's or town's keys lie on few pages of the index."""
    return _high_bits(" ".join(key.split(" ", 2)[:2])) | _hashed(key, size=5) >> 2


@lru_cache(maxsize=1024)
def _high_bits(opening: str) -> int:
    return _hashed(opening, size=3) << 38


def _hashed(text: str, size: int) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=size).digest())


@lru_cache(maxsize=256)
def _digits(area: Area) -> str:
    return area.code or (
        f"{PREFECTURES.index(area.prefecture) + 1:02}" if area.prefecture in PREFECTURES else _ANYWHERE
    )
