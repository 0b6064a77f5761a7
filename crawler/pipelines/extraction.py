"""Read a page's events and leads, unless the stored reading still holds."""

from operator import attrgetter

from scrapy.exceptions import DropItem

from crawler.items import PageItem
from crawler.links.findings import Findings
from crawler.reading import READER_VERSION, read_copy
from extraction.errors import PageRefusedError

_as_fetched = attrgetter("body", "content_type", "as_of", "etag", "last_modified")


class ExtractionStage:
    def process_item(self, item: PageItem) -> PageItem:
        if item.copy is None:
            return item
        stored = item.stored
        if stored and _as_fetched(stored) == _as_fetched(item.copy) and not stored.needs_reading(READER_VERSION):
            item.findings = Findings.from_json(stored.links)
            return item
        try:
            item.result = read_copy(item.copy)
        except PageRefusedError as error:
            raise DropItem(str(error)) from error
        item.findings = item.result.findings
        return item
