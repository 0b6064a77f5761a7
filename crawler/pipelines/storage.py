"""Store a page with its events, confirm that it is unchanged, or note that it is gone."""

from typing import Self, cast

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from crawler.items import PageItem
from crawler.spiders.events import EventsSpider
from storage.changes import Changes
from storage.database import Database
from storage.errors import StorageError
from storage.pages import confirm_page, mark_page_gone, store_page

# One refusal may be a page's own. After this many in a row the database is locked or full, and waiting for it
# again at every remaining site would take hours.
_REFUSALS_IN_A_ROW = 3


class StorageStage:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._refusals: list[StorageError] = []

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(cast(EventsSpider, crawler.spider).database)

    def process_item(self, item: PageItem) -> PageItem:
        if len(self._refusals) < _REFUSALS_IN_A_ROW:
            try:
                item.changes = self._store(item)
            except StorageError as error:
                self._refusals.append(error)
            else:
                self._refusals.clear()
                return item
        raise DropItem(str(self._refusals[-1])) from self._refusals[-1]

    def _store(self, item: PageItem) -> Changes:
        if item.result:
            return store_page(self._database, item.seed, item.result.copy, item.result.records)
        if item.copy:
            return confirm_page(self._database, item.seed, item.url)
        return mark_page_gone(self._database, item.url)
