"""The tables. A site has pages, a page has sightings, and an event is the merge of its sightings."""

from collections.abc import Mapping
from datetime import date, datetime, time
from functools import cache
from typing import Any, ClassVar, Self

from sqlalchemy import JSON, Column, ForeignKey, Index, MetaData, Table, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

# An event's status when all its sightings have lapsed. The other statuses are what pages say.
UNLISTED = "unlisted"
# One crawl may catch a page in the middle of an edit, or an entry on its way from one page to the next.
CRAWLS_TO_BELIEVE = 2


class Base(DeclarativeBase):
    # SQLite can alter only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {str: Text}
    __table__: ClassVar[Table]

    @classmethod
    def view(cls, values: Mapping[str, object]) -> Self:
        """A row that was inserted past the session, to be read only. Never add it to one."""
        row: Self = _unmapped(cls)()
        vars(row).update(values)
        return row


@cache
def _unmapped(model: type[Base]) -> type:
    """A class with the model's own properties and flags. Its columns are plain attributes, and far quicker to read."""
    members = {name: member for base in reversed(model.__mro__) for name, member in vars(base).items()}
    own = {name: member for name, member in members.items() if isinstance(member, property | bool) and name[0] != "_"}
    return type(f"{model.__name__}View", (), own)


class Site(Base):
    """An address that a user named, with what the seed list says of it."""

    __tablename__ = "sites"

    id: Mapped[int] = mapped_column(primary_key=True)
    url: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str | None]
    prefecture: Mapped[str | None]
    municipality: Mapped[str | None]
    publisher_kind: Mapped[str | None]
    frame_basis: Mapped[str | None]  # a digest of the pages from which its frame was last found


class Page(Base):
    __tablename__ = "pages"

    id: Mapped[int] = mapped_column(primary_key=True)
    site_id: Mapped[int] = mapped_column(ForeignKey("sites.id"), index=True)
    url: Mapped[str] = mapped_column(unique=True)
    url_key: Mapped[str] = mapped_column(index=True)
    content_type: Mapped[str | None]
    etag: Mapped[str | None]
    last_modified: Mapped[str | None]
    body_digest: Mapped[str]
    as_of: Mapped[date]
    extractor_version: Mapped[str]
    mask: Mapped[list[list[int]]] = mapped_column(JSON)
    is_detail: Mapped[bool]
    is_import: Mapped[bool] = mapped_column(default=False)  # a calendar or list file; `url` may be a path
    record_count: Mapped[int]
    silent_crawls: Mapped[int] = mapped_column(default=0)  # in a row, in which it gave nothing
    silent_since: Mapped[datetime | None]
    rule_spelt_on: Mapped[date | None]
    fetched_at: Mapped[datetime]
    listed_at: Mapped[datetime | None]  # the last fetch at which it held records
    links: Mapped[list[Any]] = mapped_column(JSON, deferred=True)
    wordings: Mapped[dict[str, list[str]]] = mapped_column(JSON, deferred=True)  # see storage.years
    compressed_body: Mapped[bytes] = mapped_column(deferred=True)

    site: Mapped[Site] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_gone(self) -> bool:
        """It last answered 404 or 410."""
        return not self.extractor_version

    @property
    def has_fallen_silent(self) -> bool:
        return self.silent_crawls >= CRAWLS_TO_BELIEVE


class Particulars:
    """What a sighting and an event both say."""

    name: Mapped[str]
    # The days on which it counts as on. An open start or end has a bound here too, so that windows need no nulls.
    first_day: Mapped[date]
    last_day: Mapped[date]
    open_start: Mapped[bool]
    open_end: Mapped[bool]
    start_time: Mapped[time | None]
    end_time: Mapped[time | None]
    when: Mapped[str | None] = mapped_column("when_text", key="when")
    in_page_words: Mapped[bool]  # the days are uncertain, so people are shown `when` in their place
    venue: Mapped[str | None]
    address: Mapped[str | None]
    notes: Mapped[str | None]
    fee: Mapped[str | None]
    booking: Mapped[str | None]
    contact: Mapped[str | None]
    url: Mapped[str | None]
    status: Mapped[str]
    check: Mapped[str | None] = mapped_column("check_text", key="check")

    @property
    def start_date(self) -> date | None:
        return None if self.open_start else self.first_day

    @property
    def end_date(self) -> date | None:
        return None if self.open_end else self.last_day

    @property
    def is_definite(self) -> bool:
        return not (self.in_page_words or self.open_start or self.open_end)


def assign(row: Base, values: Mapping[str, object]) -> set[str]:
    """Set a row's fields, and name those that differed."""
    differing = {field for field, value in values.items() if getattr(row, field) != value}
    for field in differing:
        setattr(row, field, values[field])
    return differing


# Many to many, because a listing's one line may stand for each of the sessions that the event's own page names.
event_sightings = Table(
    "event_sightings",
    Base.metadata,
    Column("event_id", ForeignKey("events.id"), primary_key=True),
    Column("sighting_id", ForeignKey("sightings.id"), primary_key=True, index=True),
)


class Sighting(Particulars, Base):
    """One run of days at one time and place, as one page gives it."""

    __tablename__ = "sightings"
    __table_args__ = (
        Index(None, "name_key", "last_day"),
        Index(None, "link_key", "last_day"),
        Index(None, "venue_key").ddl_if(dialect="sqlite"),  # PostgreSQL would refuse a very long one
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    page_id: Mapped[int] = mapped_column(ForeignKey("pages.id"), index=True)
    name_key: Mapped[str]
    venue_key: Mapped[str]
    link_key: Mapped[str | None]  # the `url_key` of the event's own page
    prefecture: Mapped[str | None]  # as an imported row states them
    municipality: Mapped[str | None]
    by_day: Mapped[bool]  # the page names its days one by one, so other pages may add more
    from_rule: Mapped[bool]
    is_exception: Mapped[bool]  # called off on these days, while its page keeps the event's other days
    stated_at: Mapped[datetime]  # when its page first gave these days or, on a listing, this time and venue
    moved_from: Mapped[date | None]  # its first day before its page moved it
    revised_at: Mapped[datetime | None]  # when its page last changed its days, time or venue for others
    dropped_at: Mapped[datetime | None]  # when its page was first seen without it
    last_listed_at: Mapped[datetime | None]  # set once dropped; until then the page's `listed_at` holds
    misses: Mapped[int] = mapped_column(default=0)  # complete crawls in a row in which its page omitted it or was gone

    page: Mapped[Page] = relationship(lazy="joined", innerjoin=True)

    # These two are not stored.
    is_void = False  # asks merging to delete it
    is_new = False  # a view of a row just added, to which nothing refers yet

    @property
    def source_url(self) -> str:
        """Its page's address, or an imported row's own."""
        return self.url if self.page.is_import and self.url else self.page.url

    @property
    def seen_at(self) -> datetime:
        return self.last_listed_at or self.page.listed_at or self.page.fetched_at

    @property
    def is_withdrawn(self) -> bool:
        """Its page dropped it before it was over. An open end is merely closed by being dropped."""
        return self.dropped_at is not None and self.dropped_at.date() <= self.last_day

    @property
    def has_lapsed(self) -> bool:
        return self.misses >= CRAWLS_TO_BELIEVE


class Event(Particulars, Base):
    __tablename__ = "events"
    __table_args__ = (Index(None, "first_day"), Index(None, "last_day"))

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(unique=True)
    merged_into_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"), index=True)
    day_count: Mapped[int]
    prefecture: Mapped[str | None]
    municipality: Mapped[str | None]
    municipality_code: Mapped[str | None]
    is_area_assumed: Mapped[bool] = mapped_column(default=False)  # from its seed, for want of an address or venue
    kind: Mapped[str | None]  # a closure, a notice and so on; None for a real event
    is_hidden: Mapped[bool] = mapped_column(default=False)
    search_text: Mapped[str]
    sequence: Mapped[int] = mapped_column(default=0)  # rises with each change that a calendar should see
    created_at: Mapped[datetime]
    changed_at: Mapped[datetime] = mapped_column(index=True)

    sightings: Mapped[list[Sighting]] = relationship(secondary=event_sightings)
    history: Mapped[list["EventChange"]] = relationship(order_by="EventChange.id", cascade="all, delete-orphan")


class EventChange(Base):
    """One field of an event took another value. Days and times are in ISO form."""

    __tablename__ = "event_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), index=True)
    changed_at: Mapped[datetime]
    field: Mapped[str]
    old: Mapped[str | None] = mapped_column("old_text")
    new: Mapped[str | None] = mapped_column("new_text")
