"""Store a page with its events, hold it until its site's frame is known, confirm it, or note that it is gone."""

from typing import Self, cast

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from crawler.items import PageItem
from crawler.spiders.events import EventsSpider
from crawler.writer import Writer
from storage.errors import StorageError
from storage.pages import confirm_page, mark_page_gone


class StorageStage:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(cast(EventsSpider, crawler.spider).writer)

    def process_item(self, item: PageItem) -> PageItem:
        try:
            self._store(item)
        except StorageError as error:
            raise DropItem(str(error)) from error
        return item

    def _store(self, item: PageItem) -> None:
        site, write = item.site, self._writer.write
        if item.copy is None:
            item.changes = write(mark_page_gone, item.url)
            return
        item.is_kept = site.route.keeps(site.visit, item.findings, item.stored)
        if not item.is_kept:
            return
        if item.result is None:
            item.changes = write(confirm_page, site.seed, item.url)
        elif item.copy.is_import:
            item.changes = write(item.result.store, site.seed)
        else:
            site.pages.hold(item.result)
        if not item.copy.is_import:
            site.pages.note(item.copy, site.visit, item.result.skeleton if item.result else None)
