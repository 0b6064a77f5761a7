"""Read a copy of a page, fresh or stored, into what storage keeps and what the crawl learns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date

from w3lib.encoding import html_to_unicode

from crawler.links.findings import Findings
from crawler.links.leads import LEADS_VERSION, find_leads
from crawler.links.scope import without_session
from crawler.links.scripts import leads_to_data
from crawler.links.traits import MOST_TEASERS
from crawler.reliance import Reliance
from extraction.frame import Mask
from extraction.reading import EXTRACTOR_VERSION, PageReading, read_page
from extraction.records import Record
from extraction.script_data.events import events_in_script
from extraction.script_data.sources import addresses_in_script, inline_events
from extraction.skeleton import Skeleton
from extraction.svm.model import Model
from extraction.wording import letters
from seeds.lists import Seed
from storage import clock
from storage.changes import Changes
from storage.database import Database
from storage.importing import UnreadableFileError, read_rows
from storage.pages import PageCopy, ReadPage, store_pages
from storage.sightings import ImportedRow


@dataclass(frozen=True, slots=True)
class Reader:
    model: Model | None
    mask: Mask | None = None  # the texts that are the site's frame
    loaded_by: str | None = None  # the page whose script or data is read

    @property
    def version(self) -> str:
        """A page stored under another version is read again at its next visit."""
        return f"{EXTRACTOR_VERSION}.{LEADS_VERSION}.{self.model.digest if self.model else 'no-svm'}"

    def read(self, copy: PageCopy) -> "PageResult":
        if self.loaded_by:
            return self._read_data(copy, self.loaded_by)
        if copy.is_import:
            rows = _rows(copy)
            links = Findings.of_records([row.record for row in rows]).to_json()
            return PageResult(replace(copy, extractor_version=self.version, links=links), rows, self)
        with self._reading(copy, copy.as_of) as reading:
            return self._result(copy, reading)

    def records_as_of(self, copy: PageCopy, as_of: date) -> list[Record]:
        if self.loaded_by:
            return _without_sessions(events_in_script(_script(copy), self.loaded_by, as_of, copy.url))
        with self._reading(copy, as_of) as reading:
            return _records(reading, as_of)

    def _result(self, copy: PageCopy, reading: PageReading) -> "PageResult":
        records = _records(reading, copy.as_of)
        copy = replace(copy, extractor_version=self.version, is_detail=reading.is_detail)
        if self.mask:  # the links stay those of the page alone, or the way through a site would depend on past crawls
            return PageResult(replace(copy, mask=self.mask), records, self)
        copy = replace(copy, mask=(), links=Findings.of(copy.url, copy.as_of, reading, records).to_json())
        return PageResult(copy, records, self, Skeleton(reading.page), Reliance(reading))

    def _read_data(self, copy: PageCopy, page: str) -> "PageResult":
        records = self.records_as_of(copy, copy.as_of)
        leads = find_leads(page, copy.as_of, records, (), is_detail=False)
        if not records:
            leads = leads_to_data(addresses_in_script(_script(copy), page), page)
        links = replace(Findings.of_records(records, leads), loaded_by=page).to_json()
        return PageResult(replace(copy, extractor_version=self.version, links=links), records, self)

    @contextmanager
    def _reading(self, copy: PageCopy, as_of: date) -> Iterator[PageReading]:
        reading = read_page(
            copy.body, copy.url, as_of, content_type=copy.content_type, model=self.model, mask=self.mask
        )
        yield reading
        reading.dismantle()


@dataclass(frozen=True, slots=True)
class PageResult:
    copy: PageCopy
    records: Sequence[Record | ImportedRow]
    reader: Reader
    # Of a web page that was read whole.
    skeleton: Skeleton | None = None
    reliance: Reliance | None = None

    @property
    def page(self) -> ReadPage:
        is_file = self.copy.is_import and not self.reader.loaded_by
        return ReadPage(self.copy, self.records, None if is_file else self.reader.records_as_of)

    def store(self, database: Database, seed: Seed) -> Changes:
        return store_pages(database, seed, [self.page])


def _rows(copy: PageCopy) -> list[ImportedRow]:
    """None from a file that is no list of events: nobody asked for it, so that is no trouble."""
    try:
        reading = read_rows(copy.body, copy.url, copy.content_type, clock.today() if copy.has_rules else copy.as_of)
    except UnreadableFileError:
        return []
    return reading.rows if len(reading.entries) >= len(reading.refused) else []


def _script(copy: PageCopy) -> str:
    """Empty for the web page with which some servers answer any address."""
    text = html_to_unicode(copy.content_type, copy.body, url=copy.url)[1]
    return "" if text.lstrip().startswith("<") else text


def _records(reading: PageReading, as_of: date) -> list[Record]:
    """A page that shows few events may hold the rest in its scripts."""
    records = reading.records
    if len(records) <= MOST_TEASERS and not reading.is_detail:
        shown = {(letters(record.name or ""), record.start_date) for record in records}
        drawn = inline_events(reading.page.document, reading.base, as_of)
        records = records + [each for each in drawn if (letters(each.name or ""), each.start_date) not in shown]
    return _without_sessions(records)


def _without_sessions(records: list[Record]) -> list[Record]:
    return [
        replace(record, url=url) if record.url and (url := without_session(record.url)) != record.url else record
        for record in records
    ]
