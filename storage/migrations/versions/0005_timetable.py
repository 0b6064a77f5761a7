"""Which sites are crawled by the timetable, how each has fared, and who is visiting which host."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "site_states",
        sa.Column("site_id", sa.Integer, sa.ForeignKey("sites.id"), primary_key=True),
        sa.Column("standing", sa.Text, nullable=False),
        sa.Column("last_round", sa.DateTime),
        sa.Column("rest_until", sa.DateTime),
        sa.Column("succeeded_at", sa.DateTime),
        sa.Column("unchanged_since", sa.DateTime),
        sa.Column("failure", sa.Text),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("failing_since", sa.DateTime),
        sa.Column("events", sa.Integer),
        sa.Column("recent_counts", sa.JSON, nullable=False),
        sa.Column("low_crawls", sa.Integer, nullable=False),
        sa.Column("low_since", sa.DateTime),
        sa.Column("vanished", sa.Integer, nullable=False),
        sa.Column("obstacle", sa.Text),
        sa.Column("moved_to", sa.Text),
    )
    op.create_table(
        "leases",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
    )
    op.create_table(
        "troubles",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("since", sa.DateTime, nullable=False),
        sa.Column("is_told", sa.Boolean, nullable=False),
        sa.Column("is_acknowledged", sa.Boolean, nullable=False),
    )
    op.create_table(
        "last_round",
        sa.Column("finished_at", sa.DateTime, primary_key=True),
        sa.Column("next_at", sa.DateTime, nullable=False),
    )
