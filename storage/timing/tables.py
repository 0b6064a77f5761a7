"""The tables of unattended crawling."""

from datetime import datetime
from enum import StrEnum
from statistics import median_high

from sqlalchemy import JSON, Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from seeds.lists import Seed
from storage.models import Base, Site

# When the last round ended, until the first has.
NEVER = datetime(1970, 1, 1)  # noqa: DTZ001 (the database keeps no zones)


class Standing(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    REMOVED = "removed"
    BY_HAND = "by-hand"  # known only from `crawl`


class SiteState(Base):
    """Whether the timetable visits a site, and how its crawls have gone."""

    __tablename__ = "site_states"

    site_id: Mapped[int] = mapped_column(ForeignKey("sites.id"), primary_key=True)
    standing: Mapped[str]
    last_round: Mapped[datetime | None]  # the timetable's moment for its last crawl; None makes it due at once
    rest_until: Mapped[datetime | None]  # rounds before this pass it by
    succeeded_at: Mapped[datetime | None]
    unchanged_since: Mapped[datetime | None]
    failure: Mapped[str | None]
    failures: Mapped[int] = mapped_column(default=0)  # in a row
    failing_since: Mapped[datetime | None]
    events: Mapped[int | None]  # listed at its last success
    recent_counts: Mapped[list[int]] = mapped_column(JSON, default=list)  # of `events`, less the low ones
    low_crawls: Mapped[int] = mapped_column(default=0)  # in a row, with far fewer events than usual
    low_since: Mapped[datetime | None]
    vanished: Mapped[int] = mapped_column(default=0)  # events that were still to come when it fell low
    obstacle: Mapped[str | None]
    moved_to: Mapped[str | None]

    site: Mapped[Site] = relationship(lazy="joined", innerjoin=True)

    @property
    def seed(self) -> Seed:
        site = self.site
        return Seed(site.url, site.name, site.prefecture, site.municipality, site.publisher_kind)

    @property
    def usual_events(self) -> int | None:
        return median_high(self.recent_counts) if self.recent_counts else None


class Lease(Base):
    """A host, or a chore, that one process has to itself for a while."""

    __tablename__ = "leases"

    name: Mapped[str] = mapped_column(primary_key=True)
    holder: Mapped[str]
    expires: Mapped[float] = mapped_column(Double)  # Unix time, by the database's clock


class Trouble(Base):
    """Something that needs a person. The row goes when it is mended, so that its return is news again."""

    __tablename__ = "troubles"

    subject: Mapped[str] = mapped_column(primary_key=True)  # a site's address, a feed's path or a command
    kind: Mapped[str]
    words: Mapped[str]
    since: Mapped[datetime]
    is_told: Mapped[bool]
    is_acknowledged: Mapped[bool]


class LastRound(Base):
    """One row, by which a timer that has stopped, or was never started, is noticed."""

    __tablename__ = "last_round"

    finished_at: Mapped[datetime] = mapped_column(primary_key=True)
    next_at: Mapped[datetime]
