"""A site's pages, read without the frame that they share: header, menus, sidebar and footer.

The frame is known only when the site's crawl has ended, so new and changed pages wait until then. Nothing that the
frame would take back is ever stored, and the order of arrival does not matter. A site whose pages are all as they were
costs one query. In any other, a waiting page is read again only if its first reading relied on a text that is frame.
An unchanged one is parsed, and read again only if its masked part is not what it was.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from crawler.errors import explain_fault
from crawler.garbage import collect_after_reading
from crawler.links.frontier import Visit
from crawler.links.leads import Kind
from crawler.reading import PageResult, Reader
from crawler.report import SiteReport
from crawler.skeletons import Skeletons
from crawler.writer import Writer
from extraction.errors import PageRefusedError
from extraction.frame import NAMES_A_DAY, PAGES_FOR_UNMARKED_FRAME, Frame, Mask, find_frame
from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.skeleton import Skeleton
from storage.errors import StorageError
from storage.keys import digest
from storage.pages import PageCopy, ReadPage, recall_page, store_pages
from storage.sites import count_site_events, frame_basis, latest_pages, note_frame_basis, seeds_among

# One day that several events' pages share is a deadline or a date of posting.
_DAYS_OF_TEASERS = 2
# A merge costs much the same for one event as for ten. Fifteen usual pages still hold the lock for under a second.
_BATCH_BYTES = 512 * 1024
# A small site's pages wait as they are. Past this they are compressed, because fifty sites wait at once.
_UNCOMPRESSED_BYTES = 256 * 1024


class SitePages:
    """The pages that one crawl of a site has reached."""

    def __init__(self, report: SiteReport, reader: Reader, writer: Writer) -> None:
        self._report, self._reader, self._writer = report, reader, writer
        self._database = writer.database
        self._body_digests: dict[str, str] = {}
        self._entrances: set[str] = set()
        self._details: set[str] = set()
        self._unlinked: set[str] = set()
        self._skeletons = Skeletons()
        self._waiting: dict[str, PageResult] = {}
        self._waiting_bytes = 0
        self._compressed_bodies: dict[str, bytes] = {}

    def note(self, copy: PageCopy, visit: Visit, skeleton: Skeleton | None) -> None:
        """`skeleton` is at hand if the page has just been read."""
        if visit.is_revisit:
            self._unlinked.add(copy.url)
            if copy.url not in self._waiting:
                return  # unchanged, and so is the frame that it was made with
        self._body_digests[copy.url] = digest(copy.body)
        if skeleton:
            self._skeletons[copy.url] = skeleton
        if visit.is_entrance:  # never masked: a list that stands only in the sidebar must be read somewhere
            self._entrances.add(copy.url)
        elif visit.kind is Kind.DETAIL:
            self._details.add(copy.url)

    def hold(self, result: PageResult) -> None:
        copy = result.copy
        self._waiting_bytes += len(copy.body)
        if self._waiting_bytes > _UNCOMPRESSED_BYTES:
            self._compressed_bodies[copy.url] = zlib.compress(copy.body, zlib.Z_BEST_SPEED)
            copy = replace(copy, body=b"")
        self._waiting[copy.url] = replace(result, copy=copy, skeleton=None)  # `note` keeps that

    def settle(self) -> Iterator[None]:
        """Store what waits, and mend what the frame changes. Pauses after each page, so that other sites can go on."""
        try:
            yield from self._settle()
            if self._report.pages and not self._report.lists_events:
                self._report.kept_events = count_site_events(self._database, self._report.seed)
        except Exception as error:
            self._report.failure = str(explain_fault(error))

    def _settle(self) -> Iterator[None]:
        seed = self._report.seed
        basis = digest(repr((self._reader.version, sorted(self._body_digests.items()))).encode())
        if not self._body_digests or (not self._waiting and basis == frame_basis(self._database, seed)):
            return
        every_page = self._witnesses(list(self._body_digests), only_details=False)
        details = self._witnesses(list(self._details), only_details=True) if self._details else []
        skeletons = self._skeletons
        for url in {url for url in (*every_page, *details) if url not in skeletons}:
            with suppress(PageRefusedError):  # stored under wider limits
                skeletons[url] = _skeleton(self._copy(url))
            yield
        of_site, of_details = (
            find_frame(skeletons[url] for url in urls if url in skeletons) for urls in (every_page, details)
        )
        read_whole = self._entrances | seeds_among(self._database, self._body_digests)
        batch: list[ReadPage] = []
        for url in self._body_digests:
            try:
                mask = [] if url in read_whole else self._mask(url, of_site, of_details)
                if result := self._read(url, mask):
                    batch.append(result.page)
            except Exception as error:
                self._note_loss(url, error)
            if sum(len(page.copy.body) for page in batch) >= _BATCH_BYTES:
                self._store(batch)
                batch = []
            yield
        if batch:
            self._store(batch, basis if self._report.is_success else None)
        if not (batch and self._report.is_success):
            self._writer.write(note_frame_basis, seed, basis if self._report.is_success else None)

    def _witnesses(self, reached: list[str], *, only_details: bool) -> list[str]:
        """Pages no longer linked keep an old sidebar, and would hide that the new one is everywhere.

        They count only where too few were reached to tell a frame, as when a crawl is cut short.
        """
        reached = [url for url in reached if url not in self._unlinked]
        if len(reached) >= PAGES_FOR_UNMARKED_FRAME:
            return reached
        latest = latest_pages(self._database, self._report.seed, PAGES_FOR_UNMARKED_FRAME, only_details=only_details)
        return list(dict.fromkeys([*reached, *latest]))[:PAGES_FOR_UNMARKED_FRAME]

    def _store(self, batch: list[ReadPage], basis: str | None = None) -> None:
        try:
            self._report.changes.add(self._writer.write(store_pages, self._report.seed, batch, basis))
        except Exception as error:
            if len(batch) == 1:
                self._note_loss(batch[0].copy.url, error)
                return
            for page in batch:  # one page's trouble must not lose the others
                self._store([page])

    def _note_loss(self, url: str, error: Exception) -> None:
        self._report.pages -= 1
        is_general = isinstance(error, StorageError)
        self._report.failure = str(error) if is_general else f"{url} was not stored: {explain_fault(error)}"

    def _mask(self, url: str, of_site: Frame, of_details: Frame) -> Mask:
        if not (of_site.pages_with or of_details.pages_with):
            return []
        page = self._skeletons[url] if url in self._skeletons else _skeleton(self._copy(url))
        mask = of_site.mask_of(page)
        wider = of_details.mask_of(page) if url in self._details else []
        return wider if _hides_teasers(wider, mask, page) else mask

    def _read(self, url: str, mask: Mask) -> PageResult | None:
        """None if its stored reading still holds."""
        first = self._waiting.get(url)
        copy = self._copy(url)
        reader = replace(self._reader, mask=mask)
        if first and first.reliance and not first.reliance.is_on(mask):
            return PageResult(replace(copy, mask=mask), first.records, reader)
        if not first and mask == list(copy.mask):
            return None
        result = reader.read(copy)
        collect_after_reading()
        return result

    def _copy(self, url: str) -> PageCopy:
        if held := self._waiting.get(url):
            body = self._compressed_bodies.get(url)
            return replace(held.copy, body=zlib.decompress(body)) if body else held.copy
        stored = recall_page(self._database, url)
        assert stored, "pages are never deleted"
        return stored


def _skeleton(copy: PageCopy) -> Skeleton:
    skeleton = Skeleton(build_page(parse_html(copy.body, copy.url, copy.content_type)))
    collect_after_reading()
    return skeleton


def _hides_teasers(of_details: Mask, of_site: Mask, page: Skeleton) -> bool:
    """Events' own pages may have a sidebar that the lists lack. What else only they share, a venue say, is content."""
    if not of_details:
        return False
    known = {index for start, end in of_site for index in range(start, end)}
    more = (index for start, end in of_details for index in range(start, end) if index not in known)
    return sum(bool(NAMES_A_DAY.search(page.text_between(index, index + 1))) for index in more) >= _DAYS_OF_TEASERS
