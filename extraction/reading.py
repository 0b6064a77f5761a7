"""The joined method, step by step: structure proposes, text decides, and a list's records correct each other."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from extraction.assembly import Assembler, Draft
from extraction.captions import mark_captions
from extraction.labelling import label_region
from extraction.lines import Lines, join_lines
from extraction.links import Link, base_address, link_around, page_links
from extraction.marking import mark_dates
from extraction.outline import Outline
from extraction.page import LINKED, Page, build_page
from extraction.parsing import parse_html
from extraction.periods import Periods
from extraction.records import Record
from extraction.regions import Layout, Region, propose_regions
from extraction.tables import read_table
from extraction.verdict import Verdict, judge
from extraction.wording import letters

# Raised whenever a page would be read differently, so that stored pages are read again.
EXTRACTOR_VERSION = 1


@dataclass(frozen=True, slots=True)
class Finding:
    """A region that was considered, with its records and the verdict on them."""

    region: Region
    drafts: list[Draft]
    verdict: Verdict


@dataclass(frozen=True)
class PageReading:
    page: Page
    lines: Lines
    base: str
    findings: list[Finding]
    kept: list[Draft]
    is_detail: bool

    @property
    def records(self) -> list[Record]:
        return [draft.record for draft in self.kept]

    @cached_property
    def links(self) -> list[Link]:
        nodes = (node for draft in self.kept for line in draft.block.lines for node in line.nodes)
        inside = (link_around(node) for node in nodes if node.marks & LINKED)
        return page_links(self.page.document, self.base, {link for link in inside if link is not None})


def read_page(html: str | bytes, url: str, as_of: date, *, content_type: str | None = None) -> PageReading:
    page = build_page(parse_html(html, url, content_type))
    lines = join_lines(page)
    mark_captions(lines)
    tables = [read_table(table, lines) for table in page.tables]
    dated = mark_dates(lines)
    outline = Outline(page, lines)
    regions = propose_regions(lines, dated, tables, outline)

    base = base_address(page.document, url)
    listed = {line for r in regions if r.layout is not Layout.ALONE for block in r.blocks for line in block.lines}
    assembler = Assembler(outline, Periods(lines, outline, url, listed), url, base, as_of)
    findings = []
    for region in regions:
        drafts = assembler.drafts(region, label_region(region))
        findings.append(Finding(region, drafts, judge(region, drafts, lines, outline, as_of)))

    standing = [finding for finding in findings if finding.drafts and finding.verdict.lists_events]
    subject = next((f for f in standing if "is the page's subject" in f.verdict.signs), None)
    if subject:
        standing = [f for f in standing if f is subject or not _is_teasers(f)]
    kept = _without_repeats([draft for finding in standing for draft in finding.drafts])
    is_detail = subject is not None or (len(kept) == 1 and standing[0].region.layout is Layout.ALONE)
    return PageReading(page, lines, base, findings, kept, is_detail)


def _is_teasers(finding: Finding) -> bool:
    return finding.region.layout is Layout.ALONE or all(draft.record.url for draft in finding.drafts)


def _without_repeats(drafts: list[Draft]) -> list[Draft]:
    """A page may show one event twice: for phone and desktop, or as a teaser and in full. The fuller record stays."""
    kept: dict[tuple[object, ...], list[Draft]] = {}
    for draft in drafts:
        record = draft.record
        alike = kept.setdefault((letters(record.name or ""), record.start_date, record.rrule), [])
        twin = next((n for n, other in enumerate(alike[:20]) if _may_be_same(record, other.record)), None)
        if twin is None:
            alike.append(draft)
        elif _fullness(record) > _fullness(alike[twin].record):
            alike[twin] = draft
    chosen = {id(draft) for alike in kept.values() for draft in alike}
    return [draft for draft in drafts if id(draft) in chosen]


def _may_be_same(first: Record, second: Record) -> bool:
    pairs = (first.start_time, second.start_time), (first.venue, second.venue), (first.url, second.url)
    return all(one is None or other is None or one == other for one, other in pairs)


def _fullness(record: Record) -> tuple[int, int]:
    return sum(value is not None for value in (record.start_time, record.venue)), len(record.texts)
