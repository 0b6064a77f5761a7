"""The index of candidates: each sighting's keys, filed by month and area.

A look-up reads only the rows of its own keys, months and area, so its cost does not grow with other towns' events.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from hashlib import blake2b

from sqlalchemy import BigInteger, Column, Date, ForeignKey, Index, Row, Table, Text, bindparam, delete, select
from sqlalchemy.orm import Session

from seeds.prefectures import PREFECTURES
from storage.areas import Area
from storage.bulk import among, insert_rows
from storage.merging.day_index import DayIndex
from storage.merging.profiles import Profile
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
        return session.execute(_IN_TOWN, {"keys": keys, "areas": [_ANYWHERE, area[:2], area]}).all()
    if area:
        return session.execute(_IN_PREFECTURE, {"keys": keys, "lowest": area, "highest": f"{area}9999"}).all()
    return session.execute(_EVERYWHERE, {"keys": keys}).all()


def _keys(profile: Profile, first: date, last: date) -> Iterator[tuple[str, list[int]]]:
    """Those of its area, and those that meet anywhere."""
    months = range(first.year * 12 + first.month, last.year * 12 + last.month + 1)[:_FILED_MONTHS]
    for area, keys in ((_digits(profile.area), profile.local_keys), (_ANYWHERE, profile.wide_keys)):
        yield area, [stem + month for stem in map(_stem, keys) for month in months]


@lru_cache(maxsize=4096)
def _stem(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=7).digest())


def _digits(area: Area) -> str:
    return area.code or (
        f"{PREFECTURES.index(area.prefecture) + 1:02}" if area.prefecture in PREFECTURES else _ANYWHERE
    )
