"""The joined method, step by step: structure proposes, text decides, and a list's records correct each other."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from extraction.collector import CollectorPause
from extraction.frame import Mask
from extraction.links import Link, Wanted, base_address, link_around, page_links
from extraction.memo import forget_page
from extraction.page import LINKED, NAVIGATION, Page, build_page
from extraction.parsing import parse_html
from extraction.records import Record
from extraction.step1_parse.captions import mark_captions
from extraction.step1_parse.joining import join_lines
from extraction.step1_parse.lines import Lines
from extraction.step1_parse.outline import Outline
from extraction.step1_parse.tables import read_table
from extraction.step2_mark.dating import mark_dates
from extraction.step3_propose import Layout, propose_regions
from extraction.step5_label.pooling import label_regions
from extraction.step6_complete.assembly import Assembler
from extraction.step6_complete.drafts import Addresses, Draft
from extraction.step6_complete.periods import Periods
from extraction.step6_complete.schema_org import completed, marked_up_events, shown_on_page
from extraction.step7_decide.selection import Finding, select
from extraction.step7_decide.verdict import judge
from extraction.svm.model import Model
from extraction.wording import letters

# Raised whenever a page would be read differently, so that stored pages are read again.
EXTRACTOR_VERSION = 4


@dataclass(frozen=True)
class PageReading:
    records: list[Record]
    # Whether this is one event's own page.
    is_detail: bool
    # How the records were come by.
    page: Page
    lines: Lines
    outline: Outline
    periods: Periods
    base: str
    findings: list[Finding]
    kept: list[Draft]

    @cached_property
    def links(self) -> list[Link]:
        return self.links_that_are(None)

    def links_that_are(self, wanted: Wanted | None) -> list[Link]:
        nodes = (node for draft in self.kept for line in draft.block.lines for node in line.nodes)
        inside = (link_around(node) for node in nodes if node.marks & LINKED)
        return page_links(self.page.document, self.base, {link for link in inside if link is not None}, wanted)

    def dismantle(self) -> None:
        """Break its cycles, so that it is freed at once and at half the cycle collector's cost. The records last."""
        for node in self.page.elements:
            node.children.clear()
        for line in self.lines.all:
            line.pieces = None


def read_page(
    html: str | bytes,
    url: str,
    as_of: date,
    *,
    content_type: str | None = None,
    model: Model | None = None,
    mask: Mask | None = None,
) -> PageReading:
    """With no `model`, the cues label the texts alone. No event is sought in the texts under `mask`."""
    with CollectorPause():
        page = build_page(parse_html(html, url, content_type))
        for start, end in mask or ():
            for text in page.texts[start:end]:
                text.marks |= NAVIGATION
        reading = _read(page, url, as_of, model)
        forget_page()
        return reading


def read_records(html: str | bytes, url: str, as_of: date, model: Model | None) -> list[Record]:
    """For callers that want nothing else of the reading."""
    with CollectorPause():
        reading = read_page(html, url, as_of, model=model)
        reading.dismantle()
        return reading.records


def _read(page: Page, url: str, as_of: date, model: Model | None) -> PageReading:
    lines = join_lines(page)
    mark_captions(lines)
    tables = [read_table(table, lines) for table in page.tables]
    dated = mark_dates(page, lines)
    outline = Outline(page, lines)
    regions = propose_regions(lines, dated, tables, outline)

    base = base_address(page.document, url)
    listed = {line for r in regions if r.layout is not Layout.ALONE for block in r.blocks for line in block.lines}
    periods = Periods(lines, outline, url, listed)
    assembler = Assembler(outline, periods, Addresses(url, base), as_of)
    findings = []
    for region, pieces in zip(regions, label_regions(regions, model), strict=True):
        drafts = assembler.drafts(region, pieces)
        findings.append(Finding(region, drafts, judge(region, drafts, outline, as_of, model)))
    kept, is_detail = select(findings, as_of)

    records = [draft.record for draft in kept]
    if marked_up := marked_up_events(page.scripts, base, as_of):
        by_name = {letters(record.name or ""): record for record in marked_up}
        records = [completed(record, by_name) for record in records] or shown_on_page(marked_up, lines)
    return PageReading(records, is_detail, page, lines, outline, periods, base, findings, kept)
