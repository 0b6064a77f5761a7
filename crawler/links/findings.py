"""What the crawl needs to know about a page. It is stored with the page, so an unchanged one is not read again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from crawler.links.files import linked_files
from crawler.links.leads import Kind, Lead, find_leads
from extraction.reading import PageReading
from extraction.records import Record
from storage.keys import digest


@dataclass(frozen=True, slots=True)
class Findings:
    leads: Sequence[Lead] = ()
    events: frozenset[str] = frozenset()  # fingerprints, to tell whether a page brings anything new
    last_day: date | None = None  # of its last event; None if one has no end, or there is none

    @classmethod
    def of(cls, url: str, as_of: date, reading: PageReading) -> Self:
        leads = find_leads(url, as_of, reading.records, reading.links, is_detail=reading.is_detail)
        files = linked_files(url, reading)
        leads = [lead for lead in leads if lead.url not in files] + [Lead(Kind.FILE, file) for file in files]
        return cls.of_records(reading.records, leads)

    @classmethod
    def of_records(cls, records: Sequence[Record], leads: Sequence[Lead] = ()) -> Self:
        last_days = [record.end_date for record in records]
        return cls(
            leads,
            frozenset(digest(repr((it.name, it.spans, it.start_time, it.venue)).encode()) for it in records),
            None if None in last_days else max(filter(None, last_days), default=None),
        )

    def to_json(self) -> list[Any]:
        leads = [[lead.kind.value, lead.url, _text(lead.day), _text(lead.wanted_near)] for lead in self.leads]
        return [leads, sorted(self.events), _text(self.last_day)]

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        leads, events, last_day = stored
        return cls(
            [Lead(Kind(kind), url, *map(_day, days)) for kind, url, *days in leads], frozenset(events), _day(last_day)
        )


def _text(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
