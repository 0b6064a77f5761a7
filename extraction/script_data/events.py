"""The collections of named, dated objects in a script's data, and whether each lists events. Linear in the data."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlsplit

from extraction import lexicon
from extraction.links import web_address
from extraction.records import Record, Status
from extraction.script_data.days import read_days, read_moment
from extraction.script_data.fields import Fields, words_of
from extraction.script_data.literals import MAX_NESTING, read_literals, too_deep
from extraction.shares import mean

# What each sign weighs when every object of a collection shows it. A collection stands if the sum is above zero.
_WEIGHTS = {
    "any collection": -2.0,
    "venues": 2.0,
    "times": 1.0,
    "keys of an event's days": 1.5,
    "days still to come": 1.5,
    "event words in names": 2.0,
    "wording of notices": -3.0,
    "names of other business": -6.0,
    "called events": 1.5,
    "called something else": -4.0,
    "bare dates, none to come": -4.0,
}
_CALLED_EVENTS = re.compile(r"event|calendar|schedule|gyou?ji|moyoo?shi|イベント|行事|催し")
_CALLED_OTHERWISE = re.compile(
    r"news|topics|notice|shirase|shinchaku|blog|press|posts|history|holiday|closed|gomi|garbage|お知らせ|新着|休館"
)
_REFUSE = re.compile("[可不]燃|燃[えや]|資源物?$|びん|ペットボトル|古紙|プラスチック")
_CANCELLED = re.compile(r"cancell?ed|^中止|[【\[（(](?:開催)?中止")
_POSTPONED = re.compile(r"postponed|^延期|[【\[（(](?:開催)?延期")
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class _Entry:
    record: Record
    is_named_as_event: bool


def events_in_script(text: str, base: str, as_of: date, address: str = "") -> list[Record]:
    """`base` is the address of the page that loads the text, and `address` the text's own, if it has one."""
    collections: defaultdict[str, list[_Entry]] = defaultdict(list)
    for label, literal in read_literals(text):
        for name, entry in _entries(words_of(label), literal, base, as_of):
            collections[name].append(entry)
    file_name = urlsplit(address).path.lower()
    records = (
        entry.record
        for name, entries in collections.items()
        if _lists_events(entries, [name, file_name.rpartition("/")[2], file_name], as_of)
        for entry in entries
        if not _is_no_event(entry.record.name or "")
    )
    return list(dict.fromkeys(records))


def _entries(label: str, literal: object, base: str, as_of: date) -> Iterator[tuple[str, _Entry]]:
    """Each with the last two keys above it. A day that is a key, or that stands beside a list, dates what is below."""
    pending: list[tuple[object, tuple[str, ...], object, int]] = [(literal, (label,), None, 0)]
    while pending:
        value, keys, day, depth = pending.pop()
        if depth > MAX_NESTING:
            raise too_deep()
        if isinstance(value, list):
            pending += [(each, keys, day, depth + 1) for each in reversed(value) if isinstance(each, list | dict)]
        elif isinstance(value, dict):
            if not _holds_collection(value) and (entry := _entry({"day": day, **value}, base, as_of)):
                yield " ".join(keys), entry
                continue
            day = value["date"] if read_moment(value.get("date")) else day
            for key, inner in reversed(value.items()):
                if isinstance(inner, list | dict):
                    below = keys if re.search(r"\d", key) else (keys[-1], words_of(key))
                    pending.append((inner, below, key if read_moment(key) else day, depth + 1))


def _holds_collection(item: dict[str, object]) -> bool:
    """A calendar may have a title and a period of its own. An event's sessions have no names."""
    firsts = (value[0] for value in item.values() if isinstance(value, list) and value)
    inner = (Fields(first) for first in firsts if isinstance(first, dict))
    is_keyed_by_id = any(key.isdecimal() and isinstance(value, dict) for key, value in item.items())
    is_wrapper = all(isinstance(value, dict) for value in item.values())
    return is_keyed_by_id or is_wrapper or any(it.name and any(read_moment(f.value) for f in it.all) for it in inner)


def _entry(item: dict[str, object], base: str, as_of: date) -> _Entry | None:
    if item["day"]:  # its own date comes first
        item["day"] = item.pop("day")
    fields = Fields(item)
    name = fields.name
    if not name or len(name) > _LONGEST_NAME or not (days := read_days(fields, as_of)):
        return None
    remarks = (name, fields.status)
    status = Status.POSTPONED if any(map(_POSTPONED.search, remarks)) else Status.SCHEDULED
    record = Record(
        name,
        days.schedule,
        days.when,
        venue=fields.venue,
        address=fields.address,
        notes=fields.notes,
        fee=fields.fee,
        url=web_address(base, link) if (link := fields.link) and not link.startswith("#") else None,
        status=Status.CANCELLED if any(map(_CANCELLED.search, remarks)) else status,
        texts=(name,),
    )
    return _Entry(record, days.is_named_as_event)


def _is_no_event(name: str) -> bool:
    return bool(lexicon.HOLIDAY.fullmatch(name)) or lexicon.says_nothing_is_on(name) or _is_other_business(name)


def _is_other_business(name: str) -> bool:
    return bool(lexicon.LISTS_BUSINESS.search(name) or _REFUSE.search(name)) and not lexicon.EVENT_WORD.search(name)


def _lists_events(entries: list[_Entry], labels: list[str], as_of: date) -> bool:
    """`labels` are what the collection is called, the nearest first."""
    records = [entry.record for entry in entries]
    names = [record.name or "" for record in records]
    label = next((each for each in labels if _CALLED_OTHERWISE.search(each) or _CALLED_EVENTS.search(each)), "")
    shares = {
        "any collection": 1.0,
        "venues": mean([bool(record.venue) for record in records]),
        "times": mean([bool(record.start_time) for record in records]),
        "keys of an event's days": mean([entry.is_named_as_event for entry in entries]),
        "days still to come": mean([(record.end_date or date.max) > as_of for record in records]),
        "event words in names": mean([bool(lexicon.EVENT_WORD.search(name)) for name in names]),
        "wording of notices": mean([bool(lexicon.NOTICE_WORDING.search(name)) for name in names]),
        "names of other business": mean([_is_other_business(name) for name in names]),
        "called something else": float(bool(_CALLED_OTHERWISE.search(label))),
    }
    shares["called events"] = bool(label) - shares["called something else"]
    shares["bare dates, none to come"] = not any(
        shares[sign] for sign in ("venues", "keys of an event's days", "days still to come")
    )
    return sum(_WEIGHTS[sign] * share for sign, share in shares.items()) > 0
