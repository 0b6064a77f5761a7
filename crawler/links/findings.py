"""What the crawl needs to know about a page. It is stored with the page, so an unchanged one is not read again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from crawler.links.files import linked_files, may_be_file
from crawler.links.leads import Kind, Lead, find_leads
from crawler.links.scripts import data_leads
from crawler.links.traits import MOST_TEASERS, Trait, traits_of
from crawler.links.wording import may_lead_on
from extraction.reading import PageReading
from extraction.records import Record
from storage.keys import digest


@dataclass(frozen=True, slots=True)
class Findings:
    leads: Sequence[Lead] = ()
    events: frozenset[str] = frozenset()  # fingerprints, to tell whether a page brings anything new
    last_day: date | None = None  # of its last event; None if one has no end, or there is none
    traits: frozenset[Trait] = frozenset()
    loaded_by: str | None = None  # of a script's data: the page against which its addresses are read

    @classmethod
    def of(cls, url: str, as_of: date, reading: PageReading, records: Sequence[Record]) -> Self:
        traits = traits_of(url, reading, records)
        links = reading.links_that_are(lambda href, words: may_lead_on(words) or may_be_file(href))
        leads = find_leads(url, as_of, records, links, is_detail=reading.is_detail)
        files = linked_files(url, reading, links)
        leads = [lead for lead in leads if lead.url not in files] + [Lead(Kind.FILE, file) for file in files]
        if len(records) <= MOST_TEASERS and not traits & {Trait.DETAIL, Trait.MOSTLY_EVENTS}:
            leads += data_leads(url, reading, traits)
        return replace(cls.of_records(records, leads), traits=traits)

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
        return [leads, sorted(self.events), _text(self.last_day), sorted(self.traits), self.loaded_by]

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        leads, events, last_day, traits, loaded_by = stored
        return cls(
            [Lead(Kind(kind), url, *map(_day, days)) for kind, url, *days in leads],
            frozenset(events),
            _day(last_day),
            frozenset(map(Trait, traits)),
            loaded_by,
        )


def _text(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
