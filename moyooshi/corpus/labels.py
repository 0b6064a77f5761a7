"""A page's label, checked as it is read. docs/svm.md describes the format."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from extraction.errors import MoyooshiError
from extraction.svm.model import EVENT_ROLES

KINDS = ("listing", "detail", "negative")
_EVENT_KEYS = ("name", "aka", "start", "end", "start_time", "venue", "optional", "texts", "context")
_DAY = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::00)?")

LabelledTexts = tuple[tuple[str, str], ...]


class CorpusError(MoyooshiError):
    """A corpus, a vocabulary or a list of sites cannot be used as it is."""


@dataclass(frozen=True, slots=True, eq=False)
class LabelledEvent:
    name: str
    aka: tuple[str, ...]
    start: date | None
    end: date | None
    start_time: time | None
    venue: str | None
    # Finding it and missing it are both fair.
    optional: bool
    # (role, text) for each text node of its block, and of the headings that it shares with other events.
    texts: LabelledTexts
    context: LabelledTexts


@dataclass(frozen=True, slots=True)
class Label:
    url: str
    as_of: date
    kind: str
    default_venue: str | None
    events: tuple[LabelledEvent, ...]


def parse_label(label: object) -> Label:
    """Raises CorpusError, naming the key at fault."""
    if not isinstance(label, dict) or not isinstance(label.get("events"), list):
        raise CorpusError('a label must be an object with a list of "events"')
    events = []
    for number, event in enumerate(label["events"], 1):
        try:
            events.append(_event(event))
        except CorpusError as error:
            raise CorpusError(f"event {number}: {error}") from None
    has_events = any(not event.optional for event in events)
    kind = (optional_text(label, "kind") or ("listing" if has_events else "negative")).lower()
    if kind not in KINDS:
        raise CorpusError(f'"kind" is "{kind}", but must be one of {", ".join(KINDS)}')
    if has_events == (kind == "negative"):
        raise CorpusError(f"a {kind} page must have {'no' if has_events else 'an'} event that is not optional")
    if not (as_of := _day(label, "as_of")):
        raise CorpusError('"as_of", the day on which the page was current, is missing')
    return Label(optional_text(label, "url") or "", as_of, kind, optional_text(label, "default_venue"), tuple(events))


def optional_text(fields: dict[str, Any], key: str) -> str | None:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise CorpusError(f'"{key}" must be text in quotes')
    return " ".join((value or "").split()) or None


def _event(event: object) -> LabelledEvent:
    if not isinstance(event, dict):
        raise CorpusError("an event must be an object")
    if unknown := [key for key in event if key not in _EVENT_KEYS]:
        raise CorpusError(f'"{unknown[0]}" is not one of the keys {", ".join(_EVENT_KEYS)}')
    name, aka, optional = optional_text(event, "name"), event.get("aka") or [], event.get("optional") or False
    if not isinstance(optional, bool):
        raise CorpusError('"optional" must be true or false')
    if not isinstance(aka, list) or not all(isinstance(title, str) for title in aka):
        raise CorpusError('"aka" must be a list of titles')
    start = _day(event, "start")
    end = _day(event, "end") or start
    texts, context = _texts(event, "texts"), _texts(event, "context")
    for key, value in (("name", name), ("start", start), ("texts", texts)):
        if not value and not optional:
            raise CorpusError(f'"{key}" is missing, and the event is not optional')
    if start and end and end < start:
        raise CorpusError(f'"end" ({end}) is before "start" ({start})')
    start_time, venue = _time(event, "start_time"), optional_text(event, "venue")
    return LabelledEvent(name or "", tuple(aka), start, end, start_time, venue, optional, texts, context)


def _texts(event: dict[str, Any], key: str) -> LabelledTexts:
    pairs = event.get(key) or []
    texts = []
    for pair in pairs if isinstance(pairs, list) else [None]:
        if not isinstance(pair, list) or len(pair) != 2 or not all(isinstance(part, str) for part in pair):
            raise CorpusError(f'"{key}" must be a list of ["role", "text"] pairs')
        role, text = pair[0].strip().lower(), " ".join(pair[1].split())
        if role not in EVENT_ROLES:
            raise CorpusError(f'the role "{pair[0][:40]}" is not one of {", ".join(EVENT_ROLES)}')
        if text:
            texts.append((role, text))
    return tuple(texts)


def _day(fields: dict[str, Any], key: str) -> date | None:
    if not (text := optional_text(fields, key)):
        return None
    try:
        return date(*_numbers(_DAY, text))
    except ValueError:
        raise CorpusError(f'"{key}" is "{text[:40]}", which is not a day like 2027-04-01') from None


def _time(fields: dict[str, Any], key: str) -> time | None:
    if not (text := optional_text(fields, key)):
        return None
    try:
        hour, minute = _numbers(_TIME, text)
        return time(hour, minute)
    except ValueError:
        raise CorpusError(f'"{key}" is "{text[:40]}", which is not a time like 14:00') from None


def _numbers(pattern: re.Pattern[str], text: str) -> list[int]:
    if not (found := pattern.fullmatch(unicodedata.normalize("NFKC", text))):
        raise ValueError(text)
    return [int(number) for number in found.groups()]
