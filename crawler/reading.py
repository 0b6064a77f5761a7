"""Read a copy of a page, fresh or stored, into what storage keeps and what the crawl learns."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from crawler.links.findings import Findings
from crawler.links.leads import LEADS_VERSION
from crawler.links.scope import without_session
from extraction.frame import Frame, fingerprints
from extraction.reading import EXTRACTOR_VERSION, PageReading, read_page
from extraction.records import Record
from extraction.svm.model import Model
from seeds.lists import Seed
from storage import clock
from storage.changes import Changes
from storage.database import Database
from storage.importing import UnreadableFileError, read_rows
from storage.pages import ImportedRow, PageCopy, store_page


@dataclass(frozen=True, slots=True)
class Reader:
    model: Model | None
    frame: Frame | None = None

    @property
    def version(self) -> str:
        """A page stored under another version is read again at its next visit."""
        return f"{EXTRACTOR_VERSION}.{LEADS_VERSION}.{self.model.digest if self.model else 'no-svm'}"

    def read(self, copy: PageCopy) -> "PageResult":
        if copy.is_import:
            rows = _rows(copy)
            links = Findings.of_records([row.record for row in rows]).to_json()
            return PageResult(replace(copy, extractor_version=self.version, links=links), rows, self)
        reading = self._reading(copy, copy.as_of)
        if self.frame is None:
            copy = replace(copy, mask=(), links=Findings.of(copy.url, copy.as_of, reading).to_json())
        else:  # the links stay those of the page alone, or the way through a site would depend on earlier crawls
            copy = replace(copy, mask=self.frame.covers(reading.page))
        copy = replace(copy, extractor_version=self.version, is_detail=reading.is_detail)
        summary = array("q", fingerprints(reading.page)) if self.frame is None else None
        return PageResult(copy, _records(reading), self, summary)

    def records_as_of(self, copy: PageCopy, as_of: date) -> list[Record]:
        return _records(self._reading(copy, as_of))

    def _reading(self, copy: PageCopy, as_of: date) -> PageReading:
        return read_page(copy.body, copy.url, as_of, content_type=copy.content_type, model=self.model, frame=self.frame)


@dataclass(frozen=True, slots=True)
class PageResult:
    copy: PageCopy
    records: Sequence[Record | ImportedRow]
    reader: Reader
    fingerprints: Sequence[int] | None = None  # from which its site's frame is found

    def store(self, database: Database, seed: Seed) -> Changes:
        reread = None if self.copy.is_import else self.reader.records_as_of
        return store_page(database, seed, self.copy, self.records, reread=reread)


def _rows(copy: PageCopy) -> list[ImportedRow]:
    """None from a file that is no list of events: nobody asked for it, so that is no trouble."""
    try:
        reading = read_rows(copy.body, copy.url, copy.content_type, clock.today() if copy.has_rules else copy.as_of)
    except UnreadableFileError:
        return []
    return reading.rows if len(reading.entries) >= len(reading.refused) else []


def _records(reading: PageReading) -> list[Record]:
    return [replace(record, url=without_session(record.url)) if record.url else record for record in reading.records]
