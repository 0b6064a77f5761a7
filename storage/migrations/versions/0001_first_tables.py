"""Sites, pages, sightings, events and their changes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("merged_into_id", sa.Integer()),
        sa.Column("day_count", sa.Integer(), nullable=False),
        sa.Column("prefecture", sa.Text()),
        sa.Column("municipality", sa.Text()),
        sa.Column("municipality_code", sa.Text()),
        sa.Column("is_area_assumed", sa.Boolean(), nullable=False),
        sa.Column("kind", sa.Text()),
        sa.Column("is_hidden", sa.Boolean(), nullable=False),
        sa.Column("search_text", sa.Text(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("open_start", sa.Boolean(), nullable=False),
        sa.Column("open_end", sa.Boolean(), nullable=False),
        sa.Column("start_time", sa.Time()),
        sa.Column("end_time", sa.Time()),
        sa.Column("when_text", sa.Text()),
        sa.Column("in_page_words", sa.Boolean(), nullable=False),
        sa.Column("venue", sa.Text()),
        sa.Column("address", sa.Text()),
        sa.Column("notes", sa.Text()),
        sa.Column("fee", sa.Text()),
        sa.Column("booking", sa.Text()),
        sa.Column("contact", sa.Text()),
        sa.Column("url", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("check_text", sa.Text()),
        sa.ForeignKeyConstraint(["merged_into_id"], ["events.id"], name="fk_events_merged_into_id"),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sa.UniqueConstraint("public_id", name="uq_events_public_id"),
    )
    op.create_index("ix_events_first_day", "events", ["first_day"])
    op.create_index("ix_events_last_day", "events", ["last_day"])
    op.create_index("ix_events_merged_into_id", "events", ["merged_into_id"])
    op.create_index("ix_events_changed_at", "events", ["changed_at"])
    op.create_table(
        "event_changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("field", sa.Text(), nullable=False),
        sa.Column("old_text", sa.Text()),
        sa.Column("new_text", sa.Text()),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_event_changes_event_id"),
        sa.PrimaryKeyConstraint("id", name="pk_event_changes"),
    )
    op.create_index("ix_event_changes_event_id", "event_changes", ["event_id"])
    op.create_table(
        "sites",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("prefecture", sa.Text()),
        sa.Column("municipality", sa.Text()),
        sa.Column("publisher_kind", sa.Text()),
        sa.Column("frame_basis", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_sites"),
        sa.UniqueConstraint("url", name="uq_sites_url"),
    )
    op.create_table(
        "pages",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("site_id", sa.Integer(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("url_key", sa.Text(), nullable=False),
        sa.Column("content_type", sa.Text()),
        sa.Column("etag", sa.Text()),
        sa.Column("last_modified", sa.Text()),
        sa.Column("body_digest", sa.Text(), nullable=False),
        sa.Column("as_of", sa.Date(), nullable=False),
        sa.Column("extractor_version", sa.Text(), nullable=False),
        sa.Column("mask", sa.JSON(), nullable=False),
        sa.Column("is_detail", sa.Boolean(), nullable=False),
        sa.Column("is_import", sa.Boolean(), nullable=False),
        sa.Column("record_count", sa.Integer(), nullable=False),
        sa.Column("silent_crawls", sa.Integer(), nullable=False),
        sa.Column("silent_since", sa.DateTime()),
        sa.Column("rule_spelt_on", sa.Date()),
        sa.Column("fetched_at", sa.DateTime(), nullable=False),
        sa.Column("listed_at", sa.DateTime()),
        sa.Column("links", sa.JSON(), nullable=False),
        sa.Column("wordings", sa.JSON(), nullable=False),
        sa.Column("compressed_body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name="fk_pages_site_id"),
        sa.PrimaryKeyConstraint("id", name="pk_pages"),
        sa.UniqueConstraint("url", name="uq_pages_url"),
    )
    op.create_index("ix_pages_site_id", "pages", ["site_id"])
    op.create_index("ix_pages_url_key", "pages", ["url_key"])
    op.create_table(
        "sightings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("venue_key", sa.Text(), nullable=False),
        sa.Column("link_key", sa.Text()),
        sa.Column("prefecture", sa.Text()),
        sa.Column("municipality", sa.Text()),
        sa.Column("by_day", sa.Boolean(), nullable=False),
        sa.Column("from_rule", sa.Boolean(), nullable=False),
        sa.Column("is_exception", sa.Boolean(), nullable=False),
        sa.Column("stated_at", sa.DateTime(), nullable=False),
        sa.Column("moved_from", sa.Date()),
        sa.Column("revised_at", sa.DateTime()),
        sa.Column("dropped_at", sa.DateTime()),
        sa.Column("last_listed_at", sa.DateTime()),
        sa.Column("misses", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("open_start", sa.Boolean(), nullable=False),
        sa.Column("open_end", sa.Boolean(), nullable=False),
        sa.Column("start_time", sa.Time()),
        sa.Column("end_time", sa.Time()),
        sa.Column("when_text", sa.Text()),
        sa.Column("in_page_words", sa.Boolean(), nullable=False),
        sa.Column("venue", sa.Text()),
        sa.Column("address", sa.Text()),
        sa.Column("notes", sa.Text()),
        sa.Column("fee", sa.Text()),
        sa.Column("booking", sa.Text()),
        sa.Column("contact", sa.Text()),
        sa.Column("url", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("check_text", sa.Text()),
        sa.ForeignKeyConstraint(["page_id"], ["pages.id"], name="fk_sightings_page_id"),
        sa.PrimaryKeyConstraint("id", name="pk_sightings"),
    )
    op.create_index("ix_sightings_link_key", "sightings", ["link_key", "last_day"])
    op.create_index("ix_sightings_name_key", "sightings", ["name_key", "last_day"])
    op.create_index("ix_sightings_page_id", "sightings", ["page_id"])
    op.create_table(
        "event_sightings",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("sighting_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_event_sightings_event_id"),
        sa.ForeignKeyConstraint(["sighting_id"], ["sightings.id"], name="fk_event_sightings_sighting_id"),
        sa.PrimaryKeyConstraint("event_id", "sighting_id", name="pk_event_sightings"),
    )
    op.create_index("ix_event_sightings_sighting_id", "event_sightings", ["sighting_id"])
