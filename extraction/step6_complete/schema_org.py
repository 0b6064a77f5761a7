"""schema.org events in JSON-LD. Sites get them wrong, so they only add to what the page shows and never overrule it."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from html import unescape

from extraction.dates import JAPAN, Schedule, read_dates
from extraction.links import web_address
from extraction.parsing import Element
from extraction.records import Record, Status
from extraction.step1_parse.lines import Lines
from extraction.wording import letters

_EVENT_TYPE = re.compile(r"Event\b|Festival")
_STATUSES = {"EventCancelled": Status.CANCELLED, "EventPostponed": Status.POSTPONED}


def marked_up_events(scripts: list[Element], base: str, as_of: date) -> list[Record]:
    records = []
    for script in scripts:
        text = script.text if script.get("type") == "application/ld+json" else None
        if text and ("Event" in text or "Festival" in text):
            try:
                data = json.loads(text, strict=False)
            except (ValueError, RecursionError):
                continue
            records += [record for event in _events(data) if (record := _record(event, base, as_of))]
    return records


def completed(record: Record, marked_up: dict[str, Record]) -> Record:
    """`marked_up` is keyed by the letters of the name. Markup that disagrees on the day is not trusted."""
    other = marked_up.get(letters(record.name or ""))
    if other is None or other.start_date != record.start_date:
        return record
    return replace(
        record, venue=record.venue or other.venue, address=record.address or other.address, url=record.url or other.url
    )


def shown_on_page(marked_up: list[Record], lines: Lines) -> list[Record]:
    """Markup for an event that the page does not even name is left over from a template."""
    shown = {letters(text) for line in lines.all for text in (line.text, *(node.text for node in line.nodes))}
    return [record for record in marked_up if letters(record.name or "") in shown]


def _events(data: object) -> Iterator[dict[str, object]]:
    pending = [data]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += reversed(item)
        elif isinstance(item, dict):
            if _EVENT_TYPE.search(str(item.get("@type"))):
                yield item
            else:
                pending += item.values()


def _text(value: object, key: str = "name") -> str | None:
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, dict):
        value = value.get(key)
    return " ".join(unescape(value).split()) or None if isinstance(value, str) else None


def _moment(value: object) -> str:
    """Japan's day and time. Midnight is how markup says that it knows no time."""
    try:
        moment = datetime.fromisoformat(_text(value) or "")
        if moment.tzinfo and (moment.hour, moment.minute) not in ((0, 0), (23, 59)):
            moment = moment.astimezone(JAPAN)
    except (ValueError, OverflowError):
        return ""
    return f"{moment:%Y/%m/%d}" + ("" if f"{moment:%H%M}" in ("0000", "2359") else f" {moment:%H:%M}")


def _record(event: dict[str, object], base: str, as_of: date) -> Record | None:
    name, start, end = _text(event.get("name")), _moment(event.get("startDate")), _moment(event.get("endDate"))
    end = end.removeprefix(start[:10]).strip() if end > start else ""
    when = f"{start}～{end}" if end else start
    schedule = read_dates(when, as_of) if start else Schedule()
    if not name or not schedule:
        return None
    place = event.get("location")
    link = _text(event.get("url"))
    return Record(
        name,
        schedule,
        when,
        venue=_text(place),
        address=_text(place.get("address"), "streetAddress") if isinstance(place, dict) else None,
        url=web_address(base, link) if link else None,
        status=_STATUSES.get((_text(event.get("eventStatus")) or "").rpartition("/")[2], Status.SCHEDULED),
        texts=(name,),
    )
