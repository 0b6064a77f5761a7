"""Merging's keys are numbered anew. Emptying their table asks `storage.migrations.upgrade` to file them again."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("DELETE FROM match_keys")
