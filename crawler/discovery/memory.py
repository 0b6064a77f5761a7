"""The listings that earlier searches found on a site, and when to look afresh."""

from dataclasses import replace
from datetime import date, timedelta

from storage.listings import Listing, SearchRecord

# Sites add a calendar seldom, and a search costs them some dozens of requests.
_LOOK_AFRESH = timedelta(days=30)
# A site with no listing, or none that has coming events, may be searched in vain for ever, so not at every crawl.
_LOOK_AGAIN = timedelta(days=7)
# A seasonal page that has had nothing for this long is left to the next search.
_FORGOTTEN = timedelta(days=90)
# Each costs a request at every crawl. A city has a calendar, and a few halls and libraries with their own.
MOST_LISTINGS = 12


class Memory:
    def __init__(self, record: SearchRecord, today: date) -> None:
        self.before = record
        self._today = today
        self._listings = {listing.url: listing for listing in record.listings}
        self._alive: set[str] = set()

    @property
    def is_full(self) -> bool:
        return len(self._listings) >= MOST_LISTINGS

    @property
    def has_lost_one(self) -> bool:
        """One that had coming events at the last crawl has given none so far."""
        return any(listing.is_alive and listing.url not in self._alive for listing in self.before.listings)

    @property
    def was_searched_in_vain(self) -> bool:
        return self.before.searched_on is not None and not self.before.listings

    @property
    def is_search_due(self) -> bool:
        if self.before.searched_on is None:
            return True
        is_well = any(listing.is_alive for listing in self.before.listings)
        return self._today - self.before.searched_on >= (_LOOK_AFRESH if is_well else _LOOK_AGAIN)

    def note_events(self, url: str, *, are_coming: bool) -> None:
        """The listing at `url`, or a month, page or file that it led to, gave events."""
        if are_coming:
            self._alive.add(url)
        if are_coming or url not in self._listings:
            self._listings[url] = Listing(url, self._today, are_coming)

    def after(self, *, has_searched: bool, is_complete: bool) -> SearchRecord:
        """A crawl that was cut short may not have reached a listing's events, and says nothing against it."""
        listings = list(self._listings.values())
        if is_complete or has_searched:
            listings = [replace(listing, is_alive=listing.url in self._alive) for listing in listings]
        if has_searched and self._alive:
            listings = [listing for listing in listings if self._today - listing.listed_on < _FORGOTTEN]
        return SearchRecord(self._today if has_searched else self.before.searched_on, tuple(listings))

    def forget(self, url: str) -> None:
        self._listings.pop(url, None)
