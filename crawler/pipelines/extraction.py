"""Read a page's events and leads, unless the stored reading still holds."""

from dataclasses import replace
from operator import attrgetter
from typing import Self, cast

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from crawler.garbage import collect_after_reading
from crawler.items import PageItem
from crawler.links.findings import Findings
from crawler.reading import Reader
from crawler.spiders.events import EventsSpider
from extraction.errors import PageRefusedError

_as_fetched = attrgetter("body", "content_type", "as_of", "etag", "last_modified")


class ExtractionStage:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(cast(EventsSpider, crawler.spider).reader)

    def process_item(self, item: PageItem) -> PageItem:
        if item.copy is None:
            return item
        stored = item.stored
        if stored and _as_fetched(stored) == _as_fetched(item.copy) and not stored.needs_reading(self._reader.version):
            item.findings = Findings.from_json(stored.links)
            return item
        try:
            item.result = replace(self._reader, loaded_by=item.loaded_by).read(item.copy)
        except PageRefusedError as error:
            raise DropItem(str(error)) from error
        collect_after_reading()
        item.findings = Findings.from_json(item.result.copy.links)
        return item
