"""What a person has decided, and what must be remembered to undo it or to read an old sheet."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Column, ForeignKey, Table
from sqlalchemy.orm import Mapped, mapped_column, relationship

from storage.models import Base, Event


class Action(StrEnum):
    EDIT = "edit"  # `subject` is the field, and `value` its columns
    HIDE = "hide"
    RULE = "rule"  # `subject` is word, venue or site, and `text` what is hidden
    MERGE = "merge"
    SPLIT = "split"
    ADD = "add"  # `subject` is the page that holds a sheet's row, and `value` how to know the row again
    ACCEPT = "accept"  # `subject` is the key of a review item


class Correction(Base):
    __tablename__ = "corrections"
    __table_args__ = ({"sqlite_autoincrement": True},)  # people note these numbers down, so none is used twice

    id: Mapped[int] = mapped_column(primary_key=True)
    action: Mapped[str] = mapped_column(index=True)
    # The event that it was made on, which may since have been merged away.
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id", ondelete="SET NULL"), index=True)
    subject: Mapped[str] = mapped_column(default="")
    text: Mapped[str] = mapped_column(default="")  # as people read it
    value: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    source_then: Mapped[str | None]  # what the sources said of an edited field when it was edited
    source_now: Mapped[str | None]
    sheet_version: Mapped[str | None]  # the 版 of the row that it came from; empty if that cell was gone
    made_at: Mapped[datetime]
    undone_at: Mapped[datetime | None]

    event: Mapped[Event | None] = relationship(lazy="joined")


class Bond(Base):
    """A merge joins the sightings that are `other` to those that are not, and a split parts them."""

    __tablename__ = "bonds"

    correction_id: Mapped[int] = mapped_column(ForeignKey("corrections.id"), primary_key=True)
    sighting_id: Mapped[int] = mapped_column(
        ForeignKey("sightings.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    is_other: Mapped[bool]


class PastVersion(Base):
    """What a sheet showed of an event before it changed. It outlives an event that proves to be a misreading."""

    __tablename__ = "past_versions"

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(index=True)
    first_day: Mapped[date] = mapped_column(index=True)
    cells: Mapped[dict[str, str]] = mapped_column(JSON)


# What an event was made of when it was merged away, so that it gets its id back if they are parted again.
former_sightings = Table(
    "former_sightings",
    Base.metadata,
    Column("event_id", ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    Column("sighting_id", ForeignKey("sightings.id", ondelete="CASCADE"), primary_key=True, index=True),
)
