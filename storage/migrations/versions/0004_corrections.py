"""The editor's corrections, and the versions that old sheets show."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("action", sa.Text, nullable=False, index=True),
        sa.Column("event_id", sa.Integer, sa.ForeignKey("events.id", ondelete="SET NULL"), index=True),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("value", sa.JSON, nullable=False),
        sa.Column("source_then", sa.Text),
        sa.Column("source_now", sa.Text),
        sa.Column("sheet_version", sa.Text),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("undone_at", sa.DateTime),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bonds",
        sa.Column("correction_id", sa.Integer, sa.ForeignKey("corrections.id"), primary_key=True),
        _sighting_id(),
        sa.Column("is_other", sa.Boolean, nullable=False),
    )
    op.create_table(
        "past_versions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("public_id", sa.Text, nullable=False, index=True),
        sa.Column("first_day", sa.Date, nullable=False, index=True),
        sa.Column("cells", sa.JSON, nullable=False),
    )
    op.create_table(
        "former_sightings",
        sa.Column("event_id", sa.Integer, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        _sighting_id(),
    )


def _sighting_id() -> sa.Column[int]:
    key = sa.ForeignKey("sightings.id", ondelete="CASCADE")
    return sa.Column("sighting_id", sa.Integer, key, primary_key=True, index=True)
