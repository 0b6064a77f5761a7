"""What is remembered of the search for a site's listings."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import JSON, bindparam, select
from sqlalchemy.orm import Mapped, mapped_column

from seeds.lists import Seed
from storage.database import Database
from storage.models import Base


@dataclass(frozen=True, slots=True)
class Listing:
    url: str
    listed_on: date  # when it was found, or last gave coming events
    is_alive: bool  # it gave some at the last crawl


@dataclass(frozen=True, slots=True)
class SearchRecord:
    searched_on: date | None = None  # when a search last ran to its end
    listings: tuple[Listing, ...] = ()


class SiteSearch(Base):
    __tablename__ = "site_searches"

    site_url: Mapped[str] = mapped_column(primary_key=True)
    searched_on: Mapped[date | None]
    listings: Mapped[list[tuple[str, str, bool]]] = mapped_column(JSON)


_SEARCH = select(SiteSearch.searched_on, SiteSearch.listings).where(SiteSearch.site_url == bindparam("url"))


def recall_search(database: Database, seed: Seed) -> SearchRecord:
    for searched_on, stored in database.fetch(_SEARCH, url=seed.url):
        listings = (Listing(url, date.fromisoformat(day), is_alive) for url, day, is_alive in stored)
        return SearchRecord(searched_on, tuple(listings))
    return SearchRecord()


def store_search(database: Database, seed: Seed, record: SearchRecord) -> None:
    listings = [(each.url, each.listed_on.isoformat(), each.is_alive) for each in record.listings]
    with database.writing() as session:
        session.merge(SiteSearch(site_url=seed.url, searched_on=record.searched_on, listings=listings))
