"""The index of candidates: each sighting's keys, filed by month and area.

A look-up reads only the rows of its own keys, months and area, so its cost does not grow with other towns' events.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from hashlib import blake2b
from typing import TypeVar

from sqlalchemy import BigInteger, Column, Date, ForeignKey, Index, Table, Text, delete, insert, select
from sqlalchemy.orm import Session

from seeds.prefectures import PREFECTURES
from storage.areas import Area
from storage.merging.day_index import DayIndex
from storage.merging.profiles import Profile
from storage.models import Base, Sighting

# Well under any database's limit on the parameters of one statement.
_BATCH = 400
# Runs that overlap at all nearly always do so within the first three years of each.
_FILED_MONTHS = 36
_DAY = timedelta(days=1)
_ANYWHERE = ""

_Item = TypeVar("_Item")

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


def batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def file_sightings(session: Session, profiles: Mapping[Sighting, Profile]) -> None:
    for batch in batches(list(profiles)):
        session.execute(delete(match_keys).where(match_keys.c.sighting_id.in_([each.id for each in batch])))
        rows = [
            {"sighting_id": each.id, "key": key, "area": area, "first_day": each.first_day, "last_day": each.last_day}
            for each in batch
            for key, area in _keys(profiles[each], each.first_day, each.last_day)
        ]
        session.execute(insert(match_keys), rows)


def candidates(session: Session, profiles: Mapping[Sighting, Profile], known: set[int]) -> dict[int, set[Sighting]]:
    """The ids of sightings not yet known, each with those of these whose key it shares on the same or next days."""
    seekers = DayIndex[Sighting]()
    keys_of_area = defaultdict(set)
    for sighting, profile in profiles.items():
        days = sighting.first_day - _DAY, sighting.last_day + _DAY
        for key, area in _keys(profile, *days):
            keys_of_area[area].add(key)
            seekers.add([key], *days, sighting)
    found: dict[int, set[Sighting]] = defaultdict(set)
    filed = match_keys.c
    for area, keys in keys_of_area.items():
        rows = select(filed.sighting_id, filed.key, filed.first_day, filed.last_day)
        if len(area) > 2:
            rows = rows.where(filed.area.in_([_ANYWHERE, area[:2], area]))
        elif area:
            rows = rows.where((filed.area == _ANYWHERE) | filed.area.between(area, f"{area}9999"))
        for batch in batches(list(keys)):
            for id_, key, first, last in session.execute(rows.where(filed.key.in_(batch))):
                if id_ not in known and (near := seekers.find([key], first, last)):
                    found[id_].update(near)
    return found


def _keys(profile: Profile, first: date, last: date) -> Iterator[tuple[int, str]]:
    months = range(first.year * 12 + first.month, last.year * 12 + last.month + 1)[:_FILED_MONTHS]
    for keys, area in ((profile.local_keys, _digits(profile.area)), (profile.wide_keys, _ANYWHERE)):
        for key in keys:
            stem = int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=7).digest())
            yield from ((stem + month, area) for month in months)


def _digits(area: Area) -> str:
    return area.code or (
        f"{PREFECTURES.index(area.prefecture) + 1:02}" if area.prefecture in PREFECTURES else _ANYWHERE
    )
