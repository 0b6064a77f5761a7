"""What matching and placing events need."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "match_keys",
        sa.Column("sighting_id", sa.Integer, sa.ForeignKey("sightings.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("area", sa.Text, nullable=False),
        sa.Column("first_day", sa.Date, nullable=False),
        sa.Column("last_day", sa.Date, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_match_keys_key", "match_keys", ["key", "area", "last_day", "first_day", "sighting_id"])
    op.create_table(
        "venue_mentions",
        sa.Column("sighting_id", sa.Integer, sa.ForeignKey("sightings.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("venue", sa.Text, nullable=False),
        sa.Column("code", sa.Text),
        sa.Column("is_rare", sa.Boolean, nullable=False),
    )
    op.create_index("ix_venue_mentions_venue", "venue_mentions", ["venue", "code", "is_rare"])
