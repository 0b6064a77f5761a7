"""Read a copy of a page, fresh or stored, into what storage keeps and what the crawl learns.

To read a stored page again with no download:

    result = read_copy(recall_page(database, url))
    store_page(database, seed, result.copy, result.records)
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crawler.links.findings import Findings
from crawler.links.leads import LEADS_VERSION
from extraction.reading import EXTRACTOR_VERSION, read_page
from extraction.records import Record
from storage.pages import PageCopy

# A page stored under another version is read again at its next visit.
READER_VERSION = f"{EXTRACTOR_VERSION}.{LEADS_VERSION}"


@dataclass(frozen=True, slots=True)
class PageResult:
    copy: PageCopy
    records: Sequence[Record]
    findings: Findings


def read_copy(copy: PageCopy) -> PageResult:
    reading = read_page(copy.body, copy.url, copy.as_of, content_type=copy.content_type)
    findings = Findings.of(copy.url, copy.as_of, reading)
    read = replace(copy, extractor_version=READER_VERSION, is_detail=reading.is_detail, links=findings.to_json())
    return PageResult(read, reading.records, findings)
